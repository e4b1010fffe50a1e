package play

import (
	"ledger/engine"
	"ledger/internal/ir"
	"ledger/internal/num"
)

const (
	// maxPasses is how many passes the loops of one top-level line may make.
	maxPasses = 10_000_000
	// doomedPasses is how many passes a loop gets if it is sure to exceed that limit. That is enough to
	// show a failure in its body.
	passesBeforeSureFault = 100
)

// runControlFlow runs an if, a for or a repeat.
func (r *run) runControlFlow(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.If:
		for _, branch := range s.Branches {
			if branch.Cond == nil || r.value(branch.Cond) != 0 {
				r.block(branch.Stmts)
				return
			}
		}
	case *ir.For:
		values := r.script.List(s)
		r.readNotices()
		for _, value := range values {
			if r.script.Bind(s.Local, value); !r.pass(s.At, s.Stmts) {
				return
			}
		}
	case *ir.ForRange:
		r.countUp(s)
	case *ir.RepeatUntil:
		for left := num.Int(r.value(s.Limit)); left > 0 && r.value(s.Until) == 0 && r.pass(s.At, s.Stmts); left-- {
		}
	case *ir.Repeat:
		count := num.Int(r.value(s.Count))
		if minPasses(count, s.Stmts) > r.passes {
			r.passes = min(r.passes, passesBeforeSureFault)
		}
		for ; count > 0 && r.pass(s.At, s.Stmts); count-- {
		}
	default:
	}
}

func (r *run) countUp(loop *ir.ForRange) {
	n, last := r.value(loop.From), r.value(loop.To)
	if gap, _ := num.Sub(last, n); minPasses(num.Int(gap), loop.Stmts) > r.passes {
		r.passes = min(r.passes, passesBeforeSureFault)
	}
	for fits := true; fits && n <= last; n, fits = num.Add(n, num.One) {
		if r.script.Bind(loop.Local, n); !r.pass(loop.At, loop.Stmts) {
			return
		}
	}
}

// pass runs the body of a loop once, and reports whether the loop may go on.
func (r *run) pass(loop ir.At, body []ir.Stmt) bool {
	if r.passes--; r.passes < 0 {
		r.step = loop
		r.onNotice(&engine.Notice{Kind: engine.Faulted, Tick: r.world.Tick(), Fault: &engine.Fault{
			File: loop.Pos.File, Line: loop.Pos.Line, Message: "past the limit of 10,000,000 passes in one step", Limit: true,
		}})
		return false
	}
	r.block(body)
	return !r.stopped && r.passes >= 0
}

// minPasses returns how many passes a repeat makes at the least, with those of the plain repeats in it.
func minPasses(count int64, body []ir.Stmt) int64 {
	each := int64(1)
	for _, stmt := range body {
		if inner, ok := stmt.(*ir.Repeat); ok {
			if written, ok := inner.Count.(*ir.Literal); ok {
				each += minPasses(num.Int(written.Value), inner.Stmts)
			}
		}
	}
	const past = maxPasses + 1
	return min(min(max(count, 0), past)*min(each, past), past)
}
