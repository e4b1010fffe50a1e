package compile

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles counted loops, picks, stops, and the condition of an expect.

func (c *Compiler) forRange(s *ir.ForRange) statement {
	from, to, assign, pass := c.number(s.From), c.number(s.To), c.assign(s.Local, ir.Number), c.Block(s.Stmts)
	return func(f *frame) bool {
		n := from(f)
		for last, fits := to(f), true; fits && n <= last; n, fits = num.Add(n, num.One) {
			if assign(f, n); !f.W.Meter.Charge(budget.Statement) || !pass.Run(f) {
				return false
			}
		}
		return true
	}
}

func (c *Compiler) repeatUntil(s *ir.RepeatUntil) statement {
	limit, until, pass := c.number(s.Limit), c.Condition(s.Until), c.Block(s.Stmts)
	return func(f *frame) bool {
		for left := num.Int(limit(f)); left > 0 && !until(f); left-- {
			if !f.W.Meter.Charge(2*budget.Statement) || !pass.Run(f) {
				return false
			}
		}
		return true
	}
}

func (c *Compiler) choose(s *ir.Choose) statement {
	c.uses |= usesDraws
	count := len(s.Options)
	whens, weights, blocks := make([]sim.BoolExpr, count), make([]sim.NumExpr, count), make([]sim.Body, count)
	for i, option := range s.Options {
		whens[i], weights[i], blocks[i] = c.Condition(option.When), c.number(option.Weight), c.Block(option.Stmts)
	}
	return func(f *frame) bool {
		w, base, total := f.W, len(f.W.Stack), number(0)
		for i, when := range whens {
			var weight number
			if when == nil || when(f) {
				weight = max(weights[i](f), 0)
			}
			total, w.Stack = w.Add(&s.Pos, total, weight), append(w.Stack, weight)
		}
		chosen := ir.None
		if total > 0 && !w.Meter.Stopped() {
			chosen = w.Choose(w.Stack[base:], total)
		}
		w.Stack = w.Stack[:base]
		return chosen == ir.None || blocks[chosen].Run(f)
	}
}

func stop(*frame) bool { return false }

// EventCondition compiles the where of an "expect raised", and lists the play's locals that it reads.
func (c *Compiler) EventCondition(s *ir.ExpectRaised) (sim.BoolExpr, []int) {
	c.hears(s.Event)
	c.reads = new(readSet)
	holds := c.Condition(s.When)
	return holds, slices.Clone(c.reads.locals)
}
