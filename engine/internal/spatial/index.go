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
	case x.stale || !a.Is(state.Placed) || a.Cache.Moved:
	case len(x.moved) > x.Len()/8+8:
		x.stale = true
	default:
		a.Cache.Moved, x.moved = true, append(x.moved, a.Ref())
	}
}

// Refresh makes the index ready for a search, and returns how many actors it had to look at.
func (x *Index) Refresh() (looks int) {
	if x.movedChecks += len(x.moved); !x.stale && x.movedChecks <= 2*x.Len()+32 {
		return 0
	}
	x.entries = x.entries[:0]
	for _, r := range x.state.Roster(layout.Everyone) {
		if a := x.state.Living(r); a.Is(state.Placed) {
			a.Cache.Moved = false
			x.entries = append(x.entries, Entry{At: a.Place(), Ref: r, Side: x.state.Side(a)})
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
	x.near, looks = x.Search(x.near[:0], &query)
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
		if gap := Gap(&place, centre); !reach.Less(gap) && (beyond == nil || beyond.Less(gap)) && sides.Include(r, x.state.Side(a)) {
			found = append(found, Candidate{Ref: r, Order: int64(r), Key: gap})
		}
	}
	return found, looks + len(x.moved)
}

// NoneNear reports whether it is sure that AppendNear would find nobody. It costs a look at each row of cells.
func (x *Index) NoneNear(sides *Sides, centre *Point, radius num.Num) bool {
	return sides.Word == ir.Enemy && len(x.moved) == 0 && x.Only(sides.Side, centre, radius)
}
