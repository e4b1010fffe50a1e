package testgen

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// Every generated catalog takes its names from these lists, so that a world can move from one catalog to another.
// A catalog has the first few names of each list.
var (
	allPortions   = []string{"Cut", "Heat", "Rot"}
	allTags       = []string{"Red", "Blue", "Tall", "Pale", "Odd"}
	allLinks      = []string{"band", "boss"}
	allStats      = []string{"Wit", "Grit", "Skin", "Size", "Edge", "Knack", "Pace"}
	allPools      = []string{"Life", "Fuel", "Heap"}
	allPiles      = []string{"Bag", "Bin"}
	allQueues     = []string{"Line", "Oven"}
	allEvents     = []string{"Bell", "Doom"}
	allArchetypes = []string{"Ant", "Bee", "Cat", "Dog"}
	allEffects    = []string{"Ea", "Eb", "Ec", "Ed", "Ee", "Ef", "Eg", "Eh"}
	allAbilities  = []string{"Aa", "Ab", "Ac", "Ad", "Ae"}
)

// A Style says what kind of catalog to generate.
type Style struct {
	// Loot gives the rules of a loot game, with a few arbitrary rules among them. Without it all are arbitrary.
	Loot bool
	// Extreme adds numbers at the edges of the range, and stats that links can close into cycles.
	Extreme bool
}

// A generator writes one catalog. It avoids cycles by order: a stat reads only the stats before it, the pool at index i
// reads only the stats up to 2i+1, and a stat reads a pool only if it could read all of that pool's stats.
type generator struct {
	writer
	loot, extreme bool
	uses          lootFeatures
	features      []feature

	portions, tags, links, stats, pools, piles, queues, events, archetypes, effects, abilities []string

	byType   map[string]bool
	keeps    map[string][]string
	routines int // how many are written, and so may be called
	names    int // how many local names are taken
}

// Catalogs generates the text of valid catalogs. They use every construct, except those listed in
// engine/testdata/gaps.
func Catalogs(style Style) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		g := &generator{writer: writer{RNG: NewRNG(drawSeed(t)), t: t}, loot: style.Loot, extreme: style.Extreme}
		g.chooseLootFeatures()
		g.chooseNames()
		g.chooseFeatures()
		return g.declarations()
	})
}

// Catalog returns the generated catalog of a seed, for tests that do not use rapid. Odd seeds give loot games.
func Catalog(seed uint64, extreme bool) string {
	return Catalogs(Style{Loot: seed%2 == 1, Extreme: extreme}).Example(int(seed))
}

func (g *generator) chooseNames() {
	g.portions, g.tags, g.links, g.stats = g.prefix(allPortions, 2), g.prefix(allTags, 4), g.prefix(allLinks, 1), g.prefix(allStats, 5)
	g.pools, g.piles, g.queues, g.events = g.prefix(allPools, 2), g.prefix(allPiles, 1), g.prefix(allQueues, 1), g.prefix(allEvents, 1)
	g.archetypes, g.effects, g.abilities = g.prefix(allArchetypes, 3), g.prefix(allEffects, 5), g.prefix(allAbilities, 3)
	if g.loot {
		g.effects = slices.Concat(allEffects[:2], lootRuleSets, lootAffixes, lootAilments, lootAuras)
	}
	g.byType, g.keeps = map[string]bool{}, map[string][]string{}
	for _, stat := range g.stats[2:] {
		g.byType[stat] = g.oneIn(3) || g.loot && g.oneIn(3)
	}
	for _, effect := range g.effects {
		g.keeps[effect] = []string{"ka", "kb"}[:g.Below(3)]
	}
}

// declarations writes the declarations in a random order, because the order decides every id.
func (g *generator) declarations() string {
	var all []string
	each := func(names []string, write func(int, string)) {
		for i, name := range names {
			g.text = &strings.Builder{}
			write(i, name)
			all = slices.Insert(all, g.Below(len(all)+1), g.text.String())
		}
	}
	each([]string{""}, g.vocabulary)
	each(g.stats, g.stat)
	each(g.pools, g.pool)
	each([]string{"Ra", "Rb"}, g.routine)
	if g.loot {
		each(allEffects[:2], g.effect)
		each(lootRuleSets, g.ruleSet)
		each(lootAffixes, g.affix)
		each(lootAilments, g.ailment)
		each(lootAuras, g.auraEffect)
		each(g.abilities, g.lootAbility)
	} else {
		each(g.effects, g.effect)
		each(g.abilities, g.ability)
	}
	each(g.archetypes, g.archetype)
	return strings.Join(all, "")
}

func (g *generator) vocabulary(int, string) {
	g.line("rate ", g.pick("10", "10", "7", "24"))
	g.line("portions ", g.shuffled(g.portions))
	g.line("stages ", g.shuffled([]string{"Early", "Late"}))
	if g.oneIn(4) {
		// The engine stores the tags past the first 64 in another way.
		spare := "tags"
		for i := range 61 {
			spare += fmt.Sprint(" S", i)
		}
		g.line(spare)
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
	for _, f := range g.features {
		if f.vocabulary != nil {
			f.vocabulary()
		}
	}
}

func (g *generator) stat(i int, name string) {
	s, text := liveScope(i), "stat "+name
	s.bareNames = true
	if g.byType[name] {
		text += " by type"
	}
	if g.loot && !g.oneIn(4) {
		g.line(text, " default ", g.lootDefault(i), g.maybe(4, " min 0"), g.maybe(4, " max 75"), g.maybe(8, " whole"))
		return
	}
	if !g.oneIn(4) {
		text += " default " + g.number(s, 2)
	}
	g.line(text, g.maybe(3, " min ", g.pick("0", "-5", g.number(s, 1))), g.maybe(3, " max 20 + ", g.number(s, 1)), g.maybe(4, " whole"))
}

func (g *generator) pool(i int, name string) {
	s := liveScope(2*i + 2)
	s.bareNames, s.pools = true, i
	text := "pool " + name + g.maybe(4, " min ", g.pick("-10", "2.5", "-"+g.number(s, 0)))
	if i == 2 {
		g.line(text, g.maybe(2, " whole"))
		return
	}
	text += " max "
	if g.loot && i == 0 {
		text += g.pick("100 + ", "400 + ", "5000 + ")
	}
	options := g.maybe(3, " whole") + g.maybe(2, " keeps ratio")
	if f := g.sometimesFeature(2); f.poolOptions != nil {
		options = g.of(f.poolOptions)
	}
	g.line(text, g.pick("60", "40 + "+g.number(s, 1), "10 + 4 * abs("+g.number(s, 2)+")"), options)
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
		name += " from " + g.archetypes[g.Below(i)]
	}
	g.line("archetype ", name)
	g.indented(func() {
		once := g.once()
		g.parts(0, 8, func() {
			at := g.Below(len(g.stats))
			s, member := liveScope(at), g.member(g.stats[at], 2)
			s.actors = nil
			switch {
			case g.oneIn(3):
				once("tags", "tags ", g.of(g.tags))
			case g.loot:
				once(member, "base ", member, " ", g.lootDefault(at))
			default:
				once(member, "base ", member, " ", g.number(s, 1))
			}
		})
		for at, pool := range g.pools {
			switch n := g.Below(8); {
			case n < 5 && at < 2, g.loot && at == 0:
				g.line("full ", pool)
			case n < 6:
				g.line("with ", pool, " = ", g.literal())
			case n < 7:
				g.line("pools ", pool)
			}
		}
		if f := g.sometimesFeature(2); f.archetypeLine != nil {
			f.archetypeLine()
		}
		g.line("has ", g.effects[0])
		if g.loot && !g.oneIn(6) {
			once(lootRuleSets[0], "has ", lootRuleSets[0])
		}
		g.parts(0, g.forStyle(1, 6), func() {
			effect := g.of(g.effects[1:])
			once(effect, "has ", effect)
		})
		first := g.Below(len(g.abilities))
		for n := range 1 + g.Below(3) {
			g.grant((first + n) % len(g.abilities))
		}
	})
}

// forStyle returns the first number for an arbitrary catalog, and the second for a loot game.
func (g *generator) forStyle(arbitrary, loot int) int {
	if g.loot {
		return loot
	}
	return arbitrary
}

// grant grants the ability at index i. The second ability always targets a point, and so cannot be an auto.
func (g *generator) grant(i int) {
	if i != 1 && g.oneIn(4) {
		s := g.fullScope("holder")
		s.draws = false
		g.line("grants ", g.abilities[i], " auto", g.pick("", " by random", g.rank(s)))
		return
	}
	g.line("grants ", g.abilities[i])
}
