package spatial

import (
	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// A Query asks for the entries within Radius of Centre, and if Beyond is set not within that too.
type Query struct {
	Centre *Point
	Radius num.Num
	Beyond *num.Square
	// Sides says which entries are wanted: those of Side, those of any other, or both.
	Side       int64
	Own, Other bool
}

// Found is an entry that a query found, with the square of its distance.
type Found struct {
	Ref store.Ref
	Gap num.Square
}

// window is the cells that a square around a place overlaps.
type window struct{ column, columns, row, rows int32 }

func (g *Grid) window(centre *Point, radius num.Num) (w window) {
	w.column, w.columns = g.span(centre[g.axes[0]], radius, g.widths[0])
	w.row, w.rows = g.span(centre[g.axes[1]], radius, g.widths[1])
	return w
}

func (g *Grid) span(centre, radius num.Num, bits uint) (first, count int32) {
	// The cells wrap around, and so may this sum.
	low := uint64(centre - radius)
	cells, width := (low&(1<<(g.shift&63)-1)+2*uint64(min(radius, 1<<62)))>>(g.shift&63), int32(1)<<(bits&31)
	if cells >= uint64(width-1) || radius >= 1<<62 {
		return 0, width
	}
	return int32(low>>(g.shift&63)) & (width - 1), int32(cells) + 1
}

// Covers reports whether a query of this radius looks at every entry.
func (g *Grid) Covers(centre *Point, radius num.Num) bool {
	w := g.window(centre, radius)
	return w.columns == 1<<g.widths[0] && w.rows == 1<<g.widths[1]
}

// runs returns where the entries of one row of a window lie: from first to last, and from wrapFirst to wrapLast.
func (g *Grid) runs(w window, row int32) (first, last, wrapFirst, wrapLast int32) {
	width, end := int32(1)<<(g.widths[0]&31), w.column+w.columns
	starts := g.starts[(w.row+row)&(1<<(g.widths[1]&31)-1)*width:]
	if end > width {
		return starts[w.column], starts[width], starts[0], starts[end-width]
	}
	return starts[w.column], starts[end], 0, 0
}

// Only reports whether it is sure that all entries within radius of a place are of one side.
// It costs a look at each row, however many entries there are.
func (g *Grid) Only(side int64, centre *Point, radius num.Num) bool {
	w := g.window(centre, radius)
	for row := range w.rows {
		first, last, wrapFirst, wrapLast := g.runs(w, row)
		if first < last && (g.sideRuns[first].side != side || g.sideRuns[first].end < last) ||
			wrapFirst < wrapLast && (g.sideRuns[wrapFirst].side != side || g.sideRuns[wrapFirst].end < wrapLast) {
			return false
		}
	}
	return true
}

// Search appends what a query finds, in no order, and returns too how many rows and entries it looked at.
func (g *Grid) Search(found []Found, q *Query) ([]Found, int) {
	w, reach := g.window(q.Centre, q.Radius), num.Reach(q.Radius)
	looks := int(w.rows)
	for row := range w.rows {
		first, last, wrapFirst, wrapLast := g.runs(w, row)
		found, looks = g.searchRun(found, looks, q, reach, first, last)
		if wrapFirst < wrapLast {
			found, looks = g.searchRun(found, looks, q, reach, wrapFirst, wrapLast)
		}
	}
	return found, looks
}

func (g *Grid) searchRun(found []Found, looks int, q *Query, reach num.Square, i, last int32) ([]Found, int) {
	for i < last {
		sideRun := g.sideRuns[i]
		end := min(sideRun.end, last)
		if looks++; sideRun.side == q.Side && q.Own || sideRun.side != q.Side && q.Other {
			looks += int(end - i)
			for j := range g.entries[i:end] {
				entry := &g.entries[int(i)+j]
				if gap := Gap(&entry.At, q.Centre); !reach.Less(gap) && (q.Beyond == nil || q.Beyond.Less(gap)) {
					found = append(found, Found{entry.Ref, gap})
				}
			}
		}
		i = end
	}
	return found, looks
}
