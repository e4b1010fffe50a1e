// Package spatial measures distances, finds actors by place, and ranks what was found. It imports state and layout,
// and writes only caches.
package spatial

import (
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Index finds actors by place. Its grid is rebuilt only when a search needs that. Until then the few actors that
// have moved are looked at one by one, so that neither one move nor a thousand costs more than it must.
type Index struct {
	Grid
	Metric      ir.Metric
	state       *state.State
	stale       bool
	moved       []state.Ref // since the grid was built
	movedChecks int         // looks at those since the grid was built
	entries     []Entry
}

// NewIndex returns the index of a state.
func NewIndex(s *state.State) Index { return Index{state: s, stale: true} }

// Invalidate notes that any actor's place or side may have changed.
func (x *Index) Invalidate() { x.stale = true }

// Moved notes that one actor's place or side has changed.
func (x *Index) Moved(a *state.Actor) {
	switch {
	case x.stale || !isIndexed(a) || a.Cache.Moved:
	case len(x.moved) > x.Len()/8+8:
		x.stale = true
	default:
		a.Cache.Moved, x.moved = true, append(x.moved, a.Ref())
	}
}

func isIndexed(a *state.Actor) bool { return a.Is(state.Placed) && !a.Is(state.Hidden) }

// height returns the height that a place has in the grid. The hex metric does not measure height.
func (x *Index) height(place *Point) num.Num {
	if x.Metric == ir.Hex {
		return 0
	}
	return place[2]
}

// Refresh makes the index ready for a search, and returns how many actors it had to look at.
func (x *Index) Refresh() (looks int) {
	if x.movedChecks += len(x.moved); !x.stale && x.movedChecks <= 2*x.Len()+32 {
		return 0
	}
	everyone, count := x.state.Roster(layout.Everyone), 0
	x.entries = slices.Grow(x.entries[:0], len(everyone))[:len(everyone)]
	for _, r := range everyone {
		if a := x.state.Living(r); isIndexed(a) {
			entry, at := &x.entries[count], a.At()
			entry.At[0], entry.At[1], entry.At[2], entry.Ref, entry.Side = at[0], at[1], x.height(at), r, x.state.Side(a)
			a.Cache.Moved = false
			count++
		}
	}
	x.entries = x.entries[:count]
	x.Build(x.entries)
	x.stale, x.moved, x.movedChecks = false, x.moved[:0], 0
	return len(x.entries)
}

// Sides says which actors a word such as "ally" means to one actor.
type Sides struct {
	Word ir.Who
	Self state.Ref
	Side int64
}

// Include reports whether another actor, on some side, is meant.
func (s *Sides) Include(other state.Ref, side int64) bool {
	switch s.Word {
	case ir.Ally:
		return side == s.Side && other != s.Self
	case ir.AllyOrSelf:
		return side == s.Side
	case ir.Enemy:
		return side != s.Side && s.Side != 0
	case ir.Anyone, ir.Self, ir.OwnSource:
	}
	return true
}

// AppendNear appends, in no order, the actors on some sides that are within a radius of a place, and farther than
// beyond if that is not nil. Some may have gone. It also returns how many things it looked at.
func (x *Index) AppendNear(found []Candidate, sides *Sides, centre *Point, radius num.Num, beyond *num.Square) ([]Candidate, int) {
	var query Query
	query.Centre, query.Radius, query.Beyond, query.Side = centre, radius, beyond, sides.Side
	query.Own, query.Other = sides.Word != ir.Enemy, sides.Word == ir.Anyone || sides.Word == ir.Enemy && sides.Side != 0
	var looks int
	first := len(found)
	if x.Metric == ir.Straight {
		found, looks = x.Search(found, &query)
	} else {
		found, looks = x.searchByMetric(found, query)
	}
	if at := slices.IndexFunc(found[first:], func(c Candidate) bool { return c.Ref == sides.Self }); at >= 0 && sides.Word == ir.Ally {
		found[first+at], found = found[len(found)-1], found[:len(found)-1]
	}
	if len(x.moved) == 0 {
		return found, looks
	}
	found = found[:first+len(slices.DeleteFunc(found[first:], func(c Candidate) bool { return x.state.Living(c.Ref).Cache.Moved }))]
	reach := num.Reach(radius)
	for _, r := range x.moved {
		a := x.state.Living(r)
		if gap := GapBy(x.Metric, a.At(), centre); !reach.Less(gap) && (beyond == nil || beyond.Less(gap)) && sides.Include(r, x.state.Side(a)) {
			found = append(found, Candidate{Ref: r, Order: int64(r), Key: gap})
		}
	}
	return found, looks + len(x.moved)
}

// searchByMetric is Search for a metric that is not straight. The grid measures straight lines, and none of those is
// as much as twice the distance by another metric.
func (x *Index) searchByMetric(found []Candidate, query Query) ([]Candidate, int) {
	centre, reach, beyond, first := Point{query.Centre[0], query.Centre[1], x.height(query.Centre)}, num.Reach(query.Radius), query.Beyond, len(found)
	query.Centre, query.Beyond = &centre, nil
	query.Radius, _ = num.Add(query.Radius, query.Radius)
	found, looks := x.Search(found, &query)
	kept := found[:first]
	for _, near := range found[first:] {
		if near.Key = GapBy(x.Metric, x.state.Living(near.Ref).At(), &centre); !reach.Less(near.Key) && (beyond == nil || beyond.Less(near.Key)) {
			kept = append(kept, near)
		}
	}
	return kept, looks
}

// NoEnemyNear reports whether it is sure that nobody of another side is within a radius of a place.
func (x *Index) NoEnemyNear(side int64, centre *Point, radius num.Num) bool {
	return len(x.moved) == 0 && x.Metric != ir.Hex && x.Only(side, centre, radius)
}
