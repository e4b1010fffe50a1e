package check

import (
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/syntax"
)

// table is a table's cells as text. A column gets its type when something reads it.
type table struct {
	sym      *Symbol
	header   []syntax.Cell
	rows     [][]syntax.Cell
	rowOf    map[string]int   // by key
	columnOf map[string]int   // by heading; ambiguous if two columns have it
	older    [][]*syntax.Name // by row: its older keys; nil with no Was column
	broken   bool             // it has had its error, so what it lacks is not reported
	lostKeys bool             // a row had an error for its key, so a missing row is not reported

	tableFile // zero for an inline table
}

const ambiguous = -1

func (t *table) rowType() ir.Type { return ir.FirstRow + ir.Type(t.sym.id) }

// cell returns a row's cell in a column. A short row ends in empty cells.
func (t *table) cell(row, column int) syntax.Cell {
	cells := t.rows[row]
	if column < len(cells) {
		return cells[column]
	}
	end := cells[len(cells)-1].Span
	end.Start = end.End
	return syntax.Cell{Span: end}
}

// declareTables reads every table before any other name is declared, since its rows may declare names.
func (c *checker) declareTables(files []*syntax.File, read func(string) (string, error)) {
	for _, file := range files {
		for _, decl := range file.Decls {
			s, ok := decl.(*syntax.Table)
			if !ok {
				continue
			}
			if c.begin(s); len(c.tables) == ir.MaxTables {
				c.limit(s.Span, "a catalog may have %d tables", ir.MaxTables)
				c.incomplete = true
				return
			}
			t := &table{sym: c.declare(Table, s.Name, s), broken: s.Broken, rowOf: map[string]int{}, columnOf: map[string]int{}}
			rows := s.Rows
			if c.tables = append(c.tables, t); s.Path != nil && !s.Broken {
				rows = c.readTableFile(t, s, read)
			}
			if !t.broken {
				c.indexTable(t, rows)
			}
		}
	}
}

// keyOf returns the key or the heading that a cell gives: a number as num writes it, or else a name.
func keyOf(cell syntax.Cell) string {
	value, sign := cell.Value(), ""
	if minus, ok := value.(*syntax.Unary); ok {
		value, sign = minus.X, "-"
	}
	switch value := value.(type) {
	case *syntax.Number:
		return sign + num.Num(value.Value).String()
	case *syntax.KindName:
		return value.Name.Text
	default:
		return syntax.NameFrom(cell.Text)
	}
}

func (c *checker) indexTable(t *table, rows [][]syntax.Cell) {
	cells := 0
	for _, row := range rows {
		cells += len(row)
	}
	switch t.broken = true; {
	case len(rows) == 0:
		c.errorf(c.line, CodeTable, "this table has no row of headings")
		return
	case max(cells, len(rows)*len(rows[0])) > maxCells:
		c.errorf(c.line, CodeLimit, "this table is past the limit of 1,000,000 cells")
		return
	case !c.countTerms(cells, c.line):
		return
	}
	t.header, t.broken = rows[0], false
	for i, cell := range t.header {
		heading := keyOf(cell)
		if _, repeated := t.columnOf[heading]; repeated {
			t.columnOf[heading] = ambiguous
		} else if heading != "" {
			t.columnOf[heading], t.sym.Headings = i, append(t.sym.Headings, heading)
		}
	}
	for _, row := range rows[1:] {
		key := keyOf(row[0])
		first, repeated := t.rowOf[key]
		switch {
		case t.problems[row[0].Span] != "":
			c.errorf(row[0].Span, CodeTable, "%s", t.problems[row[0].Span])
			t.lostKeys = true
		case key == "":
			c.errorf(row[0].Span, CodeTable, "this row needs a key in its first column: a name or a number")
			t.lostKeys = true
		case repeated:
			c.errorf(row[0].Span, CodeTable, "two rows have the key %s", quote(key)).note(t.rows[first][0].Span, "first here")
		default:
			t.rowOf[key], t.rows, t.sym.Keys = len(t.rows), append(t.rows, row), append(t.sym.Keys, key)
		}
		if len(row) > len(t.header) && row[len(row)-1].Text != "" && t.source == nil {
			c.errorf(row[len(t.header)].Span, CodeTable, "this row has more cells than there are headings; a cell that holds a comma needs quotes, and a fraction a point")
		}
	}
	c.out.Tables[t.sym.id].Keys = t.sym.Keys
	c.readOlderKeys(t)
}

// cellAt returns the table, the cell and the column that hold a span.
func (c *checker) cellAt(at Span) (t *table, cell syntax.Cell, column int, ok bool) {
	for _, t := range c.tables {
		if len(t.rows) == 0 || t.rows[0][0].Source != at.Source {
			continue
		}
		row, _ := slices.BinarySearchFunc(t.rows, at.Start+1, func(row []syntax.Cell, start int32) int { return int(row[0].Start - start) })
		if row == 0 {
			continue
		}
		if i := slices.IndexFunc(t.rows[row-1], func(cell syntax.Cell) bool { return within(at, cell.Span) }); i >= 0 {
			return t, t.rows[row-1][i], i, true
		}
	}
	return nil, syntax.Cell{}, 0, false
}

// declareEach declares an archetype, an effect or an ability for each row of a table.
func (c *checker) declareEach(s *syntax.Each) {
	sym := c.find(s.Table, Table, Reads)
	if sym == nil || c.tables[sym.id].broken || s.Broken {
		c.incomplete = true
		return
	}
	t := c.tables[sym.id]
	for row, key := range sym.Keys {
		if at := t.rows[row][0].Span; syntax.IsName(key) {
			name := &syntax.Name{Span: at, Text: key}
			c.declare(KindNamed(s.Kind), name, &syntax.Def{Line: s.Line, Kind: s.Kind, Name: name, From: s.From, Called: true, Block: s.Block}).table = sym
		} else {
			c.errorf(at, CodeTable, "%s cannot name an %s: a name does not start with a digit", quote(key), s.Kind)
		}
	}
}

// rowArguments returns the arguments that a definition's row gives to a template. An empty cell gives nil.
func (c *checker) rowArguments(def *Symbol, template *syntax.Def) ([]syntax.Expr, bool) {
	t := c.tables[def.table.id]
	row, args, ok := t.rowOf[def.Name], make([]syntax.Expr, len(template.Params)), true
	for i, column := range c.columnsOfParams(t, template) {
		param := template.Params[i]
		switch {
		case column == ambiguous:
			c.errorf(c.line, CodeTable, "the table %s has two columns for the parameter %s", quote(t.sym.Name), quote(param.Text))
			ok = false
			continue
		case column < len(t.header):
			args[i] = t.value(row, column)
		}
		switch {
		case args[i] != nil || template.Defaults[i] != nil:
		case column == len(t.header):
			c.errorf(c.line, CodeTable, "the table %s has no column for the parameter %s, which has no default", quote(t.sym.Name), quote(param.Text)).
				note(param.Span, "it is declared here").noteHeadings(t)
			ok = false
		default:
			c.errorf(t.cell(row, column).Span, CodeTable, "the %s of %s is empty, and that parameter has no default", quote(param.Text), quote(def.Name))
			ok = false
		}
	}
	return args, ok
}

// columnsOfParams returns the column for each parameter, in any letter case. One that has none gets the column past the last.
func (c *checker) columnsOfParams(t *table, template *syntax.Def) []int {
	key := paramsKey{t, template}
	if c.tableCache.params[key] == nil {
		lower := map[string]int{}
		for heading, column := range t.columnOf {
			if _, repeated := lower[strings.ToLower(heading)]; repeated {
				column = ambiguous
			}
			lower[strings.ToLower(heading)] = column
		}
		for _, param := range template.Params {
			column, ok := lower[strings.ToLower(param.Text)]
			if !ok {
				column = len(t.header)
			}
			c.tableCache.params[key] = append(c.tableCache.params[key], column)
		}
	}
	return c.tableCache.params[key]
}

// value returns what a cell holds. A cell that could be read in two ways is only text.
func (t *table) value(row, column int) syntax.Expr {
	cell := t.cell(row, column)
	if t.problems[cell.Span] != "" {
		return &syntax.String{Span: cell.Span, Value: cell.Text}
	}
	return cell.Value()
}

// reportText reports words that stand where a value is needed.
func (c *checker) reportText(e *syntax.String) {
	t, _, _, inTable := c.cellAt(e.Span)
	switch {
	case !inTable:
		c.errorf(e.Span, CodeType, "words in quotes are not a value: they serve only in `title`, `text`, `icon` and `meta`")
	case t.problems[e.Span] != "":
		c.errorf(e.Span, CodeTable, "%s", t.problems[e.Span])
	default:
		c.errorf(e.Span, CodeTable, "%s is not a number, a percent, a duration or a name", quote(e.Value))
	}
}
