package world

import (
	"cmp"
	"math"
	"slices"

	"ledger/internal/ir"
	"ledger/internal/num"
)

func (w *World) search(q *search, by *rank, limit int64) int {
	first := len(w.found)
	byPlace := q.pileOf == nil && q.centre.flags&placed != 0
	switch {
	case limit < 1 || q.radius < 0:
		return first
	case byPlace && limit == 1 && by != nil && by.by == ir.Nearest && !q.draws && w.nearest(q):
		return first
	case byPlace && q.within != nil:
		w.refreshSpace()
		w.gatherNear(q, q.radius, nil)
		// Sorting is left out where nothing can tell: a rank breaks its own ties.
		if q.draws || by == nil && !q.anyOrder || by != nil && by.by == ir.Shuffled {
			slices.SortFunc(w.found[first:], func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
		}
		w.sift(q, first)
	case by == nil && !q.draws:
		w.scan(q, limit)
	default:
		w.scan(q, math.MaxInt64)
	}
	if by != nil {
		w.order(q, by, first, limit)
	}
	if int64(len(w.found)-first) > limit {
		w.found = w.found[:first+int(limit)]
	}
	return first
}

// sift keeps, of the candidates from first on, those that pass the rest of the search.
func (w *World) sift(q *search, first int) {
	kept := first
	for i, last := first, len(w.found); i < last && w.labour(8); i++ {
		c := w.found[i]
		if a := w.living(c.ref); a.owner == 0 && w.fits(q.selector, a) && q.holds(a) {
			w.found[kept] = c
			kept++
		}
	}
	w.found = w.found[:kept]
}

// scan looks at a pile, or at everyone, in order, until it has found limit actors.
func (w *World) scan(q *search, limit int64) {
	var order int64
	consider := func(a *actor) {
		if order++; (q.Side == ir.Anyone || onSide(q.Side, q.self, q.side, a.ref, w.sideOf(a))) &&
			(q.within == nil || within(q.centre, a, q.radius)) && w.fits(q.selector, a) && q.holds(a) {
			w.found = append(w.found, candidate{ref: a.ref, order: order})
			limit--
		}
	}
	if q.pileOf != nil {
		slot := w.firstIn(q.pileOf(q.frame), int32(q.Pile))
		for ; slot != 0 && limit > 0 && w.labour(8); slot = w.actors.At(slot).inPile.next {
			consider(w.actors.At(slot))
		}
		return
	}
	if q.within != nil {
		return
	}
	for _, r := range w.roster(everyone) {
		a := w.living(r)
		if limit == 0 || a != w.none && !w.labour(8) {
			return
		}
		if a != w.none && a.owner == 0 {
			consider(a)
		}
	}
}

// nearest searches outward, ring by ring, and reports whether that settled the search. It does not when nothing
// with a place passes and there is no within, as an actor with no place may still pass.
func (w *World) nearest(q *search) bool {
	w.refreshSpace()
	first := len(w.found)
	var searched num.Square
	var beyond *num.Square
	for radius := min(2*w.space.Cell(), q.radius); !w.stopped(); radius += min(radius, q.radius-radius) {
		if w.space.Covers(&q.centre.place, radius) {
			radius = q.radius
		}
		w.gatherNear(q, radius, beyond)
		best := candidate{key: farthestKey}
		for i, last := first, len(w.found); i < last; i++ {
			c := w.found[i]
			if a := w.living(c.ref); c.ahead(&best) && a.owner == 0 && w.fits(q.selector, a) && q.holds(a) {
				best = c
			}
		}
		if w.found = w.found[:first]; best.ref != 0 {
			w.found = append(w.found, best)
			return true
		}
		if radius == q.radius {
			break
		}
		searched, beyond = num.Reach(radius), &searched
	}
	return q.within != nil
}

// order ranks the candidates from first on, as far as the first limit of them.
func (w *World) order(q *search, by *rank, first int, limit int64) {
	count := len(w.found) - first
	if by.by == ir.Shuffled {
		found := w.found[first:]
		for i := range int(min(int64(count), limit)) {
			j := i + int(w.below(uint64(count-i)))
			found[i], found[j] = found[j], found[i]
		}
		return
	}
	for i := first; i < first+count; i++ {
		key := q.keyOf(by, w.living(w.found[i].ref))
		w.found[i].key = key
	}
	found := w.found[first:]
	if limit > 1 {
		w.labour(16 * int64(count))
		slices.SortFunc(found, func(a, b candidate) int {
			if a.ahead(&b) {
				return -1
			}
			return 1
		})
		return
	}
	for i := range found {
		if found[i].ahead(&found[0]) {
			found[0] = found[i]
		}
	}
}

// keyOf returns a key that is least for the best. An actor with no place ranks last by either distance.
func (q *search) keyOf(by *rank, a *actor) num.Square {
	if by.key != nil {
		f := q.frame
		it := f.it
		f.it = a.ref
		key := by.key(f)
		if f.it = it; by.by == ir.Highest {
			key = -key
		}
		return num.Square{Low: uint64(key) + 1<<63}
	}
	gap, known := gapBetween(q.centre, a)
	switch {
	case !known:
		return farthestKey
	case by.by == ir.Farthest:
		return num.Square{High: math.MaxUint64 - 1 - gap.High, Low: ^gap.Low}
	}
	return gap
}
