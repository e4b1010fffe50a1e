package world

import (
	"math/bits"

	"ledger/internal/ir"
	"ledger/internal/num"
)

// Seed starts the stream of draws again.
func (w *World) Seed(seed int64) { w.draws.Seed(uint64(seed), 0x4c6564676572) }

// below draws a whole number from 0 up to n. Each draw takes one value from the stream, whatever n is, so that two
// runs on one seed stay in step when a designer changes a number. The bias is at most n in 2^64.
func (w *World) below(n uint64) uint64 {
	drawn, _ := bits.Mul64(w.draws.Uint64(), n)
	return drawn
}

func (w *World) chance(likelihood Num) bool { return Num(w.below(uint64(num.One))) < likelihood }

func (c *compiler) draw(e *ir.Binary) number {
	c.uses |= usesDraws
	x, y := c.number(e.X), c.number(e.Y)
	if e.Op == ir.Random {
		return func(f *frame) Num {
			low, high := x(f), y(f)
			low, high = min(low, high), max(low, high)
			return low + Num(f.w.below(uint64(high-low)+1))
		}
	}
	return func(f *frame) (sum Num) {
		w := f.w
		dice, sides := num.Int(x(f)), num.Int(y(f))
		for ; dice > 0 && sides > 0 && w.burn(); dice-- {
			sum = w.add(&e.Pos, sum, num.FromInt(int64(w.below(uint64(sides)))+1))
		}
		return sum
	}
}
