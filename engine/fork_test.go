package engine_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

func TestAForkHasTheLimitsAndNoneOfTheHistory(t *testing.T) {
	w, first, second := twoKnights()
	limits := engine.Limits{Actors: 7, Instances: 70}
	require.NoError(t, w.SetLimits(limits))
	require.NoError(t, w.SetWorkLimit(7000))
	w.Listen(engine.Damaged)
	w.KeepReceipts(5)
	ok(w.Act(first, slash, engine.AtActor(second)))
	var snapshot engine.Snapshot
	w.Snapshot(&snapshot)

	fork := w.Fork()
	assert.Equal(t, w.Save(), fork.Save())
	assert.Equal(t, limits, fork.Limits())
	assert.EqualValues(t, 7000, fork.WorkLimit())
	assert.Nil(t, fork.Next())
	assert.Empty(t, fork.Receipts())
	require.ErrorIs(t, fork.Rollback(&snapshot), engine.ErrWrongSnapshot)
	assert.NotNil(t, w.Next())
}

func TestWhatAForkDoesChangesNothing(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		if c.Below(10) == 0 {
			fork := testgen.NewHost(c.Catalog, 0)
			fork.World = h.Fork()
			for range 10 {
				fork.Do(c.Call())
			}
		}
	})
}

func TestForksRunOnSeveralGoroutines(t *testing.T) {
	for _, text := range []string{arenaText(t), testgen.Catalog(1, false)} {
		hosts := []*testgen.Host{testgen.NewHost(mustLoad(t, text), 1)}
		// So short a start leaves stats to be read, and shapes to be met, for the first time after the fork.
		testgen.Fight(hosts[0], testgen.NewRNG(1), 30, func() {})
		for range 3 {
			fork := testgen.NewHost(hosts[0].Catalog(), 0)
			fork.World = hosts[0].Fork()
			hosts = append(hosts, fork)
		}
		var all sync.WaitGroup
		for _, h := range hosts {
			all.Go(func() { testgen.Fight(h, testgen.NewRNG(2), 600, func() { h.Faults() }) })
		}
		all.Wait()
		for _, h := range hosts[1:] {
			assert.Equal(t, hosts[0].Hash(), h.Hash())
		}
	}
}
