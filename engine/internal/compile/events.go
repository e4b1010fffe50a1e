package compile

import (
	"slices"

	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the statements that raise an event of their own.

func (c *Compiler) givens(all []ir.Given) []sim.GivenExpr {
	made := make([]sim.GivenExpr, len(all))
	for i, g := range all {
		made[i] = sim.GivenExpr{Index: g.Index, Value: c.number(g.Value)}
	}
	return made
}

// parts compiles the amounts of a deal to a part for each portion, which holds what is constant, and to the amounts
// that vary, each with the index of its part.
func (c *Compiler) parts(all []ir.Part) (fixed []event.Part, varying []sim.GivenExpr) {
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
			varying = append(varying, sim.GivenExpr{Index: index, Value: amount.expr()})
		}
	}
	return hit.Parts, varying
}

func (c *Compiler) deal(s *ir.Deal) statement {
	made := &sim.PoolChange{Of: s, Kind: ir.Damage, Pool: c.program.Pools[c.program.DamagePool], Tags: layout.NewTagSet(s.Tags), Pos: &s.Pos}
	return c.poolChange(made, s.Parts, s.To, s.By, s.Fields)
}

func (c *Compiler) change(s *ir.Change) statement {
	made := &sim.PoolChange{Of: s, Kind: s.Event, Pool: c.program.Pools[s.Pool], Tags: layout.NewTagSet(s.Tags), Pos: &s.Pos}
	return c.poolChange(made, []ir.Part{{Amount: s.Amount, Portion: ir.None}}, s.On, s.By, s.Fields)
}

func (c *Compiler) poolChange(made *sim.PoolChange, parts []ir.Part, to, by ir.Expr, fields []ir.Given) statement {
	c.uses |= usesWorld
	c.poolChanges++
	made.Named, parts = c.namedParts(parts)
	made.Parts, made.Varying = c.parts(parts)
	if !isRole(to, ir.Holder) {
		made.To = c.actorOr(to, nil)
	}
	made.By, made.Fields = c.actorOr(by, nil), c.givens(fields)
	made.ID, made.Lets = c.poolChanges, c.lets.read
	made.Steady = isRole(to, ir.Target) && by == nil && c.steadyAmounts(parts, false)
	made.Prepare()
	c.lastChange = made
	return made.Run
}

// steadyAmounts reports whether amounts read nothing but the holder's stats, and perhaps the running instance.
func (c *Compiler) steadyAmounts(parts []ir.Part, instance bool) bool {
	may := mayReadHolder
	if instance {
		may |= mayReadInstance
	}
	return c.pure != nil && !slices.ContainsFunc(parts, func(p ir.Part) bool { return !c.readsOnly(p.Amount, may) })
}

// steadyChange returns the one change that an every's body is, if that change can be repeated with no frame.
func (c *Compiler) steadyChange(body ir.Body) *sim.PoolChange {
	if len(body.Stmts) != 1 {
		return nil
	}
	var parts []ir.Part
	switch s := body.Stmts[0].(type) {
	case *ir.Deal:
		parts = s.Parts
	case *ir.Change:
		parts = []ir.Part{{Amount: s.Amount}}
	default:
		return nil
	}
	if c.lastChange.To != nil || c.lastChange.Named != nil || c.lastChange.By != nil || !c.steadyAmounts(parts, true) {
		return nil
	}
	return c.lastChange
}

func (c *Compiler) raise(s *ir.Raise) func(*frame) {
	on, by, fields, tags := c.actor(s.On), c.actorOr(s.By, theCredited), c.givens(s.Fields), layout.NewTagSet(s.Tags)
	lets := c.lets.read
	return func(f *frame) {
		if recorder := &f.W.Recorder; recorder.On() {
			defer recorder.EndOperands(recorder.BeginOperands(lets))
		}
		target, source := on(f), by(f)
		ev := f.W.Events.DraftFrom(f, s.Event, &tags)
		ev.Pos, ev.Frozen = &s.Pos, f.FrozenSource(source)
		f.SetFields(ev, fields)
		f.W.Events.Raise(ev, source, target)
	}
}
