package main

import (
	"log"
	"math"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"ledger/engine"
)

// striker returns a strike between identical actors, and a way to read the life of its target.
func striker() (strike func(), life func() engine.Number) {
	w, ability := newWorld("skirmish.ledger"), name("Flurry")
	first, second := must(w.Make(name("Duelist"))), must(w.Make(name("Duelist")))
	must(w.Apply(name("Charged"), first, 0))
	must(w.Apply(name("Trained"), first, 0))
	return func() { act(w, first, ability, second) }, func() engine.Number { return must(w.Read(second, name("Life"))) }
}

func strikeRows() {
	strike, life := striker()
	first, second := newDuelist(), newDuelist()

	state := lua.NewState()
	defer state.Close()
	check(state.DoString(string(must(files.ReadFile("by_hand.lua"))) + "\none, foe = duelist(), duelist()"))
	call, one, foe := lua.P{Fn: state.GetGlobal("flurry")}, state.GetGlobal("one"), state.GetGlobal("foe")

	took := race(9, 100_000, strike, func() { first.flurry(second) }, func() { check(state.CallByParam(call, one, foe)) })
	lost := float64(lua.LVAsNumber(state.GetField(foe, "lost")))
	if life() != engine.Number(second.life) || math.Abs(lost-(engine.Number(newDuelist().life)-life()).Float()) > 1 {
		log.Fatal("the strikes do not agree")
	}
	row("identical strike in Go: Ledger / hard-coded", took[0]/took[1], 8, false, "%.0f ns, %.0f ns", took[0], took[1])
	row("identical strike in Go: gopher-lua / Ledger", took[2]/took[0], 10, true, "%.0f ns, %.0f ns", took[2], took[0])
}

func allocationRow() {
	strike, _ := striker()
	lootStrike := newLoot(lootFighters).strike
	w, charged, boost := crowd(1000), name("Charged"), name("Boost.Spark")
	work := func() {
		strike()
		lootStrike()
		must(w.Apply(charged, 1, 0))
		must(w.Read(1, boost))
		must(w.Remove(charged, 1))
		check(w.Advance(1))
	}
	repeat(20_000, work)
	row("allocations in 1,000 of each: hit, apply, read, remove, tick", testing.AllocsPerRun(1, func() { repeat(1000, work) }), 0, false, "")
}

// crowd returns a world of duelists under three periodic hits each, with their beats spread over a second.
func crowd(count int) *engine.World {
	w := newWorld("skirmish.ledger")
	for i := range count {
		bearer := must(w.Make(name("Duelist")))
		for _, ailment := range []string{"Shock", "Bruise", "Rot"} {
			must(w.Apply(name(ailment), bearer, 1))
		}
		if i*60%count < 60 {
			check(w.Advance(1))
		}
	}
	return w
}

func idleRow() {
	idle := func(count int) func() {
		w := newWorld("skirmish.ledger")
		for range count {
			must(w.Make(name("Duelist")))
		}
		return func() { check(w.Advance(1)) }
	}
	took := race(9, 200_000, idle(100_000), idle(100))
	row("idle tick: 100,000 actors / 100", took[0]/took[1], 2, false, "%.0f ns, %.0f ns", took[0], took[1])
}
