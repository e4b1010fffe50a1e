package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A Frame is what a running block or expression can see.
type Frame struct {
	W      *World
	Holder *state.Actor // none if it has gone
	Self   state.Ref    // the holder, even if it is a ghost
	Credit state.Ref    // the source of the events that the block raises
	Cause  *layout.Cause
	Event  *event.Event // the one that its rule hears, or nil
	Target state.Ref
	It     state.Ref
	// Instance is the running instance, and Slot is where that is kept. Instance is good only if Slot is not 0.
	Instance *state.Instance
	Base     int // where its locals start in the world's stack
	Slot     int32
	Portion  ir.PortionID // the portion or the member in hand
	Periodic bool
	Expired  bool
}

// Enter returns a frame for a holder. Each needs an Exit.
func (w *World) Enter(holder *state.Actor) *Frame {
	if w.framesIn == len(w.frames) {
		w.frames = append(w.frames, &Frame{W: w})
	}
	f := w.frames[w.framesIn]
	w.framesIn++
	f.Holder, f.Self, f.Credit, f.Cause = holder, holder.Ref(), holder.Ref(), &layout.NoCause
	f.Event, f.Slot, f.Target, f.Portion, f.Periodic, f.Expired = nil, 0, 0, ir.None, false, false
	return f
}

// EnterInstance returns a frame for an instance's own blocks, whose events are credited to its source.
func (w *World) EnterInstance(slot int32, in *state.Instance) *Frame {
	f := w.Enter(w.State.Holder(in))
	f.Instance, f.Slot, f.Credit, f.Cause = in, slot, in.Source(), w.Program.Effects[in.Effect()].Cause
	return f
}

// Exit leaves the innermost frame.
func (w *World) Exit() { w.framesIn-- }

// A Statement is a compiled statement.
type Statement struct {
	// Do returns false when the rest of the rule must not run.
	Do  func(*Frame) bool
	Pos *ir.Pos
}

// A Block is a list of statements.
type Block []Statement

// Run runs a block, and reports whether what follows the block may run.
func (b Block) Run(f *Frame) bool {
	meter := &f.W.Meter
	for i := range b {
		if !meter.Charge(budget.Statement) || !b[i].Do(f) || meter.Stopped() {
			if meter.Stopped() {
				f.W.ReportStop(*b[i].Pos)
			}
			return false
		}
	}
	return true
}

// A Body is a block with locals of its own.
type Body struct {
	Block  Block
	Locals int
}

// Run runs the body.
func (b *Body) Run(f *Frame) {
	if b.Locals == 0 {
		b.Block.Run(f)
		return
	}
	b.RunFrom(f, len(f.W.Stack))
}

// RunFrom runs the body with its first locals already on the stack, from base on, and pops them.
func (b *Body) RunFrom(f *Frame, base int) {
	w, outer := f.W, f.Base
	for len(w.Stack) < base+b.Locals {
		w.Stack = append(w.Stack, 0)
	}
	f.Base = base
	b.Block.Run(f)
	f.Base, w.Stack = outer, w.Stack[:base]
}

// Push works out values onto the stack, and returns where they start.
func (f *Frame) Push(values []NumExpr) int {
	base := len(f.W.Stack)
	for _, value := range values {
		v := value(f)
		f.W.Stack = append(f.W.Stack, v)
	}
	return base
}
