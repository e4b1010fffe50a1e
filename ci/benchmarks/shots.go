package main

import (
	"log"

	"ledger/engine"
)

const shotsInFlight = 5000

// withShots gives the loot game's fighters a shot that hits as their Cleave does.
const withShots = `
archetype Archer from Fighter
  grants Shoot

archetype Arrow

ability Shoot
  target one
  launch Arrow toward target for 10s
    deal holder.Attack Steel + 12 Flame + 8 Frost to target
`

// shotRows times a launch by one fighter and the hit of the oldest shot in flight, beside a direct hit.
func shotRows() {
	rules := string(must(files.ReadFile("project/loot.ledger"))) + withShots
	shoot := name("Shoot")
	for _, archers := range []struct {
		count int
		row   string
	}{
		{lootFighters, "launch and hit, 5,000 in flight / direct hit"},
		{20, "the same, from 20 fighters / direct hit"},
	} {
		l := newLootOf(engine.New(compile(rules), 1), "Archer", archers.count)
		direct := newLootOf(engine.New(compile(rules), 1), "Archer", archers.count)
		// Ids rise by one, so the shots need no notices to be found.
		oldest := l.fighters[len(l.fighters)-1] + 1
		launch := func() engine.Actor {
			first, second := l.nextPair()
			act(l.w, first, shoot, second)
			return second
		}
		repeat(shotsInFlight, func() { launch() })
		took := race(60, 6000, func() {
			if !must(l.w.Hit(oldest, launch())) {
				log.Fatal("a shot did not hit")
			}
			oldest++
		}, direct.strike)
		checkNoFault(l.w)
		timesRow(archers.row, took[0], took[1], 3)
	}
}

func estimateRow() {
	l := newLoot(lootCrowd)
	l.afflict()
	took := race(7, 200, func() {
		first, second := l.nextPair()
		if must(l.w.Estimate(first, cleave, engine.AtActor(second))).Damage.Mean == 0 {
			log.Fatal("the estimate found no damage")
		}
	}, l.strike)
	row("milliseconds for an estimate among 10,000 fighters", took[0]/1e6, 1, false, "%.0f strikes", took[0]/took[1])
}
