package compile

import (
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

func theHolder(f *frame) *state.Actor { return f.Holder }

func theCredited(f *frame) *state.Actor { return f.W.State.Living(f.Credit) }

func isRole(e ir.Expr, role ir.Role) bool {
	read, is := e.(*ir.ReadRole)
	return is && read.Role == role
}

// actor compiles an actor that is living, or none.
func (c *Compiler) actor(e ir.Expr) sim.ActorExpr {
	switch {
	case isRole(e, ir.Holder):
		return c.holder()
	case isRole(e, ir.Target):
		return func(f *frame) *state.Actor { return f.W.State.Living(f.Target) }
	case isRole(e, ir.EventSource):
		return func(f *frame) *state.Actor { return f.Event.Source }
	case isRole(e, ir.EventTarget):
		return func(f *frame) *state.Actor { return f.Event.Target }
	}
	of := c.ref(e)
	return func(f *frame) *state.Actor { return f.W.State.Living(of(f)) }
}

func (c *Compiler) actorOr(e ir.Expr, otherwise sim.ActorExpr) sim.ActorExpr {
	if e == nil {
		return otherwise
	}
	return c.actor(e)
}

// sourceOrAny compiles an optional source. No source gives nil, which stands for any.
func (c *Compiler) sourceOrAny(e ir.Expr) sim.ActorExpr {
	return c.actorOr(e, func(*frame) *state.Actor { return nil })
}

// watched compiles an actor of which some nodes are read. Live code records that its result depends on them.
func (c *Compiler) watched(e ir.Expr, nodesIn func(*graph) []sim.Node) sim.ActorExpr {
	of := c.seen(e)
	if c.mode != live {
		return of
	}
	nodes, ofOther := nodesIn(c.graph), !isRole(e, ir.Holder) || c.within.term
	for _, node := range nodes {
		c.reads.nodes = append(c.reads.nodes, nodeRead{node, ofOther})
	}
	if !ofOther {
		return of
	}
	return func(f *frame) *state.Actor {
		a := of(f)
		for _, node := range nodes {
			f.W.Stats.Watch(a, node)
		}
		return a
	}
}

// reached compiles a way from one actor to another. The result of live code depends on that actor being there.
func (c *Compiler) reached(find sim.ActorExpr) sim.RefExpr {
	if c.mode != live {
		return func(f *frame) state.Ref { return find(f).Ref() }
	}
	c.reads.nodes = append(c.reads.nodes, nodeRead{sim.AliveNode, true})
	return func(f *frame) state.Ref {
		a := find(f)
		f.W.Stats.Watch(a, sim.AliveNode)
		return a.Ref()
	}
}

func (c *Compiler) role(role ir.Role) sim.RefExpr {
	switch role {
	case ir.Holder:
		c.uses |= usesHolder
		return func(f *frame) state.Ref { return f.Self }
	case ir.Source:
		c.uses |= usesInstance | usesSource
		return c.reached(func(f *frame) *state.Actor { return f.W.State.Living(f.Instance.Source()) })
	case ir.Target:
		return func(f *frame) state.Ref { return f.Target }
	case ir.EventSource:
		return func(f *frame) state.Ref {
			if f.Event.Frozen != nil {
				return f.Event.Frozen.Original()
			}
			return f.Event.Source.Ref()
		}
	case ir.EventTarget:
		return func(f *frame) state.Ref { return f.Event.Target.Ref() }
	case ir.It:
		return func(f *frame) state.Ref { return f.It }
	case ir.Nobody:
	}
	return func(*frame) state.Ref { return 0 }
}

func (c *Compiler) readLink(e *ir.ReadLink) sim.RefExpr {
	of := c.watched(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.links + sim.Node(e.Link)} })
	return c.reached(func(f *frame) *state.Actor { return f.W.State.Linked(of(f), e.Link) })
}

func (c *Compiler) pileOwner(e ir.Expr, pile ir.PileID) sim.ActorExpr {
	return c.watchedLive(e, func(g *graph) []sim.Node { return []sim.Node{g.piles + sim.Node(pile)} })
}

// watchedLive is watched for what a frozen copy lacks, and so is read from the real actor.
func (c *Compiler) watchedLive(e ir.Expr, nodesIn func(*graph) []sim.Node) sim.ActorExpr {
	if c.mode != live {
		return c.actor(e)
	}
	return c.watched(e, nodesIn)
}

func (c *Compiler) firstInPile(e *ir.First) sim.RefExpr {
	of := c.pileOwner(e.Of, e.Pile)
	return c.reached(func(f *frame) *state.Actor { return f.W.State.FirstInPile(of(f), e.Pile) })
}

// place compiles "at T" or "at X Y Z". Nothing compiles to no target.
func (c *Compiler) place(p *ir.Place) func(*frame) sim.Target {
	switch {
	case p == nil:
		return func(*frame) sim.Target { return sim.Target{} }
	case p.Of != nil:
		of := c.ref(p.Of)
		return func(f *frame) sim.Target { return sim.Target{Actor: of(f)} }
	}
	x, y, z := c.number(p.X), c.number(p.Y), c.number(p.Z)
	return func(f *frame) sim.Target {
		at := state.Point{x(f), y(f)}
		if z != nil {
			at[2] = z(f)
		}
		return sim.AtPoint(at)
	}
}
