package compile

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the statements that raise an event of their own.

// raising finishes such a statement. What it reads, and the lets that it uses, go into its event's receipt.
func (c *Compiler) raising(do func(*frame)) statement {
	c.uses |= usesWorld
	read := c.lets.read
	return func(f *frame) bool {
		if recorder := &f.W.Recorder; recorder.On() {
			outer := recorder.BeginOperands(read)
			do(f)
			recorder.EndOperands(outer)
		} else {
			do(f)
		}
		return true
	}
}

// A given is a compiled "name = value" of a field or a keep, or a varying amount of a deal.
type given struct {
	index int
	value sim.NumExpr
}

func (c *Compiler) givens(all []ir.Given) []given {
	made := make([]given, len(all))
	for i, g := range all {
		made[i] = given{g.Index, c.number(g.Value)}
	}
	return made
}

func setFields(f *frame, ev *event.Event, fields []given) {
	for _, g := range fields {
		ev.SetField(g.index, g.value(f))
	}
}

// parts compiles the amounts of a deal to a part for each portion, which holds what is constant, and to the amounts
// that vary, each with the index of its part.
func (c *Compiler) parts(all []ir.Part) (fixed []event.Part, varying []given) {
	portionOf := func(p ir.Part) ir.PortionID {
		if p.Portion == ir.None {
			return c.program.Untyped
		}
		return p.Portion
	}
	var hit event.Event
	for _, p := range all {
		hit.PartFor(portionOf(p))
	}
	indexOf := make(map[ir.PortionID]int, len(hit.Parts))
	for i, p := range hit.Parts {
		indexOf[p.Portion] = i
	}
	for _, p := range all {
		amount, index := c.value(p.Amount), indexOf[portionOf(p)]
		if sum, ok := num.Add(hit.Parts[index].Size, max(amount.constant, 0)); ok && amount.code == nil {
			hit.Parts[index].Size = sum
		} else {
			varying = append(varying, given{index, amount.expr()})
		}
	}
	return hit.Parts, varying
}

func (c *Compiler) deal(s *ir.Deal) func(*frame) {
	fixed, varying := c.parts(s.Parts)
	to, by, fields := c.actor(s.To), c.actorOr(s.By, theCredited), c.givens(s.Fields)
	tags, health := layout.NewTagSet(s.Tags), c.program.Pools[c.program.DamagePool]
	return func(f *frame) {
		w := f.W
		ev := w.Events.DraftFrom(f, ir.Damage, &tags)
		ev.Pos = &s.Pos
		for _, part := range fixed { //nolint:staticcheck // for a few parts a loop is faster than a copy
			ev.Parts = append(ev.Parts, part)
		}
		for _, amount := range varying {
			w.Grow(&s.Pos, &ev.Parts[amount.index], max(amount.value(f), 0))
		}
		target, source := to(f), by(f)
		setFields(f, ev, fields)
		w.Events.ChangePool(ev, health, source, target)
	}
}

func (c *Compiler) change(s *ir.Change) func(*frame) {
	amount, on, by := c.number(s.Amount), c.actorOr(s.On, theHolder), c.actorOr(s.By, theCredited)
	fields, tags, pool := c.givens(s.Fields), layout.NewTagSet(s.Tags), c.program.Pools[s.Pool]
	return func(f *frame) {
		w := f.W
		ev := w.Events.DraftFrom(f, s.Event, &tags)
		ev.Pos, ev.Parts = &s.Pos, append(ev.Parts, event.Part{Portion: w.Program.Untyped, Size: max(amount(f), 0)})
		target, source := on(f), by(f)
		setFields(f, ev, fields)
		w.Events.ChangePool(ev, pool, source, target)
	}
}

func (c *Compiler) raise(s *ir.Raise) func(*frame) {
	on, by, fields, tags := c.actor(s.On), c.actorOr(s.By, theCredited), c.givens(s.Fields), layout.NewTagSet(s.Tags)
	return func(f *frame) {
		target, source := on(f), by(f)
		ev := f.W.Events.DraftFrom(f, s.Event, &tags)
		ev.Pos = &s.Pos
		setFields(f, ev, fields)
		f.W.Events.Raise(ev, source, target)
	}
}
