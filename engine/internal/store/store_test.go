package store

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/internal/num"
)

func TestSpansKeepTheirWordsApart(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	var arena Arena
	var spans [8]Span
	var want [8][]num.Num
	for step := range num.Num(5000) {
		i := dice.IntN(len(spans))
		at, count := dice.IntN(len(want[i])+1), 1+dice.IntN(9)
		switch {
		case dice.IntN(50) == 0:
			arena.Free(&spans[i])
			want[i] = nil
		case dice.IntN(2) == 0 && at+count <= len(want[i]):
			arena.Delete(spans[i], int32(len(want[i])), int32(at), int32(count))
			want[i] = slices.Delete(want[i], at, at+count)
		default:
			arena.Insert(&spans[i], int32(len(want[i])), int32(at), int32(count))
			want[i] = slices.Insert(want[i], at, make([]num.Num, count)...)
			arena.Of(spans[i])[at], want[i][at] = step, step
		}
		for j := range spans {
			require.True(t, slices.Equal(want[j], arena.Of(spans[j])[:len(want[j])]), "step %d", step)
		}
	}
	require.Less(t, len(arena.Words), 20_000, "freed runs are used again")
}

func TestIndexAgreesWithAMap(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	index, want := NewIndex(), map[int64]Ref{}
	for step := range int32(20_000) {
		id := 1 + dice.Int64N(300)
		require.Equal(t, want[id], index.Get(id))
		if want[id] != 0 {
			index.Delete(want[id])
			delete(want, id)
		} else {
			want[id] = NewRef(id, step)
			index.Put(want[id])
		}
		require.Equal(t, len(want), index.Len())
	}
}

func TestASlabCopiedOverALargerOneHandsOutZeroes(t *testing.T) {
	small, large := NewSlab[int](), NewSlab[int]()
	for range 200 {
		_, value := large.New()
		*value = 7
	}
	large.CopyFrom(&small)
	slot, value := large.New()
	require.Equal(t, int32(1), slot)
	require.Zero(t, *value)
}

func TestARosterIsReadOldestFirstWithNobodyTwice(t *testing.T) {
	var roster Roster
	for _, r := range []Ref{5, 2, 9} {
		roster.Join(r)
	}
	roster.Leave()
	roster.Leave()
	roster.Join(2)
	require.True(t, roster.Untidy())
	roster.Tidy(func(r Ref) bool { return r != 9 })
	require.Equal(t, []Ref{2, 5}, roster.Refs())
}
