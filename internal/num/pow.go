package num

import (
	"math"
	"math/bits"
	"sync"

	"github.com/holiman/uint256"
)

// Pow uses base-2 logarithms with this many bits after the point, which is enough to make the last millionth exact.
const fractionBits = 120

// Pow returns base to the power of exponent, to the nearest millionth. Zero to a negative power is undefined, and so
// is a negative base to a fractional power.
func Pow(base, exponent Num) (Num, bool) {
	switch {
	case exponent == 0:
		return One, true
	case exponent == One:
		return base, true
	case exponent == 2*One:
		return Mul(base, base)
	case base == 0:
		return 0, exponent > 0
	case base < 0 && exponent%One != 0:
		return 0, false
	}
	tables := powTables()
	// The result in millionths is 2 to the power of log2(unit) + exponent * (log2(base) - log2(unit)).
	power := log2(uint64(Abs(base)))
	power.Sub(&power, &tables.logUnit)
	factor := uint256.NewInt(uint64(Abs(exponent)))
	if exponent < 0 {
		factor.Neg(factor)
	}
	power.Mul(&power, factor).SDiv(&power, uint256.NewInt(unit)).Add(&power, &tables.logUnit)
	return withSign(exp2(&power, &tables.roots), base < 0 && exponent/One%2 != 0)
}

type tables struct {
	logUnit uint256.Int
	roots   [fractionBits]uint256.Int // 2 to the power of 1/2, 1/4, 1/8 and so on
}

var powTables = sync.OnceValue(func() *tables {
	t := &tables{logUnit: log2(unit)}
	root := uint256.NewInt(2)
	root.Lsh(root, fractionBits)
	for i := range t.roots {
		t.roots[i] = *root.Sqrt(root.Lsh(root, fractionBits))
	}
	return t
})

// log2 finds one more bit of the logarithm with each squaring.
func log2(n uint64) uint256.Int {
	whole := uint(bits.Len64(n) - 1)
	var log, rest uint256.Int
	log.SetUint64(uint64(whole))
	rest.SetUint64(n).Lsh(&rest, fractionBits-whole)
	for range fractionBits {
		log.Add(&log, &log)
		if rest.Mul(&rest, &rest).Rsh(&rest, fractionBits).BitLen() > fractionBits+1 {
			rest.Rsh(&rest, 1)
			log[0] |= 1
		}
	}
	return log
}

// exp2 returns 2 to a signed power, to the nearest integer.
func exp2(power *uint256.Int, roots *[fractionBits]uint256.Int) uint64 {
	// This bias makes an exact tie round up. It is far above the rounding error and far below a millionth.
	power.AddUint64(power, 1<<(fractionBits-84))
	var whole, result uint256.Int
	whole.SRsh(power, fractionBits).AddUint64(&whole, 1)
	switch {
	case whole.Sign() < 0:
		return 0
	case whole.GtUint64(64):
		return math.MaxUint64
	}
	result.SetOne().Lsh(&result, fractionBits)
	for i := range roots {
		if bit := fractionBits - 1 - i; power[bit/64]>>(bit%64)&1 != 0 {
			result.Mul(&result, &roots[i]).Rsh(&result, fractionBits)
		}
	}
	// whole is one too many, so this is twice the result: adding 1 and halving rounds it.
	result.Rsh(&result, fractionBits-uint(whole.Uint64())).AddUint64(&result, 1).Rsh(&result, 1)
	if !result.IsUint64() {
		return math.MaxUint64
	}
	return result.Uint64()
}
