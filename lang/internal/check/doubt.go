package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/diag"
)

// facts are what some line of a catalog or its plays does.
type facts struct {
	tags   []events // for each tag, the events that can carry it, and whether it is given
	raised []bool   // by event
	fed    []bool   // by stat: something can make it other than 0
}

func newFacts(c *ir.Catalog) facts {
	f := facts{make([]events, len(c.Tags)), make([]bool, len(c.Events)), make([]bool, len(c.Stats))}
	f.tags[ir.TagProc] = damage
	return f
}

func (f *facts) clone() facts {
	return facts{slices.Clone(f.tags), slices.Clone(f.raised), slices.Clone(f.fed)}
}

func (f *facts) carry(tags ir.Tags, on events) {
	for _, tag := range tags {
		f.tags[tag] |= on
	}
}

// doubt is a warning that any other line may settle, so it waits until all are checked.
// Its message is empty if it is settled.
type doubt struct {
	from    origin
	at      Span
	code    diag.Code
	message func(*facts) string
}

func (c *checker) doubt(at Span, code diag.Code, message func(*facts) string) {
	if !c.isTrial() && c.calledAt.Source == nil {
		c.doubts = append(c.doubts, doubt{c.origin, at, code, message})
	}
}

// unsettled returns the doubts that stand. They mean something only when there is no error, which could hide a fact.
func (w *world) unsettled() []diag.Diagnostic {
	r := newReporter()
	for _, d := range w.doubts {
		if message := d.message(&w.facts); message != "" {
			r.report(d.from, diag.Warning, d.at, d.code, "%s", message)
		}
	}
	return r.list.Sorted()
}
