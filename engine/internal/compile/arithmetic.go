package compile

import (
	"cmp"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/internal/num"
)

var unaryOps = map[ir.Op]func(number) (number, bool){
	ir.Neg:   func(x number) (number, bool) { return -x, true },
	ir.Abs:   func(x number) (number, bool) { return num.Abs(x), true },
	ir.Floor: num.Floor,
	ir.Ceil:  num.Ceil,
	ir.Round: num.Round,
	ir.Sqrt:  num.Sqrt,
}

var binaryOps = map[ir.Op]func(x, y number) (number, bool){
	ir.Plus:  num.Add,
	ir.Minus: num.Sub,
	ir.Times: num.Mul,
	ir.Over:  num.Div,
	ir.Mod:   num.Mod,
	ir.Least: func(x, y number) (number, bool) { return min(x, y), true },
	ir.Most:  func(x, y number) (number, bool) { return max(x, y), true },
	ir.Pow:   num.Pow,
}

func unary(e *ir.Unary, x compiled) compiled {
	op := unaryOps[e.Op]
	if x.code == nil {
		if result, ok := op(x.constant); ok {
			return compiled{constant: result}
		}
	}
	of := x.expr()
	return compiled{code: func(f *frame) number {
		result, ok := op(of(f))
		if !ok {
			f.W.Failed(&e.Pos, e.Op, result)
		}
		return result
	}}
}

func (c *Compiler) binary(e *ir.Binary) compiled {
	x, y := c.value(e.X), c.value(e.Y)
	if e.Op == ir.Random || e.Op == ir.Roll {
		c.uses |= usesDraws
		return compiled{code: draw(e, x.expr(), y.expr())}
	}
	op := binaryOps[e.Op]
	if x.code == nil && y.code == nil {
		if result, ok := op(x.constant, y.constant); ok {
			return compiled{constant: result}
		}
	}
	if e.Op == ir.Pow && (y.code != nil || y.constant != 2*num.One) {
		c.addCost(budget.Power)
	}
	left, right, at := x.expr(), y.expr(), &e.Pos
	switch e.Op {
	case ir.Plus:
		return compiled{code: func(f *frame) number { return f.W.Add(at, left(f), right(f)) }}
	case ir.Minus:
		return compiled{code: func(f *frame) number { return f.W.Add(at, left(f), -right(f)) }}
	case ir.Times:
		return compiled{code: func(f *frame) number { return f.W.Mul(at, left(f), right(f)) }}
	default:
	}
	return compiled{code: func(f *frame) number {
		result, ok := op(left(f), right(f))
		if !ok {
			f.W.Failed(at, e.Op, result)
		}
		return result
	}}
}

func draw(e *ir.Binary, x, y sim.NumExpr) sim.NumExpr {
	if e.Op == ir.Random {
		return func(f *frame) number {
			low, high := x(f), y(f)
			low, high = min(low, high), max(low, high)
			return low + number(f.W.Below(uint64(high-low)+1))
		}
	}
	return func(f *frame) (sum number) {
		w := f.W
		dice, sides := num.Int(x(f)), num.Int(y(f))
		for ; dice > 0 && sides > 0 && w.Meter.Charge(budget.Statement); dice-- {
			sum = w.Add(&e.Pos, sum, num.FromInt(int64(w.Below(uint64(sides)))+1))
		}
		return sum
	}
}

func (c *Compiler) readCurve(e *ir.ReadCurve) sim.NumExpr {
	of, points := c.number(e.X), e.Curve.Points
	return func(f *frame) number {
		x := of(f)
		i, exact := slices.BinarySearchFunc(points, x, func(p ir.CurvePoint, x number) int { return cmp.Compare(p.X, x) })
		switch {
		case exact || i == 0:
			return points[i].Y
		case i == len(points) || e.Curve.Steps:
			return points[i-1].Y
		}
		return num.Between(points[i-1].X, points[i-1].Y, points[i].X, points[i].Y, x)
	}
}
