package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// Apply applies an effect, with values for any of its keeps, and reports whether it took.
func (w *World) Apply(effect *Name, a, source Actor, keeps ...Value) (took bool, err error) {
	r := w.resolve(effect)
	if r.Effect == ir.None || !w.known(a) || !w.known(source) {
		return false, w.check(r, names.Effect, a, source)
	}
	e := w.sim.Program.Effects[r.Effect]
	app := sim.Application{Effect: e, Holder: w.actor(a), Source: w.actor(source), Count: 1}
	if len(keeps) > 0 {
		nameAt := func(i int) string { return e.Effect.Keeps[i].Name }
		if app.Keeps, err = w.givens(keeps, len(e.Keeps), nameAt, e.Name, "keep"); err != nil {
			return false, err
		}
	}
	w.sim.Begin()
	took = w.sim.Effects.Apply(&app)
	w.sim.End()
	return took, nil
}

// Remove removes every instance of an effect, or of the effects with a tag, and reports whether there was any.
func (w *World) Remove(effectOrTag *Name, a Actor) (bool, error) {
	r := w.resolve(effectOrTag)
	if r.Effect == ir.None && r.Tag == ir.None || !w.known(a) {
		return false, w.check(r, names.EffectOrTag, a)
	}
	w.sim.Begin()
	removed := w.sim.Effects.Remove(w.actor(a), &r.Name, sim.All, nil)
	w.sim.End()
	return removed, nil
}
