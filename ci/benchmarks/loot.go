package main

import (
	"log"
	"math/rand/v2"
	"strings"

	"ledger/engine"
	"ledger/lang"
)

// These are the sizes in loot.gd.
const (
	lootFighters = 2000
	lootCrowd    = 10_000
	affixesEach  = 8
	buffsATick   = 10

	crowdBuffsATick = 30
)

var cleave, rally, attack = name("Cleave"), name("Rally"), name("Attack")

// loot has the workloads of loot.gd, with no Godot around them.
type loot struct {
	w        *engine.World
	rng      *rand.Rand
	fighters []engine.Actor
	pairs    [1 << 16][2]engine.Actor // the fighters of each pass, drawn ahead so that drawing is not timed
	passes   int
}

func newLoot(count int) *loot { return newLootOf(newWorld("loot.ledger"), "Fighter", count) }

func newLootOf(w *engine.World, archetype string, count int) *loot {
	l := &loot{w: w, rng: newRNG()}
	var affixes []*engine.Name
	for _, effect := range l.w.Catalog().Names(lang.KindEffect) {
		if strings.HasPrefix(effect, "Of") {
			affixes = append(affixes, name(effect))
		}
	}
	for range count {
		fighter := must(l.w.Make(name(archetype), l.roll("Might", 20, 80), l.roll("Armour", 10, 120)))
		for _, at := range l.rng.Perm(len(affixes))[:affixesEach] {
			must(l.w.Apply(affixes[at], fighter, 0, engine.Value{Name: name("roll"), Number: between(l.rng, engine.One/2, 3*engine.One/2)}))
		}
		l.fighters = append(l.fighters, fighter)
	}
	for i := range l.pairs {
		first := l.rng.IntN(count)
		l.pairs[i] = [2]engine.Actor{l.fighters[first], l.fighters[(first+1+l.rng.IntN(count-1))%count]}
	}
	return l
}

func (l *loot) roll(what string, low, high engine.Number) engine.Value {
	return engine.Value{Name: name(what), Number: between(l.rng, low*engine.One, high*engine.One)}
}

func (l *loot) nextPair() (first, second engine.Actor) {
	l.passes++
	pair := l.pairs[l.passes%len(l.pairs)]
	return pair[0], pair[1]
}

func (l *loot) strike() {
	first, second := l.nextPair()
	act(l.w, first, cleave, second)
}

func (l *loot) buff() {
	fighter, _ := l.nextPair()
	must(l.w.Apply(rally, fighter, 0))
	must(l.w.Read(fighter, attack))
	if l.passes%buffsATick == 0 {
		check(l.w.Advance(1))
	}
}

// afflict gives each fighter three periodic hits. They start over the course of a second, so each tick has as many.
func (l *loot) afflict() {
	for i, fighter := range l.fighters {
		for _, ailment := range []string{"Bleeding", "Burning", "Poisoned"} {
			must(l.w.Apply(name(ailment), fighter, pick(l.rng, l.fighters), l.roll("size", 2, 12)))
		}
		if i*60%len(l.fighters) < 60 {
			check(l.w.Advance(1))
		}
	}
}

func (l *loot) tick() {
	for range crowdBuffsATick {
		fighter, _ := l.nextPair()
		must(l.w.Apply(rally, fighter, 0))
	}
	check(l.w.Advance(1))
}

func lootStrikeRow() {
	l := newLoot(lootFighters)
	identical, _ := striker()
	took := race(15, 100_000, l.strike, identical)
	checkNoFault(l.w)
	timesRow("loot strike in Go / identical strike", took[0], took[1], noGoal)
}

func lootBuffRow() {
	l, w := newLoot(lootFighters), newWorld("skirmish.ledger")
	duelist, charged, boost := must(w.Make(name("Duelist"))), name("Charged"), name("Boost.Spark")
	took := race(15, 100_000, l.buff, func() {
		must(w.Apply(charged, duelist, 0))
		must(w.Read(duelist, boost))
		must(w.Remove(charged, duelist))
	})
	checkNoFault(l.w)
	timesRow("loot buff in Go / identical buff", took[0], took[1], noGoal)
}

func lootTickRow() {
	l, identical := newLoot(lootCrowd), crowd(lootCrowd)
	l.afflict()
	took := race(15, 120, l.tick, func() { check(identical.Advance(1)) })
	checkNoFault(l.w)
	timesRow("loot tick in Go / identical tick", took[0], took[1], noGoal)
}

func watchedRows() {
	plain, noticed, recorded := newLoot(lootFighters), newLoot(lootFighters), newLoot(lootFighters)
	noticed.w.Listen(engine.Damaged | engine.Faulted)
	recorded.w.KeepReceipts(100)
	took := race(7, 30_000, recorded.strike, plain.strike, func() {
		noticed.strike()
		checkNoFault(noticed.w)
	})
	if hash := plain.w.Hash(); noticed.w.Hash() != hash || recorded.w.Hash() != hash {
		log.Fatal("watching the strikes changed their results")
	}
	timesRow("loot strike in Go: with Damaged notices / without", took[2], took[1], noGoal)
	timesRow("loot strike in Go: with receipts / without", took[0], took[1], noGoal)
}
