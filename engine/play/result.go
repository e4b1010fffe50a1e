package play

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
)

// A Result is how one play went. It marshals to JSON.
type Result struct {
	Title string `json:"title"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	// Steps counts the lines of the play and of its setup, and Ticks the ticks that ran.
	Steps int   `json:"steps"`
	Ticks int64 `json:"ticks"`
	// Hash is that of the world as the play left it, if Options.Hash asked for it.
	Hash uint64 `json:"-"`
	// Failures is empty if the play passed. A refused act or a fault is listed before the expects that it broke.
	// A play stops at the first step after a failure that is not an expect.
	Failures []Check `json:"failures,omitempty"`
	// Expects has each expect that was reached, if Options.Expects asked for them. An expect in a loop is listed once: as it
	// first failed, or else as it first passed.
	Expects []Check `json:"expects,omitempty"`
	// Measures has a figure for each time that a measure ran.
	Measures []Measure `json:"measures,omitempty"`
}

// Passed reports whether the play had no failure.
func (r Result) Passed() bool { return len(r.Failures) == 0 }

// takeReceipts fills in the failures' receipts from a second run of the play. A hook that changed the first run's
// world may have made them differ, and then there is none.
func (r *Result) takeReceipts(again []Check) {
	for i := range min(len(r.Failures), len(again)) {
		failure := &r.Failures[i]
		if failure.Line != again[i].Line || failure.Message != again[i].Message {
			return
		}
		failure.Receipts = again[i].Receipts
		for j := range r.Expects {
			if expect := &r.Expects[j]; expect.Line == failure.Line && expect.Message == failure.Message {
				expect.Receipts = failure.Receipts
			}
		}
	}
}

// A Check is an expect and how it went, or another step that failed its play.
type Check struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Text is the step as written, less its Note, which says where its number comes from.
	Text   string `json:"text"`
	Note   string `json:"note,omitempty"`
	Passed bool   `json:"passed"`
	// Message says what was found, in a line or a few.
	Message string `json:"message"`
	// Comparisons are those that decided an expect's condition.
	Comparisons []Comparison `json:"comparisons,omitempty"`
	// Receipts are those of the stats and pools that a condition reads. For any other expect, they are those of
	// the first events of the step before.
	Receipts []*engine.Receipt `json:"receipts,omitempty"`
}

// String gives the place and the step, and under them the message, the note and the receipts.
func (c Check) String() string {
	lines := []string{c.Message}
	if c.Note != "" {
		lines = append(lines, "from "+c.Note)
	}
	for _, receipt := range c.Receipts {
		lines = append(lines, receipt.String())
	}
	return fmt.Sprintf("%s:%d: %s\n  %s", c.File, c.Line, c.Text, strings.ReplaceAll(joinLines(lines), "\n", "\n  "))
}

// joinLines joins the lines that are not empty.
func joinLines(lines []string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// A Comparison is two sides, an operator such as "<=", and whether it held.
type Comparison struct {
	Left  Side   `json:"left"`
	Op    string `json:"op"`
	Right Side   `json:"right"`
	Held  bool   `json:"held"`
}

// A Side is an expression as written, and its value as a play would write it: "12.5", "3s" or an actor's name.
type Side struct {
	Text  string `json:"text"`
	Value string `json:"value"`
}

// A Measure is a figure that a measure step gave. If it is a Duration, its Value is in seconds.
type Measure struct {
	Name     string        `json:"name"`
	Value    engine.Number `json:"value"`
	Duration bool          `json:"duration,omitempty"`
	// ThroughNone is true if the measure read from an actor that had gone, or from an empty link.
	ThroughNone bool `json:"through_none,omitempty"`
}
