package spatial

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/engine/internal/state"
	"ledger/internal/num"
)

func weighing(weights ...uint64) (all []Candidate) {
	for i, weight := range weights {
		all = append(all, Candidate{Ref: state.Ref(i), Key: num.Square{Low: weight}})
	}
	return all
}

// Each value that the first draw can have is tried, and then the lowest of the second.
func TestEachCandidateOwnsAsManyDrawsAsItWeighs(t *testing.T) {
	weights, firsts := []uint64{3, 1, 4, 1, 5, 9, 2}, make([]uint64, 7)
	for first := range uint64(25) {
		all, ranges := weighing(weights...), []uint64(nil)
		DrawByWeight(all, 2, func(below uint64) uint64 {
			ranges = append(ranges, below)
			return first * uint64(2-len(ranges))
		})
		firsts[all[0].Ref]++
		assert.Equal(t, []uint64{25, 25 - weights[all[0].Ref]}, ranges)
		assert.EqualValues(t, 1-min(all[0].Ref, 1), all[1].Ref, "the lowest draw takes the first that is left")
	}
	assert.Equal(t, weights, firsts)
}

func TestWeightsTooLargeToAddUpAreAllDrawn(t *testing.T) {
	all := weighing(math.MaxInt64, 1, math.MaxInt64, math.MaxInt64)
	DrawByWeight(all, 4, func(below uint64) uint64 { return below - 1 })
	assert.Equal(t, []state.Ref{3, 2, 1, 0}, []state.Ref{all[0].Ref, all[1].Ref, all[2].Ref, all[3].Ref})
}
