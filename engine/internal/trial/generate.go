package trial

import (
	"fmt"
	"slices"
	"strings"
)

// Every generated catalog draws its names from these, so that any two have much in common and a world can move from
// one to the other. A catalog has the first few of each list.
var (
	allPortions  = []string{"Cut", "Heat", "Rot"}
	allTags      = []string{"Red", "Blue", "Tall", "Pale", "Odd"}
	allLinks     = []string{"band", "boss"}
	allStats     = []string{"Wit", "Grit", "Skin", "Size", "Edge", "Knack", "Pace"}
	allPools     = []string{"Life", "Fuel", "Heap"}
	allPiles     = []string{"Bag", "Bin"}
	allQueues    = []string{"Line", "Oven"}
	allEvents    = []string{"Bell", "Doom"}
	allKinds     = []string{"Ant", "Bee", "Cat", "Dog"}
	allEffects   = []string{"Ea", "Eb", "Ec", "Ed", "Ee", "Ef", "Eg", "Eh"}
	allAbilities = []string{"Aa", "Ab", "Ac", "Ad", "Ae"}
)

// A generator writes one catalog. To keep clear of rings, a stat reads only those before it in its list, the pool at
// i only the stats up to 2i+1, and a stat only the pools whose stats all come before it.
type generator struct {
	Dice
	wild bool

	portions, tags, links, stats, pools, piles, queues, events, kinds, effects, abilities []string

	byType   map[string]bool
	keeps    map[string][]string
	routines int // how many may be run so far
	lets     int
	text     *strings.Builder
	indent   int
}

// Catalog returns the text of a valid catalog, which between seeds uses every construct.
// A wild one also has numbers at the edges of the range, and stats that links can close into rings.
func Catalog(seed uint64, wild bool) string {
	g := &generator{Dice: NewDice(seed), wild: wild, byType: map[string]bool{}, keeps: map[string][]string{}}
	g.portions, g.tags, g.links, g.stats = g.some(allPortions, 2), g.some(allTags, 4), g.some(allLinks, 1), g.some(allStats, 5)
	g.pools, g.piles, g.queues, g.events = g.some(allPools, 2), g.some(allPiles, 1), g.some(allQueues, 1), g.some(allEvents, 1)
	g.kinds, g.effects, g.abilities = g.some(allKinds, 3), g.some(allEffects, 5), g.some(allAbilities, 3)
	for _, stat := range g.stats[2:] {
		g.byType[stat] = g.oneIn(3)
	}
	for _, effect := range g.effects {
		g.keeps[effect] = []string{"ka", "kb"}[:g.Below(3)]
	}

	// Declarations come in any order, and the order decides every id.
	var parts []string
	each := func(names []string, write func(int, string)) {
		for i, name := range names {
			g.text = &strings.Builder{}
			write(i, name)
			parts = slices.Insert(parts, g.Below(len(parts)+1), g.text.String())
		}
	}
	each([]string{""}, g.vocabulary)
	each(g.stats, g.stat)
	each(g.pools, g.pool)
	each([]string{"Ra", "Rb"}, g.routine)
	each(g.effects, g.effect)
	each(g.abilities, g.ability)
	each(g.kinds, g.archetype)
	return strings.Join(parts, "\n")
}

func (g *generator) some(names []string, least int) []string {
	return names[:least+g.Below(len(names)-least+1)]
}

func (g *generator) of(lists ...[]string) string { return g.pick(slices.Concat(lists...)...) }

// maybe returns some text one time in n.
func (g *generator) maybe(n int, text ...string) string {
	if g.oneIn(n) {
		return strings.Join(text, "")
	}
	return ""
}

// line writes a line, unless it is empty.
func (g *generator) line(text ...string) {
	if line := strings.Join(text, ""); line != "" {
		g.text.WriteString(strings.Repeat("  ", g.indent) + line + "\n")
	}
}

func (g *generator) under(write func()) {
	g.indent++
	write()
	g.indent--
}

func (g *generator) shuffled(names []string) string {
	var all []string
	for _, name := range names {
		all = slices.Insert(all, g.Below(len(all)+1), name)
	}
	return strings.Join(all, " ")
}

func (g *generator) vocabulary(int, string) {
	g.line("rate ", g.pick("10", "10", "7", "24"))
	g.line("portions ", g.shuffled(g.portions))
	g.line("stages ", g.shuffled([]string{"Early", "Late"}))
	if g.oneIn(4) {
		// Tags past the first 64 are kept in another way.
		for i := range 61 {
			g.line(fmt.Sprint("tags Spare", i))
		}
	}
	g.line("tags ", g.shuffled(g.tags[:2]))
	g.line("tags ", g.shuffled(g.tags[2:]), g.maybe(2, " under Red"))
	g.line("link ", g.shuffled(g.links))
	if !g.oneIn(8) {
		g.line("allegiance band")
	}
	g.line("pile ", g.shuffled(g.piles))
	g.line("queue ", g.shuffled(g.queues))
	g.line("damage Life")
	for _, event := range append([]string{"Damage", "Heal"}, g.events...) {
		g.line("event ", event, " extra")
	}
	g.line("const Few = ", g.literal(), " + 1 / 3")
	g.line("const Soon = ", g.pick("0.25s", "130ms", "3 ticks"))
	g.line("formula Mix(a, b) = ", g.pick("a * b / 7", "if a > b then a - b else b", "a / (abs(b) + 1)"))
	g.line("curve Slope ", g.maybe(2, "steps "), "-5 0, 2 3.5, 30 11")
}

func (g *generator) stat(i int, name string) {
	s, text := liveScope(i), "stat "+name
	s.bare = true
	if g.byType[name] {
		text += " by type"
	}
	if !g.oneIn(4) {
		text += " default " + g.number(s, 2)
	}
	g.line(text, g.maybe(3, " min ", g.pick("0", "-5", g.number(s, 1))), g.maybe(3, " max 20 + ", g.number(s, 1)), g.maybe(4, " whole"))
}

func (g *generator) pool(i int, name string) {
	s := liveScope(2*i + 2)
	s.bare, s.pools = true, i
	text := "pool " + name + g.maybe(4, " min ", g.pick("-10", "2.5", "-"+g.number(s, 0)))
	if i == 2 {
		g.line(text, g.maybe(2, " whole"))
		return
	}
	g.line(text, " max ", g.pick("60", "40 + "+g.number(s, 1), "10 + 4 * abs("+g.number(s, 2)+")"), g.maybe(3, " whole"), g.maybe(2, " keeps ratio"))
}

func (g *generator) routine(i int, name string) {
	g.line("routine ", name, "(whom, much)")
	s := g.fullScope("holder", "whom")
	s.numbers = []string{"much"}
	g.block(s, 1)
	g.routines = i + 1
}

func (g *generator) archetype(i int, name string) {
	if i > 0 && g.oneIn(2) {
		name += " from " + g.kinds[g.Below(i)]
	}
	g.line("archetype ", name)
	g.under(func() {
		g.line("tags ", g.of(g.tags))
		for at, stat := range g.stats {
			s := liveScope(at)
			s.actors = nil
			g.line(g.maybe(3, "base ", g.member(stat, 2), " ", g.number(s, 1)))
		}
		for at, pool := range g.pools {
			switch n := g.Below(8); {
			case n < 5 && at < 2:
				g.line("full ", pool)
			case n < 6:
				g.line("with ", pool, " = ", g.literal())
			case n < 7:
				g.line("pools ", pool)
			}
		}
		g.line("has ", g.effects[0], g.maybe(2, " ", g.of(g.effects[1:])))
		first := g.Below(len(g.abilities))
		for n := range 1 + g.Below(3) {
			g.grant((first + n) % len(g.abilities))
		}
	})
}

// grant grants an ability. The second always has a point for its target, and so cannot be an auto.
func (g *generator) grant(i int) {
	if i != 1 && g.oneIn(4) {
		s := g.fullScope("holder")
		s.draws = false
		g.line("grants ", g.abilities[i], " auto", g.pick("", " by random", g.rank(s)))
		return
	}
	g.line("grants ", g.abilities[i])
}
