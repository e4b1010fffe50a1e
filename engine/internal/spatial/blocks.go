package spatial

import (
	"math/bits"
	"slices"

	"ledger/internal/num"
)

// Most soldiers of an army have no enemy near. So the grid works out once, for each block of cells, whether that block
// and the eight around it hold only one side. A wider radius needs larger blocks, and each size is made when first asked.

// blocks holds, for each block of one size, the one side that is in and around it, or nobody or mixed.
type blocks struct {
	sides  []int64
	shift  uint // a block is 1<<shift millionths wide
	widths [2]uint
}

const (
	nobody = 0
	mixed  = -1
	// minBlockShift makes a block at least 2 cells wide.
	minBlockShift = 1
)

func together(a, b int64) int64 {
	switch {
	case a == nobody:
		return b
	case a == b || b == nobody:
		return a
	}
	return mixed
}

func (b *blocks) index(column, row num.Num) int {
	return int(row)&(1<<(b.widths[1]&31)-1)<<(b.widths[0]&31) | int(column)&(1<<(b.widths[0]&31)-1)
}

// Only reports whether it is sure that all entries within radius of a place are of one side.
func (g *Grid) Only(side int64, centre *Point, radius num.Num) bool {
	b := &g.blocks[min(max(uint(bits.Len64(uint64(radius))), g.shift+minBlockShift), 63)]
	if len(b.sides) == 0 {
		g.fillBlocks(b)
	}
	near := b.sides[b.index(centre[g.axes[0]]>>(b.shift&63), centre[g.axes[1]]>>(b.shift&63))]
	return near == side || near == nobody
}

func (g *Grid) forgetBlocks() {
	for i := range g.blocks {
		g.blocks[i].sides, g.blocks[i].shift = g.blocks[i].sides[:0], uint(i)
	}
}

func (g *Grid) fillBlocks(b *blocks) {
	for i, width := range g.widths {
		b.widths[i] = width - min(width, b.shift-g.shift)
	}
	count := 1 << (b.widths[0] + b.widths[1])
	all := slices.Grow(b.sides, 2*count)[:2*count]
	sides, inRows := all[:count], all[count:]
	clear(sides)
	first, second, shift := g.axes[0]%3, g.axes[1]%3, b.shift&63
	for i := range g.entries {
		entry := &g.entries[i]
		if side := &sides[b.index(entry.At[first]>>shift, entry.At[second]>>shift)]; *side != entry.Side {
			*side = together(*side, entry.Side)
		}
	}
	// Each block takes in its neighbours along the row, and then those rows above and below.
	width := 1 << b.widths[0]
	for i, side := range sides {
		row := i &^ (width - 1)
		inRows[i] = together(side, together(sides[row|(i-1)&(width-1)], sides[row|(i+1)&(width-1)]))
	}
	for i, side := range inRows {
		sides[i] = together(side, together(inRows[(i-width)&(count-1)], inRows[(i+width)&(count-1)]))
	}
	b.sides = sides
}
