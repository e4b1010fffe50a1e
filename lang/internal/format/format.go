package format

import (
	"strings"

	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

const (
	step = "  "
	// hang sets a continuation line apart from the block that may follow it.
	hang = 2
)

// Text returns a file laid out in the one style. A file with a syntax error
// comes back as it was, with its diagnostics.
func Text(path, text string) (string, []diag.Diagnostic) {
	file, tokens := syntax.Scan(path, text)
	if diag.HasErrors(file.Diagnostics) {
		return text, file.Diagnostics
	}
	w := writer{text: text, tokens: tokens, newline: syntax.LineBreak(text)}
	if strings.HasPrefix(text, diag.BOM) {
		w.out.WriteString(diag.BOM)
	}
	w.out.Grow(len(text))
	w.findColumns()
	for i := range tokens {
		w.token(i)
	}
	w.out.WriteString(w.newline)
	return w.out.String(), nil
}

type writer struct {
	text    string
	tokens  []syntax.Token
	newline string
	out     strings.Builder

	// margins holds the width, as written, of each block that is open.
	margins []int
	// code is the first token from the current one on that is not a comment.
	code int

	table    table
	keepsGap []bool // by token
}

func (w *writer) token(i int) {
	t := &w.tokens[i]
	gap := w.text[:t.Start]
	if i > 0 {
		gap = gap[w.tokens[i-1].End:]
	}
	switch breaks := strings.Count(gap, "\n"); {
	case i == 0 || breaks > 0:
		w.startLine(i, breaks, syntax.Width(gap[strings.LastIndexByte(gap, '\n')+1:]))
	case w.keepsGap[i]:
		w.out.WriteString(gap)
	case t.Column > 0 && t.Class != syntax.ClassComment:
		w.alignCell(i)
	default:
		w.out.WriteString(usualGap(t))
	}
	if t.Column > 0 && t.First {
		w.startRow(i)
	}
	w.out.WriteString(spelling(t, w.text[t.Start:t.End]))
}

func (w *writer) startLine(i, breaks, width int) {
	t := &w.tokens[i]
	for w.code = max(w.code, i); w.code < len(w.tokens) && w.tokens[w.code].Class == syntax.ClassComment; {
		w.code++
	}
	depth, above := 0, len(w.margins)-1
	if w.code < len(w.tokens) {
		depth = int(w.tokens[w.code].Depth)
	}
	switch {
	case w.code < len(w.tokens) && !w.tokens[w.code].First:
		depth, breaks = above+hang, 1
		if t.Class == syntax.ClassOperator && t.Text == ")" {
			depth = above
		}
	case t.First:
		w.margins = append(w.margins[:depth], width)
	default:
		// A comment goes with the line below, unless it was written as the end of a deeper block.
		for d := depth + 1; d <= above && w.margins[d] <= width; d++ {
			depth = d
		}
	}
	if i > 0 {
		w.out.WriteString(strings.Repeat(w.newline, min(breaks, 2)))
	}
	w.out.WriteString(strings.Repeat(step, depth))
}

func spelling(t *syntax.Token, written string) string {
	if t.Class != syntax.ClassCitation {
		return written
	}
	word, text, _ := strings.Cut(strings.TrimPrefix(written, "from"), ":")
	return strings.TrimSuffix("from "+strings.Trim(word, " \t")+": "+strings.Trim(text, " \t"), " ")
}
