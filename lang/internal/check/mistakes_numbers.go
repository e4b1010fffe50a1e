package check

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// This file warns of numbers that are legal, and are not what their author meant.

// smallConstant is fold for an expression of a few terms, so that asking at every operator of a chain stays cheap.
func (c *checker) smallConstant(x ir.Expr) (num.Num, bool) {
	if !isShallow(x, 4) {
		return 0, false
	}
	return c.fold(x)
}

func isShallow(x ir.Expr, depth int) bool {
	switch x := x.(type) {
	case *ir.Binary:
		return depth > 0 && isShallow(x.X, depth-1) && isShallow(x.Y, depth-1)
	case *ir.Unary:
		return depth > 0 && isShallow(x.X, depth-1)
	default:
		return true
	}
}

// warnIfArithmeticRoundsFar checks a product or a quotient of two constants. `scale` keeps a quotient exact.
func (c *checker) warnIfArithmeticRoundsFar(at Span, x *ir.Binary) {
	if x.Op != ir.Times && x.Op != ir.Over || x.T != ir.Number || c.place == "`scale`" || c.playCatalogs != nil {
		return
	}
	if b, ok := c.smallConstant(x.Y); ok {
		if a, ok := c.smallConstant(x.X); ok {
			c.warnIfRoundedFar(at, x.Op, a, b)
		}
	}
}

// warnIfRoundedFar warns if the nearest millionth of a result is off by more than one part in 2,000.
func (c *checker) warnIfRoundedFar(at Span, op ir.Op, a, b num.Num) {
	const small = num.One / 1000 // above this, half a millionth is a smaller part than that
	rounded, ok := plainOps[op](a, b)
	if !ok || a == 0 || b == 0 || max(rounded, -rounded) > small {
		return
	}
	exact := big.NewRat(int64(b), int64(num.One))
	if op == ir.Over {
		exact.Inv(exact)
	}
	exact.Mul(exact, big.NewRat(int64(a), 1))
	off := new(big.Rat).Quo(big.NewRat(int64(rounded), 1), exact)
	off.Sub(off, big.NewRat(1, 1)).Abs(off).Mul(off, big.NewRat(100, 1))
	if off.Cmp(big.NewRat(1, 20)) > 0 {
		c.warnf(at, CodeRoundedFar, "%s is kept as %s, which is %s%% off; keep the large number instead, and divide by it last, as in `amount / 86400`",
			quoteSpan(at), rounded, strings.TrimSuffix(strings.TrimRight(off.FloatString(2), "0"), "."))
	}
}

// warnIfPercentOfPercent checks `(E)%`, where x is E.
func (c *checker) warnIfPercentOfPercent(e *syntax.Quantity, x ir.Expr) {
	written, keeps := c.wholePercent(e.X) != nil, []*keep(nil)
	if c.def != nil {
		keeps = c.def.keeps
	}
	info := c.catalogInfo
	// A percent times or over a small number is still a percent. With 100 it is not.
	isSmall := map[ir.Expr]bool{}
	findSmallFactors(x, 4, isSmall)
	var isPercent func(*usage, ir.Expr) bool
	isPercent = func(f *usage, x ir.Expr) bool {
		switch x := x.(type) {
		case *ir.ReadStat:
			from, derived := info.out.Stats[x.Stat].Default.(*ir.ReadStat)
			return f.percent[x.Stat] || derived && f.percent[from.Stat]
		case *ir.ReadBase:
			return f.percent[x.Stat]
		case *ir.ReadKeep:
			return keeps[x.Index].percent
		case *ir.ReadConst:
			return isWrittenPercent(info.lookup(x.Const.Name, Const).Decl.(*syntax.Const).Value)
		case *ir.Unary:
			return x.Op == ir.Neg && isPercent(f, x.X)
		case *ir.Binary:
			if x.Op == ir.Over {
				return isShareOfMax(info.out, x) || isSmall[x.Y] && isPercent(f, x.X)
			}
			_, xStacks := x.X.(*ir.Stacks)
			_, yStacks := x.Y.(*ir.Stacks)
			adds := x.Op == ir.Plus || x.Op == ir.Minus || x.Op == ir.Least || x.Op == ir.Most
			return (adds || x.Op == ir.Times && (xStacks || yStacks || isSmall[x.X] || isSmall[x.Y])) && (isPercent(f, x.X) || isPercent(f, x.Y))
		default:
			return false
		}
	}
	if !isShallow(x, 4) {
		return
	}
	inner := unparen(e.X)
	text := inner.Where().Raw()
	if _, sum := inner.(*syntax.Binary); sum {
		text = "(" + text + ")"
	}
	fix := &edit{e.Span, "(" + text + " * 100)%"}
	c.warnLaterWithFix(e.Span, CodePercentOfPercent, fix, func(f *usage) string {
		if !written && !isPercent(f, x) {
			return ""
		}
		return quoteSpan(inner.Where()) + " is a percent already, so this is a hundredth of it; write " + quote(fix.text)
	})
}

// findSmallFactors marks the numbers in an expression that are written out, and are at most 5.
func findSmallFactors(x ir.Expr, depth int, small map[ir.Expr]bool) {
	switch x := x.(type) {
	case *ir.Binary:
		if depth > 0 {
			findSmallFactors(x.X, depth-1, small)
			findSmallFactors(x.Y, depth-1, small)
		}
	case *ir.Literal:
		small[x] = x.Value <= 5*num.One
	default:
	}
}

// isShareOfMax reports whether a quotient is a pool, or what is missing from it, over the stat that is its max.
func isShareOfMax(catalog *ir.Catalog, x *ir.Binary) bool {
	amount := x.X
	if missing, ok := amount.(*ir.Binary); ok && missing.Op == ir.Minus {
		amount = missing.Y
	}
	pool, isPool := amount.(*ir.ReadPool)
	stat, isStat := x.Y.(*ir.ReadStat)
	if !isPool || !isStat {
		return false
	}
	limit, ok := catalog.Pools[pool.Pool].Max.(*ir.ReadStat)
	return ok && limit.Stat == stat.Stat
}

func isWrittenPercent(e syntax.Expr) bool {
	quantity, ok := unparen(e).(*syntax.Quantity)
	return ok && quantity.Unit == syntax.Percent
}

// notePercent records that a stat is given a value that is written as a percent.
func (c *checker) notePercent(stat *Symbol, values ...syntax.Expr) {
	if stat != nil && slices.ContainsFunc(values, func(e syntax.Expr) bool { return c.wholePercent(e) != nil }) {
		c.usage.percent[stat.id] = true
	}
}

// noteAboveOne records that a stat starts at a constant, and whether that cannot be a chance. The value may be nil.
func (c *checker) noteAboveOne(stat *Symbol, value ir.Expr) {
	constant, ok := c.smallConstant(value)
	if !ok {
		return
	}
	c.usage.aboveOne[stat.id] = c.usage.aboveOne[stat.id] || constant > num.One
	if start := &c.usage.start[stat.id]; num.Cut(*start) == *start {
		*start = constant
	}
}

// warnIfDecimalComma looks for `0,5` among the arguments of a call. `roll(2,6)` is two numbers, so it takes a second sign:
// other commas with a space, more arguments than `min` or `max` needs, or a product with 0 or 1.
func (c *checker) warnIfDecimalComma(e *syntax.Call) {
	gap := func(i int) Span {
		return Span{Source: e.Source, Start: e.Args[i-1].Where().End, End: e.Args[i].Where().Start}
	}
	suspect := len(e.Args) > 2 && (e.Func.Text == "min" || e.Func.Text == "max")
	for i := 1; i < len(e.Args); i++ {
		suspect = suspect || gap(i).Raw() != ","
	}
	for i := 1; i < len(e.Args) && !c.quiet; i++ {
		before, product := lastOperand(e.Args[i-1])
		whole, ok := before.(*syntax.Number)
		next := e.Args[i].Where().Raw()
		if !ok || strings.Contains(whole.Raw(), ".") || next == "" || next[0] < '0' || next[0] > '9' ||
			strings.HasPrefix(strings.TrimLeft(next, "0123456789"), ".") {
			continue
		}
		if at := gap(i); at.Raw() == "," && suspect || product && (whole.Value == 0 || at.Raw() == "," && num.Num(whole.Value) == num.One) {
			c.warnf(at, CodeDecimalComma, "this comma parts two arguments; for a fraction, write a point").offer(&edit{at, "."})
		}
	}
}

// lastOperand returns the rightmost operand of an expression, and whether something is multiplied by it.
func lastOperand(e syntax.Expr) (last syntax.Expr, product bool) {
	for {
		switch x := e.(type) {
		case *syntax.Binary:
			e, product = x.Y, x.Op == syntax.Mul
		case *syntax.Unary:
			e = x.X
		default:
			return e, product
		}
	}
}

// warnIfFractionIsCut checks the amount of a change to a pool. The rules that scale a hit or a heal usually leave a
// fraction anyway, so those get a warning only in an `every`, or if nothing is left.
func (c *checker) warnIfFractionIsCut(e syntax.Expr, amount ir.Expr, pool ir.PoolID, scaled bool) {
	if pool == ir.None || c.playCatalogs != nil {
		return
	}
	sym := c.all(Pool)[pool]
	value, ok := c.smallConstant(amount)
	decl := sym.Decl.(*syntax.Pool)
	if !decl.Whole || decl.Carries {
		return
	}
	if !ok && c.place == "an `every`" && !c.inUnusedTemplate() && isShallow(amount, 4) {
		c.warnIfRegenerationIsCut(e, amount, sym)
	}
	if !ok || num.Cut(value) == value || scaled && num.Cut(value) != 0 && c.place != "an `every`" {
		return
	}
	c.warnf(e.Where(), CodeFractionCut, "%s is `whole`, so %s is cut to %s each time; declare it `whole carries`, and the fractions add up",
		quote(sym.Name), value, num.Cut(value)).declared(sym).offer(carriesFix(decl))
}

// warnIfRegenerationIsCut checks an amount in an `every` that is not constant, by the value that it starts with.
func (c *checker) warnIfRegenerationIsCut(e syntax.Expr, amount ir.Expr, pool *Symbol) {
	effect, consts := c.out.Effects[c.def.sym.id], c.values
	var atStart func(f *usage, x ir.Expr, inKeep bool) (num.Num, bool)
	atStart = func(f *usage, x ir.Expr, inKeep bool) (num.Num, bool) {
		switch x := x.(type) {
		case *ir.Literal:
			return x.Value, true
		case *ir.ReadConst:
			value, ok := consts[x.Const]
			return value, ok
		case *ir.Stacks:
			return num.One, true
		case *ir.ReadStat:
			return f.start[x.Stat], f.start[x.Stat] != 0
		case *ir.ReadKeep:
			if value := effect.Keeps[x.Index].Value; !inKeep && isShallow(value, 4) {
				return atStart(f, value, true)
			}
		case *ir.Binary:
			a, okA := atStart(f, x.X, inKeep)
			b, okB := atStart(f, x.Y, inKeep)
			if op := plainOps[x.Op]; okA && okB && op != nil {
				return op(a, b)
			}
		default:
		}
		return 0, false
	}
	c.warnLaterWithFix(e.Where(), CodeFractionCut, carriesFix(pool.Decl.(*syntax.Pool)), func(f *usage) string {
		// Games mean to round a large amount, so this asks that a tenth be lost.
		value, ok := atStart(f, amount, false)
		if !ok || value <= 0 || value-num.Cut(value) <= value/10 {
			return ""
		}
		return fmt.Sprintf("%s is `whole`, so an amount such as %s is cut to %s each time; declare it `whole carries`, and the fractions add up",
			quote(pool.Name), value, num.Cut(value))
	})
}

var wholeWord = regexp.MustCompile(`\swhole\b`)

func carriesFix(decl *syntax.Pool) *edit {
	found := wholeWord.FindAllStringIndex(decl.Raw(), -1)
	if len(found) != 1 {
		return nil
	}
	at := int(decl.Start) + found[0][1]
	return &edit{decl.Source.Span(at, at), " carries"}
}
