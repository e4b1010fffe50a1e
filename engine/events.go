package engine

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Deal deals one hit, and returns what landed. A portion with no Name is untyped.
func (w *World) Deal(a, source Actor, portions ...Value) (Number, error) {
	ev := w.sim.Events.Draft(ir.Damage, &layout.NoCause)
	for _, v := range portions {
		portion := w.sim.Program.Untyped
		if v.Name != nil {
			r := w.resolve(v.Name)
			if portion = r.Portion; portion == ir.None {
				return 0, w.check(r, names.Portion)
			}
		}
		p := ev.PartFor(portion)
		p.Size, _ = num.Add(p.Size, max(v.Number.inner(), 0))
	}
	return w.changeHealth(ev, a, source)
}

// Heal heals, and returns what landed.
func (w *World) Heal(a, source Actor, amount Number) (Number, error) {
	ev := w.sim.Events.Draft(ir.Heal, &layout.NoCause)
	ev.PartFor(w.sim.Program.Untyped).Size = max(amount.inner(), 0)
	return w.changeHealth(ev, a, source)
}

func (w *World) changeHealth(ev *event.Event, a, source Actor) (Number, error) {
	s := &w.sim
	if s.Program.DamagePool == ir.None {
		return 0, ErrNoDamagePool
	}
	if err := w.checkIDs(a, source); err != nil {
		return 0, err
	}
	s.Begin()
	landed := s.Events.ChangePool(ev, s.Program.Pools[s.Program.DamagePool], w.actor(source), w.actor(a))
	s.End()
	return Number(landed), nil
}

// Raise raises a declared event on an actor.
func (w *World) Raise(event *Name, a, source Actor, fields ...Value) error {
	r := w.resolve(event)
	if err := w.check(r, names.Event, a, source); err != nil {
		return err
	}
	declared := w.sim.Program.Events[r.Event].Fields
	given, err := w.givens(fields, len(declared), func(i int) string { return declared[i] }, r.Text, "field")
	if err != nil {
		return err
	}
	ev := w.sim.Events.Draft(r.Event, &layout.NoCause)
	for _, g := range given {
		ev.SetField(g.Index, g.Value)
	}
	return w.step(a, func(a *state.Actor) { w.sim.Events.Raise(ev, w.actor(source), a) })
}
