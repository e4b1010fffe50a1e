package diag

import (
	"iter"

	"ledger/internal/spell"
)

// Speller finds near misses, at a bounded total cost.
type Speller = spell.Speller

// DidYouMean looks among candidates for a near miss of name, which is written
// at a span. If there is one, it ends the message with it and offers it as the fix.
func (e Entry) DidYouMean(at Span, name string, candidates iter.Seq[string]) Entry {
	if near := e.list.speller.Nearest(name, candidates); near != "" {
		e.Message += "; did you mean `" + near + "`?"
		e.Replace(at, near)
	}
	return e
}
