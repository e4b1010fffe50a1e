package world

import "ledger/internal/ir"

// test compiles a condition. Nothing compiles to nil.
func (c *compiler) test(e ir.Expr) test {
	if e == nil {
		return nil
	}
	since := c.terms
	return tolled(c, since, c.condition(e))
}

func (c *compiler) condition(e ir.Expr) test {
	c.descend()
	defer c.ascend()
	switch e := e.(type) {
	case *ir.Compare:
		return c.compare(e)
	case *ir.Logic:
		x, y := c.test(e.X), c.test(e.Y)
		if e.Or {
			return func(f *frame) bool { return x(f) || y(f) }
		}
		return func(f *frame) bool { return x(f) && y(f) }
	case *ir.Not:
		x := c.test(e.X)
		return func(f *frame) bool { return !x(f) }
	case *ir.Has:
		of := c.actor(e.Of)
		return func(f *frame) bool { return f.w.shapeOf(of(f)).has(&e.Name) }
	case *ir.EventHas:
		return func(f *frame) bool { return f.event.carries(&e.Name) || f.event.part(e.Name.Portion) != nil }
	case *ir.Is:
		of := c.actor(e.Of)
		return func(f *frame) bool { return f.w.is(of(f), e.Archetype) }
	case *ir.Expired:
		return func(f *frame) bool { return f.expired }
	case *ir.Chance:
		c.uses |= usesDraws
		x := c.number(e.X)
		return func(f *frame) bool { return f.w.chance(x(f)) }
	}
	word := c.word(e)
	return func(f *frame) bool { return word(f) != 0 }
}

func (c *compiler) compare(e *ir.Compare) test {
	if e.X.Type() == ir.Actor {
		x, y, equal := c.actor(e.X), c.actor(e.Y), e.Op == ir.Equal
		if !isRole(e.X, ir.Nobody) && !isRole(e.Y, ir.Nobody) {
			c.uses |= usesState
		}
		same := func(f *frame) bool { return (x(f) == y(f)) == equal }
		if c.mode != live {
			return same
		}
		// An archetype's model is not none, and a value worked out for it may not be shared.
		return func(f *frame) bool {
			f.w.taint |= personal
			return same(f)
		}
	}
	x, y := c.value(e.X), c.value(e.Y)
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
	}
	return func(f *frame) bool { return x(f) >= y(f) }
}

func (w *World) is(a *actor, kind ir.ArchetypeID) bool {
	id := w.shapeOf(a).archetype.id
	for id != ir.None && id != kind {
		id = w.Archetypes[id].Parent
	}
	return id == kind
}
