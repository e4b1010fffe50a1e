package compile

import (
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
	of := c.watched(e.Of, func(g *graph) (nodes []sim.Node) {
		if e.Name.Tag != ir.None {
			nodes = append(nodes, g.tags+sim.Node(e.Name.Tag))
		}
		if e.Name.Effect != ir.None {
			nodes = append(nodes, g.effects+sim.Node(e.Name.Effect))
		}
		return nodes
	})
	return func(f *frame) bool { return f.W.State.Has(of(f), &e.Name) }
}

func (c *Compiler) casting(e *ir.Casting) sim.BoolExpr {
	c.uses |= usesTime
	of := c.watchedLive(e.Of, func(g *graph) []sim.Node { return []sim.Node{g.casting} })
	return func(f *frame) bool {
		ab := f.W.Abilities.Casting(of(f))
		return ab != nil && (e.Name == nil || ab.Answers(e.Name))
	}
}

func (c *Compiler) chance(e *ir.Chance) sim.BoolExpr {
	c.uses |= usesDraws
	x := c.number(e.X)
	return func(f *frame) bool { return f.W.Chance(x(f)) }
}
