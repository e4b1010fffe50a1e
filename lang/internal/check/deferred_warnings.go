package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/diag"
)

// usage records what the lines of a catalog and its plays do.
type usage struct {
	tags    []events // for each tag, the events that can carry it, and whether it is given
	raised  []bool   // by event
	nonZero []bool   // by stat: something can make it other than 0
}

func newUsage(c *ir.Catalog) usage {
	f := usage{make([]events, len(c.Tags)), make([]bool, len(c.Events)), make([]bool, len(c.Stats))}
	f.tags[ir.TagProc] = damage
	return f
}

func (f *usage) clone() usage {
	return usage{slices.Clone(f.tags), slices.Clone(f.raised), slices.Clone(f.nonZero)}
}

func (f *usage) recordTags(tags ir.Tags, on events) {
	for _, tag := range tags {
		f.tags[tag] |= on
	}
}

// deferredWarning is a warning that any other line may make untrue, so it waits until all lines are checked.
// Its message is empty if the warning no longer applies.
type deferredWarning struct {
	from    origin
	at      Span
	code    diag.Code
	message func(*usage) string
}

func (c *checker) warnLater(at Span, code diag.Code, message func(*usage) string) {
	if !c.inUnusedTemplate() && c.calledAt.Source == nil {
		c.deferred = append(c.deferred, deferredWarning{c.origin, at, code, message})
	}
}

// remainingWarnings returns the deferred warnings that still apply. An error can hide a usage, so call it only if there is none.
func (w *catalogInfo) remainingWarnings() []diag.Diagnostic {
	r := newReporter()
	for _, d := range w.deferred {
		if message := d.message(&w.usage); message != "" {
			r.report(d.from, diag.Warning, d.at, d.code, "%s", message)
		}
	}
	return r.list.Sorted()
}
