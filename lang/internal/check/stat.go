package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

func (c *checker) stat(sym *Symbol) {
	decl, out := sym.Decl.(*syntax.Stat), c.out.Stats[sym.id]
	c.allow("a stat", liveReads|bareNames)
	self := statNode(sym, ir.None)
	out.Whole = decl.Whole
	c.notePercent(sym, decl.Default, decl.Max)
	out.Default = c.statInput(self, decl.Default, ir.Number)
	c.noteAboveOne(sym, out.Default)
	out.Min = c.statInput(self, decl.Min, ir.Number)
	out.Max = c.statInput(self, decl.Max, ir.Number)
	c.usage.nonZero[sym.id] = c.usage.nonZero[sym.id] || out.Default != nil
}

func (c *checker) pool(sym *Symbol) {
	decl, out := sym.Decl.(*syntax.Pool), c.out.Pools[sym.id]
	c.allow("a pool", liveReads|bareNames)
	out.Whole, out.Carries = decl.Whole, decl.Carries
	out.KeepsRatio, out.KeepsMissing = decl.Keeps == "ratio", decl.Keeps == "missing"
	out.Min, _ = c.liveExpr(decl.Min, ir.Number)
	out.Max, _ = c.liveExpr(decl.Max, ir.Number)
	switch {
	case out.KeepsRatio && decl.Max == nil:
		c.errorf(decl.Span, CodeMissing, "`keeps ratio` needs a `max` to take the ratio of")
	case out.KeepsMissing && decl.Max == nil:
		c.errorf(decl.Span, CodeMissing, "`keeps missing` needs a `max` for the amount to follow")
	case decl.Carries && !decl.Whole:
		c.errorf(decl.Span, CodeMissing, "`carries` keeps what `whole` cuts off, so write `whole carries`")
	}
}

// liveExpr checks an expression that is kept up to date, and returns the stats that it reads on its own actor.
func (c *checker) liveExpr(e syntax.Expr, t ir.Type) (ir.Expr, []edge) {
	if e == nil {
		return nil, nil
	}
	c.summary.reads, c.summary.cost = nil, 0
	c.can |= tracked
	x := c.want(e, t)
	c.can &^= tracked
	// A read from the host has no step's budget, so the cost is limited here.
	if c.summary.cost > maxTerms {
		c.limit(e.Where(), "working this out takes more than 10,000,000 terms")
	}
	if len(c.summary.reads) == 0 {
		return x, nil
	}
	return x, c.summary.reads[0]
}

// statInput is liveExpr for an expression that goes into the value of a stat.
func (c *checker) statInput(stat node, e syntax.Expr, t ir.Type) ir.Expr {
	x, reads := c.liveExpr(e, t)
	if len(reads) > 0 && stat.stat != nil && !c.inUnusedTemplate() {
		c.graph.add(stat, x, reads)
	}
	return x
}

func (c *checker) inUnusedTemplate() bool { return c.def != nil && c.def.unusedTemplate }
