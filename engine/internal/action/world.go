// Package action is what actors do, and when: abilities, casts, cooldowns, shots, auras and the tick. It stands on
// packages sim and selector, and its [World] is the whole of a running program.
package action

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// Num is a number, or a duration in millionths of a tick.
type Num = num.Num

// A World is one running program.
type World struct {
	sim.World
	Program   *Program
	Abilities Abilities
	Cooldowns Cooldowns
	Auras     Auras
	Shots     Shots
	// Foresee is a replica's hook. An outermost dry Act that passes its tests starts its cooldowns, and then calls it.
	Foresee func(Use)
}

// Of returns the world that a frame is in.
func Of(f *sim.Frame) *World { return f.W.Actions.(hooks).w }

// Init makes a zero World an empty one. A World points into itself, so it must not be copied afterwards.
func (w *World) Init(program *Program, seed int64) {
	w.Program, w.Abilities.w, w.Cooldowns.w, w.Auras.w, w.Shots.w = program, w, w, w, w
	w.World.Init(&program.Program, seed, hooks{w})
}

// InitAsCopy makes a zero World a copy of another, with the same limits and no notices or receipts.
func (w *World) InitAsCopy(other *World) {
	w.Init(other.Program, 0)
	w.CopyFrom(&other.World)
}

// Reset empties the world, and makes it run a program.
func (w *World) Reset(program *Program, blocks *sim.Blocks) {
	w.Program = program
	w.World.Reset(&program.Program, blocks)
}

// InHand counts what only a running step should hold.
func (w *World) InHand() int {
	return w.World.InHand() + len(w.Abilities.payments) + len(w.Abilities.roster) + len(w.Auras.uncovered)
}

// hooks implements sim.Actions.
type hooks struct{ w *World }

func (h hooks) Interrupt(a, by *state.Actor)   { h.w.Abilities.Interrupt(a, by) }
func (h hooks) CountCooldowns(ev *event.Event) { h.w.Cooldowns.count(ev) }
func (h hooks) HasRate(a *state.Actor) bool    { return h.w.Cooldowns.hasRate(a) }
func (h hooks) UpdateRates(a *state.Actor)     { h.w.Cooldowns.updateRates(a) }
func (h hooks) UpdateAuras()                   { h.w.Auras.updateAtOnce() }

func (h hooks) InterruptIfBlocked(a, by *state.Actor) {
	if as := &h.w.Abilities; as.blocked(a, as.Casting(a)) {
		as.Interrupt(a, by)
	}
}

func (h hooks) ActorGoing(a *state.Actor) {
	if as := &h.w.Abilities; a.Cast() != 0 {
		as.notifyEnd(a, as.Casting(a), Interrupted)
		as.endCast(a)
	}
	if h.w.State.Flight(a) != nil {
		h.w.Shots.end(a)
	}
}

func (h hooks) AskSight(viewer, other int64) bool {
	as := &h.w.Abilities
	defer func(bill []payment, refusal Refusal) { as.bill, as.Refusal = bill, refusal }(as.bill, as.Refusal)
	as.bill = nil
	return h.w.Sight.Ask(viewer, other)
}
