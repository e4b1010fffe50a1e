package selector

import (
	"math"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/spatial"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// run appends to Found the first limit actors that match, and returns where they start.
func (q *search) run(rank *Rank, limit int64) int {
	first := len(q.w.Found)
	byPlace := q.PileOf == nil && q.Owner == nil && q.centre.Is(state.Placed) && !q.changedSide && !q.w.Off[sim.GridCache]
	switch {
	case limit < 1 || q.radius < 0:
		return first
	case byPlace && q.Within != nil && !q.anyNear():
		return first
	case byPlace && limit == 1 && rank != nil && rank.By == ir.Nearest && !q.Draws && q.findNearest():
		return first
	case byPlace && q.Within != nil:
		q.appendNear(q.radius, nil)
		// Sorting is left out where nothing can tell. A rank breaks its own ties.
		if q.Draws || rank == nil && !q.anyOrder || rank != nil && rank.By >= ir.Shuffled {
			spatial.SortByOrder(q.w.Found[first:])
		}
		q.keepMatching(first)
	case rank == nil && !q.Draws:
		q.scan(limit)
	default:
		q.scan(math.MaxInt64)
	}
	if rank != nil {
		q.rank(rank, first, limit)
	}
	if int64(len(q.w.Found)-first) > limit {
		q.w.Found = q.w.Found[:first+int(limit)]
	}
	return first
}

// refreshGrid makes the grid ready for one search.
func (q *search) refreshGrid() {
	w := q.w
	w.Stats.AddRisk(lookWork * int64(w.State.ActorCount()))
	w.Meter.ChargeCache(2 * lookWork * int64(w.Space.Refresh()))
}

// lookWork is the cost of looking at one row or one entry of the grid.
const lookWork = 4

// anyNear is false only if nobody on the wanted side is in range. Most attacks in a crowd end here.
func (q *search) anyNear() bool {
	q.refreshGrid()
	return q.w.Meter.Exact() || q.sides.Word != ir.Enemy || !q.w.Space.NoEnemyNear(q.sides.Side, q.centre.At(), q.radius)
}

// appendNear appends to Found, in no order, the actors on the wanted side that are in a ring around the centre.
func (q *search) appendNear(radius Num, beyond *num.Square) {
	found, looks := q.w.Space.AppendNear(q.w.Found, &q.sides, q.centre.At(), radius, beyond)
	q.w.Found = found
	q.w.Meter.ChargeCache(lookWork * int64(looks))
}

// test tests one candidate. An actor that has gone is free, because only some peers' grids still hold it.
func (q *search) test(a *state.Actor) bool {
	q.w.Misses[sim.GridCache]++
	return !a.Gone() && q.charge(budget.Candidate) && q.matches(a)
}

// keepMatching keeps, of the candidates from the grid from first on, those that match.
func (q *search) keepMatching(first int) {
	kept := first
	q.sideKnown, q.rangeKnown = true, true
	for i, last := first, len(q.w.Found); i < last; i++ {
		if q.test(q.w.State.Living(q.w.Found[i].Ref)) {
			if kept != i {
				q.w.Found[kept] = q.w.Found[i]
			}
			kept++
		}
	}
	q.w.Found = q.w.Found[:kept]
}

// scan looks at a pile, at an owner's followers, or at everyone, in order, until it has found limit actors.
func (q *search) scan(limit int64) {
	if q.EffectsOf != nil || q.Rows != nil {
		q.scanValues(limit)
		return
	}
	s := &q.w.State
	var order int64
	consider := func(a *state.Actor) bool {
		if order++; q.test(a) {
			q.w.Found = append(q.w.Found, spatial.Candidate{Ref: a.Ref(), Order: order})
			limit--
		}
		return limit > 0 && q.charge(0)
	}
	if q.PileOf != nil {
		q.pileOwner = q.PileOf(q.frame)
		q.w.Groups.EachMember(q.pileOwner, ir.None, q.Pile, consider)
		return
	}
	if q.Within != nil && !q.centre.Is(state.Placed) {
		return
	}
	if q.Owner != nil {
		q.w.Groups.EachMember(q.owner, q.Whose.Link, ir.None, consider)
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
func (q *search) findNearest() bool {
	w, first := q.w, len(q.w.Found)
	if q.Within == nil {
		q.refreshGrid()
	}
	var searched num.Square
	var beyond *num.Square
	defer func(side, inRange bool) { q.sideKnown, q.rangeKnown = side, inRange }(q.sideKnown, q.rangeKnown)
	q.sideKnown, q.rangeKnown = true, true
	for radius := min(2*w.Space.Cell(), q.radius); !w.Meter.Stopped(); radius += min(radius, q.radius-radius) {
		if w.Space.Covers(q.centre.At(), radius) {
			radius = q.radius
		}
		if q.appendNear(radius, beyond); q.keepNearest(first) {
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
func (q *search) keepNearest(first int) bool {
	spatial.BestFirst(q.w.Found[first:])
	for i, last := first, len(q.w.Found); i < last; i++ {
		if i == first+1 {
			spatial.Sort(q.w.Found[i:])
		}
		if q.test(q.w.State.Living(q.w.Found[i].Ref)) {
			q.w.Found = append(q.w.Found[:first], q.w.Found[i])
			return true
		}
	}
	q.w.Found = q.w.Found[:first]
	return false
}

// rank orders the candidates from first on, as far as the first limit of them.
func (q *search) rank(rank *Rank, first int, limit int64) {
	w, count := q.w, len(q.w.Found)-first
	if rank.By == ir.Weighted {
		q.drawByWeight(rank, first, limit)
		return
	}
	if rank.By == ir.Shuffled {
		found := q.w.Found[first:]
		for i := range int(min(int64(count), limit)) {
			j := i + int(w.State.Draw(uint64(count-i)))
			found[i], found[j] = found[j], found[i]
		}
		return
	}
	for i := first; i < first+count; i++ {
		key := q.keyOf(rank, q.w.Found[i].Ref)
		q.w.Found[i].Key = key
	}
	if limit == 1 {
		spatial.BestFirst(q.w.Found[first:])
	} else if q.charge(2 * budget.Candidate * int64(count)) {
		spatial.Sort(q.w.Found[first:])
	}
}

func (q *search) keyOf(rank *Rank, word state.Ref) num.Square {
	if rank.Key == nil {
		return spatial.DistanceKey(q.w.Space.Metric, q.centre, q.w.State.Living(word), rank.By == ir.Farthest)
	}
	key := q.valueOf(rank.Key, word)
	if rank.By == ir.Highest {
		key = -key
	}
	return spatial.NumberKey(key)
}
