package world

import (
	"ledger/engine/internal/grid"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// space finds actors by place. Its grid is rebuilt only when a search needs it. Until then the few actors that have
// moved are strays, looked at one by one, so that neither one move nor a thousand costs more than it must.
type space struct {
	grid.Grid
	stale  bool
	strays []ref
	debt   int // looks at strays since the grid was built

	entries []grid.Entry
	near    []grid.Found
}

// strayed notes that an actor's place or side is not what the grid holds.
func (w *World) strayed(a *actor) {
	s := &w.space
	switch {
	case s.stale || a.flags&(placed|stray) != placed:
	case len(s.strays) > s.Len()/8+8:
		s.stale = true
	default:
		a.flags, s.strays = a.flags|stray, append(s.strays, a.ref)
	}
}

func (w *World) refreshSpace() {
	s := &w.space
	if s.debt += len(s.strays); !s.stale && s.debt <= 2*s.Len()+32 {
		return
	}
	s.entries = s.entries[:0]
	for _, r := range w.roster(everyone) {
		if a := w.living(r); a.flags&placed != 0 {
			a.flags &^= stray
			s.entries = append(s.entries, grid.Entry{At: a.place, Ref: r, Side: w.sideOf(a)})
		}
	}
	w.spend(8 * int64(len(s.entries)))
	s.Build(s.entries)
	s.stale, s.strays, s.debt = false, s.strays[:0], 0
}

// gatherNear appends to w.found the actors on the search's side that are within a radius of its centre and farther
// than a square, in no order.
func (w *World) gatherNear(q *search, radius Num, beyond *num.Square) {
	s := &w.space
	query := grid.Query{
		Centre: &q.centre.place, Radius: radius, Beyond: beyond, Side: q.side,
		Own: q.Side != ir.Enemy, Other: q.Side == ir.Anyone || q.Side == ir.Enemy && q.side != 0,
	}
	var looks int
	s.near, looks = s.Search(s.near[:0], &query)
	for i := range s.near {
		near := &s.near[i]
		if a := w.living(near.Ref); a != w.none && a.flags&stray == 0 && (near.Ref != q.self || q.Side != ir.Ally) {
			w.found = append(w.found, candidate{ref: near.Ref, order: int64(near.Ref), key: near.Gap})
		}
	}
	for _, r := range s.strays {
		a := w.living(r)
		if gap, known := gapBetween(a, q.centre); known && !num.Reach(radius).Less(gap) && (beyond == nil || beyond.Less(gap)) &&
			onSide(q.Side, q.self, q.side, r, w.sideOf(a)) {
			w.found = append(w.found, candidate{ref: r, order: int64(r), key: gap})
		}
	}
	w.spend(4 * int64(looks+len(s.strays)))
}

// noEnemyNear reports whether it is sure that an actor has no enemy within a radius.
func (w *World) noEnemyNear(a *actor, radius Num) bool {
	if a.flags&placed == 0 || radius < 0 {
		return true
	}
	if w.space.stale || len(w.space.strays) > 0 {
		w.refreshSpace()
	}
	return len(w.space.strays) == 0 && w.space.Only(w.sideOf(a), &a.place, radius)
}
