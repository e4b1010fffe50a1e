package check

import (
	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

func (c *checker) modifier(s *syntax.Modifier) *ir.Modifier {
	stat, portion := c.member(s.StatName, Stat, Modifies)
	out := &ir.Modifier{Pos: pos(s.Span), Text: oneLine(s.Span), Stat: idOf[ir.StatID](stat), Portion: portion, PerStack: s.PerStack}
	c.allow("a modifier", liveReads|instance)
	if stat == nil || c.byType(stat) || stat.Decl.Head().Broken {
		c.can |= hasCurrentPortion
	}
	self, percent := statNode(stat, portion), c.wholePercent(s.Amount)
	out.When = c.statInput(self, s.When, ir.Condition)
	switch {
	case s.Op == syntax.Mul:
		out.Op = ir.Factor
	case s.Op == syntax.Eq:
		out.Op = ir.Override
	case percent != nil:
		out.Op = ir.Percent
	default:
		c.can |= noPercent
	}
	c.amount = s.Amount.Where()
	c.mistakes.readsSource, c.mistakes.readsKeep = false, false
	out.Amount = c.statInput(self, s.Amount, ir.Number)
	if s.Op == syntax.Sub {
		out.Amount = negate(out.Amount, s.Amount.Where())
	}
	if s.Strongest {
		c.warnIfStrongestOfOne(s)
		out.Group = c.def.sym.Name
		if s.Group != nil {
			out.Group = c.implicitName(s.Group, Group)
		}
	}
	if out.Op == ir.Override && (s.Strongest || s.PerStack) {
		c.errorf(s.Span, CodeMisplaced, "the newest `=` wins alone, so it takes neither `strongest` nor `per stack`")
	}
	c.event = nil
	out.Filter = c.eventFilter(s.Filter)
	if stat != nil && s.Filter != nil {
		c.warnIfNeverMet(s, stat)
	}
	if stat != nil {
		c.noteModifier(s, stat)
		c.warnAboutModifier(s, stat, out.Op, percent)
	}
	return out
}

// wholePercent returns the percent that is all of an amount, with or without a minus, or nil.
func (c *checker) wholePercent(e syntax.Expr) *syntax.Quantity {
	for f := c.use; e != nil; {
		switch e, f = c.traceIn(unparen(e), f); x := e.(type) {
		case *syntax.Unary:
			e = x.X
		case *syntax.Quantity:
			if x.Unit != syntax.Percent {
				return nil
			}
			return x
		default:
			return nil
		}
	}
	return nil
}

// reportPartialPercent reports a `%` within a flat amount, with the two things that it may mean.
func (c *checker) reportPartialPercent(e *syntax.Quantity) {
	amount, line := c.amount, c.line
	if !within(e.Span, amount) {
		amount = e.Span
	}
	with := func(text string) string {
		return amount.Source.Text[amount.Start:e.Start] + text + amount.Source.Text[e.End:amount.End]
	}
	head := oneLine(Span{Source: line.Source, Start: line.Start, End: c.amount.Start})
	c.errorf(e.Span, CodePercent, "a `%%` makes a percent term only as the whole amount: write %s for a percent, or %s for a flat amount",
		quote(head+"("+with(e.X.Where().Raw())+")%"), quote(head+with(fraction(e))))
}

// fraction spells a percent with no `%`.
func fraction(e *syntax.Quantity) string {
	if n, ok := e.X.(*syntax.Number); ok {
		return hundredth(n).String()
	}
	return e.X.Where().Raw() + " / 100"
}

func hundredth(n *syntax.Number) num.Num {
	value, _ := num.Div(num.Num(n.Value), 100*num.One)
	return value
}

func (c *checker) warnAboutModifier(s *syntax.Modifier, stat *Symbol, op ir.ModifierOp, percent *syntax.Quantity) {
	if op == ir.Flat || op == ir.Override {
		c.usage.nonZero[stat.id] = true
		return
	}
	var factorFix, flatFix *edit
	if percent != nil && s.Amount == percent {
		factorFix, flatFix = c.replacing(percent.Span, onePlus(percent)), c.replacing(percent.Span, fraction(percent))
	}
	if op == ir.Factor {
		flatFix = nil
	}
	if op == ir.Factor && percent != nil {
		c.warnf(percent.Span, CodePercentFactor, "`x %s` multiplies by %s; for that much more, write `x %s`",
			percent.Raw(), fraction(percent), onePlus(percent)).offer(factorFix)
	}
	if c.usage.nonZero[stat.id] {
		return
	}
	c.warnLaterWithFix(s.Span, CodePercentOfNothing, flatFix, func(f *usage) string {
		if f.nonZero[stat.id] {
			return ""
		}
		const cause = " has no base, default or flat term, so it stays 0 unless the game sets it"
		if op == ir.Factor {
			return quote(stat.Name) + cause + "; give it `default 1`"
		}
		return quote(stat.Name) + cause + "; to add to it, write " + quote(string(s.Op)+" "+fraction(percent))
	})
}

func onePlus(percent *syntax.Quantity) string {
	if n, ok := percent.X.(*syntax.Number); ok {
		return (num.One + hundredth(n)).String()
	}
	return "1 + " + fraction(percent)
}
