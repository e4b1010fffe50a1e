package labreport

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ledger/cmd/ledger/internal/lab"
)

// A patchSummary opens the page of a comparison. It says what the patch changed in the rules, and in the measures.
type patchSummary struct {
	Title string
	// Moved has the changes that are more than noise, the largest first. MoreMoved has those that are folded away.
	Moved, MoreMoved []movedMeasure
	// Others says how many measures did not move.
	Others           string
	Edits, MoreEdits []lab.Edit
}

type movedMeasure struct {
	Section            int
	Play, Name, Change string
	PastLimit          bool

	size float64
}

// newPatchSummary returns nil for a report with no comparison.
func newPatchSummary(r *lab.Report) *patchSummary {
	if len(r.Against) == 0 {
		return nil
	}
	var moved []movedMeasure
	unmoved := 0
	for i, p := range r.Plays {
		for _, c := range p.Against.AllChanges() {
			m := movedMeasure{Section: i, Play: p.Title, Name: c.Name, Change: "is reached on one side only", PastLimit: c.PastLimit, size: math.Inf(1)}
			switch {
			case c.Difference == nil && c.Reach != nil:
			case c.Difference == nil || !c.Significant:
				unmoved++
				continue
			default:
				if m.Change = fmt.Sprintf("%s%s → %s%[2]s", number(c.From), c.Unit, number(c.To)); c.Percent != nil {
					m.Change, m.size = m.Change+" ("+signedPercent(*c.Percent)+")", math.Abs(*c.Percent)
				}
			}
			moved = append(moved, m)
		}
	}
	slices.SortStableFunc(moved, func(a, b movedMeasure) int { return cmp.Compare(b.size, a.size) })
	const maxShown = 8
	s := &patchSummary{Title: "What changed since " + strings.Join(r.Against, ", ")}
	s.Moved, s.MoreMoved = splitAt(moved, maxShown)
	s.Edits, s.MoreEdits = splitAt(r.Edits, 2*maxShown)
	if len(moved) == 0 {
		s.Others = "No measure changed by more than noise."
	} else if unmoved > 0 {
		s.Others = count(unmoved, "other measure") + " did not change by more than noise."
	}
	return s
}
