package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A long line is clipped to this many characters before the caret, and from it on.
const (
	shownBefore = 80
	shownAfter  = 80
)

// String gives file:line:column, or just the file when the whole of it is meant.
func (p Place) String() string {
	if p.Start.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Start.Line, p.Start.Column)
}

// String gives the diagnostic on one line: place, severity, code and message.
func (d Diagnostic) String() string {
	return heading(d.Place, fmt.Sprintf("%s %s", d.Severity, d.Code), d.Message)
}

// Render gives the diagnostic and its notes, each with its source line and a
// caret under the place. It ends in a line break.
func (d Diagnostic) Render() string {
	var b strings.Builder
	b.WriteString(d.String() + "\n" + excerpt(d.Place))
	for _, note := range d.Notes {
		b.WriteString("  " + heading(note.Place, "note", note.Message) + "\n" + excerpt(note.Place))
	}
	return b.String()
}

func heading(at Place, label, message string) string {
	if at.File == "" {
		return label + ": " + visible(message)
	}
	return visible(at.String() + ": " + label + ": " + message)
}

func excerpt(p Place) string {
	if p.source == nil {
		return ""
	}
	line := p.source.Line(p.source.LineOf(p.Start.Offset))
	text := line.Raw()
	start := min(p.Start.Offset-int(line.Start), len(text))
	from, to := start, start
	for n := 0; n < shownBefore && from > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(text[:from])
		from -= size
	}
	for n := 0; n < shownAfter && to < len(text); n++ {
		_, size := utf8.DecodeRuneInString(text[to:])
		to += size
	}
	end := min(max(p.End.Offset-int(line.Start), start), to)
	before, marked, after := visible(text[from:start]), visible(text[start:end]), visible(text[end:to])
	if from > 0 {
		before = "..." + before
	}
	if to < len(text) {
		after += "..."
	}
	number := strconv.Itoa(p.Start.Line)
	return fmt.Sprintf("  %s | %s\n  %*s | %s%s\n", number, strings.TrimRight(before+marked+after, " "), len(number), "",
		strings.Repeat(" ", uniseg.StringWidth(before)), strings.Repeat("^", max(uniseg.StringWidth(marked), 1)))
}

// visible makes a user's text safe to print and to measure: a tab has one width
// wherever it stands, and nothing in it can steer a terminal.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}

// Quote puts a piece of source in backquotes for a message, clipped if it is long.
func Quote(text string) string {
	const longest = 60
	n := 0
	for i := range text {
		if n++; n > longest {
			return "`" + text[:i] + "...`"
		}
	}
	return "`" + text + "`"
}
