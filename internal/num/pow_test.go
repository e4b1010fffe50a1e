package num

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// wholePower is exact, so it decides ties.
func wholePower(base Num, exponent int64) *big.Rat {
	x, n := exact(base), big.NewInt(max(exponent, -exponent))
	power := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), n, nil), new(big.Int).Exp(x.Denom(), n, nil))
	if exponent < 0 {
		return quotient(big.NewRat(1, 1), power)
	}
	return power
}

func TestPowOfWholeExponents(t *testing.T) {
	for _, base := range append([]Num{One / 20, One / 200, 15 * One / 100, 20 * One, 2000 * One, 10 * One}, edges...) {
		for exponent := int64(-9); exponent <= 45; exponent++ {
			require.Equal(t, held(wholePower(base, exponent)), resultOf(Pow(base, FromInt(exponent))), "pow(%v, %d)", base, exponent)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		base, exponent := anyNum.Draw(t, "base"), rapid.Int64Range(-12, 40).Draw(t, "exponent")
		require.Equal(t, held(wholePower(base, exponent)), resultOf(Pow(base, FromInt(exponent))))
	})
}

// precisePower multiplies repeated square roots, in 300 bits: base to the power of each binary place of the exponent.
func precisePower(base, exponent Num) *big.Rat {
	const bits, fraction = 300, 140
	factor := new(big.Float).SetPrec(bits).SetRat(exact(base))
	for range fraction {
		factor.Sqrt(factor)
	}
	scaled := new(big.Int).Lsh(big.NewInt(int64(Abs(exponent))), fraction)
	scaled.Quo(scaled, big.NewInt(int64(One)))
	power := big.NewFloat(1).SetPrec(bits)
	for place := range scaled.BitLen() {
		if scaled.Bit(place) == 1 {
			power.Mul(power, factor)
		}
		factor.Mul(factor, factor)
	}
	if exponent < 0 {
		power.Quo(big.NewFloat(1), power)
	}
	value, _ := power.Rat(nil)
	return value
}

func TestPowOfFractions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := max(Abs(anyNum.Draw(t, "base")), 1)
		exponent := Num(rapid.Uint64().Draw(t, "exponent")*0x9e3779b97f4a7c15%uint64(8*One)) - 4*One
		// A base close to 1 stays in range under a far greater exponent.
		if rapid.Bool().Draw(t, "near 1") {
			base, exponent = One+base%100-50, exponent*100_003
		}
		if exponent%One != 0 {
			require.Equal(t, held(precisePower(base, exponent)), resultOf(Pow(base, exponent)), "pow(%v, %v)", base, exponent)
		}
	})
}

func TestPowAtTheEnds(t *testing.T) {
	for _, c := range []struct {
		base, exponent Num
		want           result
	}{
		{-One, One / 2, result{}}, {0, -One / 2, result{}}, {0, One / 2, result{0, true}},
		{One, Max, result{One, true}}, {One, Min, result{One, true}}, {-One, Cut(Max) - One, result{-One, true}},
		{Max, Max, result{Max, false}}, {Max, Min, result{0, true}}, {1, Max, result{0, true}}, {1, Min, result{Max, false}},
		{Min, 3 * One, result{Min, false}}, {9 * One / 4, 3 * One / 2, result{27 * One / 8, true}},
	} {
		require.Equal(t, c.want, resultOf(Pow(c.base, c.exponent)), "pow(%v, %v)", c.base, c.exponent)
	}
}
