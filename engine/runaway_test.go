package engine_test

import (
	"fmt"
	"strings"
)

// A runaway is content whose cost has no end. The actor Hero uses its ability Go, and then the world advances some
// ticks. The first fault, or the first error of the catalog, must be that of one limit.
type runaway struct {
	name, limit string
	ticks       int64
	text        func() string
}

const runawayPrelude = `pool Life max 100
pool Sum
stat ReachedLoop
damage Life
link next
queue Line
pile Heap
event Ping
stat Seed default 1.5
archetype Hero
  full Life
  pools Sum
  grants Go Tap
archetype Dust
ability Tap
  lose Life 1
`

// numbered writes a format n times, with each number in place of @ and the next in place of ^.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

func fixed(text string) func() string { return func() string { return text } }

// forever is the ability Go, with one statement in a loop that has no end in sight.
func forever(first, statement string) string {
	return "ability Go\n" + first + "  set holder.ReachedLoop = 1\n  repeat 1000000000\n    " + statement + "\n"
}

// Words that only one limit's message has.
const (
	workLimit   = "the work of one step"
	depthLimit  = "64 deep"
	actorLimit  = "living actors"
	memoryLimit = "the limit on memory"
)

const (
	crowd       = "  repeat 10000\n    create Dust as d at (random(0, 300)) (random(0, 300))\n"
	applySpread = "ability Go\n  apply Spread to holder\n"
)

var runaways = []runaway{
	{"a file of 16 MiB and a byte", "16 MiB", 0, func() string { return strings.Repeat("#", 16<<20) }},
	{"new pools whose maxes each read the next", workLimit, 0, func() string {
		return numbered(5000, "stat S@ default P^\npool P@ max S@\n") + "pool P5000 max 5\narchetype Chain\n  full" + numbered(5001, " P@") +
			"\nability Go\n  create Chain\n"
	}},
	{"parentheses 101 deep", "100 deep", 0, func() string {
		return "ability Go\nconst C = " + strings.Repeat("(", 101) + "1" + strings.Repeat(")", 101)
	}},
	{"parentheses millions deep", "100 deep", 0, func() string { return "ability Go\nconst C = " + strings.Repeat("(", 15<<20) }},
	{"blocks 101 deep", "100 deep", 0, func() string {
		text := "ability Go\n"
		for depth := range 102 {
			text += strings.Repeat(" ", depth+1) + "repeat 2\n"
		}
		return text + strings.Repeat(" ", 103) + "take holder\n"
	}},
	{"templates 33 deep", "32 deep", 0, func() string {
		return numbered(32, "template ability T@() from T^()\n") + "template ability T32()\nability Go from T0()\n"
	}},
	{"templates that double", "10,000,000 terms", 0, func() string {
		return numbered(31, "template ability T@(a) from T^(a + a)\n") + "template ability T31(a)\n  gain Sum a\nability Go from T0(1)\n"
	}},
	{"formulas that double", workLimit, 0, func() string {
		return numbered(90, "formula F@(x) = F^(x) + F^(x)\n") + "formula F90(x) = x\nability Go\n  gain Sum F0(holder.Seed)\n"
	}},
	{"routines that double", workLimit, 0, func() string {
		return numbered(90, "routine R@()\n  do R^()\n  do R^()\n") + "routine R90()\n  gain Sum 1\nability Go\n  do R0()\n"
	}},
	// A file is read once however often it is named, so a ring is no error, and the world runs.
	{"a use ring", workLimit, 0, fixed("use ring.ledger\n" + forever("", "let n = 1"))},

	{"a billion hits", workLimit, 0, fixed(forever("", "deal 1 to holder"))},
	{"a billion applications", workLimit, 0, fixed("effect E\n  lasts 1s\n  Seed + 1\n" + forever("", "apply E to holder\n    remove E from holder"))},
	{"a billion dice", workLimit, 0, fixed("ability Go\n  gain Sum roll(1000000000, 6)\n")},
	{"a billion powers", workLimit, 0, fixed(forever("", "let n = pow(holder.Seed, 1.7)"))},
	{"a billion roots", workLimit, 0, fixed(forever("", "let n = sqrt(holder.Seed) + sqrt(holder.Seed)"))},
	{"a billion long sums", workLimit, 0, func() string { return forever("", "let n = 1"+strings.Repeat(" + holder.Life", 20_000)) }},
	{"a billion calls of a long formula", workLimit, 0, func() string {
		return "formula F(x) = x" + strings.Repeat(" + x", 20_000) + "\n" + forever("", "let n = F(holder.Life)")
	}},
	{"a billion calls of a routine with many names", workLimit, 0, func() string {
		return "routine R()\n  if holder gone\n" + numbered(20_000, "    let n@ = 1\n") + forever("", "do R()")
	}},
	{"a billion hits past many rules", workLimit, 0, func() string {
		return "effect E\n" + numbered(5000, "  before Damage of holder when holder.Sum > @\n    scale 2\n") + forever("  apply E to holder\n", "deal 1 to holder")
	}},
	{"a billion refusals past many requirements", workLimit, 0, func() string {
		return "effect E\n  grants Try\nability Try\n" + numbered(5000, "  requires holder.Sum <= @\n") + "  requires holder gone\n" + forever("  apply E to holder\n", "act holder Try")
	}},
	{"a billion reads past many instances", workLimit, 0, fixed("effect E\n  stacks each\n  Seed x 1 + holder.Sum / 1000000000\n" +
		forever("  apply 20000 E to holder\n", "gain Sum min(holder.Seed, 0.01)"))},
	{"a billion reads of a factor per stack", workLimit, 0, fixed("effect E\n  stacks\n  Seed x 1 + holder.Sum / 1000000000 per stack\n" +
		forever("  apply 5 E to holder\n", "gain Sum min(holder.Seed, 1)"))},
	{"a billion searches of a crowd", workLimit, 0, fixed(forever(crowd, "let d = one where it.Seed > 2"))},
	{"a billion rankings of a crowd", workLimit, 0, fixed(forever(crowd, "let n = count(up to 9 by highest it.Seed)"))},
	{"a billion moves and searches", workLimit, 0, fixed(forever(crowd, "move holder to (random(0, 300)) 0\n    let n = count(all within 100)"))},
	{"a billion long conditions on a crowd", workLimit, 0, func() string {
		return forever(crowd, "let d = one where 0 > 1"+strings.Repeat(" + it.Seed", 5000))
	}},
	{"a billion shuffles", workLimit, 0, fixed(forever(crowd+"    put d in holder.Heap\n", "shuffle holder.Heap"))},
	{"a billion changes that a crowd's pools follow", workLimit, 0, fixed("pool Echo max next.Sum\n" +
		forever(crowd+"    create Dust with next = holder, Echo = 0\n", "gain Sum 1"))},
	{"a billion searches by a long filter", workLimit, 0, func() string {
		return numbered(3000, "effect E@\n") + forever(crowd, "let n = count(all unless"+numbered(3000, " E@")+")")
	}},
	{"a billion hits past a long filter", workLimit, 0, func() string {
		return numbered(3000, "tags T@\n") + "effect E\n  after Damage of holder having" + numbered(3000, " T@ or") + " Proc\n    take holder\n" +
			forever("  apply E to holder\n", "deal 1 to holder")
	}},
	{"a billion instances with many everys", memoryLimit, 0, func() string {
		return "effect E\n  stacks each\n" + numbered(1000, "  every 1s\n    take holder\n") + "ability Go\n  apply 1000000000 E to holder\n"
	}},
	{"many actors that each run away", workLimit, 600, fixed("archetype Spark\n  has Spread\nability Go\n  repeat 1000\n    create Spark\n" +
		"effect Spread\n  every 1 tick\n    repeat 1000000000\n      let n = 1\n")},

	{"events that raise events", depthLimit, 0, fixed(applySpread + "effect Spread\n  stacks each\n  on start\n    apply 2 Spread to holder\n")},
	{"rules that answer each other", workLimit, 0, fixed("ability Go\n  apply 30 Spread to holder\n  raise Ping on holder\n" +
		"effect Spread\n  stacks each\n  after Ping of holder\n    raise Ping on holder\n")},
	{"every kind of nesting at once", depthLimit, 0, func() string {
		text := "archetype Spark\n  has Spread\n  grants Go\neffect Spread\n  on start\n    do R0()\nability Go\n  do R0()\n"
		var blocks string
		for depth := range 97 {
			blocks += strings.Repeat(" ", depth+1) + "repeat 1\n"
		}
		return text + numbered(97, "routine R@()\n"+blocks+strings.Repeat(" ", 98)+"do R^()\n") + `routine R97()
  let hero = one
  gain Sum 1 on hero
  if hero.Sum < 60
    act holder Go
  else if hero.Sum < 120
    create Spark
  else
    apply Again to holder
effect Again
  stacks each
  on start
    do R0()
`
	}},
	{"a stat that reads down a long line of links", "how deep stats", 0, fixed("stat Depth default 1 + (if next = none then 0 else next.Depth)\n" +
		"ability Go\n  repeat 500000\n    create Dust as d with next = holder.next\n    set holder.next = d\n  gain Sum holder.Depth\n")},
	{"an ability that uses itself", depthLimit, 0, fixed("ability Go\n  act holder Go\n  act holder Go\n")},
	{"an actor that creates actors at once", depthLimit, 0, fixed(applySpread + "archetype Spark\n  has Spread\neffect Spread\n  on start\n    create Spark\n    create Spark\n")},
	{"an actor that creates actors each tick", actorLimit, 600, fixed(applySpread + "archetype Spark\n  has Spread\neffect Spread\n  every 1 tick\n    create Spark\n")},
	{"deaths that create the dying", workLimit, 0, fixed("archetype Spark\n  full Life\n  has Spread\nability Go\n  create Spark as s\n  lose Life 100 on s\n" +
		"effect Spread\n  dies at no Life raising Ping\n  after Ping of holder\n    create Spark as s\n    lose Life 100 on s\n")},
	{"an else that queues itself", workLimit, 0, fixed("ability Go\n  destroy holder\n  wait 1s in Line\n    take holder\n  else\n    act holder Go\n")},
	{"a billion actors", actorLimit, 0, fixed(forever("", "create Dust"))},
	{"a billion instances", workLimit, 0, fixed("effect E\n  stacks each\nability Go\n  apply 1000000000 E to holder\n")},
	{"a billion waits", workLimit, 0, fixed(forever("", "wait 1s\n      take holder"))},
	{"a billion waits with many names", memoryLimit, 0, func() string { return forever(numbered(1000, "  let n@ = 1\n"), "wait 1s\n      take holder") }},
	{"a billion instances with many keeps", memoryLimit, 0, func() string {
		return "effect E\n  stacks each\n" + numbered(1000, "  keep k@ = 1\n") + "ability Go\n  apply 1000000000 E to holder\n"
	}},
	{"a billion actors with many links", memoryLimit, 0, func() string { return numbered(1000, "link l@\n") + forever("", "create Dust") }},
	{"waits that make more waits", memoryLimit, 600, fixed("ability Go\n  repeat 2\n    wait 1 tick\n      act holder Go\n")},
	{"a busy advance of years", "10,000,000 ticks", 3 * 365 * 24 * 3600 * 60,
		fixed("effect E\n  every 1 tick\n    gain Sum 1\nability Go\n  apply E to holder\n")},
}
