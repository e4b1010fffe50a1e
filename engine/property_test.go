package engine_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/internal/ir"
	"ledger/lang"
)

func TestMain(m *testing.M) { testgen.Main(m) }

func checkProperty(t *testing.T, property func(*testgen.Case)) {
	t.Parallel()
	testgen.Check(t, property, arenaText(t), fileText(t, "testdata/v1/siege.ledger"))
}

func requireSameSave(c *testgen.Case, a, b []byte) {
	difference := ok(engine.Diff(a, b))
	require.Nil(c, difference, "%v", difference)
}

// checkHarmless makes the same calls on two worlds, and runs extra on the second after each call.
// The two must never differ.
func checkHarmless(t *testing.T, extra func(*testgen.Case, *testgen.Host)) {
	checkProperty(t, func(c *testgen.Case) {
		plain, twin := c.NewHost(), c.NewHost()
		for _, call := range c.Calls {
			require.Equal(c, plain.Do(call), twin.Do(call))
			// The choices of extra come from the call, so they stay the same when rapid removes other calls.
			c.RNG = testgen.NewRNG(uint64(call.X)<<32 + uint64(call.Y))
			extra(c, twin)
			if plain.Hash() != twin.Hash() {
				requireSameSave(c, plain.Save(), twin.Save())
				c.Fatal("the hashes differ, but Diff finds no difference")
			}
		}
	})
}

// reopened returns a new world that continues from a save of the host's world. The new world has nothing cached.
func reopened(c *testgen.Case, h *testgen.Host) *engine.World {
	w := testgen.NewHost(h.Catalog(), 99).World
	report, err := w.Restore(h.Save())
	require.NoError(c, err)
	require.Zero(c, report)
	return w
}

func TestSavingAndRestoringChangesNothing(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		if c.Below(3) == 0 {
			h.World = reopened(c, h)
		}
	})
}

func TestReloadingTheSameTextChangesNothing(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		if c.Below(10) == 0 {
			require.Zero(c, ok(h.Reload(c.Load(c.Text))))
		}
	})
}

func TestRefusalsReadsAndPreviewsChangeNothing(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		call := c.Call()
		a, ability, target := h.Pick(call.Actor), h.Ability(call), h.Target(call)
		if answer := ok(h.CanAct(a, ability, target)); answer.Refused() {
			require.Equal(c, answer, ok(h.Act(a, ability, target)))
		}
		ok(h.Preview(a, ability, target))
		for _, name := range slices.Concat(h.Names(lang.KindStat), h.Names(lang.KindPool)) {
			if c.Below(4) == 0 {
				receipt := ok(h.Explain(a, name))
				require.Equal(c, ok(h.Read(a, name)), receipt.Value, "%v", receipt)
			}
		}
		ok(h.Pools(a))
		ok(h.Effects(a))
	})
}

func TestReceiptsAndNoticesChangeNothing(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		h.KeepReceipts(c.Below(8) * 10)
		h.Listen(^engine.NoticeKind(0))
	})
}

func TestARollbackUndoesEverything(t *testing.T) {
	checkHarmless(t, func(c *testgen.Case, h *testgen.Host) {
		if c.Below(6) > 0 {
			return
		}
		var snapshot engine.Snapshot
		h.Snapshot(&snapshot)
		first := c.Below(len(c.Calls))
		detour := c.Calls[first:min(first+c.Below(12), len(c.Calls))]
		var ends [2][]byte
		for i := range ends {
			for _, call := range detour {
				h.Do(call)
			}
			ends[i] = h.Save()
			require.NoError(c, h.Rollback(&snapshot))
		}
		requireSameSave(c, ends[0], ends[1])
	})
}

// requireFreshValues compares every stat and pool with those of a copy that has nothing cached.
func requireFreshValues(c *testgen.Case, h *testgen.Host) {
	fresh := reopened(c, h)
	// The copy is read first and backwards, so that the two do not fill their caches in the same order.
	want := map[engine.Actor][]engine.Number{}
	stats := h.Names(lang.KindStat)
	for _, a := range slices.Backward(h.Actors()) {
		want[a] = make([]engine.Number, len(stats))
		for i, stat := range slices.Backward(stats) {
			want[a][i] = ok(fresh.Read(a, stat))
		}
	}
	for _, a := range h.Actors() {
		for i, stat := range stats {
			if got := ok(h.Read(a, stat)); got != want[a][i] {
				c.Fatalf("%v of actor %d is %v, and should be %v", stat, a, got, want[a][i])
			}
		}
		require.Equal(c, ok(fresh.Pools(a)), ok(h.Pools(a)), "the pools of actor %d", a)
	}
}

func TestNoValueIsEverStale(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		for _, call := range c.Calls {
			if h.Do(call); call.Y%2 == 0 {
				requireFreshValues(c, h)
			}
		}
	})
}

func TestAnyReloadLeavesAWorldThatSavesAndOpens(t *testing.T) {
	reloads := 0
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		catalogs := []*lang.Catalog{c.Catalog, c.Load(testgen.Catalogs(c.Style).Draw(c.T, "the other catalog"))}
		for _, call := range c.Calls {
			if h.Do(call); call.Y%15 > 0 {
				continue
			}
			slices.Reverse(catalogs)
			before := h.Save()
			if _, err := h.Reload(catalogs[0]); err != nil {
				require.ErrorContains(c, err, "has no archetype")
				require.Equal(c, before, h.Save())
				continue
			}
			reloads++
			requireFreshValues(c, h)
			requireSameSave(c, h.Save(), reopened(c, h).Save())
		}
	})
	assert.Positive(t, reloads)
}

func TestReceiptsAddUp(t *testing.T) {
	events := 0
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		h.KeepReceipts(1000)
		for _, call := range c.Calls {
			h.Do(call)
			for _, event := range h.TakeReceipts() {
				if event.Before != nil {
					events++
					requireAddsUp(c, event)
				}
			}
		}
	})
	assert.Positive(t, events)
}

// requireAddsUp follows the portions of an event from rule to rule, and on to what landed.
func requireAddsUp(c *testgen.Case, event *engine.Receipt) {
	portions := event.Before
	for _, line := range event.Lines {
		switch {
		case line.Kind == engine.ReceiptMore:
			return
		case line.Kind == engine.ReceiptRule && line.Before != nil:
			require.Equal(c, portions, line.Before, event)
			if portions = line.After; line.Reason != "" {
				require.Equal(c, line.Before, line.After, event)
			}
		case line.Kind == engine.ReceiptLanded:
			require.Equal(c, portions, line.Before, event)
			var sum engine.Number
			for _, portion := range portions {
				require.GreaterOrEqual(c, portion.Value, engine.Number(0), event)
				sum += min(portion.Value, engine.MaxNumber-sum)
			}
			if pool := ir.Open(c.Catalog).Pools[slices.Index(c.Catalog.Names(lang.KindPool), line.Name)]; pool.Whole {
				fraction := sum % engine.One
				// The fraction and what an earlier hit left over may make one more.
				if sum -= fraction; pool.Carries && fraction > 0 && line.Value+line.Excess > sum {
					sum += engine.One
				}
			}
			require.Equal(c, sum, line.Value+line.Excess, event)
			require.GreaterOrEqual(c, min(line.Value, line.Excess), engine.Number(0), event)
			require.Equal(c, event.Value, line.Value, event)
			require.Equal(c, event.After, portions, event)
			return
		}
	}
	require.Zero(c, event.Value, event)
}
