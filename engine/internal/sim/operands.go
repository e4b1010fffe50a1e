package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Operand is a number that a before rule brings to a hit. One that depends on nothing but its holder's stats,
// such as "100 + holder.Armour", is cached for each actor as a stat is.
type Operand struct {
	Code NumExpr
	// Cached is the stat that has the operand's value, or nil.
	Cached *Stat
	// PerPortion is set if the value differs from one portion to the next.
	PerPortion bool
	// Filtered is set if the operand reads a stat that has modifiers with filters. For a holder of such modifiers
	// its value depends on the event, and is not cached.
	Filtered bool
}

// cells returns the cached values of an operand, if the frame may use them with no more ado.
func (o *Operand) cells(f *Frame) []Num {
	if o.Cached == nil || o.Filtered && f.Holder.HasFilteredModifiers() || f.W.Recorder.Reading != nil {
		return nil
	}
	return f.W.Stats.cells(f.Holder, o.Cached)
}

// Value returns the operand's value for the portion in hand.
func (o *Operand) Value(f *Frame) Num {
	w := f.W
	if o.Cached == nil || o.Filtered && f.Holder.HasFilteredModifiers() || w.Off[StatCache] {
		return o.Code(f)
	}
	member := ir.PortionID(0)
	if o.PerPortion {
		member = f.Portion
	}
	value := w.Stats.valueOf(f.Holder, o.Cached, member)
	if w.Recorder.Reading != nil {
		w.Stats.withoutTrace(func() { o.Code(f) })
	}
	return value
}

// shared is Value for an operand that is the same for every portion.
func (o *Operand) shared(f *Frame) Num {
	if cells := o.cells(f); len(cells) > 0 && cells[0] != state.Unknown {
		return cells[0]
	}
	return o.Value(f)
}

// A Scale is a compiled scale statement. Each one rounds, so factors are never multiplied together.
type Scale struct {
	Pos *ir.Pos
	// The statement multiplies by Factor, and then divides by Divisor if that is not nil.
	Factor  Operand
	Divisor *Operand
}

// Run scales the portions that the running rule touches.
func (s *Scale) Run(f *Frame) bool {
	w, ev := f.W, f.Event
	switch {
	case s.Factor.PerPortion || s.Divisor != nil && s.Divisor.PerPortion:
		s.runPerPortion(f)
	case s.Divisor != nil:
		factor, divisor := s.Factor.shared(f), s.Divisor.shared(f)
		for i := range ev.Parts {
			if p := &ev.Parts[i]; ev.Touches(p) {
				p.Size = max(w.mulDiv(s.Pos, p.Size, factor, divisor), 0)
			}
		}
	default:
		factor := max(s.Factor.shared(f), 0)
		for i := range ev.Parts {
			if p := &ev.Parts[i]; ev.Touches(p) {
				p.Size = w.Mul(s.Pos, p.Size, factor)
			}
		}
	}
	return true
}

func (s *Scale) runPerPortion(f *Frame) {
	w, ev, done := f.W, f.Event, 0
	// A cached factor does not read the event, so each size can be stored at once.
	if factors := s.Factor.cells(f); s.Divisor == nil && len(factors) > 0 {
		for parts := ev.Parts; done < len(parts); done++ {
			if p := &parts[done]; ev.Touches(p) {
				// Unknown is negative, and a negative factor never gives a small product unless the size is 0.
				product, small := num.MulSmall(p.Size, factors[p.Portion])
				if !small || factors[p.Portion] < 0 {
					break
				}
				p.Size = product
			}
		}
		if done == len(ev.Parts) {
			return
		}
	}
	f.resizeEach(done, func(size Num) Num {
		if s.Divisor == nil {
			return w.Mul(s.Pos, size, max(s.Factor.Value(f), 0))
		}
		return w.mulDiv(s.Pos, size, s.Factor.Value(f), s.Divisor.Value(f))
	})
}

// resizeEach gives each touched part from first on a new size. All are worked out before any is stored.
func (f *Frame) resizeEach(first int, resize func(size Num) Num) {
	w, ev := f.W, f.Event
	parts, base := ev.Parts[first:], len(w.Stack)
	for i := range parts {
		size := parts[i].Size
		if ev.Touches(&parts[i]) {
			f.Portion = parts[i].Portion
			size = max(resize(size), 0)
		}
		w.Stack = append(w.Stack, size)
	}
	for i := range parts {
		parts[i].Size = w.Stack[base+i]
	}
	f.Portion, w.Stack = ir.None, w.Stack[:base]
}
