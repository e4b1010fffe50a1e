package sim

import (
	"math"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// search appends to Found the first limit actors that match, and returns where they start.
func (fd *Finder) search(q *search, rank *Rank, limit int64) int {
	first := len(fd.Found)
	byPlace := q.PileOf == nil && q.Owner == nil && q.centre.Is(state.Placed) && !q.changedSide && !fd.w.Off[GridCache]
	switch {
	case limit < 1 || q.radius < 0:
		return first
	case byPlace && q.Within != nil && !fd.anyNear(q):
		return first
	case byPlace && limit == 1 && rank != nil && rank.By == ir.Nearest && !q.Draws && fd.findNearest(q):
		return first
	case byPlace && q.Within != nil:
		fd.appendNear(q, q.radius, nil)
		// Sorting is left out where nothing can tell. A rank breaks its own ties.
		if q.Draws || rank == nil && !q.anyOrder || rank != nil && rank.By >= ir.Shuffled {
			spatial.SortByOrder(fd.Found[first:])
		}
		fd.keepMatching(q, first)
	case rank == nil && !q.Draws:
		fd.scan(q, limit)
	default:
		fd.scan(q, math.MaxInt64)
	}
	if rank != nil {
		fd.rank(q, rank, first, limit)
	}
	if int64(len(fd.Found)-first) > limit {
		fd.Found = fd.Found[:first+int(limit)]
	}
	return first
}

// refreshGrid makes the grid ready for one search.
func (fd *Finder) refreshGrid() {
	w := fd.w
	w.Stats.AddRisk(lookWork * int64(w.State.ActorCount()))
	w.Meter.ChargeCache(2 * lookWork * int64(w.Space.Refresh()))
}

// lookWork is the cost of looking at one row or one entry of the grid.
const lookWork = 4

// anyNear is false only if nobody on the wanted side is in range. Most attacks in a crowd end here.
func (fd *Finder) anyNear(q *search) bool {
	fd.refreshGrid()
	return fd.w.Meter.Exact() || q.sides.Word != ir.Enemy || !fd.w.Space.NoEnemyNear(q.sides.Side, q.centre.At(), q.radius)
}

// appendNear appends to Found, in no order, the actors on the wanted side that are in a ring around the centre.
func (fd *Finder) appendNear(q *search, radius Num, beyond *num.Square) {
	found, looks := fd.w.Space.AppendNear(fd.Found, &q.sides, q.centre.At(), radius, beyond)
	fd.Found = found
	fd.w.Meter.ChargeCache(lookWork * int64(looks))
}

// test tests one candidate. An actor that has gone is free, because only some peers' grids still hold it.
func (fd *Finder) test(q *search, a *state.Actor) bool {
	fd.w.Misses[GridCache]++
	return !a.Gone() && fd.charge(q, budget.Candidate) && q.matches(a)
}

// keepMatching keeps, of the candidates from the grid from first on, those that match.
func (fd *Finder) keepMatching(q *search, first int) {
	kept := first
	q.sideKnown, q.rangeKnown = true, true
	for i, last := first, len(fd.Found); i < last; i++ {
		if fd.test(q, fd.w.State.Living(fd.Found[i].Ref)) {
			if kept != i {
				fd.Found[kept] = fd.Found[i]
			}
			kept++
		}
	}
	fd.Found = fd.Found[:kept]
}

// scan looks at a pile, at an owner's followers, or at everyone, in order, until it has found limit actors.
func (fd *Finder) scan(q *search, limit int64) {
	if q.EffectsOf != nil || q.Rows != nil {
		fd.scanValues(q, limit)
		return
	}
	s := &fd.w.State
	var order int64
	consider := func(a *state.Actor) bool {
		if order++; fd.test(q, a) {
			fd.Found = append(fd.Found, spatial.Candidate{Ref: a.Ref(), Order: order})
			limit--
		}
		return limit > 0 && fd.charge(q, 0)
	}
	if q.PileOf != nil {
		q.pileOwner = q.PileOf(q.frame)
		fd.w.Groups.EachMember(q.pileOwner, ir.None, q.Pile, consider)
		return
	}
	if q.Within != nil && !q.centre.Is(state.Placed) {
		return
	}
	if q.Owner != nil {
		fd.w.Groups.EachMember(q.owner, q.Whose.Link, ir.None, consider)
		return
	}
	for _, r := range s.Roster(layout.Everyone) {
		if !consider(s.Living(r)) {
			return
		}
	}
}

// findNearest searches outward, ring by ring, and reports whether that settled the search. It does not when nothing
// with a place matches and there is no within, because an actor with no place may still match.
func (fd *Finder) findNearest(q *search) bool {
	w, first := fd.w, len(fd.Found)
	if q.Within == nil {
		fd.refreshGrid()
	}
	var searched num.Square
	var beyond *num.Square
	defer func(side, inRange bool) { q.sideKnown, q.rangeKnown = side, inRange }(q.sideKnown, q.rangeKnown)
	q.sideKnown, q.rangeKnown = true, true
	for radius := min(2*w.Space.Cell(), q.radius); !w.Meter.Stopped(); radius += min(radius, q.radius-radius) {
		if w.Space.Covers(q.centre.At(), radius) {
			radius = q.radius
		}
		if fd.appendNear(q, radius, beyond); fd.keepNearest(q, first) {
			return true
		}
		if radius == q.radius {
			break
		}
		searched, beyond = num.Reach(radius), &searched
	}
	return q.Within != nil
}

// keepNearest keeps only the nearest match among the candidates from first on, and reports whether there is one.
// Candidates are tested nearest first, so that which ones are tested does not depend on the shape of the grid.
func (fd *Finder) keepNearest(q *search, first int) bool {
	spatial.BestFirst(fd.Found[first:])
	for i, last := first, len(fd.Found); i < last; i++ {
		if i == first+1 {
			spatial.Sort(fd.Found[i:])
		}
		if fd.test(q, fd.w.State.Living(fd.Found[i].Ref)) {
			fd.Found = append(fd.Found[:first], fd.Found[i])
			return true
		}
	}
	fd.Found = fd.Found[:first]
	return false
}

// rank orders the candidates from first on, as far as the first limit of them.
func (fd *Finder) rank(q *search, rank *Rank, first int, limit int64) {
	w, count := fd.w, len(fd.Found)-first
	if rank.By == ir.Weighted {
		fd.drawByWeight(q, rank, first, limit)
		return
	}
	if rank.By == ir.Shuffled {
		found := fd.Found[first:]
		for i := range int(min(int64(count), limit)) {
			j := i + int(w.State.Draw(uint64(count-i)))
			found[i], found[j] = found[j], found[i]
		}
		return
	}
	for i := first; i < first+count; i++ {
		key := q.keyOf(rank, fd.Found[i].Ref)
		fd.Found[i].Key = key
	}
	if limit == 1 {
		spatial.BestFirst(fd.Found[first:])
	} else if fd.charge(q, 2*budget.Candidate*int64(count)) {
		spatial.Sort(fd.Found[first:])
	}
}

func (q *search) keyOf(rank *Rank, word state.Ref) num.Square {
	if rank.Key == nil {
		return spatial.DistanceKey(q.frame.W.Space.Metric, q.centre, q.frame.W.State.Living(word), rank.By == ir.Farthest)
	}
	key := q.valueOf(rank.Key, word)
	if rank.By == ir.Highest {
		key = -key
	}
	return spatial.NumberKey(key)
}
