package check

import (
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// constant checks a const, and returns an expression that reads it.
func (c *checker) constant(sym *Symbol, at Span) ir.Expr {
	out := c.out.Consts[sym.id]
	v := c.checkOnce(specializationKey{sym: sym}, at, func(v *specialization) {
		c.allow("a const", tracked)
		out.Value = c.numberOrDuration(sym.Decl.(*syntax.Const).Value)
		for _, line := range c.overrides[sym] {
			c.begin(line)
			out.Value = c.want(line.(*syntax.Const).Value, out.Value.Type())
		}
		if value, ok := c.fold(out.Value); ok {
			c.values[out] = value
		}
		// No step's budget applies to a const, so its cost is limited here: formulas may double it at each level.
		if c.constCost = min(c.constCost+v.cost, maxTerms+1); c.constCost > maxTerms {
			c.limit(sym.Def, "working out the consts takes more than 10,000,000 terms")
		}
	})
	if v == nil {
		return bad
	}
	c.readThrough(v, nil, at)
	return &ir.ReadConst{Typed: typed(out.Value.Type()), Const: out}
}

var plainOps = map[ir.Op]func(a, b num.Num) (num.Num, bool){
	ir.Plus: num.Add, ir.Minus: num.Sub, ir.Times: num.Mul, ir.Over: num.Div,
}

// fold works out numbers, consts and + - * /, for the few places where the catalog holds a number and no expression.
func (c *checker) fold(e ir.Expr) (num.Num, bool) {
	switch e := e.(type) {
	case *ir.Literal:
		return e.Value, e != bad
	case *ir.ReadConst:
		value, ok := c.values[e.Const]
		return value, ok
	case *ir.Unary:
		x, ok := c.fold(e.X)
		return -x, ok && e.Op == ir.Neg
	case *ir.Binary:
		x, okX := c.fold(e.X)
		y, okY := c.fold(e.Y)
		if op := plainOps[e.Op]; okX && okY && op != nil {
			return op(x, y)
		}
	default:
	}
	return 0, false
}

// constantNumber checks an expression whose value must be known now.
func (c *checker) constantNumber(e syntax.Expr, place string) (num.Num, bool) {
	outerPlace, outerCan, errors := c.place, c.can, c.list.Errors()
	c.allow(place, 0)
	x := c.number(e)
	c.allow(outerPlace, outerCan)
	value, ok := c.fold(x)
	if !ok && x.Type() != unknown && errors == c.list.Errors() {
		c.errorf(e.Where(), CodeValue, "%s takes a plain number: numbers and consts joined by + - * /, with a value in range", place)
	}
	return value, ok
}

// count checks a constant whole number that is not negative.
func (c *checker) count(e syntax.Expr, place string) int64 {
	value, ok := c.constantNumber(e, place)
	if ok && (value < 0 || num.Cut(value) != value) {
		c.errorf(e.Where(), CodeValue, "%s takes a whole number that is not negative", place)
	}
	return num.Int(value)
}

func (c *checker) curve(sym *Symbol) {
	decl, out := sym.Decl.(*syntax.Curve), c.curves[sym.id]
	out.Steps = decl.Steps
	for _, point := range decl.Points {
		x, ok := c.constantNumber(point.X, "a curve")
		y, _ := c.constantNumber(point.Y, "a curve")
		if !ok {
			continue
		}
		if n := len(out.Points); n > 0 && x <= out.Points[n-1].X {
			c.errorf(point.X.Where(), CodeValue, "a curve's points go from left to right, and %s is not past %s", x, out.Points[n-1].X)
		}
		out.Points = append(out.Points, ir.CurvePoint{X: x, Y: y})
	}
	if len(decl.Points) == 0 {
		c.errorf(decl.Span, CodeValue, "a curve needs at least one point")
	}
}
