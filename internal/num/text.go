package num

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// The errors that Parse returns.
var (
	ErrSyntax    = errors.New("not a number")
	ErrRange     = errors.New("out of range: numbers go up to about 9.2 million million")
	ErrPrecision = errors.New("finer than a millionth: a number has six decimals at most")
)

const decimals = 6

// Parse reads a decimal such as "12", "0.25" or "-.5".
func Parse(text string) (Num, error) {
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return 0, ErrSyntax
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > decimals {
		return 0, ErrPrecision
	}
	n, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", decimals-len(fraction)), 10, 64)
	if err != nil {
		return 0, ErrRange
	}
	if negative {
		n = -n
	}
	return Num(n), nil
}

// String writes n in decimal, with no trailing zeros.
func (n Num) String() string {
	size := uint64(Abs(n))
	text := strconv.FormatUint(size/unit, 10)
	if size%unit != 0 {
		text += "." + strings.TrimRight(strconv.FormatUint(unit+size%unit, 10)[1:], "0")
	}
	if n < 0 {
		return "-" + text
	}
	return text
}

// MarshalJSON writes n as a JSON number, with every digit.
func (n Num) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (n *Num) UnmarshalJSON(text []byte) (err error) {
	*n, err = Parse(string(text))
	return err
}

// Float returns n for display, or for a host that counts in floats.
func (n Num) Float() float64 { return float64(n) / float64(One) }

// FromFloat rounds f to the millionth. It returns false if f is NaN or out of range.
func FromFloat(f float64) (Num, bool) {
	// The whole part is scaled as an integer: in floats, a large one would lose digits.
	whole := math.Trunc(f)
	if !(math.Abs(whole) <= float64(Max/One)) {
		return 0, false
	}
	return Add(Num(whole)*One, Num(math.Round((f-whole)*float64(One))))
}
