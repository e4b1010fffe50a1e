package diag

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func errorAt(text, word string) Entry {
	at := strings.Index(text, word)
	return new(List).Errorf(NewSource("a.ledger", text).Span(at, at+len(word)), "L1", "bad")
}

func TestTheCaretStandsUnderItsWord(t *testing.T) {
	long := strings.Repeat("é", 1000)
	for text, want := range map[string]string{
		BOM + "a oops\r\n":      "a.ledger:1:3: error L1: bad\n  1 | a oops\n    |   ^^^^\n",
		"\n\t力 oops # \x1b[31m": "a.ledger:2:4: error L1: bad\n  2 |     力 oops # �[31m\n    |        ^^^^\n",
		long + "oops" + long: "a.ledger:1:1001: error L1: bad\n  1 | ..." + long[:160] + "oops" + long[:152] + "...\n    | " +
			strings.Repeat(" ", 83) + "^^^^\n",
	} {
		assert.Equal(t, want, errorAt(text, "oops").Render())
	}
}

func TestNotesAndFixes(t *testing.T) {
	e := errorAt("a Helth", "Helth")
	at := SpanOf(e.Place)
	e.DidYouMean(at, "Helth", slices.Values([]string{"Wealth", "Health"})).Notef(at, "here").Notef(Span{}, "nowhere")
	assert.Equal(t, "Health", e.Fix.Text)
	assert.Equal(t, "a.ledger:1:3: error L1: bad; did you mean `Health`?\n  1 | a Helth\n    |   ^^^^^\n"+
		"  a.ledger:1:3: note: here\n  1 | a Helth\n    |   ^^^^^\n  note: nowhere\n", e.Render())
}

func TestSortedDropsRepeats(t *testing.T) {
	var l List
	source := NewSource("a", "one two")
	l.Warnf(source.Span(4, 7), "L2", "later")
	l.Errorf(source.Span(0, 3), "L1", "first")
	l.Errorf(source.Span(0, 3), "L1", "first")
	assert.Equal(t, "[a:1:1: error L1: first a:1:5: warning L2: later]", fmt.Sprint(l.Sorted()))
}
