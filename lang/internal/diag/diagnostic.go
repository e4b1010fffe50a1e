package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says whether a diagnostic stops a catalog from loading.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Code names a kind of diagnostic, such as "L101". It never changes its meaning.
type Code string

// Diagnostic is one thing wrong with a file.
type Diagnostic struct {
	Place
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	Notes    []Note   `json:"notes,omitempty"`
	Fix      *Fix     `json:"fix,omitempty"`
}

// Note adds to a diagnostic. Its Place is zero when it points nowhere.
type Note struct {
	Place   `json:"place,omitzero"`
	Message string `json:"message"`
}

// Fix is an edit that would probably fix a diagnostic: Text in place of Place.
type Fix struct {
	Place
	Text string `json:"text"`
}

// List gathers diagnostics. The zero List is ready to use.
type List struct {
	items   []*Diagnostic
	speller Speller
	errors  int
}

// Entry is a diagnostic in a List, which can still be added to.
type Entry struct {
	*Diagnostic
	list *List
}

// Errorf adds an error at a span.
func (l *List) Errorf(at Span, code Code, format string, args ...any) Entry {
	return l.Add(Diagnostic{Place: at.Place(), Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)})
}

// Warnf adds a warning at a span.
func (l *List) Warnf(at Span, code Code, format string, args ...any) Entry {
	return l.Add(Diagnostic{Place: at.Place(), Severity: Warning, Code: code, Message: fmt.Sprintf(format, args...)})
}

// FileErrorf adds an error about a whole file.
func (l *List) FileErrorf(path string, code Code, format string, args ...any) Entry {
	return l.Add(Diagnostic{Place: Place{File: path}, Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)})
}

// Add adds a finished diagnostic, unless it is a warning that its line allows.
func (l *List) Add(d Diagnostic) Entry {
	if d.Severity == Error {
		l.errors++
	}
	if !allowed(&d) {
		l.items = append(l.items, &d)
	}
	return Entry{&d, l}
}

// Errors is the number of errors added so far.
func (l *List) Errors() int { return l.errors }

// Sorted returns the diagnostics by file and position, without repeats.
func (l *List) Sorted() []Diagnostic {
	var all []Diagnostic
	for _, d := range l.items {
		all = append(all, *d)
	}
	return Sort(all)
}

// Sort orders diagnostics by file and position, in place, and drops repeats.
func Sort(all []Diagnostic) []Diagnostic {
	slices.SortStableFunc(all, compare)
	return slices.CompactFunc(all, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}

func compare(a, b Diagnostic) int {
	if c := cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start.Offset, b.Start.Offset)); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), slices.CompareFunc(a.Notes, b.Notes,
		func(a, b Note) int {
			return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start.Offset, b.Start.Offset))
		}))
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(all []Diagnostic) bool {
	return slices.ContainsFunc(all, func(d Diagnostic) bool { return d.Severity == Error })
}

// Notef adds a note, at a span or at the zero Span.
func (e Entry) Notef(at Span, format string, args ...any) Entry {
	e.Notes = append(slices.Clip(e.Notes), Note{at.Place(), fmt.Sprintf(format, args...)})
	return e
}

// Replace offers text in place of a span.
func (e Entry) Replace(at Span, text string) Entry {
	if at.Source == nil || !at.Source.Derived {
		e.Fix = &Fix{at.Place(), text}
	}
	return e
}
