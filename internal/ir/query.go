package ir

// Query is one expression or one selector that a host gives as text, checked against a catalog.
// It may read Holder and Target, which are actors and may be none. It does not draw, and has no locals.
// It may call a Formula that nothing in the catalog calls, for another list of argument types.
type Query struct {
	Catalog  *Catalog
	Value    Expr      // of any type except Point; nil if Selector is set
	Selector *Selector // or nil
}

// QueryHandle carries a Query inside an exported type, as Handle carries a Catalog.
type QueryHandle struct{ q *Query }

// SealQuery returns the QueryHandle of q, for lang's types to embed under an unexported alias.
func SealQuery(q *Query) QueryHandle { return QueryHandle{q} }

func (h QueryHandle) query() *Query { return h.q }

// OpenQuery returns the Query inside a value that embeds a QueryHandle.
func OpenQuery(sealed interface{ query() *Query }) *Query { return sealed.query() }

// SetChecker stores what the checker needs to check a Query later. Only the checker calls it, before it hands c on.
func (c *Catalog) SetChecker(checker any) { c.checker = checker }

// Checker returns what SetChecker stored.
func (c *Catalog) Checker() any { return c.checker }
