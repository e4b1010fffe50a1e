package lang

import (
	"ledger/internal/ir"
	"ledger/lang/internal/check"
)

type queryHandle = ir.QueryHandle

// Expression is a checked expression, which a world of its catalog can work out. It never changes.
type Expression struct{ queryHandle }

// Selector is a checked selector, which a world of its catalog can run. It never changes.
type Selector struct{ queryHandle }

// Expression checks a text such as "2 * holder.Power" against the catalog. The text may name holder and target, and
// may not draw. The expression is nil if any diagnostic is an error.
//
// Each call takes time in proportion to the catalog's size, so keep the result. It is safe for concurrent use.
func (c *Catalog) Expression(text string) (*Expression, []Diagnostic) {
	query, diagnostics := check.Expression(ir.Open(c), text)
	if query == nil {
		return nil, diagnostics
	}
	return &Expression{ir.SealQuery(query)}, diagnostics
}

// Selector is [Catalog.Expression] for a text such as "all enemy within 5", or for a pile such as "holder.Hand".
func (c *Catalog) Selector(text string) (*Selector, []Diagnostic) {
	query, diagnostics := check.Selector(ir.Open(c), text)
	if query == nil {
		return nil, diagnostics
	}
	return &Selector{ir.SealQuery(query)}, diagnostics
}
