package check

import (
	"slices"
	"strings"

	"ledger/lang/internal/syntax"
)

// This file reads a table's Was column, which does for a row what `was` does for a line.

// readOlderKeys fills in the older keys of each row.
func (c *checker) readOlderKeys(t *table) {
	column := slices.IndexFunc(t.header, func(heading syntax.Cell) bool { return strings.EqualFold(heading.Text, "was") })
	if column <= 0 {
		return
	}
	rowOf := map[string]int{}
	t.older, c.out.Tables[t.sym.id].OlderKeys = make([][]*syntax.Name, len(t.rows)), rowOf
	for row, key := range t.sym.Keys {
		cell := t.cell(row, column)
		if problem := t.problems[cell.Span]; problem != "" {
			c.errorf(cell.Span, CodeTable, "%s", problem)
			continue
		}
		for text := range strings.FieldsFuncSeq(cell.Text, func(r rune) bool { return r == ',' || r == ';' }) {
			old := keyOf(syntax.Cell{Span: cell.Span, Text: strings.TrimSpace(text)})
			current, isKey := t.rowOf[old]
			switch first, claimed := rowOf[old]; {
			case old == "", old == key, claimed && first == row:
			case isKey:
				c.errorf(cell.Span, CodeDuplicate, "the column %s lists a row's older keys, but %s is still a key, so a save could mean either row",
					quote(t.header[column].Text), quote(old)).note(t.rows[current][0].Span, "the other row is here")
			case claimed:
				c.errorf(cell.Span, CodeDuplicate, "%s cannot be the older key of both %s and %s", quote(old), quote(t.sym.Keys[first]), quote(key)).
					note(t.cell(first, column).Span, "the other is here")
			default:
				rowOf[old], t.older[row] = row, append(t.older[row], &syntax.Name{Span: cell.Span, Text: old})
			}
		}
	}
}

// declareOldNamesOfRows gives each row's older keys to what an `each` line declares for that row.
func (c *checker) declareOldNamesOfRows(s *syntax.Each) {
	sym := c.lookup(s.Table.Text, Table)
	if sym == nil {
		return
	}
	t := c.tables[sym.id]
	for row, older := range t.older {
		if made := c.lookup(sym.Keys[row], KindNamed(s.Kind)); older != nil && made != nil && made.table == sym {
			name := &syntax.Name{Span: made.Def, Text: made.Name}
			c.declareOldNames(&syntax.Def{Line: syntax.Line{Renames: []syntax.Rename{{New: name, Old: older}}}, Kind: s.Kind, Name: name})
		}
	}
}
