package check

import (
	"ledger/internal/ir"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Expression checks the text of one expression against a catalog that Load made. The query is nil if there is an error.
func Expression(catalog *ir.Catalog, text string) (*ir.Query, []diag.Diagnostic) {
	return query(catalog, "expression", text, func(c *checker, e syntax.Expr, out *ir.Query) { out.Value = c.expr(e) })
}

// Selector is Expression for a selector, or for an actor's pile.
func Selector(catalog *ir.Catalog, text string) (*ir.Query, []diag.Diagnostic) {
	return query(catalog, "selector", text, func(c *checker, e syntax.Expr, out *ir.Query) {
		if out.Selector = c.selector(c.selectorIn(e)); out.Selector == nil {
			of, pile := c.pileOrQueue(e, Pile, Reads)
			out.Selector = &ir.Selector{Pos: pos(e.Where()), PileOf: of, Pile: idOf[ir.PileID](pile)}
		}
	})
}

func query(catalog *ir.Catalog, kind, text string, check func(*checker, syntax.Expr, *ir.Query)) (*ir.Query, []diag.Diagnostic) {
	file, e := syntax.ParseValue(kind, text)
	if diag.HasErrors(file.Diagnostics) {
		return nil, file.Diagnostics
	}
	c := newChecker(Options{})
	c.catalogInfo = catalog.Checker().(*catalogInfo).fork()
	c.line, c.target, c.hasTargetLine = e.Where(), ir.Actor, true
	c.allow("a game's "+kind, anyReads|hasTarget)
	out := &ir.Query{Catalog: catalog}
	if check(c, e, out); c.summary.cost > maxTerms {
		c.limit(e.Where(), "working this out takes more than 10,000,000 terms")
	}
	if c.list.Errors() > 0 {
		out = nil
	}
	return out, c.list.Sorted()
}
