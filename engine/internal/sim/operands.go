package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// An Operand is a number that a before rule brings to a hit. One that depends on nothing but its holder's stats,
// such as "100 + holder.Armour", is cached for each actor as a stat is.
type Operand struct {
	Code NumExpr
	// Constant is its value if that never changes, and Unknown if it may.
	Constant Num
	// Cached is the stat that has the operand's value, or nil.
	Cached *Stat
	// PerPortion is set if the value differs from one portion to the next.
	PerPortion bool
	// Filtered is set if the operand reads a stat that has modifiers with filters. For a holder of such modifiers
	// its value depends on the event, and is not cached.
	Filtered bool
}

func (o *Operand) steady() bool { return o.Cached != nil || o.Constant != state.Unknown }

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
	value := w.Stats.Cached(f.Holder, o.Cached, member)
	if value == state.Unknown {
		value = w.Stats.fill(f.Holder, o.Cached, member)
	}
	if w.Recorder.Reading != nil {
		w.Stats.withoutTrace(func() { o.Code(f) })
	}
	return value
}

// A Scale is a compiled scale statement. Each one rounds, so factors are never multiplied together.
type Scale struct {
	Pos *ir.Pos
	// The statement multiplies by Factor, and then divides by Divisor if that is not nil.
	Factor  Operand
	Divisor *Operand
}

func (s *Scale) perPortion() bool {
	return s.Factor.PerPortion || s.Divisor != nil && s.Divisor.PerPortion
}

func (s *Scale) apply(w *World, size, factor, divisor Num) Num {
	if s.Divisor == nil {
		return w.Mul(s.Pos, size, max(factor, 0))
	}
	return max(w.mulDiv(s.Pos, size, factor, divisor), 0)
}

func (s *Scale) operands(f *Frame) (factor, divisor Num) {
	if factor = s.Factor.Value(f); s.Divisor != nil {
		divisor = s.Divisor.Value(f)
	}
	return factor, divisor
}

// Run scales the portions that the running rule touches.
func (s *Scale) Run(f *Frame) bool {
	if s.perPortion() {
		f.resizeEach(func(size Num) Num {
			factor, divisor := s.operands(f)
			return s.apply(f.W, size, factor, divisor)
		})
		return true
	}
	factor, divisor := s.operands(f)
	for i := range f.Event.Parts {
		if p := &f.Event.Parts[i]; f.Event.Touches(p) {
			p.Size = s.apply(f.W, p.Size, factor, divisor)
		}
	}
	return true
}

// resizeEach gives each touched part a new size. All are worked out before any is stored.
func (f *Frame) resizeEach(resize func(size Num) Num) {
	w, ev := f.W, f.Event
	parts, base := ev.Parts, len(w.Stack)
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
