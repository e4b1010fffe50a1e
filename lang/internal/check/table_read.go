package check

import (
	"cmp"
	"maps"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// This file checks the expressions that read tables.

// tableCache holds what has been worked out of the tables, since many lines may read one column.
type tableCache struct {
	columns map[columnKey]column
	rows    map[columnKey]map[num.Num]num.Num // by the type of the key
	crosses map[crossKey]cross
	params  map[paramsKey][]int
}

type (
	columnKey struct {
		table  *table
		column int
		hint   ir.Type
	}
	crossKey struct {
		table         *table
		heading, hint ir.Type
	}
	paramsKey struct {
		table    *table
		template *syntax.Def
	}
	column struct {
		t     ir.Type
		cells []num.Num
		empty bool
	}
	cross struct {
		t       ir.Type
		columns map[num.Num][]num.Num
	}
)

func newTableCache() tableCache {
	return tableCache{map[columnKey]column{}, map[columnKey]map[num.Num]num.Num{}, map[crossKey]cross{}, map[paramsKey][]int{}}
}

func (t tableCache) clone() tableCache {
	return tableCache{maps.Clone(t.columns), maps.Clone(t.rows), maps.Clone(t.crosses), t.params}
}

// cellHint returns the current hint if it can change what a cell means.
func (c *checker) cellHint() ir.Type {
	if c.hint.IsName() || c.hint.Table() != ir.None {
		return c.hint
	}
	return unknown
}

// column returns a column's cells, all of one type.
func (c *checker) column(t *table, index int) column {
	key := columnKey{t, index, c.cellHint()}
	if known, ok := c.tableCache.columns[key]; ok {
		return known
	}
	out := column{t: unknown}
	if c.countTerms(len(t.rows), c.line) {
		outer := c.scope
		c.scope = scope{summary: outer.summary, owner: t.sym}
		c.allow("a table", 0)
		out = c.checkColumn(t, index, key.hint)
		c.scope = outer
	}
	c.tableCache.columns[key] = out
	return out
}

func (c *checker) checkColumn(t *table, index int, hint ir.Type) column {
	values := make([]syntax.Expr, len(t.rows))
	for row := range values {
		if values[row] = t.value(row, index); isNone(values[row]) {
			values[row] = nil
		}
	}
	out := column{t: ir.Number, cells: make([]num.Num, len(values)), empty: true}
	if hint != unknown {
		out.t = hint
	}
	if other := hint.Table(); other != ir.None && c.tables[other].rowsFor(t, index, out.cells) {
		out.empty = false
		return out
	}
	if kinds := c.sharedNameKinds(values); kinds&(kinds-1) == 0 || kinds&kindOfType(hint) == 0 {
		hint = cmp.Or(nameTypes[kinds], unknown)
	}
	var first Span
	for row, e := range values {
		if e == nil {
			continue
		}
		x := c.hinted(e, hint)
		value, ok := c.fold(x)
		switch {
		case x.Type() == unknown:
			return column{t: unknown}
		case !ok:
			c.errorf(e.Where(), CodeTable, "a cell holds a plain value, and %s is not one", quoteSpan(e.Where()))
			return column{t: unknown}
		case out.empty:
			out.t, out.empty, first = x.Type(), false, e.Where()
		case x.Type() != out.t:
			c.errorf(e.Where(), CodeTable, "%s is %s, and the cells of its column are of another type", quoteSpan(e.Where()), withArticle(x.Type())).
				note(first, "this one is %s", withArticle(out.t))
			return column{t: unknown}
		}
		out.cells[row] = value
	}
	return out
}

func isNone(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.Text == "none"
}

// rowsFor fills cells with the rows of t whose keys are in a column of another table. It reports whether all are there.
func (t *table) rowsFor(other *table, column int, cells []num.Num) bool {
	for i := range cells {
		cell := other.cell(i, column)
		if row, ok := t.rowOf[keyOf(cell)]; ok {
			cells[i] = num.Num(row + 1)
		} else if cell.Text != "" {
			clear(cells)
			return false
		}
	}
	return true
}

// sharedNameKinds returns the kinds that every declared name in a column is.
func (c *checker) sharedNameKinds(values []syntax.Expr) Kind {
	kinds := nameKinds
	for _, e := range values {
		if name, ok := e.(*syntax.Name); ok && c.nameKindsOfText(name.Text) != 0 {
			kinds &= c.nameKindsOfText(name.Text)
		} else if name, ok := e.(*syntax.KindName); ok {
			kinds &= KindNamed(name.Kind)
		}
	}
	return kinds
}

// tableIndex checks `Table[Key]` and `Table[Key, Heading]`.
func (c *checker) tableIndex(e *syntax.Index) ir.Expr {
	sym := c.find(e.Table, Table, Reads)
	if sym == nil || c.tables[sym.id].broken {
		return bad
	}
	t := c.tables[sym.id]
	row := c.findRow(t, e)
	if len(e.Keys) == 1 || row == bad {
		return row
	}
	heading, x := c.keyOrValue(t, e.Keys[1], "heading", t.columnOf, sym.Headings, unknown)
	if x == nil {
		return c.readCell(t, row, heading, e.Keys[1].Where())
	}
	if x == bad {
		return bad
	}
	found := c.cross(t, x.Type(), e.Span)
	if found.t == unknown {
		return bad
	}
	return &ir.CrossCell{Typed: typed(found.t), Pos: pos(e.Span), Row: row, Heading: x, Columns: found.columns}
}

func (c *checker) findRow(t *table, e *syntax.Index) ir.Expr {
	key, x := c.keyOrValue(t, e.Keys[0], "row", t.rowOf, t.sym.Keys, t.rowType())
	switch {
	case x == nil:
		return &ir.Literal{Typed: typed(t.rowType()), Value: num.Num(t.rowOf[key] + 1)}
	case x == bad || x.Type() == t.rowType():
		return x
	}
	cached := columnKey{table: t, hint: x.Type()}
	if c.tableCache.rows[cached] == nil && c.countTerms(len(t.rows), e.Span) {
		rows := map[num.Num]num.Num{}
		for row, key := range t.sym.Keys {
			if value, ok := c.valueOfKey(key, x.Type()); ok {
				rows[value] = num.Num(row + 1)
			}
		}
		c.tableCache.rows[cached] = rows
	}
	if len(c.tableCache.rows[cached]) == 0 {
		c.errorf(e.Keys[0].Where(), CodeType, "%s is %s, and no key of %s is one", quoteSpan(e.Keys[0].Where()), withArticle(x.Type()), quote(t.sym.Name))
		return bad
	}
	return &ir.FindRow{Typed: typed(t.rowType()), Pos: pos(e.Span), Key: x, Rows: c.tableCache.rows[cached]}
}

// keyOrValue checks what stands in brackets. It returns a key or a heading if that is known now, and else an expression.
func (c *checker) keyOrValue(t *table, e syntax.Expr, what string, known map[string]int, all []string, hint ir.Type) (string, ir.Expr) {
	var key string
	at := e.Where()
	if name, ok := c.trace(e).(*syntax.Name); ok && !c.isValueName(name.Text) {
		if written, ok := e.(*syntax.Name); ok {
			c.referParams(written)
		}
		key, at = name.Text, name.Span
		c.refer(at, c.lookup(key, nameKinds), Uses)
	} else {
		x := c.hinted(e, hint)
		value, constant := c.smallConstant(x)
		switch {
		case x.Type() == unknown:
			return "", bad
		case x.Type() != ir.Number && !x.Type().IsName() && x.Type() != hint:
			c.reportType(e, x, "a number or a name")
			return "", bad
		case !constant || x.Type() != ir.Number:
			return "", x
		}
		key = value.String()
	}
	if _, ok := known[key]; !ok {
		if what == "heading" || !t.lostKeys {
			c.errorf(at, CodeUnknown, "the table %s has no %s %s", quote(t.sym.Name), what, quote(key)).
				suggestNearest(at, key, slices.Values(all)).noteHeadings(t)
		}
		return "", bad
	}
	return key, nil
}

// valueOfKey returns the value of some type that a key or a heading stands for.
func (c *checker) valueOfKey(key string, t ir.Type) (num.Num, bool) {
	if t == ir.Number {
		value, err := num.Parse(key)
		return value, err == nil
	}
	sym := c.lookup(key, kindOfType(t))
	return num.Num(idOf[int32](sym) + 1), sym != nil
}

// cross returns the columns whose headings are values of some type.
func (c *checker) cross(t *table, heading ir.Type, at Span) cross {
	key := crossKey{t, heading, c.cellHint()}
	if known, ok := c.tableCache.crosses[key]; ok {
		return known
	}
	out, typeKnown := cross{ir.Number, map[num.Num][]num.Num{}}, false
	for _, name := range t.sym.Headings {
		value, ok := c.valueOfKey(name, heading)
		if !ok || t.columnOf[name] == 0 {
			continue
		}
		found := c.columnNamed(t, name, at)
		if typeKnown && !found.empty && found.t != out.t && found.t != unknown {
			c.errorf(at, CodeType, "this may read any column, and %s is of another type than those before it", quote(name))
			found.t = unknown
		}
		if found.t == unknown {
			return cross{t: unknown}
		}
		if out.columns[value] = found.cells; !found.empty {
			out.t, typeKnown = found.t, true
		}
	}
	if len(out.columns) == 0 {
		c.errorf(at, CodeType, "no heading of %s is %s", quote(t.sym.Name), withArticle(heading))
		return cross{t: unknown}
	}
	c.tableCache.crosses[key] = out
	return out
}

func (c *checker) columnNamed(t *table, heading string, at Span) column {
	index, ok := t.columnOf[heading]
	switch {
	case !ok:
		c.errorf(at, CodeUnknown, "the table %s has no heading %s", quote(t.sym.Name), quote(heading)).
			suggestNearest(at, heading, slices.Values(t.sym.Headings)).noteHeadings(t)
	case index == ambiguous:
		c.errorf(at, CodeTable, "the table %s has two columns headed %s", quote(t.sym.Name), quote(heading))
	default:
		return c.column(t, index)
	}
	return column{t: unknown}
}

func (c *checker) readCell(t *table, row ir.Expr, heading string, at Span) ir.Expr {
	found := c.columnNamed(t, heading, at)
	if found.t == unknown {
		return bad
	}
	if known, ok := row.(*ir.Literal); ok && known.Value > 0 {
		return &ir.Literal{Typed: typed(found.t), Value: found.cells[known.Value-1]}
	}
	return &ir.ReadCell{Typed: typed(found.t), Row: row, Heading: heading, Cells: found.cells}
}

// cellOfRow checks `ROW.Heading`.
func (c *checker) cellOfRow(row ir.Expr, n *syntax.Name) path {
	t := c.tables[row.Type().Table()]
	n = c.singleName(c.substituteName(n, func(text string) bool { _, ok := t.columnOf[text]; return ok }))
	if n == nil || t.broken {
		return badPath
	}
	return path{expr: c.readCell(t, row, n.Text, n.Span)}
}

// isHeading reports whether any table has a heading.
func (c *checker) isHeading(name string) bool {
	return slices.ContainsFunc(c.tables, func(t *table) bool { _, ok := t.columnOf[name]; return ok })
}
