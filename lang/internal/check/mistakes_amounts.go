package check

import (
	"fmt"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// This file warns of a number that is in the wrong unit or range for its place.

// warnIfPercentOfPool checks an amount that is added to a pool, taken from it, or compared with it.
// whose spells the actor that has the pool.
func (c *checker) warnIfPercentOfPool(amount syntax.Expr, pool ir.PoolID, whose string) {
	percent := c.wholePercent(amount)
	if percent == nil || pool == ir.None {
		return
	}
	sym := c.all(Pool)[pool]
	limit := sym.Decl.(*syntax.Pool).Max
	if limit == nil || isWrittenFraction(limit) {
		return
	}
	var stat *Symbol
	if name, ok := limit.(*syntax.Name); ok {
		stat = c.lookup(name.Text, Stat)
	}
	var fix *edit
	remedy := "multiply it by the pool's max"
	if _, plain := c.smallConstant(c.out.Pools[pool].Max); plain || stat != nil {
		text := operandText(limit)
		if stat != nil {
			text = whose + "." + text
		}
		fix = c.replacing(amount.Where(), oneLine(amount.Where())+" * "+text)
		remedy = "write " + quote(oneLine(amount.Where())+" * "+text)
	}
	c.warnLaterWithFix(amount.Where(), CodePercentAmount, fix, func(f *usage) string {
		if stat != nil && !f.aboveOne[stat.id] && (f.percent[stat.id] || isWrittenFraction(stat.Decl.(*syntax.Stat).Default)) {
			return ""
		}
		return fmt.Sprintf("%s is only the number %s, and not a share of %s; %s", quoteSpan(percent.Span), fraction(percent), quote(sym.Name), remedy)
	})
}

// isWrittenFraction reports whether a value is written as a percent, or as a number that is at most 1.
func isWrittenFraction(e syntax.Expr) bool {
	number, ok := e.(*syntax.Number)
	return ok && num.Num(number.Value) <= num.One || e != nil && isWrittenPercent(e)
}

// operandText spells an expression so that it can be multiplied.
func operandText(e syntax.Expr) string {
	if _, sum := e.(*syntax.Binary); sum {
		return "(" + oneLine(e.Where()) + ")"
	}
	return oneLine(e.Where())
}

// actorText spells the actor of an `on` or a `to`, which is the holder if it is left out.
func actorText(e syntax.Expr) string {
	if e == nil {
		return "holder"
	}
	return oneLine(e.Where())
}

// warnIfPercentOfEvent checks the amount of a statement that changes the current event. whole is what it may be a share of.
func (c *checker) warnIfPercentOfEvent(amount syntax.Expr, whole string) {
	percent := c.wholePercent(amount)
	if percent == nil || c.event == nil || !c.eventIsOneOf(changes) {
		return
	}
	text := oneLine(amount.Where()) + " * " + whole
	c.warnf(amount.Where(), CodePercentAmount, "%s is only the number %s, and not a share of the event; write %s",
		quoteSpan(percent.Span), fraction(percent), quote(text)).offer(c.replacing(amount.Where(), text))
}

// warnAboutChange checks the amount of a `deal`, a `heal`, a `gain` or a `lose`. opposite is the statement that
// moves the pool the other way.
func (c *checker) warnAboutChange(e syntax.Expr, amount ir.Expr, pool ir.PoolID, whose syntax.Expr, opposite string) {
	c.warnIfPercentOfPool(e, pool, actorText(whose))
	value, ok := c.smallConstant(amount)
	if !ok || value >= 0 || c.playCatalogs != nil {
		return
	}
	p := c.warnf(e.Where(), CodeOutOfRange, "an amount below 0 counts as 0; write %s with no minus", quote(opposite))
	if minus, ok := e.(*syntax.Unary); ok && (opposite == "gain" || opposite == "lose") {
		word := e.Where().Source.Span(int(c.line.Start), int(c.line.Start)+len(opposite))
		p.offer(joinEdits(c.replacing(word, opposite), c.replacing(minus.Span, minus.X.Where().Raw())))
	}
}

// warnIfScaleIsNegative checks a `scale`.
func (c *checker) warnIfScaleIsNegative(e syntax.Expr, factor ir.Expr) {
	value, ok := c.smallConstant(factor)
	if !ok || value >= 0 {
		return
	}
	text := "1 + " + operandText(e)
	if minus, ok := e.(*syntax.Unary); ok {
		text = "1 - " + operandText(minus.X)
	}
	p := c.warnf(e.Where(), CodeOutOfRange, "`scale` multiplies, so a factor below 0 leaves nothing; for that much less, write %s", quote(text))
	p.offer(c.replacing(e.Where(), text))
}

// warnIfShareAboveOne checks the argument of a `chance` or the amount of a `convert`, for which 1 is all.
func (c *checker) warnIfShareAboveOne(e syntax.Expr, share ir.Expr, what string) {
	if c.playCatalogs != nil {
		return
	}
	text := operandText(e) + " / 100"
	if _, plain := e.(*syntax.Number); plain {
		text = e.Where().Raw() + "%"
	}
	message := fmt.Sprintf("%s counts from 0 to 1, and %s is above 1; write %s", what, quoteSpan(e.Where()), quote(text))
	if value, ok := c.smallConstant(share); ok && value > num.One && c.wholePercent(e) == nil {
		c.warnf(e.Where(), CodeOutOfRange, "%s", message).offer(c.replacing(e.Where(), text))
	} else if read, ok := share.(*ir.ReadStat); ok && read.Stat != ir.None {
		c.warnLaterWithFix(e.Where(), CodeOutOfRange, c.replacing(e.Where(), text), func(f *usage) string {
			if !f.aboveOne[read.Stat] || f.percent[read.Stat] {
				return ""
			}
			return message
		})
	}
}

// warnAboutComparison checks both sides of a comparison.
func (c *checker) warnAboutComparison(e *syntax.Binary, out *ir.Compare) {
	sides, values := [2]syntax.Expr{e.X, e.Y}, [2]ir.Expr{out.X, out.Y}
	for i, side := range sides {
		if pool, ok := values[i].(*ir.ReadPool); ok {
			whose := "holder"
			if member, ok := unparen(side).(*syntax.Member); ok {
				whose = actorText(member.X)
			}
			c.warnIfPercentOfPool(sides[1-i], pool.Pool, whose)
		}
		if _, constant := c.smallConstant(values[1-i]); constant && (out.Op == ir.Equal || out.Op == ir.Unequal) && c.playCatalogs == nil {
			c.warnIfRandomIsADie(side)
		}
	}
}

// warnIfRandomIsADie checks a value that is tested for being equal to a constant.
func (c *checker) warnIfRandomIsADie(side syntax.Expr) {
	drawn := unparen(side)
	if name, ok := drawn.(*syntax.Name); ok {
		if l := c.local(name.Text); l != nil {
			if let, ok := l.decl.(*syntax.Let); ok {
				drawn = let.Value
			}
		}
	}
	call, ok := drawn.(*syntax.Call)
	if !ok || call.Func.Text != "random" || len(call.Args) != 2 || slices.ContainsFunc(call.Args, isDurationText) {
		return
	}
	text := "roll(1, SIDES)"
	var fix *edit
	if call.Args[0].Where().Raw() == "1" {
		text = "roll(1, " + oneLine(call.Args[1].Where()) + ")"
		fix = c.replacing(call.Span, text)
	}
	c.warnf(side.Where(), CodeRandomIsNoDie, "`random` gives fractions too, so it almost never equals one number; for a die, write %s", quote(text)).offer(fix)
}

func isDurationText(e syntax.Expr) bool {
	quantity, ok := e.(*syntax.Quantity)
	return ok && quantity.Unit != syntax.Percent
}
