package compile

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the statements of a before rule, which change the event in hand.

func (c *Compiler) scale(s *ir.Scale) statement {
	made := &sim.Scale{Pos: &s.Pos}
	// A quotient is not worked out by itself, which would round it.
	if quotient, is := s.Value.(*ir.Binary); is && quotient.Op == ir.Over {
		made.Factor, made.Divisor = c.operand(quotient.X, s.Pos), new(c.operand(quotient.Y, s.Pos))
	} else {
		made.Factor = c.operand(s.Value, s.Pos)
	}
	c.scales[s] = made
	return made.Run
}

func (c *Compiler) add(s *ir.Add) statement {
	if s.Once {
		more := c.number(s.Value)
		return func(f *frame) bool {
			f.AddOnce(&s.Pos, more(f))
			return true
		}
	}
	more, filter := c.operand(s.Value, s.Pos), c.ruleFilter
	return func(f *frame) bool {
		if s.Portion == ir.None {
			f.AddToEach(&s.Pos, &more)
			return true
		}
		f.Portion = s.Portion
		f.AddTo(&s.Pos, s.Portion, more.Value(f), filter)
		f.Portion = ir.None
		return true
	}
}

func (c *Compiler) convert(s *ir.Convert) statement {
	share, filter := c.number(s.Value), c.ruleFilter
	return func(f *frame) bool {
		f.Convert(s, share(f), filter)
		return true
	}
}

func (c *Compiler) resize(s *ir.Resize) statement {
	size := c.number(s.Value)
	return func(f *frame) bool {
		f.Event.Resize(max(size(f), 0))
		return true
	}
}

func (c *Compiler) absorb(s *ir.Absorb) statement {
	limit, assign := c.number(s.Limit), c.assign(s.Local, ir.Number)
	if s.Keep != ir.None {
		c.uses |= usesInstance
	}
	if s.Keep != ir.None || s.Pool != ir.None {
		c.uses |= usesWorld
	}
	return func(f *frame) bool {
		most := num.Max
		if limit != nil {
			most = limit(f)
		}
		if f.W.Meter.Stopped() {
			return false
		}
		assign(f, f.Absorb(s, most))
		return true
	}
}

func mark(s *ir.Mark) statement {
	tags := layout.NewTagSet(s.Tags)
	return func(f *frame) bool {
		f.Event.Tags.Add(&tags)
		return true
	}
}

func (c *Compiler) setField(s *ir.SetField) statement {
	value := c.number(s.Value)
	return func(f *frame) bool {
		f.Event.SetField(s.Index, value(f))
		return true
	}
}

func (c *Compiler) cancel() statement {
	// The rule in hand is the next that the program gets.
	effect := c.program.RuleFacts[len(c.program.Rules)].Effect
	return func(f *frame) bool {
		f.Cancel(effect)
		return false
	}
}
