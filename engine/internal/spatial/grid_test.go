package spatial

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine/internal/store"
	"ledger/internal/num"
)

// anyPoint is mostly within a scale on some axes, and now and then anywhere in the range.
func anyPoint(dice *rand.Rand, scale int64, axes int) (p Point) {
	for axis := range p {
		switch {
		case dice.IntN(60) == 0:
			p[axis] = []num.Num{num.Min, num.Max, num.Num(dice.Int64())}[dice.IntN(3)]
		case axes>>axis&1 != 0:
			p[axis] = num.Num(dice.Int64N(scale) - scale/3)
		}
	}
	return p
}

func TestGapIsExact(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	for range 20_000 {
		scale := int64(1) << dice.IntN(63)
		a, b, want := anyPoint(dice, scale, 7), anyPoint(dice, scale, 7), new(big.Int)
		for axis := range a {
			size := new(big.Int).Sub(big.NewInt(int64(a[axis])), big.NewInt(int64(b[axis])))
			if !size.Abs(size).IsInt64() {
				size.SetInt64(int64(num.Max))
			}
			want.Add(want, size.Mul(size, size))
		}
		gap := Gap(&a, &b)
		got := new(big.Int).SetUint64(gap.High)
		require.Zero(t, want.Cmp(got.Lsh(got, 64).Add(got, new(big.Int).SetUint64(gap.Low))), "%v %v", a, b)
	}
}

func TestSearchFindsWhatLookingAtEveryEntryDoes(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 5))
	var g Grid
	sure := 0
	for range 400 {
		scale, axes := int64(1)<<dice.IntN(63), dice.IntN(8)
		entries := make([]Entry, dice.IntN(300))
		for i := range entries {
			entries[i] = Entry{At: anyPoint(dice, scale, axes), Ref: store.Ref(i), Side: 1}
			if entries[i].At[0] < 0 || dice.IntN(40) == 0 {
				entries[i].Side = 2
			}
		}
		g.Build(entries)
		for range 20 {
			centre := anyPoint(dice, scale, axes)
			q := Query{Centre: &centre, Radius: num.Num(dice.Int64N(scale) >> dice.IntN(6)), Side: 1, Own: dice.IntN(2) == 0, Other: true}
			var want, got []store.Ref
			others := 0
			for _, e := range entries {
				if !num.Reach(q.Radius).Less(Gap(&e.At, &centre)) && (e.Side != 1 || q.Own) {
					want, others = append(want, e.Ref), others+int(e.Side-1)
				}
			}
			found, _ := g.Search(nil, &q)
			for _, f := range found {
				got = append(got, f.Ref)
			}
			slices.Sort(got)
			require.Equal(t, want, got)
			if g.Only(1, &centre, q.Radius) {
				require.Zero(t, others)
				sure++
			}
		}
	}
	require.Greater(t, sure, 200)
}
