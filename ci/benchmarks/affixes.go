package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"ledger/engine"
	"ledger/lang"
)

const (
	affixActors = 5000
	affixKinds  = 500
	affixStats  = 300
	buffKinds   = 40
	warmUpTicks = 1200
)

// affixCatalog returns a large loot game. One stat in five is derived from another. Each affix and each buff has two
// modifiers of a rolled size, and one affix in 25 also has a rule.
func affixCatalog() *lang.Catalog {
	var text strings.Builder
	text.WriteString(`pool Life max 1000000 + S0
damage Life
archetype Hero
  full Life
  has Combat
  grants Hit
effect Combat
  before Damage by holder when chance(0.2)
    scale 1 + holder.S4 / 100
  before Damage of holder
    scale 100 / (100 + holder.S2)
ability Hit
  target one
  deal holder.S1 to target
`)
	rng := newRNG()
	for i := range affixStats {
		if i%5 == 4 {
			fmt.Fprintf(&text, "stat S%d default 10 + S%d / 2\n", i, i-1)
		} else {
			fmt.Fprintf(&text, "stat S%d default 10\n", i)
		}
	}
	modifiers := func() string {
		return fmt.Sprintf("  keep roll = random(1, 20)\n  S%d + roll\n  S%d + (roll)%%\n", rng.IntN(affixStats), rng.IntN(affixStats))
	}
	for i := range affixKinds {
		fmt.Fprintf(&text, "effect Affix%d\n%s", i, modifiers())
		if i%25 == 0 {
			text.WriteString("  before Damage by holder\n    add roll\n")
		}
	}
	for i := range buffKinds {
		fmt.Fprintf(&text, "effect Buff%d\n  lasts %ds\n%s", i, 1+i%5, modifiers())
	}
	return compile(text.String())
}

// affixGame is a world in which each actor holds 10 to 30 affixes, and buffs come and go.
type affixGame struct {
	w      *engine.World
	rng    *rand.Rand
	heroes []engine.Actor
	buffs  []*engine.Name
	shown  []*engine.Name // the stats that the game reads
	hit    *engine.Name
}

func numberedNames(prefix string, count int) (names []*engine.Name) {
	for i := range count {
		names = append(names, name(fmt.Sprint(prefix, i)))
	}
	return names
}

func newAffixGame(catalog *lang.Catalog, actors int) *affixGame {
	g := &affixGame{w: engine.New(catalog, 1), rng: newRNG(), buffs: numberedNames("Buff", buffKinds), shown: numberedNames("S", 20), hit: name("Hit")}
	affixes := numberedNames("Affix", affixKinds)
	for range actors {
		hero := must(g.w.Make(name("Hero"), engine.Value{Name: name("S1"), Number: between(g.rng, engine.One, 50*engine.One)}))
		for _, at := range g.rng.Perm(affixKinds)[:10+g.rng.IntN(21)] {
			must(g.w.Apply(affixes[at], hero, 0))
		}
		g.heroes = append(g.heroes, hero)
	}
	return g
}

// warmAffixGame returns a game that has run for long enough to fill its caches.
func warmAffixGame(catalog *lang.Catalog) *affixGame {
	g := newAffixGame(catalog, affixActors)
	repeat(warmUpTicks, g.tick)
	return g
}

// tick has 50 buffs, 50 reads and 50 strikes.
func (g *affixGame) tick() {
	for range 50 {
		hero := pick(g.rng, g.heroes)
		must(g.w.Apply(pick(g.rng, g.buffs), hero, 0))
		must(g.w.Read(hero, pick(g.rng, g.shown)))
		act(g.w, hero, g.hit, pick(g.rng, g.heroes))
	}
	check(g.w.Advance(1))
	checkNoFault(g.w)
}

func affixRows() {
	var g *affixGame
	catalog := affixCatalog()
	size := bytesKept(func() any {
		g = warmAffixGame(catalog)
		return g
	}) / affixActors
	row("affixes: an actor with 10 to 30 of 500 / 4 KiB", size/4096, 1, false, "%.0f bytes", size)

	var garbage float64
	took := make([]float64, 2000)
	labelled(true, func() {
		garbage = bytesAllocated(func() {
			for i := range took {
				took[i] = timed(g.tick)
			}
		}) / float64(len(took))
	})
	row("affixes: bytes allocated in a tick / 1 KiB", garbage/1024, 0, false, "%.0f bytes", garbage)
	timesRow("affixes: 99th percentile tick / median", percentile(took, 0.99), percentile(took, 0.5), 3)
}

func restoreRow() {
	w := warmAffixGame(affixCatalog()).w
	save, hash := w.Save(), w.Hash()
	took := race(5, 1, func() { must(w.Restore(save)) }, func() { w.Save() })
	if w.Hash() != hash {
		log.Fatal("the restored world is not the one that was saved")
	}
	timesRow("affixes: restore / save", took[0], took[1], 2)
}
