package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

var operators = map[syntax.Op]ir.Op{
	syntax.Add: ir.Plus, syntax.Sub: ir.Minus, syntax.Mul: ir.Times, syntax.Div: ir.Over, syntax.Mod: ir.Mod,
	syntax.Eq: ir.Equal, syntax.Ne: ir.Unequal, syntax.Lt: ir.Below, syntax.Le: ir.AtMost, syntax.Gt: ir.Above, syntax.Ge: ir.AtLeast,
}

func (c *checker) binary(e *syntax.Binary) ir.Expr {
	switch e.Op {
	case syntax.And, syntax.Or:
		return &ir.Logic{Or: e.Op == syntax.Or, X: c.condition(e.X), Y: c.condition(e.Y)}
	case syntax.Eq, syntax.Ne:
		if c.isAmbiguousName(e.X) {
			y := c.comparable(e.Y, unknown)
			return c.compare(e, c.comparable(e.X, hintFrom(y, unknown)), y)
		}
		x := c.comparable(e.X, unknown)
		return c.compare(e, x, c.comparable(e.Y, hintFrom(x, unknown)))
	case syntax.Lt, syntax.Le, syntax.Gt, syntax.Ge:
		return c.compare(e, c.numberOrDuration(e.X), c.numberOrDuration(e.Y))
	default:
		return c.arithmetic(e, c.numberOrDuration(e.X), c.numberOrDuration(e.Y))
	}
}

func (c *checker) comparable(e syntax.Expr, hint ir.Type) ir.Expr {
	x := c.notPoint(e, hint)
	if x.Type() == ir.Condition {
		c.reportType(e, x, "a number, a duration or an actor")
		return bad
	}
	return x
}

func (c *checker) compare(e *syntax.Binary, x, y ir.Expr) ir.Expr {
	x, y = c.unifyTypes(e.X, x, e.Y, y)
	out := &ir.Compare{Op: operators[e.Op], X: x, Y: y, XText: oneLine(e.X.Where()), YText: oneLine(e.Y.Where())}
	c.warnAboutComparison(e, out)
	return out
}

func (c *checker) arithmetic(e *syntax.Binary, x, y ir.Expr) ir.Expr {
	t, tx, ty := ir.Number, x.Type(), y.Type()
	switch {
	case tx == unknown || ty == unknown:
		return bad
	case e.Op == syntax.Mul && tx == ir.Duration && ty == ir.Duration:
		c.errorf(e.Span, CodeType, "a duration is multiplied by a number, not by another duration")
		return bad
	case e.Op == syntax.Div && tx == ir.Number && ty == ir.Duration:
		c.errorf(e.Span, CodeType, "a number cannot be divided by a duration; for its number of seconds, divide the duration by `1s`")
		return bad
	case e.Op == syntax.Mul || e.Op == syntax.Div:
		if tx != ty {
			t = ir.Duration
		}
	default:
		x, y = c.unifyTypes(e.X, x, e.Y, y)
		t = common(x, y)
	}
	out := &ir.Binary{Typed: typed(t), Pos: pos(e.Span), Op: operators[e.Op], X: x, Y: y}
	c.warnIfArithmeticRoundsFar(e.Span, out)
	return out
}

// test checks `has`, `is`, `gone` and the like.
func (c *checker) test(e *syntax.Test) ir.Expr {
	c.hint = ir.Actor
	p := c.path(e.X, false, Reads)
	if p.event && e.Op == syntax.Has && e.Named == nil {
		name, at := c.eventName(e.Name)
		c.warnIfNeverCarried(at, name)
		return c.frame.capture("event has "+name.Text, &ir.EventHas{Name: name}, affixed("event has ", c.oldNamesOf(name.Text, nameKindsOf(anyEvent)), "")...)
	}
	x := c.requireType(e.X, c.read(p, e.X.Where()), ir.Actor)
	switch {
	case e.Op == syntax.Is:
		return &ir.Is{Of: x, Archetype: findID[ir.ArchetypeID](c, e.Name, Archetype, Reads), Named: c.want(e.Named, ir.ArchetypeName)}
	case e.Op == syntax.Casting && e.Name == nil:
		return &ir.Casting{Of: x}
	case e.Op == syntax.Casting:
		return &ir.Casting{Of: x, Name: new(c.nameOrTag(e.Name, Ability))}
	case e.Op == syntax.Dying:
		return &ir.Dying{Of: x}
	case e.Op == syntax.Gone:
		return &ir.Compare{Op: ir.Equal, X: x, Y: nobody, XText: oneLine(e.X.Where()), YText: "none"}
	case x.Type() == unknown:
		// What is not known may be an actor or the event.
		c.resolveAllKinds(e.Name, nameKindsOf(anyEvent))
		return &ir.Has{Of: x}
	}
	return &ir.Has{Of: x, Name: c.heldName(e.Name), Named: c.want(e.Named, ir.EffectName)}
}
