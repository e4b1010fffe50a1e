package engine

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// EventOptions are what a statement's "tags" and "with" give an event.
type EventOptions struct {
	Tags   []*Name
	Fields []Value
}

// Deal deals one hit, and returns what landed. A portion with no Name is untyped.
func (w *World) Deal(a, source Actor, portions ...Value) (Number, error) {
	return w.DealWith(a, source, EventOptions{}, portions...)
}

// DealWith is Deal for a hit with tags or fields.
func (w *World) DealWith(a, source Actor, options EventOptions, portions ...Value) (Number, error) {
	if w.locked() {
		return 0, w.lockError()
	}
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
	return w.changePool(ev, w.sim.Program.DamagePool, a, source, &options)
}

// Heal heals, and returns what landed.
func (w *World) Heal(a, source Actor, amount Number) (Number, error) {
	return w.HealWith(a, source, amount, EventOptions{})
}

// HealWith is Heal for a heal with tags or fields.
func (w *World) HealWith(a, source Actor, amount Number, options EventOptions) (Number, error) {
	return w.changeBy(ir.Heal, w.sim.Program.DamagePool, a, source, amount, &options)
}

// Gain raises a pool as the statement does, and returns what landed.
func (w *World) Gain(a, source Actor, pool *Name, amount Number, options EventOptions) (Number, error) {
	return w.changeNamed(ir.Gain, pool, a, source, amount, &options)
}

// Lose lowers a pool as the statement does, and returns what landed.
func (w *World) Lose(a, source Actor, pool *Name, amount Number, options EventOptions) (Number, error) {
	return w.changeNamed(ir.Lose, pool, a, source, amount, &options)
}

func (w *World) changeNamed(kind ir.EventID, pool *Name, a, source Actor, amount Number, options *EventOptions) (Number, error) {
	r := w.resolve(pool)
	if err := w.check(r, names.Pool); err != nil {
		return 0, err
	}
	return w.changeBy(kind, r.Pool, a, source, amount, options)
}

func (w *World) changeBy(kind ir.EventID, pool ir.PoolID, a, source Actor, amount Number, options *EventOptions) (Number, error) {
	if w.locked() {
		return 0, w.lockError()
	}
	ev := w.sim.Events.Draft(kind, &layout.NoCause)
	ev.PartFor(w.sim.Program.Untyped).Size = max(amount.inner(), 0)
	return w.changePool(ev, pool, a, source, options)
}

func (w *World) changePool(ev *event.Event, pool ir.PoolID, a, source Actor, options *EventOptions) (Number, error) {
	s := &w.sim
	if pool == ir.None {
		return 0, ErrNoDamagePool
	}
	if err := w.checkIDs(a, source); err != nil {
		return 0, err
	}
	if len(options.Tags)+len(options.Fields) > 0 {
		if err := w.takeOptions(ev, options); err != nil {
			return 0, err
		}
	}
	s.Begin()
	landed := s.Events.ChangePool(ev, s.Program.Pools[pool], w.actor(source), w.actor(a))
	s.End()
	return Number(landed), nil
}

func (w *World) takeOptions(ev *event.Event, options *EventOptions) error {
	for _, tag := range options.Tags {
		r := w.resolve(tag)
		if err := w.check(r, names.Tag); err != nil {
			return err
		}
		ev.Tags.Add(&w.sim.Program.TagsWithParents[r.Tag])
	}
	kind := w.sim.Program.Events[ev.Kind]
	given, err := w.givens(options.Fields, len(kind.Fields), func(i int) string { return kind.Fields[i] }, kind.Name, "field")
	for _, g := range given {
		ev.SetField(g.Index, g.Value)
	}
	return err
}

// Raise raises a declared event on an actor.
func (w *World) Raise(event *Name, a, source Actor, fields ...Value) error {
	return w.RaiseWith(event, a, source, EventOptions{Fields: fields})
}

// RaiseWith is Raise for an event with tags.
func (w *World) RaiseWith(event *Name, a, source Actor, options EventOptions) error {
	r := w.resolve(event)
	if err := w.checkChange(r, names.Event, a, source); err != nil {
		return err
	}
	ev := w.sim.Events.Draft(r.Event, &layout.NoCause)
	if err := w.takeOptions(ev, &options); err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Events.Raise(ev, w.actor(source), a) })
}
