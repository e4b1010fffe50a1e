package compile

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

func (c *Compiler) logic(e *ir.Logic) sim.BoolExpr {
	x, y := c.Condition(e.X), c.Condition(e.Y)
	if e.Or {
		return func(f *frame) bool { return x(f) || y(f) }
	}
	return func(f *frame) bool { return x(f) && y(f) }
}

func (c *Compiler) compare(e *ir.Compare) sim.BoolExpr {
	if e.X.Type() == ir.Actor {
		x, y, equal := c.actor(e.X), c.actor(e.Y), e.Op == ir.Equal
		return func(f *frame) bool { return (x(f) == y(f)) == equal }
	}
	x, y := c.Value(e.X), c.Value(e.Y)
	switch e.Op {
	case ir.Equal:
		return func(f *frame) bool { return x(f) == y(f) }
	case ir.Unequal:
		return func(f *frame) bool { return x(f) != y(f) }
	case ir.Below:
		return func(f *frame) bool { return x(f) < y(f) }
	case ir.AtMost:
		return func(f *frame) bool { return x(f) <= y(f) }
	case ir.Above:
		return func(f *frame) bool { return x(f) > y(f) }
	default:
		return func(f *frame) bool { return x(f) >= y(f) }
	}
}

func (c *Compiler) has(e *ir.Has) sim.BoolExpr {
	if e.Named != nil {
		of, name := c.watched(e.Of, func(g *graph) []sim.Node { return g.effectNodes(ir.None) }), c.nameOrTag(nil, e.Named)
		return func(f *frame) bool { return f.W.State.Has(of(f), name.in(f)) }
	}
	of := c.watched(e.Of, func(g *graph) []sim.Node { return g.nodesOfName(&e.Name) })
	return func(f *frame) bool { return f.W.State.Has(of(f), &e.Name) }
}

// nodesOfName returns the nodes that say whether an actor has a tag or an effect of some name.
func (g *graph) nodesOfName(name *ir.Name) (nodes []sim.Node) {
	if name.Tag != ir.None {
		nodes = append(nodes, g.tags+sim.Node(name.Tag))
	}
	if name.Effect != ir.None {
		nodes = append(nodes, g.effects+sim.Node(name.Effect))
	}
	return nodes
}

func (c *Compiler) casting(e *ir.Casting) sim.BoolExpr {
	c.uses |= usesTime
	of := c.watchedLive(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.casting} })
	return func(f *frame) bool {
		ab := action.Of(f).Abilities.Casting(of(f))
		return ab != nil && (e.Name == nil || ab.Answers(e.Name))
	}
}

func (c *Compiler) chance(e *ir.Chance) sim.BoolExpr {
	c.uses |= usesDraws
	x := c.number(e.X)
	return func(f *frame) bool { return f.W.Chance(x(f)) }
}
