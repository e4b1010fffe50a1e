package format

import (
	"strings"

	"github.com/rivo/uniseg"

	"ledger/lang/internal/syntax"
)

// This file finds the columns that an author has lined up by hand.

// A line is the tokens from first up to end.
type line struct {
	first, end int
	padded     bool // it has more spaces somewhere than the style gives
}

// gap returns the text before a token that is not the file's first.
func (w *writer) gap(i int) string { return w.text[w.tokens[i-1].End:w.tokens[i].Start] }

// usualGap returns the spaces that the style puts before a token inside a line.
func usualGap(t *syntax.Token) string {
	switch {
	case t.Class == syntax.ClassComment:
		return step
	case t.Tight:
		return ""
	default:
		return " "
	}
}

// findColumns marks the tokens that keep their gaps. It takes each run of neighbouring lines at one depth as a whole.
func (w *writer) findColumns() {
	w.keepsGap = make([]bool, len(w.tokens))
	var run []line
	padded := false
	endRun := func() {
		if padded && w.linesUp(run) {
			for i := run[0].first; i < run[len(run)-1].end; i++ {
				w.keepsGap[i] = true
			}
		}
		run, padded = run[:0], false
	}
	for first := 0; first < len(w.tokens); {
		l, ok := w.readLine(first)
		if len(run) > 0 && (!ok || strings.Count(w.gap(first), "\n") > 1 || w.tokens[first].Depth != w.tokens[run[0].first].Depth) {
			endRun()
		}
		if first = l.end; ok {
			run, padded = append(run, l), padded || l.padded
		}
	}
	endRun()
}

// readLine reports whether a line is plain code that differs from the style by nothing but more spaces.
func (w *writer) readLine(first int) (l line, ok bool) {
	t := &w.tokens[first]
	l, ok = line{first: first}, t.First && t.Column == 0 && t.Class != syntax.ClassComment
	for l.end = first + 1; l.end < len(w.tokens) && !strings.Contains(w.gap(l.end), "\n"); l.end++ {
		gap, usual := w.gap(l.end), usualGap(&w.tokens[l.end])
		// Only a bracket may stand apart from what usually clings to it, as in `M( 30)`.
		mayWiden := usual != "" || w.tokens[l.end-1].Text == "("
		ok = ok && (gap == usual || mayWiden && strings.HasPrefix(gap, usual) && strings.Trim(gap, " ") == "")
		l.padded = l.padded || gap != usual
	}
	return l, ok
}

// A column is words on neighbouring lines that all start, or all end, at one place.
type column struct {
	// size is the space before the first word, or its width if the words end together. The column needs padding only if
	// that differs among its words.
	size   int
	needed bool
}

// join adds a word to the column that the line above has at an edge, or else to a new column.
func join(above, here map[int]*column, edge, size int) *column {
	c := above[edge]
	if c == nil {
		c = &column{size: size}
	}
	here[edge], c.needed = c, c.needed || c.size != size
	return c
}

// linesUp reports whether every padded word stands in a column that needs padding.
func (w *writer) linesUp(run []line) bool {
	var above map[int]*column // by where words start, or minus where they end
	// Comments line up even if a line between them has none.
	comments := map[int]*column{}
	var padded [][2]*column
	for _, l := range run {
		here := map[int]*column{}
		end := 0
		for i := l.first; i < l.end; {
			gap, usual := 0, 0
			if i > l.first {
				gap, usual = len(w.gap(i)), len(usualGap(&w.tokens[i]))
			}
			start, from, to := end+gap, above, here
			if w.tokens[i].Class == syntax.ClassComment {
				from, to = comments, comments
			}
			end = start + w.width(&w.tokens[i])
			for i++; i < l.end && w.gap(i) == ""; i++ {
				end += w.width(&w.tokens[i])
			}
			if columns := [2]*column{join(from, to, start, gap), join(from, to, -end, end-start)}; gap > usual {
				padded = append(padded, columns)
			}
		}
		above = here
	}
	for _, columns := range padded {
		if !columns[0].needed && !columns[1].needed {
			return false
		}
	}
	return true
}

// width returns how many places a token takes on the screen.
func (w *writer) width(t *syntax.Token) int {
	return uniseg.StringWidth(spelling(t, w.text[t.Start:t.End]))
}
