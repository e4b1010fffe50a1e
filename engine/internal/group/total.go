// Package group keeps what makes a sum over a group cheap: who links to whom, and a running total of each member's
// term. All of it is derived, so a world may forget it at any time. It imports only store.
package group

import (
	"math/bits"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Total gathers the terms of a sum, a min or a max. Its value does not depend on their order, because a sum has
// 128 bits until it is read.
type Total struct {
	Op        ir.Op // Plus, Least or Most
	count     int
	high, low uint64
	least     num.Num // of the ranks
}

// rankOf returns a number that is least for the term that a min or a max wants. It is its own inverse.
func (t *Total) rankOf(term num.Num) num.Num {
	if t.Op == ir.Most {
		return -term
	}
	return term
}

// Add adds a term.
func (t *Total) Add(term num.Num) {
	if rank := t.rankOf(term); t.count == 0 || rank < t.least {
		t.least = rank
	}
	t.count++
	t.addToSum(term)
}

func (t *Total) addToSum(term num.Num) {
	low, carry := bits.Add64(t.low, uint64(term), 0)
	t.high, t.low = t.high+uint64(term>>63)+carry, low
}

// Value returns the total, which is 0 if there is no term. A sum that is out of range is held at the edge.
func (t *Total) Value() (value num.Num, fits bool) {
	switch sum := num.Num(t.low); {
	case t.count == 0:
		return 0, true
	case t.Op != ir.Plus:
		return t.rankOf(t.least), true
	case t.high == uint64(sum>>63) && sum >= num.Min:
		return sum, true
	case int64(t.high) < 0:
		return num.Min, false
	}
	return num.Max, false
}
