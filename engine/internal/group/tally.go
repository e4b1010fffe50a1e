package group

import (
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Tally is a Total that remembers each member's term, so that one term can change alone. That takes constant time
// for a sum, and time in the logarithm of the count for a min or a max.
type Tally struct {
	// Context holds the values, from outside the members, that the terms were worked out with.
	Context []num.Num
	// Started is set once all members have been marked. Busy is set while terms are being worked out.
	Started, Busy bool

	total Total
	at    map[store.Ref]int32
	terms []term
	stale []store.Ref
	// tree is a tournament of ranks: its second half holds one for each term, and any other entry the lesser of its two children.
	tree []num.Num
}

type term struct {
	member        store.Ref
	value         num.Num
	counts, stale bool
}

// Restart empties the tally, for terms that are worked out with some context.
func (t *Tally) Restart(op ir.Op, context []num.Num) {
	if clear(t.at); t.at == nil {
		t.at = map[store.Ref]int32{}
	}
	t.total, t.Context, t.Started = Total{Op: op}, append(t.Context[:0], context...), true
	t.terms, t.stale, t.tree = t.terms[:0], t.stale[:0], t.tree[:0]
}

// Mark notes that an actor's term must be worked out again. The actor need not have been a member.
func (t *Tally) Mark(member store.Ref) {
	i, known := t.at[member]
	if !known {
		i = int32(len(t.terms))
		t.at[member], t.terms = i, append(t.terms, term{member: member})
	}
	if !t.terms[i].stale {
		t.terms[i].stale, t.stale = true, append(t.stale, member)
	}
}

// Neglected reports whether nearly all the terms are stale, so that starting again costs no more than going on.
// A tally that nobody reads would otherwise grow with every member that it has ever had.
func (t *Tally) Neglected() bool { return len(t.stale) > 4*(len(t.terms)-len(t.stale))+64 }

// Refresh works out the stale terms, oldest member first. A term that is not kept stays stale.
func (t *Tally) Refresh(termOf func(member store.Ref) (value num.Num, counts, kept bool)) {
	slices.Sort(t.stale)
	t.Busy = true
	t.stale = slices.DeleteFunc(t.stale, func(member store.Ref) bool {
		value, counts, kept := termOf(member)
		i, last := t.at[member], int32(len(t.terms)-1)
		if t.set(i, term{member, value, counts, !kept}); kept && !counts {
			moved := t.terms[last]
			t.set(last, term{})
			t.set(i, moved)
			t.at[moved.member], t.terms = i, t.terms[:last]
			delete(t.at, member)
		}
		return kept
	})
	t.Busy = false
}

func (t *Tally) set(i int32, to term) {
	if was := t.terms[i]; was.counts {
		t.total.addToSum(-was.value)
		t.total.count--
	}
	rank := num.Max
	if t.terms[i] = to; to.counts {
		t.total.Add(to.value)
		rank = t.total.rankOf(to.value)
	}
	if t.total.Op != ir.Plus {
		t.setRank(int(i), rank)
		t.total.least = t.tree[1]
	}
}

func (t *Tally) setRank(i int, rank num.Num) {
	if half := len(t.tree) / 2; i >= half {
		room := max(2*half, len(t.terms))
		grown := slices.Repeat([]num.Num{num.Max}, 2*room)
		copy(grown[room:], t.tree[half:])
		for parent := room - 1; parent > 0; parent-- {
			grown[parent] = min(grown[2*parent], grown[2*parent+1])
		}
		t.tree = grown
	}
	i += len(t.tree) / 2
	for t.tree[i] = rank; i > 1; i /= 2 {
		t.tree[i/2] = min(t.tree[i], t.tree[i^1])
	}
}

// Total returns the total of the terms as they were last worked out.
func (t *Tally) Total() Total { return t.total }
