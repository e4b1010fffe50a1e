package lang

import "ledger/lang/internal/analysis"

type (
	// Table is a table's Name at a Place, the Path of its spreadsheet if it has one, and its Rows, of which the first
	// has the headings.
	Table = analysis.Table
	// Cell is a table's cell as it was Written, and as Text, where a number is spelled as in a catalog: 1.5, 20% or 3s.
	Cell = analysis.Cell
)

// Tables returns the tables that a file declares, except those that cannot be read.
func (w *Workspace) Tables(path string) []Table { return w.w.Tables(path) }
