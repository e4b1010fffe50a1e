package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Span is a compiled length of time or count of events.
type Span struct {
	Length NumExpr
	Event  ir.EventID // or None
}

// A Length is a span that has been worked out. The zero Length is "until removed".
type Length struct {
	Unit  state.Unit
	Event ir.EventID
	Size  Num
}

// In works out a span, which may be nil.
func (s *Span) In(f *Frame) Length {
	switch {
	case s == nil:
		return Length{}
	case s.Event == ir.None:
		return Length{state.Ticks, ir.None, s.Length(f)}
	}
	return Length{state.Events, s.Event, s.Length(f)}
}

// ToTicks rounds a duration, or a count of events, to the nearest whole one. Nothing positive becomes 0.
func ToTicks(length Num) int64 {
	if length <= 0 {
		return 0
	}
	return min(max(int64((uint64(length)+uint64(num.One/2))/uint64(num.One)), 1), state.MaxTicks)
}

// TicksWithRemainder returns the ticks of a timer that starts again as it ends, and what rounding leaves for the next.
func TicksWithRemainder(length, carry Num) (int64, Num) {
	exact, _ := num.Add(length, carry)
	if exact < num.One/2 {
		return 1, 0
	}
	ticks := ToTicks(exact)
	return ticks, exact - num.FromInt(ticks)
}
