package compile

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// maxLets is how many lets one statement's receipt goes back through.
const maxLets = 16

// lets follows the lets of the body being compiled, so that a statement's receipt can show those that it uses.
type lets struct {
	behind map[int][]*ir.Let // for each local, its own let, after those that it reads
	read   []*ir.Let         // by the statement in hand
	live   map[int]bool      // the locals that never stand for a frozen copy
}

func (l *lets) reads(local int) {
	for _, let := range l.behind[local] {
		if !slices.Contains(l.read, let) {
			l.read = append(l.read[max(len(l.read)+1-maxLets, 0):], let)
		}
	}
}

func (c *Compiler) local(e *ir.Local) sim.NumExpr {
	index, play := e.Index, c.play
	if c.lets.reads(index); c.mode != plain {
		c.reads.locals = append(c.reads.locals, index)
	}
	switch {
	case c.mode != scripted:
		return func(f *frame) number { return f.W.Stack[f.Base+index] }
	case e.T == ir.Actor:
		return func(f *frame) number { return number(f.W.State.RefOf(int64(play.Locals[index]))) }
	}
	return func(*frame) number { return play.Locals[index] }
}

// assign returns what writes a local.
func (c *Compiler) assign(index int, t ir.Type) func(*frame, number) {
	play := c.play
	switch {
	case index == ir.None:
		return func(*frame, number) {}
	case c.mode != scripted:
		return func(f *frame, v number) { f.W.Stack[f.Base+index] = v }
	case t == ir.Actor:
		return func(_ *frame, v number) { play.Locals[index] = number(state.Ref(v).ID()) }
	}
	return func(_ *frame, v number) { play.Locals[index] = v }
}

func (c *Compiler) let(s *ir.Let) statement {
	value, assign := c.Value(s.Value), c.assign(s.Local, s.Value.Type())
	c.noteLocal(s.Local, s.Value, &c.lets)
	noted := c.mode == plain && s.Value.Type() == ir.Number
	if noted {
		if c.lets.behind == nil {
			c.lets.behind = map[int][]*ir.Let{}
		}
		c.lets.behind[s.Local] = append(c.lets.read, s)
	}
	return func(f *frame) bool {
		if noted && f.W.Recorder.On() {
			assign(f, f.W.Recorder.Let(s, func() number { return value(f) }))
		} else {
			assign(f, value(f))
		}
		return true
	}
}
