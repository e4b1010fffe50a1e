package sim

import (
	"math"
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file holds the sources of candidates that are not actors. Such a candidate's Ref is the word of a name or a row.

// scanValues looks at a table's rows, or at an actor's effects, in order, until it has found limit of them.
func (fd *Finder) scanValues(q *search, limit int64) {
	first := len(fd.Found)
	if q.Rows == nil {
		fd.listEffects(q)
	}
	consider := func(word state.Ref, kept int) bool {
		if fd.charge(q, budget.Candidate) && (q.Where == nil || q.passesWhere(word)) {
			fd.Found = append(fd.Found, spatial.Candidate{Ref: word, Order: int64(len(fd.Found))})
		}
		return int64(len(fd.Found)-kept) < limit && fd.charge(q, 0)
	}
	listed := len(fd.Found)
	for i := first; i < listed && consider(fd.Found[i].Ref, listed); i++ {
	}
	for i := 0; i < len(q.RowOrder) && consider(q.RowOrder[i], listed); i++ {
	}
	fd.Found = slices.Delete(fd.Found, first, listed)
}

// listEffects appends the effects of an actor that pass the filter, oldest first.
func (fd *Finder) listEffects(q *search) {
	w, first, a := fd.w, len(fd.Found), q.EffectsOf(q.frame)
	for i := range a.HeldCount() {
		id, oldest := w.State.HeldAt(a, i)
		if q.Filter == nil || fd.charge(q, q.Filter.Work+1) && q.Filter.Passes(w.Program.Effects[id].Answers) {
			fd.Found = append(fd.Found, spatial.Candidate{Ref: state.Ref(id + 1), Order: w.State.Instance(oldest).Seq()})
		}
	}
	spatial.SortByOrder(fd.Found[first:])
}

// charge counts the work of a search, and reports whether the search may go on.
func (fd *Finder) charge(q *search, work int64) bool {
	if q.Live {
		return fd.w.Stats.Charge(work)
	}
	return fd.w.Meter.Charge(work)
}

// drawByWeight orders the candidates from first on by weight, as far as the first limit of them, and drops the rest.
func (fd *Finder) drawByWeight(q *search, rank *Rank, first int, limit int64) {
	kept := first
	for i, last := first, len(fd.Found); i < last; i++ {
		if weight := q.valueOf(rank.Key, fd.Found[i].Ref); weight > 0 {
			fd.Found[kept] = spatial.Candidate{Ref: fd.Found[i].Ref}
			fd.Found[kept].Key.Low = uint64(weight)
			kept++
		}
	}
	count := int(min(int64(kept-first), limit))
	if !fd.charge(q, budget.Candidate*int64(kept-first+2*count)) {
		count = 0
	}
	spatial.DrawByWeight(fd.Found[first:kept], count, fd.w.State.Draw)
	fd.Found = fd.Found[:first+count]
}

// valueOf works out an expression for one candidate.
func (q *search) valueOf(value NumExpr, word state.Ref) Num {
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

// admits reports whether a selector means an actor. If the selector has a pile, the caller gives that pile's owner.
func (fd *Finder) admits(f *Frame, s *Selector, a, pileOwner *state.Actor) bool {
	q := search{pileOwner: pileOwner}
	q.start(f, s)
	return q.matches(a)
}

// NotInTable reports the fault of a key or a heading that a table lacks.
func (w *World) NotInTable(at *ir.Pos, message string) { w.fault(at, message) }

// FindAll is Find for all that a "one" selector would accept. It takes no draw, and so leaves out a random rank.
func (fd *Finder) FindAll(f *Frame, s *Selector) int {
	var q search
	rank := s.Rank
	if q.start(f, s); rank != nil && rank.By >= ir.Shuffled {
		rank = nil
	}
	return fd.search(&q, rank, math.MaxInt64)
}
