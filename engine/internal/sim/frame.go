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
	// Inputs is good only in the frame of an ability.
	Inputs []Num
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

// FramesIn returns how many frames have been entered and not left.
func (w *World) FramesIn() int { return w.framesIn }

// Exit leaves the innermost frame.
func (w *World) Exit() { w.framesIn-- }

// A Statement is a compiled statement.
type Statement struct {
	// Do returns false when the rest of the rule must not run.
	Do func(*Frame) bool
	// Change is set if Do only runs that change, which then takes one call less.
	Change *PoolChange
	Pos    *ir.Pos
}

// A Body is a block of statements, with the number of locals that it adds to the stack.
// A block inside a body shares that body's locals, and has none of its own.
type Body struct {
	Statements []Statement
	Locals     int
}

// Run runs the body, and reports whether what follows it may run.
func (b *Body) Run(f *Frame) bool { return b.RunFrom(f, len(f.W.Stack)) }

// RunFrom is Run for a body whose first locals are already on the stack, from base on. It pops them.
func (b *Body) RunFrom(f *Frame, base int) (goesOn bool) {
	w, outer := f.W, f.Base
	if b.Locals > 0 {
		for f.Base = base; len(w.Stack) < base+b.Locals; {
			w.Stack = append(w.Stack, 0)
		}
	}
	goesOn = true
	for i := 0; goesOn && i < len(b.Statements); i++ {
		switch s := &b.Statements[i]; {
		case !w.Meter.Charge(budget.Statement):
		case s.Change != nil:
			s.Change.Run(f)
		default:
			goesOn = s.Do(f)
		}
		if w.Meter.Stopped() {
			w.ReportStop(*b.Statements[i].Pos)
			goesOn = false
		}
	}
	if b.Locals > 0 {
		f.Base, w.Stack = outer, w.Stack[:base]
	}
	return goesOn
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

// Input returns one of the frame's inputs. One that nobody gave is 0, or none.
func (f *Frame) Input(index int) Num {
	if index < len(f.Inputs) && f.Inputs[index] != state.Unknown {
		return f.Inputs[index]
	}
	return 0
}
