package num

import (
	"math"
	"math/bits"
)

// Square is the exact product of two numbers, or a sum of up to three products. Distances are compared as squares,
// which avoids a root.
type Square struct{ High, Low uint64 }

// SquareOf returns n * n.
func SquareOf(n Num) Square {
	size := uint64(Abs(n))
	high, low := bits.Mul64(size, size)
	return Square{high, low}
}

// Plus returns s + t.
func (s Square) Plus(t Square) Square {
	low, carry := bits.Add64(s.Low, t.Low, 0)
	return Square{s.High + t.High + carry, low}
}

// Less reports whether s < t.
func (s Square) Less(t Square) bool {
	return s.High < t.High || s.High == t.High && s.Low < t.Low
}

// Reach returns the largest square whose Root is at most n. n must not be negative.
func Reach(n Num) Square { return SquareOf(n).Plus(Square{Low: uint64(n)}) }

// Root returns the number whose square is nearest to s, saturated.
func (s Square) Root() Num {
	// The float is only a starting point. The search below uses integers, so the result is the same on every machine.
	guess := math.Sqrt(float64(s.High)*0x1p64 + float64(s.Low))
	root := Num(min(guess, 0x1p63-1024))
	slack := root>>48 + 2
	low, high := max(root-slack, 0), root+min(slack, Max-root)
	for low < high {
		if middle := low + (high-low)/2; Reach(middle).Less(s) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Sqrt returns the square root of n, to the nearest millionth.
func Sqrt(n Num) (Num, bool) {
	if n < 0 {
		return 0, false
	}
	high, low := bits.Mul64(uint64(n), unit)
	return Square{high, low}.Root(), true
}
