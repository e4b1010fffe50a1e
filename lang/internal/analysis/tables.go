package analysis

import (
	"ledger/lang/internal/check"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/sheet"
	"ledger/lang/internal/syntax"
)

// Table is a table's cells. Its Place is its name in the declaration.
type Table struct {
	diag.Place
	Name string
	// Path is the spreadsheet, or empty if the rows are in the catalog.
	Path string
	// Rows starts with the headings.
	Rows [][]Cell
}

// Cell is a cell as it was Written, and as Text, where a number is spelled as in a catalog.
type Cell struct{ Written, Text string }

// Tables returns the tables that a file declares, except those that cannot be read.
func (w *Workspace) Tables(path string) (tables []Table) {
	file := w.document(path).file
	for _, decl := range file.Decls {
		s, ok := decl.(*syntax.Table)
		if !ok || s.Broken {
			continue
		}
		t := Table{Place: s.Name.Place(), Name: s.Name.Text}
		for _, row := range s.Rows {
			var cells []Cell
			for _, cell := range row {
				cells = append(cells, Cell{cell.Written, cell.Text})
			}
			t.Rows = append(t.Rows, cells)
		}
		if s.Path != nil {
			t.Path = check.Join(file.Source.Path, s.Path.Value)
			t.Rows = w.sheetRows(t.Path, s.Sheet)
		}
		if len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func (w *Workspace) sheetRows(path string, name *syntax.String) (all [][]Cell) {
	if name == nil {
		name = &syntax.String{}
	}
	rows, _ := sheet.Read(path, []byte(w.Text(path)), name.Value) // the checker reports a file that cannot be read
	for _, row := range rows {
		var cells []Cell
		for _, cell := range row.Cells {
			cells = append(cells, Cell{cell.Raw, cell.Text})
		}
		all = append(all, cells)
	}
	return all
}
