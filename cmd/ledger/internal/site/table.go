package site

import (
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"ledger/lang"
)

// A table is a table of a recipe, with every row as wide as the headings.
type table struct {
	Name, Anchor string
	// Path is the spreadsheet, or empty if the rows are in the rules.
	Path     string
	At       place
	Headings []cell
	Rows     [][]cell
}

type cell struct {
	Text string
	// Number is what the cell sorts by, or empty if it holds no number.
	Number string
}

var quantity = regexp.MustCompile(`^(-?[\d.]+) ?(%|ms|s|min|h|d|ticks?|)$`)

// sortNumber returns a cell's number, with a duration in seconds, so that 400ms sorts before 2s and 50% before 1.
func sortNumber(text string, rate int) string {
	parts := quantity.FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	if err != nil {
		return ""
	}
	switch parts[2] {
	case "%":
		number /= 100
	case "ms":
		number /= 1000
	case "tick", "ticks":
		number /= float64(rate)
	case "min":
		number *= 60
	case "h":
		number *= 60 * 60
	case "d":
		number *= 24 * 60 * 60
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// tables returns the tables that a recipe's rules declare. It leaves out a spreadsheet from outside the site's folder.
func (b *builder) tables(r *recipe) (tables []*table) {
	rate := 60
	if r.catalog != nil {
		rate = r.catalog.Rate()
	}
	for _, found := range b.workspace.Tables(r.source) {
		if found.Path != "" && !fs.ValidPath(found.Path) {
			continue
		}
		t := &table{Name: found.Name, Anchor: "table-" + found.Name, Path: found.Path, At: b.place(r, r.source, found.Start.Line)}
		cellsOf := func(row []lang.Cell) []cell {
			cells := make([]cell, len(found.Rows[0]))
			for i, c := range row[:min(len(row), len(cells))] {
				cells[i] = cell{c.Written, sortNumber(c.Text, rate)}
			}
			return cells
		}
		var keys []string
		t.Headings = cellsOf(found.Rows[0])
		for _, row := range found.Rows[1:] {
			t.Rows, keys = append(t.Rows, cellsOf(row)), append(keys, row[0].Written)
		}
		tables = append(tables, t)
		b.entries = append(b.entries, searchEntry{Title: t.Name, Kind: "rows in " + r.Title, Text: strings.Join(keys, " · "), URL: linkTo(r.file, t.Anchor)})
	}
	return tables
}

// HoldsNumbers reports whether a column's first filled cell is a number. Such a column is aligned to the right.
func (t *table) HoldsNumbers(column int) bool {
	for _, row := range t.Rows {
		if row[column].Text != "" {
			return row[column].Number != ""
		}
	}
	return false
}
