package spatial

import (
	"math/bits"
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// Point is a place.
type Point = [3]num.Num

// Gap returns the square of the distance between two places.
func Gap(a, b *Point) num.Square {
	if gap, fits := smallGap(a[0]-b[0], a[1]-b[1], a[2]-b[2]); fits && midRange(a) {
		return num.Square{Low: gap}
	}
	return axisGap(a[0], b[0]).Plus(axisGap(a[1], b[1])).Plus(axisGap(a[2], b[2]))
}

// smallGap is Gap for differences under 2,000 units on each axis, as most are, for which 64 bits hold the sum.
func smallGap(x, y, z num.Num) (gap uint64, fits bool) {
	return uint64(x*x + y*y + z*z), ((x+1<<31)|(y+1<<31)|(z+1<<31))>>32 == 0
}

// midRange reports whether a place is far from the ends of the range, where a difference that has wrapped around can look small.
func midRange(a *Point) bool { return ((a[0]+1<<62)|(a[1]+1<<62)|(a[2]+1<<62))>>63 == 0 }

func axisGap(a, b num.Num) num.Square {
	size := min(uint64(max(a, b)-min(a, b)), uint64(num.Max))
	high, low := bits.Mul64(size, size)
	return num.Square{High: high, Low: low}
}

// Entry is an actor at its place, with its side.
type Entry struct {
	At   Point
	Ref  store.Ref
	Side int64
}

// A Grid is no part of a world's state, and its shape changes no result. It is built in one pass from all places.
// It sorts entries into square cells on the two axes along which they spread most, which serves 2D and 3D games
// alike. The cells wrap around, so a far outlier costs nothing.
type Grid struct {
	axes    [2]int
	shift   uint    // a cell is 1<<shift millionths wide
	widths  [2]uint // and there are 1<<width of them along each axis
	starts  []int32
	entries []Entry
	cells   []int32
	// For each entry, how far those of its side run on. Armies keep together, so a search skips whole runs.
	sideEnds []int32
	blocks   [64]blocks // by their shift
}

// Cell returns the width of a cell.
func (g *Grid) Cell() num.Num { return 1 << g.shift }

// Len returns the number of entries.
func (g *Grid) Len() int { return len(g.entries) }

// Build replaces what the grid holds.
func (g *Grid) Build(entries []Entry) {
	g.fit(entries)
	count := 1 << (g.widths[0] + g.widths[1])
	g.starts = slices.Grow(g.starts[:0], count+2)[:count+2]
	clear(g.starts)
	g.cells = slices.Grow(g.cells[:0], len(entries))[:len(entries)]
	for i := range entries {
		at := &entries[i].At
		column := int32(at[g.axes[0]]>>g.shift) & (1<<g.widths[0] - 1)
		row := int32(at[g.axes[1]]>>g.shift) & (1<<g.widths[1] - 1)
		g.cells[i] = row<<g.widths[0] | column
		g.starts[g.cells[i]+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.entries = slices.Grow(g.entries[:0], len(entries))[:len(entries)]
	for i, cell := range g.cells {
		g.entries[g.starts[cell+1]] = entries[i]
		g.starts[cell+1]++
	}
	// The cells have served, and their memory holds the ends.
	g.sideEnds = g.cells
	for i, end := len(entries)-1, int32(len(entries)); i >= 0; i-- {
		if g.entries[i].Side != g.entries[end-1].Side {
			end = int32(i) + 1
		}
		g.sideEnds[i] = end
	}
	g.forgetBlocks()
}

// fit sizes the cells to hold about two entries each, judging by the middle of a sample.
func (g *Grid) fit(entries []Entry) {
	const samples = 32
	var spread [3]uint // the bit length of the extent on each axis
	for axis := range spread {
		var sample [samples]num.Num
		n := min(samples, len(entries))
		for i := range n {
			// A prime stride, so that actors made row by row are not all sampled from one column.
			sample[i] = entries[int(uint64(i)*2654435761%uint64(len(entries)))].At[axis]
		}
		if n > 0 {
			slices.Sort(sample[:n])
			middle := min(uint64(sample[n-1-n/8]-sample[n/8]), 1<<60)
			spread[axis] = uint(bits.Len64(middle + middle/2))
		}
	}
	switch min(spread[0], spread[1], spread[2]) {
	case spread[2]:
		g.axes = [2]int{0, 1}
	case spread[1]:
		g.axes = [2]int{0, 2}
	default:
		g.axes = [2]int{1, 2}
	}
	// Cells along the first axis lie together in memory, so it should be the longer.
	if spread[g.axes[0]] < spread[g.axes[1]] {
		g.axes[0], g.axes[1] = g.axes[1], g.axes[0]
	}
	for g.shift = 0; ; g.shift++ {
		for i, axis := range g.axes {
			g.widths[i] = spread[axis] - min(spread[axis], g.shift)
		}
		if g.widths[0]+g.widths[1] <= uint(bits.Len(uint(len(entries)/2))) {
			return
		}
	}
}
