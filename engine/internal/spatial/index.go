// Package spatial measures distances, finds actors by place, and ranks what was found. It imports state and layout,
// and writes only caches.
package spatial

import (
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
	near        []Found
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

// inGrid returns where the grid has a place. The hex metric does not measure height.
func (x *Index) inGrid(place Point) Point {
	if x.Metric == ir.Hex {
		place[2] = 0
	}
	return place
}

// Refresh makes the index ready for a search, and returns how many actors it had to look at.
func (x *Index) Refresh() (looks int) {
	if x.movedChecks += len(x.moved); !x.stale && x.movedChecks <= 2*x.Len()+32 {
		return 0
	}
	x.entries = x.entries[:0]
	for _, r := range x.state.Roster(layout.Everyone) {
		if a := x.state.Living(r); isIndexed(a) {
			a.Cache.Moved = false
			x.entries = append(x.entries, Entry{At: x.inGrid(a.Place()), Ref: r, Side: x.state.Side(a)})
		}
	}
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
	case ir.Anyone, ir.Self:
	}
	return true
}

// AppendNear appends, in no order, the actors on some sides that are within a radius of a place, and farther than
// beyond if that is not nil. Some may have gone. It also returns how many things it looked at.
func (x *Index) AppendNear(found []Candidate, sides *Sides, centre *Point, radius num.Num, beyond *num.Square) ([]Candidate, int) {
	query := Query{
		Centre: centre, Radius: radius, Beyond: beyond, Side: sides.Side,
		Own: sides.Word != ir.Enemy, Other: sides.Word == ir.Anyone || sides.Word == ir.Enemy && sides.Side != 0,
	}
	var looks int
	if x.Metric == ir.Straight {
		x.near, looks = x.Search(x.near[:0], &query)
	} else {
		looks = x.searchByMetric(query)
	}
	for i := range x.near {
		near := &x.near[i]
		if (len(x.moved) == 0 || !x.state.Living(near.Ref).Cache.Moved) && (near.Ref != sides.Self || sides.Word != ir.Ally) {
			found = append(found, Candidate{Ref: near.Ref, Order: int64(near.Ref), Key: near.Gap})
		}
	}
	reach := num.Reach(radius)
	for _, r := range x.moved {
		a := x.state.Living(r)
		place := a.Place()
		if gap := GapBy(x.Metric, &place, centre); !reach.Less(gap) && (beyond == nil || beyond.Less(gap)) && sides.Include(r, x.state.Side(a)) {
			found = append(found, Candidate{Ref: r, Order: int64(r), Key: gap})
		}
	}
	return found, looks + len(x.moved)
}

// searchByMetric fills near for a metric that is not straight. The grid measures straight lines, and none of those is
// as much as twice the distance by another metric.
func (x *Index) searchByMetric(query Query) (looks int) {
	centre, reach, beyond := x.inGrid(*query.Centre), num.Reach(query.Radius), query.Beyond
	query.Centre, query.Beyond = &centre, nil
	query.Radius, _ = num.Add(query.Radius, query.Radius)
	x.near, looks = x.Search(x.near[:0], &query)
	kept := x.near[:0]
	for _, near := range x.near {
		place := x.state.Living(near.Ref).Place()
		if near.Gap = GapBy(x.Metric, &place, &centre); !reach.Less(near.Gap) && (beyond == nil || beyond.Less(near.Gap)) {
			kept = append(kept, near)
		}
	}
	x.near = kept
	return looks
}

// NoneNear reports whether it is sure that AppendNear would find nobody. It costs a look at each row of cells.
func (x *Index) NoneNear(sides *Sides, centre *Point, radius num.Num) bool {
	return sides.Word == ir.Enemy && len(x.moved) == 0 && x.Metric != ir.Hex && x.Only(sides.Side, centre, radius)
}
