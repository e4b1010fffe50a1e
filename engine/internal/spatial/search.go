package spatial

import (
	"math/bits"
	"slices"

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

// Search appends what a query finds, in no order, each with the square of its distance as its key. It also returns how
// many rows and entries it looked at.
func (g *Grid) Search(found []Candidate, q *Query) ([]Candidate, int) {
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

func (g *Grid) searchRun(found []Candidate, looks int, q *Query, reach num.Square, i, last int32) ([]Candidate, int) {
	for i < last {
		own, end := g.entries[i].Side == q.Side, min(g.sideEnds[i], last)
		if looks++; own && q.Own || !own && q.Other {
			looks += int(end - i)
			found = appendWithin(found, g.entries[i:end], q, reach)
		}
		i = end
	}
	return found, looks
}

func appendWithin(found []Candidate, entries []Entry, q *Query, reach num.Square) []Candidate {
	count, x, y, z, usual := len(found), q.Centre[0], q.Centre[1], q.Centre[2], midRange(q.Centre)
	found = slices.Grow(found, len(entries))[:count+len(entries)]
	for i := range entries {
		entry := &entries[i]
		small, fits := smallGap(entry.At[0]-x, entry.At[1]-y, entry.At[2]-z)
		gap := num.Square{Low: small}
		if !fits || !usual {
			gap = Gap(&entry.At, q.Centre)
		}
		// About half are in range, which no processor can guess. So each is written, and only those in range are counted.
		next := &found[count]
		next.Ref, next.Order, next.Key = entry.Ref, int64(entry.Ref), gap
		if q.Beyond == nil || q.Beyond.Less(gap) {
			_, borrow := bits.Sub64(reach.Low, gap.Low, 0)
			_, tooFar := bits.Sub64(reach.High, gap.High, borrow)
			count += 1 - int(tooFar)
		}
	}
	return found[:count]
}
