package check

import (
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// unknown is the type of a wrong expression, and of an argument that is not known. It fits anywhere.
const unknown ir.Type = 255

var (
	bad            = &ir.Literal{Typed: typed(unknown)}
	holder ir.Expr = &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.Holder}
	nobody ir.Expr = &ir.ReadRole{Typed: typed(ir.Actor), Role: ir.Nobody}
)

func typed(t ir.Type) ir.Typed { return ir.Typed{T: t} }

func (c *checker) typeName(t ir.Type) string {
	if t == unknown {
		return "value"
	}
	if table := t.Table(); table != ir.None {
		return "row of " + c.out.Tables[table].Name
	}
	return t.String()
}

// descend counts one term and goes down a level, unless that is past a limit.
func (c *checker) descend(at Span) bool {
	if !c.countTerms(1, at) || !c.checkDepth(c.depth+1, at) {
		return false
	}
	c.depth++
	c.summary.cost++
	return true
}

// expr checks an expression of any type.
func (c *checker) expr(e syntax.Expr) ir.Expr { return c.hinted(e, unknown) }

// hinted is expr where one type is likely to be wanted.
func (c *checker) hinted(e syntax.Expr, hint ir.Type) (x ir.Expr) {
	outer := c.hint
	c.hint, x = hint, bad
	switch e.(type) {
	case *syntax.Name, *syntax.Member:
		x = c.read(c.path(e, false, Reads), e.Where())
	default:
		if c.descend(e.Where()) {
			x = c.term(e)
			c.depth--
		}
	}
	c.hint = outer
	return x
}

func (c *checker) term(e syntax.Expr) ir.Expr {
	switch e := e.(type) {
	case *syntax.Number:
		return &ir.Literal{Value: num.Num(e.Value)}
	case *syntax.Quantity:
		return c.quantity(e)
	case *syntax.Paren:
		return c.hinted(e.X, c.hint)
	case *syntax.Call:
		return c.call(e)
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return &ir.Not{X: c.condition(e.X)}
		}
		return negate(c.numberOrDuration(e.X), e.Span)
	case *syntax.Binary:
		return c.binary(e)
	case *syntax.Test:
		return c.test(e)
	case *syntax.Choice:
		cond, then := c.condition(e.Cond), c.notPoint(e.Then, c.hint)
		then, other := c.unifyTypes(e.Then, then, e.Else, c.notPoint(e.Else, hintFrom(then, c.hint)))
		return &ir.Choice{Typed: typed(common(then, other)), Cond: cond, Then: then, Else: other}
	case *syntax.Selector:
		return c.pick(e)
	case *syntax.String:
		c.reportText(e)
	case *syntax.Index:
		return c.tableIndex(e)
	case *syntax.KindName:
		kind := KindNamed(e.Kind)
		if name := c.singleName(c.nameOfKind(e.Name, kind)); name != nil {
			if sym := c.lookup(name.Text, kind); sym != nil {
				return c.nameLiteral(sym, name.Span)
			}
			c.reportMissing(name, kind, c.namesOf(kind))
		}
	case *syntax.Name, *syntax.Member, *syntax.Bad: // expr reads the first two as paths
	}
	return bad
}

// want checks an expression of one type. Like the four below, it gives nil for a part that is left out.
func (c *checker) want(e syntax.Expr, t ir.Type) ir.Expr {
	if e == nil {
		return nil
	}
	return c.requireType(e, c.hinted(e, t), t)
}

func (c *checker) number(e syntax.Expr) ir.Expr    { return c.want(e, ir.Number) }
func (c *checker) duration(e syntax.Expr) ir.Expr  { return c.want(e, ir.Duration) }
func (c *checker) condition(e syntax.Expr) ir.Expr { return c.want(e, ir.Condition) }
func (c *checker) actor(e syntax.Expr) ir.Expr     { return c.want(e, ir.Actor) }

// requireType reports an error unless a checked expression has the given type.
func (c *checker) requireType(e syntax.Node, x ir.Expr, t ir.Type) ir.Expr {
	if x.Type() == t || x.Type() == unknown || t == unknown {
		return x
	}
	if x == nobody && takesNone(t) {
		return &ir.Literal{Typed: typed(t)}
	}
	p, at := c.reportType(e, x, withArticle(t))
	if _, literal := x.(*ir.Literal); x.Type() == ir.Number && t == ir.Duration {
		if text := at.Raw(); literal && isDecimal(text) {
			p.suggest(at, text+"s")
		} else {
			p.note(Span{}, "to count it in seconds, multiply it by `1s`")
		}
	} else if x.Type() == ir.Duration && t == ir.Number {
		p.note(Span{}, "for its number of seconds, divide it by `1s`")
	}
	return bad
}

func isDecimal(text string) bool {
	_, err := num.Parse(text)
	return err == nil
}

// reportType reports a value of the wrong type. If it is an argument of a template, the argument is wrong.
func (c *checker) reportType(e syntax.Node, x ir.Expr, wanted string) (problem, Span) {
	at := e.Where()
	if c.lastArg.param == at {
		at = c.lastArg.arg
	}
	return c.errorf(at, CodeType, "%s is %s, and %s is needed here", quoteSpan(at), withArticle(x.Type()), wanted), at
}

// numberOrDuration checks a number or a duration.
func (c *checker) numberOrDuration(e syntax.Expr) ir.Expr {
	x := c.hinted(e, ir.Number)
	if t := x.Type(); t != ir.Number && t != ir.Duration && t != unknown {
		c.reportType(e, x, "a number or a duration")
		return bad
	}
	return x
}

// actorOrPoint checks an actor or a point.
func (c *checker) actorOrPoint(e syntax.Expr) ir.Expr {
	if e == nil {
		return nil
	}
	x := c.hinted(e, ir.Actor)
	if x.Type() == ir.Point {
		return x
	}
	return c.requireType(e, x, ir.Actor)
}

// hintFrom returns the hint for a value that must be of the same type as x.
func hintFrom(x ir.Expr, otherwise ir.Type) ir.Type {
	if x == nobody || x.Type() == unknown {
		return otherwise
	}
	return x.Type()
}

func (c *checker) notPoint(e syntax.Expr, hint ir.Type) ir.Expr {
	x := c.hinted(e, hint)
	if x.Type() == ir.Point {
		c.errorf(e.Where(), CodeType, "%s is a point, which serves only as a place", quoteSpan(e.Where()))
		return bad
	}
	return x
}

// unifyTypes requires two values to have one type. Given a number and a duration it reports the number, which lacks its unit.
func (c *checker) unifyTypes(ex syntax.Expr, x ir.Expr, ey syntax.Expr, y ir.Expr) (ir.Expr, ir.Expr) {
	if x.Type() == ir.Number && y.Type() == ir.Duration {
		return c.requireType(ex, x, ir.Duration), y
	}
	if x == nobody && takesNone(y.Type()) {
		return c.requireType(ex, x, y.Type()), y
	}
	return x, c.requireType(ey, y, x.Type())
}

// common is the type of two values that are alike.
func common(x, y ir.Expr) ir.Type {
	if x.Type() != y.Type() {
		return unknown
	}
	return x.Type()
}

func negate(x ir.Expr, at Span) ir.Expr {
	if literal, ok := x.(*ir.Literal); ok && literal != bad {
		return &ir.Literal{Typed: literal.Typed, Value: -literal.Value}
	}
	return &ir.Unary{Typed: typed(x.Type()), Pos: pos(at), Op: ir.Neg, X: x}
}

func (c *checker) quantity(e *syntax.Quantity) ir.Expr {
	n, plain := e.X.(*syntax.Number)
	if e.Unit == syntax.Percent {
		if c.may(noPercent) {
			c.reportPartialPercent(e)
			c.can &^= noPercent
		}
		if plain {
			c.warnIfRoundedFar(e.Span, ir.Over, num.Num(n.Value), 100*num.One)
			return &ir.Literal{Value: hundredth(n)}
		}
		x := c.number(e.X)
		c.warnIfPercentOfPercent(e, x)
		return &ir.Binary{Pos: pos(e.Span), Op: ir.Over, X: x, Y: &ir.Literal{Value: 100 * num.One}}
	}
	c.usage.takesTime = true
	unit := num.One
	switch e.Unit {
	case syntax.Percent, syntax.Ticks:
	case syntax.Seconds:
		unit *= num.Num(c.out.Rate)
	case syntax.Minutes:
		unit *= 60 * num.Num(c.out.Rate)
	case syntax.Hours:
		unit *= 60 * 60 * num.Num(c.out.Rate)
	case syntax.Days:
		unit *= 24 * 60 * 60 * num.Num(c.out.Rate)
	case syntax.Milliseconds:
		unit = unit / 1000 * num.Num(c.out.Rate)
	}
	duration := typed(ir.Duration)
	if !plain {
		return &ir.Binary{Typed: duration, Pos: pos(e.Span), Op: ir.Times, X: c.number(e.X), Y: &ir.Literal{Typed: duration, Value: unit}}
	}
	value, ok := num.Mul(num.Num(n.Value), unit)
	if !ok {
		c.errorf(e.Span, CodeValue, "%s is too long: a duration goes up to about 9.2 million million ticks", quoteSpan(e.Span))
	}
	return &ir.Literal{Typed: duration, Value: value}
}
