package check

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/sheet"
	"ledger/lang/internal/syntax"
)

// tableFile is what a table from a file has, besides its cells.
type tableFile struct {
	// source stands in for the file, so that a cell has a span as any expression does. It holds each row on the line
	// where the file has it, with commas between the cells.
	source       *diag.Source
	problems     map[Span]string // of the cells that could be read in two ways
	garbled      map[Span]bool   // of those, the ones that are not even right as text
	rowNumbers   map[int]int     // by line: the row as a spreadsheet numbers it
	letters      []string        // of each column
	onFirstSheet bool            // the file is a workbook, and the table names no sheet
}

var errNoTableFiles = errors.New("this host reads no files of tables")

func (c *checker) readTableFile(t *table, s *syntax.Table, read func(string) (string, error)) [][]syntax.Cell {
	root, sheetName := rootOf(s.Path), ""
	if s.Sheet != nil {
		sheetName = s.Sheet.Value
	}
	data, err := "", errNoTableFiles
	if read != nil {
		data, err = read(root.Path)
	}
	var rows []sheet.Row
	if err == nil {
		rows, err = sheet.Read(root.Path, []byte(data), sheetName)
	}
	if err != nil {
		c.list.Add(Unreadable(root, err))
		t.broken = true
		return nil
	}
	if spelled := c.nearby.respell(root); spelled != root.written {
		warnOfLetterCase(&c.list, root, spelled)
	}
	cells := t.layOut(root.Path, rows)
	c.tableOfSource[t.source], t.onFirstSheet = t, s.Sheet == nil && strings.HasSuffix(strings.ToLower(root.Path), ".xlsx")
	c.warnOfNotes(s, rows, cells)
	return cells
}

var totalForm = regexp.MustCompile(`(?i)^(?:(?:grand )?totals?|sum|average):?$`)

// warnOfNotes warns of the first row that is a total, or that stands alone after an empty row as a note does.
func (c *checker) warnOfNotes(s *syntax.Table, rows []sheet.Row, cells [][]syntax.Cell) {
	for i := 1; i < len(rows); i++ {
		key, rest := rows[i].Cells[0].Raw, rows[i].Cells[1:]
		isAlone := len(rest) > 0 && !slices.ContainsFunc(rest, func(cell sheet.Cell) bool { return cell.Raw != "" })
		if isAlone && rows[i].Number > rows[i-1].Number+1 || i == len(rows)-1 && totalForm.MatchString(key) {
			c.warnf(s.Span, CodeNoteAsRow, "row %d, %s, is read as data; if it is a note or a total, start it with `#` and a space", rows[i].Number, quote(key)).
				note(cells[i][0].Span, "it is here")
			return
		}
	}
}

var escapeLineBreaks = strings.NewReplacer("\r", "", "\n", `\n`)

// layOut makes the file's source, and returns the cells with their spans in it.
func (f *tableFile) layOut(path string, rows []sheet.Row) [][]syntax.Cell {
	var text strings.Builder
	f.problems, f.garbled, f.rowNumbers = map[Span]string{}, map[Span]bool{}, map[int]int{}
	all, line := make([][]syntax.Cell, len(rows)), 1
	for i, row := range rows {
		for wanted := max(cmp.Or(row.Line, row.Number), line+min(i, 1)); line < wanted; line++ {
			text.WriteByte('\n')
		}
		f.rowNumbers[line], all[i] = row.Number, make([]syntax.Cell, len(row.Cells))
		for j, cell := range row.Cells {
			if j > 0 {
				text.WriteString(", ")
			}
			start := text.Len()
			text.WriteString(escapeLineBreaks.Replace(cell.Raw))
			all[i][j] = syntax.Cell{Span: Span{Start: int32(start), End: int32(text.Len())}, Text: cell.Text, Written: cell.Raw}
		}
	}
	f.source = diag.NewSource(path, text.String())
	f.source.Derived = true
	for i, row := range rows {
		for j, cell := range row.Cells {
			if all[i][j].Source = f.source; cell.Problem != "" {
				f.problems[all[i][j].Span], f.garbled[all[i][j].Span] = cell.Problem, cell.Garbled
			}
			if i == 0 {
				f.letters = append(f.letters, sheet.ColumnName(cell.Column))
			}
		}
	}
	return all
}

// addTableFiles adds the files of tables to the catalog's, and returns a line that names each.
func (c *checker) addTableFiles() map[string]Span {
	lines := map[string]Span{}
	for _, t := range c.tables {
		if t.source != nil && lines[t.source.Path].Source == nil {
			lines[t.source.Path], c.out.Files = t.sym.Decl.Where(), append(c.out.Files, t.source.Path)
		}
	}
	return lines
}

// noteCell says where a diagnostic in a table's file is, as a spreadsheet shows it.
func (c *checker) noteCell(p problem, at Span) problem {
	t := c.tableOfSource[at.Source]
	if p.Diagnostic == nil || t == nil {
		return p
	}
	_, _, column, _ := c.cellAt(at) // a row that was refused for its key is not found, and the key is in column 0
	return p.note(t.sym.Decl.Where(), "it is in row %d, column %s (%s) of this table", t.rowNumbers[at.LineNumber()], t.letters[column], t.header[column].Text)
}

// noteHeadings shows which row of a file was taken for the headings, since that may be a title, or on the wrong sheet.
func (p problem) noteHeadings(t *table) problem {
	if p.Diagnostic == nil || p.Fix != nil || t.source == nil {
		return p
	}
	hint := ""
	if t.onFirstSheet {
		hint = "; this is the first sheet, so add `sheet NAME` to read another"
	}
	at := t.header[0].Span
	at.End = t.header[len(t.header)-1].End
	return p.note(at, "these are its headings, and its keys are under the first%s", hint)
}
