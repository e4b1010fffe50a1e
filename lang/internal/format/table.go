package format

import (
	"strings"

	"ledger/lang/internal/syntax"
)

// table is the layout of the inline table that is being written.
type table struct {
	end    int   // the first token after it
	starts []int // of each column, in characters from the start of a row
	at     int   // the characters of the current row so far
}

// widestAligned stops one long cell from padding every row of a large table.
const widestAligned = 60

// startRow starts a row at a token, and measures the table if the row is its first.
func (w *writer) startRow(first int) {
	if w.table.at = w.width(&w.tokens[first]); first < w.table.end {
		return
	}
	var widths []int
	for w.table.end = first; w.table.end < len(w.tokens); w.table.end++ {
		t := &w.tokens[w.table.end]
		if t.Column == 0 && t.Class != syntax.ClassComment {
			break
		}
		if int(t.Column) > len(widths) {
			widths = append(widths, 0)
		}
		if t.Column > 0 && t.Class != syntax.ClassOperator {
			widths[t.Column-1] = max(widths[t.Column-1], min(w.width(t), widestAligned))
		}
	}
	w.table.starts = []int{0}
	for i, width := range widths {
		w.table.starts = append(w.table.starts, w.table.starts[i]+width+len(", "))
	}
}

// alignCell writes the spaces before a token of a row. A comma clings to its cell, or stands for an empty one.
func (w *writer) alignCell(i int) {
	t := &w.tokens[i]
	if w.tokens[i-1].Column != t.Column {
		spaces := max(w.table.starts[t.Column-1]-w.table.at, 1)
		w.out.WriteString(strings.Repeat(" ", spaces))
		w.table.at += spaces
	}
	w.table.at += w.width(t)
}
