package engine

import "ledger/internal/num"

// A Number is a count of millionths, so Number(10) is 0.00001. Make one with [Int], [Percent], [ParseNumber] or
// [FromFloat]. Add, subtract and compare numbers with Go's operators, but multiply and divide them with [Number.Mul]
// and [Number.Div].
type Number int64

const (
	// One is the number 1, so 40 * One is 40.
	One = Number(num.One)
	// MaxNumber is the largest number, about 9.2 million million. Its negative is the smallest.
	MaxNumber = Number(num.Max)
)

// Int returns a whole number. One that is out of range is held at the edge.
func Int(n int64) Number { return Number(num.FromInt(n)) }

// Percent returns n hundredths, so Percent(25) is 0.25.
func Percent(n int64) Number { return Number(n).Mul(One * One / 100) }

// FromFloat rounds f to the millionth. It is false for NaN, and for what is out of range.
func FromFloat(f float64) (Number, bool) {
	n, ok := num.FromFloat(f)
	return Number(n), ok
}

// ParseNumber reads a decimal such as "0.25".
func ParseNumber(text string) (Number, error) {
	n, err := num.Parse(text)
	return Number(n), err
}

// inner brings the one int64 that is not a number into range.
func (n Number) inner() num.Num { return max(num.Num(n), num.Min) }

// Mul returns n times m, rounded as the rules round. A result that is out of range is held at the edge.
func (n Number) Mul(m Number) Number {
	product, _ := num.Mul(n.inner(), m.inner())
	return Number(product)
}

// Div returns n divided by m, rounded as the rules round. As in the rules, a division by zero gives 0.
func (n Number) Div(m Number) Number {
	quotient, _ := num.Div(n.inner(), m.inner())
	return Number(quotient)
}

// Int returns the whole part.
func (n Number) Int() int64 { return num.Int(num.Num(n)) }

// Float converts the number for display. Never let a float back into a game that must be deterministic.
func (n Number) Float() float64 { return num.Num(n).Float() }

// String writes the number in decimal, with no trailing zeroes.
func (n Number) String() string { return num.Num(n).String() }

// MarshalJSON writes a JSON number, with every digit.
func (n Number) MarshalJSON() ([]byte, error) { return num.Num(n).MarshalJSON() }

// UnmarshalJSON reads what MarshalJSON writes.
func (n *Number) UnmarshalJSON(text []byte) error { return (*num.Num)(n).UnmarshalJSON(text) }
