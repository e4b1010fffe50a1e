package main

import (
	"log"

	"ledger/engine"
)

const auraRules = `link team
allegiance team
stat Power default 10
archetype Team
archetype Guard
archetype Captain from Guard
  has Banner
effect Banner
  aura Heartened to all ally within 6
effect Heartened
  Power + 25%
`

func stillAurasRow() {
	// One actor in five is of the given archetype.
	standing := func(leader string) *engine.World {
		w, rng := engine.New(compile(auraRules), 1), newRNG()
		teams := []engine.Actor{must(w.Make(name("Team"))), must(w.Make(name("Team")))}
		for i := range 5000 {
			kind, place := "Guard", engine.Point{between(rng, 0, 100*engine.One), between(rng, 0, 100*engine.One)}
			if i%5 == 0 {
				kind = leader
			}
			must(w.MakeAt(name(kind), place, engine.Value{Name: name("team"), Actor: teams[i%2]}))
		}
		check(w.Advance(5))
		return w
	}
	auras, idle := standing("Captain"), standing("Guard")
	took := race(5, 200, func() { check(auras.Advance(1)) }, func() { check(idle.Advance(1)) })
	if !must(auras.Has(2500, name("Heartened"))) {
		log.Fatal("the auras do not reach the middle of the crowd")
	}
	timesRow("auras among 5,000 that stand still: a tick / an idle tick", took[0], took[1], 2)
}

const teamRules = `link team
allegiance team
event Died
stat Morale default 10
stat Losses
pool Life max 90 + team.Morale
damage Life
archetype Team
archetype Member
  full Life
  has Mortal
effect Mortal
  dies at no Life raising Died
  after Died of holder
    set holder.team.Losses = holder.team.Losses + 1
archetype Dragon
  grants Breath
ability Breath
  for victim in all enemy
    deal 1000 to victim
`

var losses = name("Losses")

// newTeam returns a team whose members' max life reads its Morale. No member's stat reads its Losses.
func newTeam(members int) (w *engine.World, team engine.Actor) {
	w = engine.New(compile(teamRules), 1)
	team = must(w.Make(name("Team")))
	for range members {
		must(w.Make(name("Member"), engine.Value{Name: name("team"), Actor: team}))
	}
	return w, team
}

func teamWriteRow() {
	writer := func(members int) func() {
		w, team := newTeam(members)
		var count engine.Number
		return func() {
			count += engine.One
			check(w.Write(team, losses, count))
		}
	}
	took := race(5, 500, writer(5000), writer(50))
	timesRow("a write to a team that no member reads: 5,000 members / 50", took[0], took[1], 2)
}

func teamKillRows() {
	counted := map[int]float64{}
	killer := func(members int) func() func() {
		return func() func() {
			w, team := newTeam(members)
			dragon := must(w.Make(name("Dragon")))
			return func() {
				act(w, dragon, name("Breath"), 0)
				counted[members] = must(w.Read(team, losses)).Float()
			}
		}
	}
	took := raceFresh(5, killer(5000), killer(500))
	row("one ability kills a team of 5,000: deaths counted / members", counted[5000]/5000, 1, true, "%.0f counted", counted[5000])
	timesRow("one ability kills a team: 5,000 members / 500", took[0], took[1], 15)
}

const bossRules = `stat Armour default 1000000
archetype Unit
effect Sundered
  lasts 1s
  stacks up to 5 by source
  Armour - 1 per stack
`

// sourcesRow has each source apply the effect twice, and then lets all the instances expire.
func sourcesRow() {
	raid := func(count int) func() func() {
		return func() func() {
			w, sundered, armour := engine.New(compile(bossRules), 1), name("Sundered"), name("Armour")
			boss := must(w.Make(name("Unit")))
			var sources []engine.Actor
			for range count {
				sources = append(sources, must(w.Make(name("Unit"))))
			}
			return func() {
				for i := range 2 * count {
					must(w.Apply(sundered, boss, sources[i%count]))
				}
				lowest := must(w.Read(boss, armour))
				check(w.Advance(60))
				if must(w.Read(boss, armour))-lowest != engine.Number(2*count)*engine.One {
					log.Fatal("the boss did not get two stacks from each source")
				}
			}
		}
	}
	took := raceFresh(3, raid(20_000), raid(2000))
	timesRow("stacks by source on a boss: 20,000 sources / 2,000", took[0], took[1], 15)
}
