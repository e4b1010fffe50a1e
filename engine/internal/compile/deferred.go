package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file compiles the statements whose blocks run later: waits and launches.

// deferred compiles a block that runs later, and returns its index among the blocks.
func (c *Compiler) deferred(block *sim.WaitBlock) int32 {
	code := int32(len(c.blocks.All))
	c.blocks.All, c.sawFrozen = append(c.blocks.All, block), c.sawFrozen || block.Frozen
	c.whereFrozen(block.Frozen || !c.neverFrozen, func() {
		c.in(plain, func() {
			block.Body, block.Else = c.body(block.Wait.Body, block.Captures...), c.body(block.Wait.Else, block.Captures...)
		})
	})
	for i, each := range block.Captures {
		if sim.IsActor(each.Value.Type()) {
			block.Actors = append(block.Actors, i)
		}
	}
	return code
}

func (c *Compiler) captures(all []ir.Capture) []sim.NumExpr {
	values := make([]sim.NumExpr, len(all))
	for i, each := range all {
		values[i] = c.Value(each.Value)
	}
	return values
}

func (c *Compiler) wait(s *ir.Wait) func(*frame) {
	code, span, captures := c.deferred(&sim.WaitBlock{Wait: s}), c.span(&s.Span), c.captures(s.Captures)
	return func(f *frame) {
		length, base := span.In(f), f.Push(captures)
		f.W.Waits.Create(f, code, length, base)
		f.W.Stack = f.W.Stack[:base]
	}
}

func (c *Compiler) launch(s *ir.Launch) func(*frame) {
	block := &ir.Wait{At: s.At, Span: ir.Span{Event: ir.None}, Deferred: s.Deferred, Queue: ir.None, Frozen: true}
	code, archetype := c.deferred(&sim.WaitBlock{Wait: block, Shot: true}), nameOf(c, s.Archetype, s.Named)
	with, toward, speed, hits, length := c.settings(s.With), c.place(s.Toward), c.number(s.Speed), c.number(s.Hits), c.number(s.For)
	assign, captures := c.assign(s.Local, ir.Actor), c.captures(s.Captures)
	capture := func(f *frame, shot state.Ref) int {
		assign(f, number(shot))
		return f.Push(captures)
	}
	return func(f *frame) {
		actors, id, first := &f.W.Actors, archetype.in(f), with(f)
		l := action.Launch{Code: code, With: actors.Settings[first:], Toward: toward(f), Hits: 1}
		if speed != nil {
			l.Speed = speed(f)
		}
		if hits != nil {
			l.Hits = num.Int(hits(f))
		}
		if length != nil {
			l.Ticks = max(sim.ToTicks(length(f)), 1)
		}
		if assign(f, 0); id != ir.None {
			l.Archetype = f.W.Program.Archetypes[id]
			action.Of(f).Shots.Launch(f, &l, capture)
		}
		actors.Settings = actors.Settings[:first]
	}
}

func (c *Compiler) hit(s *ir.Hit) func(*frame) {
	shot, on := c.actor(s.Shot), c.actor(s.On)
	return func(f *frame) { action.Of(f).Shots.Hit(shot(f), on(f)) }
}
