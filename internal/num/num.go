// Package num is Ledger's arithmetic: 64-bit counts of millionths, with the same result on every machine.
// It imports nothing of Ledger.
//
// An operation that can fail also returns a bool, which is false if the result overflowed or is undefined. A result
// that overflows is clamped to Min or Max.
package num

import (
	"math"
	"math/bits"
)

// Num is a number, held as a count of millionths.
type Num int64

// The range is symmetric, so negation never fails and math.MinInt64 is free for "no value".
const (
	One Num = 1_000_000
	Max Num = math.MaxInt64
	Min Num = -Max
)

const (
	unit = uint64(One)
	half = unit / 2
)

// FromInt returns n as a number, clamped to the range.
func FromInt(n int64) Num {
	switch {
	case n > int64(Max/One):
		return Max
	case n < int64(Min/One):
		return Min
	}
	return Num(n) * One
}

// Int returns the whole part of n.
func Int(n Num) int64 { return int64(n / One) }

// Abs returns the absolute value of n.
func Abs(n Num) Num { return max(n, -n) }

// Cut drops the fraction of n.
func Cut(n Num) Num { return n - n%One }

// Add returns a + b.
func Add(a, b Num) (Num, bool) {
	sum := a + b
	if (a^sum)&(b^sum) >= 0 && sum != math.MinInt64 {
		return sum, true
	}
	if a < 0 {
		return Min, false
	}
	return Max, false
}

// Sub returns a - b.
func Sub(a, b Num) (Num, bool) { return Add(a, -b) }

// Mul returns a * b, to the nearest millionth with ties away from zero.
func Mul(a, b Num) (Num, bool) {
	if product, ok := MulSmall(a, b); ok {
		return product, true
	}
	return MulDiv(a, b, One)
}

// MulSmall is a fast path of Mul. It returns false unless both factors are non-negative and their raw product fits in
// 63 bits. It is small enough to inline, and divides by a constant.
func MulSmall(a, b Num) (Num, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return Num((low + half) / unit), high|low>>63 == 0
}

// MulDivSmall is MulDiv with no call, for a product that is not negative and fits in 63 bits, and a positive divisor.
// It is false for any others.
func MulDivSmall(a, b, c Num) (Num, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high|low>>63 != 0 || c <= 0 {
		return 0, false
	}
	return Num((low + uint64(c)/2) / uint64(c)), true
}

// Div returns a / b, rounded as Mul rounds.
func Div(a, b Num) (Num, bool) { return MulDiv(a, One, b) }

// MulDiv returns a * b / c with one rounding.
func MulDiv(a, b, c Num) (Num, bool) {
	if c == 0 {
		return 0, false
	}
	negative := a^b^c < 0
	divisor := uint64(Abs(c))
	high, low := bits.Mul64(uint64(Abs(a)), uint64(Abs(b)))
	low, carry := bits.Add64(low, divisor/2, 0)
	if high+carry >= divisor {
		return withSign(math.MaxUint64, negative)
	}
	quotient, _ := bits.Div64(high+carry, low, divisor)
	return withSign(quotient, negative)
}

func withSign(size uint64, negative bool) (Num, bool) {
	n := Num(min(size, uint64(Max)))
	if negative {
		n = -n
	}
	return n, size <= uint64(Max)
}

// Mod returns the remainder of a / b, with the sign of b.
func Mod(a, b Num) (Num, bool) {
	if b == 0 {
		return 0, false
	}
	rest := a % b
	if rest != 0 && rest^b < 0 {
		rest += b
	}
	return rest, true
}

// Floor returns the nearest whole number that is not above n.
func Floor(n Num) (Num, bool) {
	if n%One < 0 {
		return Sub(Cut(n), One)
	}
	return Cut(n), true
}

// Ceil returns the nearest whole number that is not below n.
func Ceil(n Num) (Num, bool) {
	floor, ok := Floor(-n)
	return -floor, ok
}

// Round returns the nearest whole number, with ties away from zero.
func Round(n Num) (Num, bool) {
	return Add(Cut(n), n%One/(One/2)*One)
}

// Between interpolates: it returns y at x on the line from (x0, y0) to (x1, y1), where x0 <= x < x1. The differences
// are unsigned, so points at opposite ends of the range do not overflow.
func Between(x0, y0, x1, y1, x Num) Num {
	run := uint64(x1 - x0)
	high, low := bits.Mul64(uint64(max(y0, y1)-min(y0, y1)), uint64(x-x0))
	low, carry := bits.Add64(low, run/2, 0)
	rise, _ := bits.Div64(high+carry, low, run)
	if y1 < y0 {
		return y0 - Num(rise)
	}
	return y0 + Num(rise)
}
