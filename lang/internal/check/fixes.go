package check

import (
	"slices"

	"ledger/lang/internal/syntax"
)

// edit is text to put in place of a span.
type edit struct {
	at   Span
	text string
}

// replacing returns an edit of the current line. It is nil if a template's argument has had a part in the line, because the
// text may then be right for only one use of the template.
func (c *checker) replacing(at Span, text string) *edit {
	if c.usedArgument {
		return nil
	}
	return &edit{at, text}
}

// endOf returns the empty span at the end of another.
func endOf(at Span) Span {
	at.Start = at.End
	return at
}

// lineAbove returns the edit that puts a line above a statement, with the same indentation.
func lineAbove(s syntax.Stmt, line string) *edit {
	at := s.Where()
	indent := at.Source.Text[at.Source.Line(at.LineNumber()).Start:at.Start]
	at.End = at.Start
	return &edit{at, line + syntax.LineBreak(at.Source.Text) + indent}
}

// joinEdits makes one edit of several, which must be in the order of their text. It is nil if any is nil, if they overlap,
// or if they are not in one file.
func joinEdits(edits ...*edit) *edit {
	if slices.Contains(edits, nil) {
		return nil
	}
	at, text := edits[0].at, []byte(edits[0].text)
	for _, next := range edits[1:] {
		if next.at.Source != at.Source || next.at.Start < at.End {
			return nil
		}
		text = append(append(text, at.Source.Text[at.End:next.at.Start]...), next.text...)
		at.End = next.at.End
	}
	return &edit{at, string(text)}
}
