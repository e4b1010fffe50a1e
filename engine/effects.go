package engine

import (
	"cmp"

	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// ApplyOptions are the other parts of an apply statement.
type ApplyOptions struct {
	// Stacks is 1 by default.
	Stacks int64
	// Ticks replaces the effect's own duration, unless it is 0.
	Ticks Number
	Keeps []Value
}

// Apply applies an effect, with values for any of its keeps, and reports whether it took.
func (w *World) Apply(effect *Name, a, source Actor, keeps ...Value) (took bool, err error) {
	return w.ApplyWith(effect, a, source, ApplyOptions{Keeps: keeps})
}

// ApplyWith is Apply for several stacks, or for another duration. With less than none of either, nothing takes.
func (w *World) ApplyWith(effect *Name, a, source Actor, options ApplyOptions) (took bool, err error) {
	r := w.resolve(effect)
	if r.Effect == ir.None || !w.known(a) || !w.known(source) || w.locked() {
		return false, w.checkChange(r, names.Effect, a, source)
	}
	e := w.sim.Program.Effects[r.Effect]
	app := sim.Application{Effect: e, Holder: w.actor(a), Source: w.actor(source), Count: 1}
	if options.Stacks != 0 {
		app.Count = min(options.Stacks, state.MaxTicks)
	}
	if options.Ticks != 0 {
		app.Length = sim.Length{Unit: state.Ticks, Event: ir.None, Size: options.Ticks.inner()}
	}
	if len(options.Keeps) > 0 {
		nameAt := func(i int) string { return e.Effect.Keeps[i].Name }
		if app.Keeps, err = w.givens(options.Keeps, len(e.Keeps), nameAt, e.Name, "keep"); err != nil {
			return false, err
		}
	}
	w.sim.Begin()
	took = w.sim.Effects.Apply(&app)
	w.sim.End()
	return took, nil
}

// RemoveOptions are the other parts of a remove statement.
type RemoveOptions struct {
	// Stacks is how many stacks to take, oldest first. By default it is all of them.
	Stacks int64
	// Source, unless it is 0, keeps to the instances that one actor applied.
	Source Actor
}

// Remove removes every instance of an effect, or of the effects with a tag, and reports whether there was any.
func (w *World) Remove(effectOrTag *Name, a Actor) (bool, error) {
	return w.RemoveWith(effectOrTag, a, RemoveOptions{})
}

// RemoveWith is Remove for some stacks, or for those from one source.
func (w *World) RemoveWith(effectOrTag *Name, a Actor, options RemoveOptions) (bool, error) {
	r := w.resolve(effectOrTag)
	if r.Effect == ir.None && r.Tag == ir.None || !w.known(a) || !w.known(options.Source) || w.locked() {
		return false, w.checkChange(r, names.EffectOrTag, a, options.Source)
	}
	var source *state.Actor
	if options.Source != 0 {
		source = w.actor(options.Source)
	}
	w.sim.Begin()
	removed := w.sim.Effects.Remove(w.actor(a), &r.Name, cmp.Or(options.Stacks, sim.All), source)
	w.sim.End()
	return removed, nil
}
