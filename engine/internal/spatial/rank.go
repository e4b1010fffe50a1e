package spatial

import (
	"cmp"
	"math"
	"slices"

	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Candidate is an actor that a search has found. Candidates rank by the least Key, and then by the least Order.
type Candidate struct {
	Ref   state.Ref
	Order int64
	Key   num.Square
}

func (c *Candidate) ahead(other *Candidate) bool {
	return c.Key.Less(other.Key) || c.Key == other.Key && c.Order < other.Order
}

// NumberKey returns the key that ranks by the lowest number.
func NumberKey(n num.Num) num.Square { return num.Square{Low: uint64(n) + 1<<63} }

// DistanceKey returns the key that ranks by the nearest, or by the farthest. An actor with no place ranks last by either.
func DistanceKey(metric ir.Metric, centre, a *state.Actor, farthest bool) num.Square {
	gap, known := GapBetween(metric, centre, a)
	switch {
	case !known:
		return num.Square{High: math.MaxUint64}
	case farthest:
		return num.Square{High: math.MaxUint64 - 1 - gap.High, Low: ^gap.Low}
	}
	return gap
}

// SortByOrder sorts candidates by Order alone.
func SortByOrder(all []Candidate) {
	slices.SortFunc(all, func(a, b Candidate) int { return cmp.Compare(a.Order, b.Order) })
}

// Sort puts the best candidates first.
func Sort(all []Candidate) {
	slices.SortFunc(all, func(a, b Candidate) int {
		if a.ahead(&b) {
			return -1
		}
		return 1
	})
}

// BestFirst swaps the best candidate with the first.
func BestFirst(all []Candidate) {
	best := 0
	for i := range all {
		if all[i].ahead(&all[best]) {
			best = i
		}
	}
	if best != 0 {
		all[0], all[best] = all[best], all[0]
	}
}
