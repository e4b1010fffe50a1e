package world

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// An operand is compiled code, or a constant when code is nil.
type operand struct {
	code     number
	constant Num
}

func (o operand) number() number {
	if o.code != nil {
		return o.code
	}
	constant := o.constant
	return func(*frame) Num { return constant }
}

// number compiles a number or a duration. Nothing compiles to nil.
func (c *compiler) number(e ir.Expr) number {
	if e == nil {
		return nil
	}
	return c.operand(e).number()
}

func (c *compiler) operand(e ir.Expr) operand {
	since := c.terms
	made := c.term(e)
	if made.code == nil {
		c.terms = since + 1
	}
	made.code = tolled(c, since, made.code)
	return made
}

func (c *compiler) term(e ir.Expr) operand {
	if e.Type() > ir.Duration {
		return operand{code: c.value(e)}
	}
	c.descend()
	defer c.ascend()
	switch e := e.(type) {
	case *ir.Literal:
		return operand{constant: e.Value}
	case *ir.ReadConst:
		// A const that does not fold is run as a formula is, so that its faults are reported and its cost is counted.
		value := c.formula(e.Const, e.Const.Value)
		if value.code == nil {
			return value.operand
		}
		return operand{code: c.call(value, nil)}
	case *ir.Local, *ir.Call, *ir.Choice:
		return operand{code: c.word(e)}
	case *ir.Unary:
		return unary(e, c.operand(e.X))
	case *ir.Binary:
		if e.Op == ir.Random || e.Op == ir.Roll {
			return operand{code: c.draw(e)}
		}
		x, y := c.operand(e.X), c.operand(e.Y)
		c.weigh(e, y)
		return arithmetic(e, x, y)
	case *ir.ReadCurve:
		x, curve := c.number(e.X), e.Curve
		return operand{code: func(f *frame) Num { return onCurve(curve, x(f)) }}
	}
	return operand{code: c.read(e)}
}

var unaryOps = map[ir.Op]func(Num) (Num, bool){
	ir.Neg:   func(x Num) (Num, bool) { return -x, true },
	ir.Abs:   func(x Num) (Num, bool) { return num.Abs(x), true },
	ir.Floor: num.Floor,
	ir.Ceil:  num.Ceil,
	ir.Round: num.Round,
	ir.Sqrt:  num.Sqrt,
}

var binaryOps = map[ir.Op]func(x, y Num) (Num, bool){
	ir.Plus:  num.Add,
	ir.Minus: num.Sub,
	ir.Times: num.Mul,
	ir.Over:  num.Div,
	ir.Mod:   num.Mod,
	ir.Least: func(x, y Num) (Num, bool) { return min(x, y), true },
	ir.Most:  func(x, y Num) (Num, bool) { return max(x, y), true },
	ir.Pow:   num.Pow,
}

// failed reports the fault of an operation that gave result.
func (w *World) failed(at *ir.Pos, op ir.Op, result Num) {
	switch {
	case result != 0:
		w.fault(*at, outOfRange)
	case op == ir.Over || op == ir.Mod:
		w.fault(*at, byZero)
	default:
		w.fault(*at, noValue)
	}
}

func unary(e *ir.Unary, x operand) operand {
	op := unaryOps[e.Op]
	if x.code == nil {
		if result, ok := op(x.constant); ok {
			return operand{constant: result}
		}
	}
	of := x.number()
	return operand{code: func(f *frame) Num {
		result, ok := op(of(f))
		if !ok {
			f.w.failed(&e.Pos, e.Op, result)
		}
		return result
	}}
}

func arithmetic(e *ir.Binary, x, y operand) operand {
	op := binaryOps[e.Op]
	if x.code == nil && y.code == nil {
		if result, ok := op(x.constant, y.constant); ok {
			return operand{constant: result}
		}
	}
	left, right, at := x.number(), y.number(), &e.Pos
	switch {
	case e.Op == ir.Plus && x.code == nil:
		return operand{code: func(f *frame) Num { return f.w.add(at, x.constant, right(f)) }}
	case e.Op == ir.Minus && x.code == nil:
		return operand{code: func(f *frame) Num { return f.w.add(at, x.constant, -right(f)) }}
	case e.Op == ir.Plus:
		return operand{code: func(f *frame) Num { return f.w.add(at, left(f), right(f)) }}
	case e.Op == ir.Minus:
		return operand{code: func(f *frame) Num { return f.w.add(at, left(f), -right(f)) }}
	case e.Op == ir.Times:
		return operand{code: func(f *frame) Num { return f.w.mul(at, left(f), right(f)) }}
	}
	return operand{code: func(f *frame) Num {
		result, ok := op(left(f), right(f))
		if !ok {
			f.w.failed(at, e.Op, result)
		}
		return result
	}}
}

func (w *World) add(at *ir.Pos, x, y Num) Num {
	sum, ok := num.Add(x, y)
	if !ok {
		w.fault(*at, outOfRange)
	}
	return sum
}

func (w *World) mul(at *ir.Pos, x, y Num) Num {
	if product, ok := num.MulSmall(x, y); ok {
		return product
	}
	return w.mulDiv(at, x, y, num.One)
}

func (w *World) mulDiv(at *ir.Pos, x, y, divisor Num) Num {
	result, ok := num.MulDiv(x, y, divisor)
	if !ok {
		w.failed(at, ir.Over, result)
	}
	return result
}

func onCurve(curve *ir.Curve, x Num) Num {
	points := curve.Points
	i, exact := slices.BinarySearchFunc(points, x, func(p ir.CurvePoint, x Num) int { return cmp.Compare(p.X, x) })
	switch {
	case exact || i == 0:
		return points[i].Y
	case i == len(points) || curve.Steps:
		return points[i-1].Y
	}
	return num.Between(points[i-1].X, points[i-1].Y, points[i].X, points[i].Y, x)
}
