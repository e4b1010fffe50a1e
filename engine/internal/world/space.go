package world

import (
	"ledger/engine/internal/grid"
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
	runs    [][]grid.Entry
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
	w.spend(int64(len(s.entries)))
	s.Build(s.entries)
	s.stale, s.strays, s.debt = false, s.strays[:0], 0
}

// gatherNear appends to w.found the actors on the search's side that are within a radius of its centre and farther
// than a square, in no order. It reports whether it looked at every actor that has a place.
func (w *World) gatherNear(q *search, radius Num, beyond *num.Square) bool {
	s, reach := &w.space, num.Reach(radius)
	runs, whole := s.Near(s.runs[:0], &q.centre.place, radius)
	s.runs = runs
	if whole && q.radius == num.Max {
		reach = num.Reach(num.Max)
	}
	for _, run := range runs {
		w.work -= int64(len(run)) + 1
		for i := range run {
			entry := &run[i]
			if !onSide(q.Side, q.self, q.side, entry.Ref, entry.Side) {
				continue
			}
			if gap := grid.Gap(&entry.At, &q.centre.place); !reach.Less(gap) && (beyond == nil || beyond.Less(gap)) {
				if a := w.living(entry.Ref); a != w.none && a.flags&stray == 0 {
					w.found = append(w.found, candidate{ref: entry.Ref, order: int64(entry.Ref), key: gap})
				}
			}
		}
	}
	for _, r := range s.strays {
		a := w.living(r)
		if gap, known := gapBetween(a, q.centre); known && !reach.Less(gap) && (beyond == nil || beyond.Less(gap)) &&
			onSide(q.Side, q.self, q.side, r, w.sideOf(a)) {
			w.found = append(w.found, candidate{ref: r, order: int64(r), key: gap})
		}
	}
	w.spend(int64(len(s.strays)))
	return whole && q.radius == num.Max
}
