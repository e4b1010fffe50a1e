package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Reset takes some ticks off the own cooldown of an ability, or of those with a tag. With 0 ticks it ends the
// cooldown, and fills the charges.
func (w *World) Reset(a Actor, abilityOrTag *Name, ticks Number) error {
	r := w.resolve(abilityOrTag)
	if err := w.check(r, names.AbilityOrTag); err != nil {
		return err
	}
	var by sim.Length
	if ticks != 0 {
		by = sim.Length{Unit: state.Ticks, Event: ir.None, Size: ticks.inner()}
	}
	return w.step(a, func(a *state.Actor) { w.sim.Cooldowns.Reset(a, &r.Name, by) })
}

// Delay makes an actor's cast end some ticks later, or its channel that much sooner.
func (w *World) Delay(a Actor, ticks Number) error {
	return w.step(a, func(a *state.Actor) { w.sim.Abilities.Delay(a, ticks.inner()) })
}
