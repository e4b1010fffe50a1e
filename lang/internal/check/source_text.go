package check

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// pos is where a span starts.
func pos(at Span) ir.Pos {
	if at.Source == nil {
		return ir.Pos{}
	}
	line := at.LineNumber()
	// Counting from the start of the line is quickest, unless the line is very long.
	if start := at.Source.Line(line).Start; at.Start >= start && at.Start-start < 128 {
		return ir.Pos{File: at.Source.Path, Line: line, Column: utf8.RuneCountInString(at.Source.Text[start:at.Start]) + 1}
	}
	return ir.Pos{File: at.Source.Path, Line: line, Column: at.Source.Position(int(at.Start)).Column}
}

func atLine(line Span) ir.At { return ir.At{Pos: pos(line), Text: oneLine(line)} }

// oneLine is the text of a span, with continuation lines joined and their comments left out.
// Of a very long span it joins only the start, since spans nest and each would be copied.
func oneLine(at Span) string {
	const longest = 1000
	text := at.Raw()
	if !strings.Contains(text[:min(len(text), longest)], "\n") {
		return text
	}
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	var parts []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(uncommented(line)); line != "" {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, " ")
}

func uncommented(line string) string {
	inString := false
	for i := range len(line) {
		if line[i] == '#' && !inString {
			return line[:i]
		}
		inString = inString != (line[i] == '"')
	}
	return line
}

// whole covers a line and its block.
func whole(s syntax.Stmt) Span {
	head := s.Head()
	return Span{Source: head.Source, Start: head.Start, End: max(head.End, head.BlockEnd)}
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// tokens yields the words and signs of a span, without its comments and layout.
func tokens(at Span) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(at.Raw()) {
			for line = strings.TrimSpace(uncommented(line)); line != ""; {
				end := strings.IndexFunc(line, func(r rune) bool { return !inWord(r) })
				if end < 0 {
					end = len(line)
				} else if end == 0 {
					_, end = utf8.DecodeRuneInString(line)
				}
				if !yield(line[:end]) {
					return
				}
				line = strings.TrimLeftFunc(line[end:], unicode.IsSpace)
			}
		}
	}
}

// sameTokens reports whether two spans say the same, whatever their layout.
func sameTokens(a, b Span) bool {
	return slices.Equal(slices.Collect(tokens(a)), slices.Collect(tokens(b)))
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}
