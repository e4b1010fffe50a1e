package sheet

import (
	"errors"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The limits of one table.
const (
	maxRows  = 100_000
	maxCells = 1_000_000
)

var errTooLarge = errors.New("it is past the limit of 100,000 rows or 1,000,000 cells")

// A Row is a row that is not empty.
type Row struct {
	// Number is the row's number as a spreadsheet shows it. Line is where the row starts in a text file, or 0.
	Number, Line int
	Cells        []Cell
}

// A Cell is one cell, with no space at either end.
type Cell struct {
	// Raw is the cell as written. Text is the same, except that a number is spelled as in a catalog: 1.5, 20% or 3s.
	Raw, Text string
	// Problem says why the cell's value cannot be trusted, and what to do. It is empty for most cells.
	Problem string
	// Garbled is set if Raw is not what the spreadsheet shows, so that the Problem matters even where text is wanted.
	Garbled bool
	// Column counts from 1.
	Column int

	unit string // that of its format, for a number that is stored as text
}

// ColumnName returns a column's letters: A for 1, and AA for 27.
func ColumnName(column int) (name string) {
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// Read returns a table's headings and then its rows, each as wide as the headings. The file's extension gives its format.
// An empty sheetName means the first visible sheet of a workbook.
func Read(fileName string, data []byte, sheetName string) ([]Row, error) {
	var g *grid
	var err error
	switch extension := strings.ToLower(path.Ext(fileName)); {
	case extension == ".xlsx":
		g, err = readWorkbook(data, sheetName)
	case extension != ".csv" && extension != ".tsv":
		err = errors.New("a table must be a .csv, .tsv or .xlsx file; save it as one of those")
	case sheetName != "":
		err = errors.New("only an .xlsx file has sheets")
	default:
		g, err = readText(data, extension == ".tsv")
	}
	if err != nil {
		return nil, err
	}
	return g.table()
}

// A grid holds the filled cells of a file. A cell with no Text has not had its number read yet.
type grid struct {
	rows  []Row
	cells int
	// separator is that of a text file, or 0.
	separator rune
	merges    []area
}

// An area is a range of cells, with both ends included.
type area struct{ top, left, bottom, right int }

func (g *grid) add(row Row) error {
	if len(row.Cells) == 0 {
		return nil
	}
	g.rows, g.cells = append(g.rows, row), g.cells+len(row.Cells)
	if len(g.rows) > maxRows+1 || g.cells > maxCells {
		return errTooLarge
	}
	return nil
}

// headingIndex skips the title and notes above the headings. Those fill at most half as many cells as the table's rows.
func (g *grid) headingIndex() int {
	const lookAhead = 20
	first, widest := g.rows[:min(len(g.rows), lookAhead)], 0
	for _, row := range first {
		widest = max(widest, len(row.Cells))
	}
	for i, row := range first {
		// The corner of a chart is often empty.
		isNarrowChart := widest == 2 && i+1 < len(first) && len(first[i+1].Cells) == 2 && first[i+1].Cells[1].Column == row.Cells[0].Column
		if 2*len(row.Cells) > widest || isNarrowChart {
			return i
		}
	}
	return 0
}

// table cuts the grid down to the columns from the keys to the last heading, and fills in the empty cells.
func (g *grid) table() ([]Row, error) {
	if len(g.rows) == 0 {
		return nil, errors.New("it is empty; its first row should hold the headings")
	}
	rows := g.rows[g.headingIndex():]
	headings := rows[0].Cells
	left, right := headings[0].Column, headings[len(headings)-1].Column
	if len(rows) > 1 && rows[1].Cells[0].Column == left-1 {
		left-- // the keys have no heading
	}
	if len(rows)*(right-left+1) > maxCells {
		return nil, errTooLarge
	}
	numbers := newNumberReader(rows, g.separator)
	var table []Row
	for _, row := range rows {
		cells, isEmpty := make([]Cell, right-left+1), true
		for i := range cells {
			cells[i].Column = left + i
		}
		split := g.separator == ',' && hasSplitNumber(row, right)
		for _, cell := range row.Cells {
			if cell.Column < left || cell.Column > right {
				continue
			}
			if cell.Text == "" {
				// macOS may store an accent apart from its letter, and a name in a catalog would then not match.
				cell.Raw = norm.NFC.String(cell.Raw)
				if numbers.read(&cell); cell.Problem == "" && cell.unit != "" {
					if _, isPlain := plainFraction(cell.Text); isPlain {
						setNumber(&cell, cell.Text, cell.unit)
					}
				}
			}
			if split && cell.Column > left {
				cell.Problem = "this row has more cells than there are headings, perhaps because a number has a comma in it; write 1500 or 1.5"
			}
			cells[cell.Column-left], isEmpty = cell, false
		}
		isComment := table != nil && strings.HasPrefix(cells[0].Raw, "# ")
		if row.Cells = cells; !isEmpty && !isComment {
			table = append(table, row)
		}
	}
	markMerged(table, g.merges)
	return table, nil
}

// hasSplitNumber reports whether a row is too long, in the way that an unquoted 1,500 would make it.
func hasSplitNumber(row Row, lastColumn int) bool {
	if !slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Column == lastColumn+1 }) {
		return false
	}
	for i, cell := range row.Cells[1:] {
		if before := row.Cells[i].Raw; isDigit(before[len(before)-1]) && isDigit(cell.Raw[0]) {
			return true
		}
	}
	return false
}

// markMerged gives a Problem to each cell that a merged cell covers. It looks filled, but is stored as empty.
func markMerged(table []Row, merges []area) {
	left, budget := table[0].Cells[0].Column, 2*maxCells // only a damaged file has merges that overlap
	for _, m := range merges {
		first, _ := slices.BinarySearchFunc(table, m.top, func(row Row, number int) int { return row.Number - number })
		for _, row := range table[first:] {
			if budget--; row.Number > m.bottom || budget < 0 {
				break
			}
			for column := max(m.left, left); column <= min(m.right, left+len(row.Cells)-1); column++ {
				if budget--; row.Number != m.top || column != m.left {
					cell := &row.Cells[column-left]
					cell.Problem, cell.Garbled = "this cell is merged with another; unmerge them, and fill in each", true
				}
			}
		}
	}
}
