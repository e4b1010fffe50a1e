package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

func (c *checker) stat(sym *Symbol) {
	decl, out := sym.Decl.(*syntax.Stat), c.out.Stats[sym.id]
	c.allow("a stat", following|bareNames)
	self := statNode(sym, ir.None)
	out.Whole = decl.Whole
	out.Default = c.feed(self, decl.Default, ir.Number)
	out.Min = c.feed(self, decl.Min, ir.Number)
	out.Max = c.feed(self, decl.Max, ir.Number)
	c.facts.fed[sym.id] = c.facts.fed[sym.id] || out.Default != nil
}

func (c *checker) pool(sym *Symbol) {
	decl, out := sym.Decl.(*syntax.Pool), c.out.Pools[sym.id]
	c.allow("a pool", following|bareNames)
	out.Whole, out.KeepsRatio = decl.Whole, decl.KeepsRatio
	out.Min, _ = c.live(decl.Min, ir.Number)
	out.Max, _ = c.live(decl.Max, ir.Number)
	if decl.KeepsRatio && decl.Max == nil {
		c.errorf(decl.Span, CodeMissing, "`keeps ratio` needs a `max` to take the ratio of")
	}
}

// live checks an expression that is followed as it changes, and returns the stats that it reads on its own actor.
func (c *checker) live(e syntax.Expr, t ir.Type) (ir.Expr, []edge) {
	if e == nil {
		return nil, nil
	}
	c.sum.reads, c.sum.cost = nil, 0
	c.can |= tracked
	x := c.want(e, t)
	c.can &^= tracked
	// A read from the host is no step, so nothing would stop it.
	if c.sum.cost > maxTerms {
		c.limit(e.Where(), "working this out takes more than 10,000,000 terms")
	}
	if len(c.sum.reads) == 0 {
		return x, nil
	}
	return x, c.sum.reads[0]
}

// feed is live, for an expression that goes into the value of a stat.
func (c *checker) feed(stat node, e syntax.Expr, t ir.Type) ir.Expr {
	x, reads := c.live(e, t)
	if len(reads) > 0 && stat.stat != nil && !c.isTrial() {
		c.graph.add(stat, x, reads)
	}
	return x
}

func (c *checker) isTrial() bool { return c.def != nil && c.def.trial }
