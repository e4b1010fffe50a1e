package selector

import (
	"math"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file holds the sources of candidates that are not actors. Such a candidate's Ref is the word of a name or a row.

// scanValues looks at a table's rows, or at an actor's effects, in order, until it has found limit of them.
func (q *search) scanValues(limit int64) {
	first := len(q.w.Found)
	if q.Rows == nil {
		q.listEffects()
	}
	consider := func(word state.Ref, kept int) bool {
		if q.charge(budget.Candidate) && (q.Where == nil || q.passesWhere(word)) {
			q.w.Found = append(q.w.Found, spatial.Candidate{Ref: word, Order: int64(len(q.w.Found))})
		}
		return int64(len(q.w.Found)-kept) < limit && q.charge(0)
	}
	listed := len(q.w.Found)
	for i := first; i < listed && consider(q.w.Found[i].Ref, listed); i++ {
	}
	for i := 0; i < len(q.RowOrder) && consider(q.RowOrder[i], listed); i++ {
	}
	q.w.Found = slices.Delete(q.w.Found, first, listed)
}

// listEffects appends the effects of an actor that pass the filter, oldest first.
func (q *search) listEffects() {
	w, first, a := q.w, len(q.w.Found), q.EffectsOf(q.frame)
	for i := range a.HeldCount() {
		id, oldest := w.State.HeldAt(a, i)
		if q.Filter == nil || q.charge(q.Filter.Work+1) && q.Filter.Passes(w.Program.Effects[id].Answers) {
			q.w.Found = append(q.w.Found, spatial.Candidate{Ref: state.Ref(id + 1), Order: w.State.Instance(oldest).Seq()})
		}
	}
	spatial.SortByOrder(q.w.Found[first:])
}

// charge counts the work of a search, and reports whether the search may go on.
func (q *search) charge(work int64) bool {
	if q.Live {
		return q.w.Stats.Charge(work)
	}
	return q.w.Meter.Charge(work)
}

// drawByWeight orders the candidates from first on by weight, as far as the first limit of them, and drops the rest.
func (q *search) drawByWeight(rank *Rank, first int, limit int64) {
	kept := first
	for i, last := first, len(q.w.Found); i < last; i++ {
		if weight := q.valueOf(rank.Key, q.w.Found[i].Ref); weight > 0 {
			q.w.Found[kept] = spatial.Candidate{Ref: q.w.Found[i].Ref}
			q.w.Found[kept].Key.Low = uint64(weight)
			kept++
		}
	}
	count := int(min(int64(kept-first), limit))
	if !q.charge(budget.Candidate * int64(kept-first+2*count)) {
		count = 0
	}
	spatial.DrawByWeight(q.w.Found[first:kept], count, q.w.State.Draw)
	q.w.Found = q.w.Found[:first+count]
}

// valueOf works out an expression for one candidate.
func (q *search) valueOf(value sim.NumExpr, word state.Ref) Num {
	f := q.frame
	it := f.It
	f.It = word
	result := value(f)
	f.It = it
	return result
}

func (q *search) passesWhere(word state.Ref) bool {
	f := q.frame
	it := f.It
	f.It = word
	passes := q.Where(f)
	f.It = it
	return passes
}

// Admits reports whether a selector means an actor. If the selector has a pile, the caller gives that pile's owner.
func (s *Selector) Admits(f *sim.Frame, a, pileOwner *state.Actor) bool {
	q := search{pileOwner: pileOwner}
	q.start(f, s)
	return q.matches(a)
}

// FindAll is Find for all that a "one" selector would accept. It takes no draw, and so leaves out a random rank.
func (s *Selector) FindAll(f *sim.Frame) int {
	var q search
	rank := s.Rank
	if q.start(f, s); rank != nil && rank.By >= ir.Shuffled {
		rank = nil
	}
	return q.run(rank, math.MaxInt64)
}
