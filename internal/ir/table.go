package ir

import "ledger/internal/num"

// MaxTables is how many tables a catalog may have. Each has a Type for its rows.
const MaxTables = 200

// Table is a table. The cells that rules read are in the expressions that read them, so an unread column is not here.
// A cell whose row and heading are both written out is a plain Literal.
type Table struct {
	Decl
	Keys []string // of each row, all different: a name, or a number as num writes it
	// OlderKeys gives the index of the row for each older key, from the Was column. None is among Keys.
	OlderKeys map[string]int
}

// The expressions that read tables. They read no world, so they may stand anywhere, a const included.
// Many of them may share one map or slice.
type (
	// FindRow is "Table[Key]", and has the type of the table's rows. Key is a Number or a name, and Rows gives the row for
	// each value that it may have. Any other, none included, is a fault and gives none.
	FindRow struct {
		Typed
		Pos  Pos
		Key  Expr
		Rows map[num.Num]num.Num
	}
	// ReadCell is "ROW.Heading". Cells holds the column by the index of the row. A Row of none gives 0, with no fault.
	ReadCell struct {
		Typed
		Row     Expr
		Heading string
		Cells   []num.Num
	}
	// CrossCell is "Table[A, B]" where B is known only when the rules run. Heading is a Number or a name, and Columns gives
	// the Cells, as in ReadCell, for each value that it may have. Any other is a fault and gives 0.
	CrossCell struct {
		Typed
		Pos          Pos
		Row, Heading Expr
		Columns      map[num.Num][]num.Num
	}
)
