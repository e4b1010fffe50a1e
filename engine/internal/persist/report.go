package persist

import (
	"fmt"
	"maps"
	"slices"

	"ledger/engine/internal/names"
)

// A Report says what a world lost and gained in moving to another catalog. Package engine documents it.
type Report struct {
	Dropped, Gained, Losses []string
	BeforeKeys              bool
}

// A tally counts how often each line of a report comes up.
type tally map[string]int

const (
	// maxLines keeps a save that is full of made-up names from making a report many times its own size.
	maxLines  = 1000
	moreLines = "others, past the first 1000 lines"
)

func (t tally) add(line string) {
	if len(t) >= maxLines && t[line] == 0 {
		line = ""
	}
	t[line]++
}

func (t tally) lines() (lines []string) {
	for _, line := range slices.Sorted(maps.Keys(t)) {
		if line != "" {
			lines = append(lines, fmt.Sprintf("%s (%d)", line, t[line]))
		}
	}
	if t[""] > 0 {
		lines = append(lines, fmt.Sprintf("%s (%d)", moreLines, t[""]))
	}
	return lines
}

func (l *loader) report() Report {
	return Report{l.dropped.lines(), l.gained.lines(), l.losses.lines(), l.saved.BeforeKeys}
}

// drop reports that something, such as "effect Cursed", was left out.
func (l *loader) drop(what, why string) { l.dropAs(what, what, why) }

// dropAs is drop for a thing that has a short name in the list of the dropped, and another in a designer's words.
func (l *loader) dropAs(short, what, why string) {
	l.dropped.add(short)
	l.lose(what + " is dropped, because " + why)
}

func (l *loader) lose(sentence string) { l.losses.add(sentence) }

// whyUnknown says why a name that the catalog lacks was not renamed.
func whyUnknown(name string, today names.Rename) string {
	if today.Rank > 0 {
		return name + " is now " + today.To + ", and the save has both"
	}
	return "the rules no longer have " + name
}
