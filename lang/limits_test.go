package lang_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/lang"
)

// ladder writes a format n times, with each number as its %[1]d and the next as its %[2]d.
func ladder(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

const long = 20_000

// bombs are catalogs whose cost could run away, with words from the one error of each, or none if it loads.
var bombs = []struct {
	name, error string
	text        func() string
}{
	{"templates that double", "10,000,000 terms", func() string {
		return ladder(31, "template effect T%[1]d(a) from T%[2]d(a + a)\n") + "template effect T31(a)\n  keep k = a\neffect E from T0(1)\n"
	}},
	{"a huge template, used often", "10,000,000 terms", func() string {
		return "template ability T()\n" + ladder(long, "  take holder\n") + ladder(long, "ability A%[1]d from T()\n")
	}},
	{"templates 32 deep", "", func() string {
		return ladder(31, "template effect T%[1]d() from T%[2]d()\n") + "template effect T31()\neffect E from T0()\n"
	}},
	{"templates 33 deep", "32 deep", func() string {
		return ladder(32, "template effect T%[1]d() from T%[2]d()\n") + "template effect T32()\neffect E from T0()\n"
	}},
	{"consts that double", "", func() string { return ladder(90, "const C%[1]d = C%[2]d + C%[2]d\n") + "const C90 = 0\n" }},
	{"formulas that double, in a statement", "", func() string { return doubling + "ability A\n  gain Coin F0(1)\n" }},
	{"formulas that double, in a const", "10,000,000 terms", func() string { return doubling + "const C = F0(1)\n" }},
	{"formulas that double, in a stat", "10,000,000 terms", func() string { return doubling + "stat S default F0(1)\n" }},
	{"routines that double", "", func() string {
		return ladder(90, "routine R%[1]d(x)\n  do R%[2]d(x)\n  do R%[2]d(x)\n") + "routine R90(x)\n  gain Coin x\nability A\n  do R0(1)\n"
	}},
	{"argument types that double", "lists of argument types", func() string {
		rest := strings.TrimSuffix(ladder(39, "p%[1]d, "), ", ")
		return ladder(40, "formula F%[1]d("+rest+", z) = F%[2]d(1, "+rest+") + F%[2]d(1s, "+rest+")\n") + "formula F40(" + rest + ", z) = 1\n" +
			"ability A\n  gain Coin F0(1" + strings.Repeat(", 1", 39) + ")\n"
	}},
	{"100 consts in a chain", "", func() string { return ladder(99, "const C%[1]d = C%[2]d\n") + "const C99 = 1\n" }},
	{"100 consts in a chain, upward", "", func() string { return "const C0 = 1\n" + ladder(99, "const C%[2]d = C%[1]d\n") }},
	{"101 consts in a chain", "100 deep", func() string { return ladder(100, "const C%[1]d = C%[2]d\n") + "const C100 = 1\n" }},
	{"101 consts in a chain, upward", "100 deep", func() string { return "const C0 = 1\n" + ladder(100, "const C%[2]d = C%[1]d\n") }},
	{"a chain of formulas", "100 deep", func() string {
		return ladder(long, "formula F%[1]d(x) = F%[2]d(x)\n") + fmt.Sprintf("formula F%d(x) = x\n", long)
	}},
	{"a chain of parents", "100 deep", func() string { return "archetype A0\n" + ladder(long, "archetype A%[2]d from A%[1]d\n") }},
	{"a chain of tags", "100 deep", func() string { return "tags T0\n" + ladder(long, "tags T%[2]d under T%[1]d\n") }},
	{"a chain of stats", "", func() string { return "stat S0\n" + ladder(long, "stat S%[2]d default S%[1]d\n") }},
	{"a long cycle of stats", "more) -> ", func() string {
		return fmt.Sprintf("stat S0 default S%d\n", long) + ladder(long, "stat S%[2]d default S%[1]d\n")
	}},
	{"long sums through formulas", "chains more than", func() string {
		return ladder(3, "formula F%[1]d() = F%[2]d()"+strings.Repeat("+1", 40_000)+"\n") + "formula F3() = 1\n"
	}},
	{"many lets over many waits", "10,000,000 terms", func() string {
		return "ability A\n" + ladder(2000, "  let n%[1]d = 1\n") + ladder(2000, "  wait %[1]ds\n    gain Coin 1\n")
	}},
	{"a large parent of many", "10,000,000 terms", func() string {
		return ladder(3000, "stat S%[1]d\n") + "archetype P\n" + ladder(3000, "  base S%[1]d 1\n") + ladder(3000, "archetype A%[1]d from P\n")
	}},
}

var doubling = ladder(90, "formula F%[1]d(x) = F%[2]d(x) + F%[2]d(x)\n") + "formula F90(x) = x\n"

func TestBombs(t *testing.T) {
	for _, bomb := range bombs {
		t.Run(bomb.name, func(t *testing.T) {
			catalog, diagnostics := lang.Load(files("a.ledger", prelude+bomb.text()), "a.ledger")
			if bomb.error == "" {
				assert.Empty(t, diagnostics)
				return
			}
			assert.Nil(t, catalog)
			require.Len(t, diagnostics, 1)
			assert.Contains(t, diagnostics[0].Message, bomb.error)
		})
	}
}

func TestErrorsAreCutShort(t *testing.T) {
	_, diagnostics := lang.Load(files("a.ledger", ladder(long, "stat S%[1]d default Nope\n")), "a.ledger")
	require.Len(t, diagnostics, 10_001)
	assert.Contains(t, diagnostics[10_000].Message, "the rest are not shown")
}

func BenchmarkBombs(b *testing.B) {
	for _, bomb := range bombs {
		b.Run(bomb.name, func(b *testing.B) {
			fsys := files("a.ledger", prelude+bomb.text())
			for b.Loop() {
				lang.Load(fsys, "a.ledger")
			}
		})
	}
}

// recipe is 50 lines of most kinds, whose names all end in n.
func recipe(n int) string {
	return strings.ReplaceAll(`stat Power@ default 10 + Might
stat Crit@ max 1
tags Spell@ Burning@
event Fell@ rank
const Toll@ = 5
formula Soften@(x, y) = x / (x + 50 * y)
routine Refund@(who, sum)
  gain Coin sum on who
template ability Bolt@(price, type)
  tags Spell@
  target one enemy within 10
  cost Coin price
  cooldown 2s shared Global
  deal price * holder.Power@ type to target
ability Shard@ from Bolt@(Toll@, Frost)
  apply Burn@ to target with size = 3
ability Nova@
  target point within 8
  requires holder.Life > 10 else "too weak"
  cast 1.5s
  for t in up to 3 enemy within 2 of target by nearest
    deal 4 Steel + 6 Frost to t
  wait 1s in Orders
    do Refund@(holder, 2)
archetype Mage@
  base Power@ 12
  base Ward.Frost 0.25
  full Life
  has Hits@
  grants Shard@ Nova@
effect Burn@
  gives Burning@
  lasts 4s
  stacks up to 3 by source
  keep size = source.Power@ / 10
  Power@ - 5% per stack
  every 1s
    deal size * stacks to holder
effect Hits@
  dies at no Life raising Fell@
  before Damage by holder having Spell@ when chance(holder.Crit@)
    scale 2
  before Damage of holder
    scale 1 - Soften@(holder.Ward, event.source.Might)
  after Damage by holder when event.target has Burning@
    let share = event.landed / 4
    if share > 1
      heal share to holder
  after Fell@ by holder
    gain Coin event.rank + 1
`, "@", fmt.Sprint(n))
}

// BenchmarkLoad parses and checks. Ten times the lines should cost at most twelve times as much.
func BenchmarkLoad(b *testing.B) {
	for _, lines := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			var text strings.Builder
			for n := range lines / 50 {
				text.WriteString(recipe(n))
			}
			fsys := files("a.ledger", prelude+text.String())
			b.ReportAllocs()
			for b.Loop() {
				if _, diagnostics := lang.Load(fsys, "a.ledger"); len(diagnostics) > 0 {
					b.Fatal(diagnostics[0].Render())
				}
			}
		})
	}
}
