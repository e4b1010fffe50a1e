package sim

import (
	"strconv"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/notice"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// The messages of the faults that do not stop a step.
const (
	outOfRange      = "a result is out of range, and is held at the edge"
	byZero          = "a division by zero, which gives 0"
	noValue         = "a root or power that has no value, which gives 0"
	statCycle       = "a stat depends on itself in a ring through other actors, and reads 0 there"
	statsTooDeep    = "past the limit on how deep stats may depend on each other"
	limitsOscillate = "the limits of a pool keep moving each other, and never settle"
)

// Fault reports a result that has no value. A stat that meets one is not cached, so that every read reports it.
func (w *World) Fault(at *ir.Pos, message string) {
	w.Stats.uncacheable = true
	w.Faults++
	// What a step works out after it has stopped is thrown away, and so are its faults.
	if !w.Meter.Stopped() {
		w.Notices.AddFault(notice.Fault{Pos: *at, Message: message})
	}
}

// ReportStop reports the limit that the step has passed, at the innermost place that asks.
func (w *World) ReportStop(at ir.Pos) {
	if passed, first := w.Meter.Report(); first {
		w.Faults++
		w.Notices.AddFault(notice.Fault{Pos: at, Message: w.DescribeLimit(passed), Limit: true})
	}
}

// DescribeLimit says which limit was passed, and what usually causes that.
func (w *World) DescribeLimit(passed budget.Limit) string {
	switch passed {
	case budget.Depth:
		return "past the limit of events, creates and acts 64 deep, or 1,000 routines inside each other: look for rules that set each other off"
	case budget.Actors:
		return "past the limit of " + Grouped(int64(w.Limits.Actors)) + " living actors"
	case budget.Instances:
		return "past the limit of " + Grouped(int64(w.Limits.Instances)) + " instances and waits"
	case budget.Memory:
		return "past the limit on memory for waits, instances and actors: look for waits that make more waits, or for very many names, keeps, links or pools"
	case budget.Work:
	}
	if w.Meter.Reduced() {
		return "past the limit on the work of one step, which is a thousandth of the usual in a tick where two steps have run away"
	}
	return "past the limit on the work of one step, which is that of " + Grouped(w.Meter.Limit()) +
		" statements: look for a loop that is too long, or for a search or a costly stat inside a loop"
}

// Grouped writes 1000 as "1,000".
func Grouped(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Failed reports the fault of an operation that gave result.
func (w *World) Failed(at *ir.Pos, op ir.Op, result Num) {
	switch {
	case result != 0:
		w.Fault(at, outOfRange)
	case op == ir.Over || op == ir.Mod:
		w.Fault(at, byZero)
	default:
		w.Fault(at, noValue)
	}
}

// Add returns x + y, and faults if that is out of range.
func (w *World) Add(at *ir.Pos, x, y Num) Num {
	sum, ok := num.Add(x, y)
	if !ok {
		w.Fault(at, outOfRange)
	}
	return sum
}

// Mul returns x * y, and faults if that is out of range.
func (w *World) Mul(at *ir.Pos, x, y Num) Num {
	if product, ok := num.MulSmall(x, y); ok {
		return product
	}
	return w.mulDiv(at, x, y, num.One)
}

func (w *World) mulDiv(at *ir.Pos, x, y, divisor Num) Num {
	result, ok := num.MulDiv(x, y, divisor)
	if !ok {
		w.Failed(at, ir.Over, result)
	}
	return result
}
