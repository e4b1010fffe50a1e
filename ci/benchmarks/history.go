package main

import (
	"log"

	"ledger/engine"
)

// These rows show whether a world is slowed by what it did before.

// searchRow tries four effects and rolls back, again and again from one snapshot, as an AI's search does.
func searchRow() {
	catalog, affixes := affixCatalog(), numberedNames("Affix", affixKinds)
	const tries = 50
	after := func(earlier int) func() func() {
		return func() func() {
			g, snapshot := newAffixGame(catalog, 100), new(engine.Snapshot)
			w, rng := g.w, g.rng
			w.Snapshot(snapshot)
			try := func() {
				hero := pick(rng, g.heroes)
				for range 4 {
					must(w.Apply(pick(rng, affixes), hero, 0))
				}
				check(w.Rollback(snapshot))
			}
			repeat(earlier, try)
			return func() { repeat(tries, try) }
		}
	}
	took := raceFresh(5, after(2000), after(5))
	timesRow("four applies and a rollback: after 2,000 tries / at first", took[0]/tries, took[1]/tries, 1.5)
}

func emptiedRows() {
	fresh, emptied := newLoot(100), newLoot(100)
	var passing []engine.Actor
	for range 50_000 {
		passing = append(passing, must(emptied.w.Make(name("Fighter"), emptied.roll("Might", 20, 80))))
		must(emptied.w.Apply(rally, passing[len(passing)-1], 0))
	}
	for _, a := range passing {
		check(emptied.w.Destroy(a))
	}
	check(emptied.w.Advance(1))

	preview := func(l *loot) func() {
		return func() {
			first, second := l.nextPair()
			if len(must(l.w.Preview(first, cleave, engine.AtActor(second)))) == 0 {
				log.Fatal("the preview is empty")
			}
		}
	}
	snapshot := func(l *loot) func() {
		into := new(engine.Snapshot)
		return func() { l.w.Snapshot(into) }
	}
	took := race(7, 50, preview(emptied), preview(fresh))
	timesRow("preview with 100 actors: after 50,000 came and went / fresh", took[0], took[1], 2)
	took = race(7, 50, snapshot(emptied), snapshot(fresh))
	timesRow("snapshot with 100 actors: after 50,000 came and went / fresh", took[0], took[1], 2)
}
