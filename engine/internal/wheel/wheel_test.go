package wheel

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachTimerComesInItsTickAndInOrder(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	wheel, want := new(Wheel), map[int64][]Timer{}
	dropped := func(t Timer) bool { return t.Seq%5 == 0 }
	var seq, fired int64
	for now := range int64(3000) {
		for range dice.IntN(20) {
			seq++
			timer := Timer{Rank: dice.Int64N(4), Effect: dice.Int32N(3), Seq: seq, Due: now + 1 + dice.Int64N(1+dice.Int64N(2*spokes))}
			wheel.Add(now, &timer)
			want[timer.Due] = append(want[timer.Due], timer)
		}
		switch now % 400 {
		case 100:
			wheel.Sweep(dropped)
			for tick := range want {
				want[tick] = slices.DeleteFunc(want[tick], dropped)
			}
		case 300:
			copied := new(Wheel)
			copied.CopyFrom(wheel)
			wheel = copied
		}
		due := want[now+1]
		slices.SortFunc(due, func(a, b Timer) int {
			return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Effect, b.Effect), cmp.Compare(a.Seq, b.Seq))
		})
		require.True(t, slices.Equal(due, wheel.Take(now+1)), "tick %d", now+1)
		fired += int64(len(due))
	}
	require.Greater(t, fired, seq/2)
}
