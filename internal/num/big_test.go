package num

import (
	"flag"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// A fixed seed keeps runs alike; -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// edges are where rounding ties, where a product leaves 63 or 64 bits, and where the range ends, with their negatives.
var edges = func() (all []Num) {
	for _, n := range []Num{1, One / 2, One, 3 * One / 2, 2 * One, 5 * One / 2, 1 << 31, 3037000499, 1 << 32, 3037000499976, Max / One, Max / 2, Cut(Max) - One/2, Cut(Max), Cut(Max) + One/2, Max - 1} {
		all = append(all, n-1, n, n+1, 1-n, -n, -n-1)
	}
	return all
}()

var anyNum = rapid.OneOf(
	rapid.SampledFrom(edges),
	rapid.Map(rapid.Int64Range(-2000, 2000), func(n int64) Num { return Num(n) * One / 8 }),
	rapid.Custom(func(t *rapid.T) Num {
		// Every size is as likely as any other.
		return max(Num(rapid.Uint64().Draw(t, "bits")*0x9e3779b97f4a7c15), Min) >> rapid.IntRange(0, 62).Draw(t, "shift")
	}),
)

func exact(n Num) *big.Rat { return big.NewRat(int64(n), int64(One)) }

func floor(r *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())) }

func neg(r *big.Rat) *big.Rat { return new(big.Rat).Neg(r) }

// nearest rounds to a whole number, with ties away from zero.
func nearest(r *big.Rat) *big.Rat {
	if r.Sign() < 0 {
		return neg(nearest(neg(r)))
	}
	return floor(new(big.Rat).Add(r, big.NewRat(1, 2)))
}

type result struct {
	Value Num
	OK    bool
}

func resultOf(value Num, ok bool) result { return result{value, ok} }

// held is the result that an exact value must give, where nil has no value.
func held(r *big.Rat) result {
	if r == nil {
		return result{}
	}
	count := nearest(new(big.Rat).Mul(r, big.NewRat(int64(One), 1))).Num()
	if count.CmpAbs(big.NewInt(int64(Max))) > 0 {
		return result{Max * Num(count.Sign()), false}
	}
	return result{Num(count.Int64()), true}
}

func quotient(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Quo(a, b)
}

func modulus(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Sub(a, new(big.Rat).Mul(b, floor(quotient(a, b))))
}

// rootOf is the whole number nearest to a root, which is never a tie: half of one more than the root of 4n.
func rootOf(n *big.Int) *big.Int {
	root := new(big.Int).Sqrt(new(big.Int).Lsh(n, 2))
	return root.Rsh(root.Add(root, big.NewInt(1)), 1)
}

func millionths(n *big.Int) *big.Rat { return new(big.Rat).SetFrac(n, big.NewInt(int64(One))) }

func requireUnary(t require.TestingT, n Num) {
	x := exact(n)
	require.Equal(t, held(floor(x)), resultOf(Floor(n)), "floor %v", n)
	require.Equal(t, held(neg(floor(neg(x)))), resultOf(Ceil(n)), "ceil %v", n)
	require.Equal(t, held(nearest(x)), resultOf(Round(n)), "round %v", n)
	require.Equal(t, held(new(big.Rat).Abs(x)).Value, Abs(n), "abs %v", n)
	whole := new(big.Int).Quo(x.Num(), x.Denom())
	require.Equal(t, whole.Int64(), Int(n), "int %v", n)
	require.Equal(t, held(new(big.Rat).SetInt(whole)).Value, Cut(n), "cut %v", n)
	require.Equal(t, held(big.NewRat(int64(n), 1)).Value, FromInt(int64(n)), "from %d", n)

	var root *big.Rat
	if n >= 0 {
		root = millionths(rootOf(new(big.Int).Mul(big.NewInt(int64(n)), big.NewInt(int64(One)))))
	}
	require.Equal(t, held(root), resultOf(Sqrt(n)), "sqrt %v", n)

	written, _ := new(big.Rat).SetString(n.String())
	require.Zero(t, x.Cmp(written), "%d is written %v", n, n)
	parsed, err := Parse(x.FloatString(8))
	require.NoError(t, err)
	require.Equal(t, n, parsed)
}

func requireBinary(t require.TestingT, a, b Num) {
	x, y := exact(a), exact(b)
	require.Equal(t, held(new(big.Rat).Add(x, y)), resultOf(Add(a, b)), "%v + %v", a, b)
	require.Equal(t, held(new(big.Rat).Sub(x, y)), resultOf(Sub(a, b)), "%v - %v", a, b)
	require.Equal(t, held(new(big.Rat).Mul(x, y)), resultOf(Mul(a, b)), "%v * %v", a, b)
	require.Equal(t, held(quotient(x, y)), resultOf(Div(a, b)), "%v / %v", a, b)
	require.Equal(t, held(modulus(x, y)), resultOf(Mod(a, b)), "%v mod %v", a, b)
}

func TestArithmeticAtTheEdges(t *testing.T) {
	for _, a := range edges {
		requireUnary(t, a)
		for _, b := range edges {
			requireBinary(t, a, b)
		}
	}
}

func TestArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := anyNum.Draw(t, "a"), anyNum.Draw(t, "b"), anyNum.Draw(t, "c")
		requireUnary(t, a)
		requireBinary(t, a, b)
		require.Equal(t, held(quotient(new(big.Rat).Mul(exact(a), exact(b)), exact(c))), resultOf(MulDiv(a, b, c)))
	})
}

func TestDistances(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		square, want := Square{}, new(big.Int)
		for _, gap := range rapid.SliceOfN(anyNum, 1, 3).Draw(t, "gaps") {
			square = square.Plus(SquareOf(gap))
			want.Add(want, new(big.Int).Mul(big.NewInt(int64(gap)), big.NewInt(int64(gap))))
		}
		root := held(millionths(rootOf(want)))
		require.Equal(t, root.Value, square.Root())
		require.Equal(t, root.OK, !Reach(root.Value).Less(square))
		require.True(t, root.Value == 0 || Reach(root.Value-1).Less(square))
	})
}

// A curve's tie goes away from the point before it, as the rise is what is rounded.
func TestBetween(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := anyNum.Draw(t, "a"), anyNum.Draw(t, "b"), anyNum.Draw(t, "c")
		x0, x, x1 := min(a, b, c), max(min(a, b), min(max(a, b), c)), max(a, b, c)
		if x == x1 {
			return
		}
		y0, y1 := anyNum.Draw(t, "y0"), anyNum.Draw(t, "y1")
		gap := func(from, to Num) *big.Rat {
			return new(big.Rat).Sub(big.NewRat(int64(to), 1), big.NewRat(int64(from), 1))
		}
		rise := nearest(quotient(new(big.Rat).Mul(gap(y0, y1), gap(x0, x)), gap(x0, x1)))
		require.Equal(t, Num(rise.Add(rise, gap(0, y0)).Num().Int64()), Between(x0, y0, x1, y1, x))
	})
}

func TestFromFloat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyNum.Draw(t, "n").Float() * rapid.SampledFrom([]float64{1, 1.37, 2}).Draw(t, "factor")
		want, got := held(new(big.Rat).SetFloat64(f)), resultOf(FromFloat(f))
		require.Equal(t, want.OK, got.OK, f)
		// A float within its own error of a tie, such as 0.0000005, counts as that tie.
		if tie := math.Abs(math.Mod(f, 1) * 1e6); want.OK && math.Abs(tie-math.Floor(tie)-0.5) > 1e-9 {
			require.Equal(t, want, got, f)
		}
	})
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e13} {
		require.False(t, resultOf(FromFloat(f)).OK, f)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"": ErrSyntax, "-": ErrSyntax, ".": ErrSyntax, "1e3": ErrSyntax, "1.2.3": ErrSyntax, "+1": ErrSyntax, "--1": ErrSyntax, "1_0": ErrSyntax,
		"0.0000001": ErrPrecision, "9223372036854.775808": ErrRange, "-9223372036854.775808": ErrRange,
	} {
		_, err := Parse(text)
		require.ErrorIs(t, err, want, text)
	}
}
