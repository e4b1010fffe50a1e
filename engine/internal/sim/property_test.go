package sim_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func TestAStepLeavesNothingInHand(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		h.KeepReceipts(c.Below(2))
		if c.Below(2) == 0 {
			require.NoError(c, h.SetWorkLimit(budget.MinLimit))
		}
		catalogs := []*lang.Catalog{c.Catalog, c.Load(testgen.Catalogs(c.Style).Draw(c.T, "the other catalog"))}
		for _, call := range c.Calls {
			h.Do(call)
			require.Zero(c, inner(h.World).InHand())
			if call.Y%40 == 0 {
				slices.Reverse(catalogs)
				if _, err := h.Reload(catalogs[0]); err != nil {
					require.ErrorIs(c, err, engine.ErrUnknownName)
				}
				require.Zero(c, inner(h.World).InHand(), "after a reload")
			}
		}
	})
}

func TestStoredLimitsEqualFreshOnes(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		for _, call := range c.Calls {
			if h.Do(call); call.Y%2 == 0 {
				continue
			}
			fresh := inner(h.Fork())
			fresh.Begin()
			fresh.Stats.EmptyCaches()
			for _, id := range h.Actors() {
				a := fresh.State.ByID(int64(id))
				for i, stored := range ok(h.Pools(id)) {
					low, high := fresh.Stats.LimitsOf(a, fresh.Program.Pools[fresh.State.Shape(a).Pools[i]])
					want := engine.PoolState{Pool: stored.Pool, Min: engine.Number(low), Max: engine.Number(high)}
					if want.Amount = min(max(stored.Amount, want.Min), want.Max); stored != want {
						c.Fatalf("actor %d has %v, and should have %v", id, stored, want)
					}
				}
			}
		}
	})
}

// inUse counts what a world's containers hold, and leaves out those that are empty. It reads their private fields,
// so that the engine needs no code for this test.
func inUse(w *engine.World) map[string]int {
	s := reflect.ValueOf(&inner(w).State).Elem()
	counts := map[string]int{"ids": inner(w).State.ActorCount(), "extra words": int(inner(w).State.ExtraWords())}
	for _, name := range []string{"actors", "instances", "waits", "cooldowns"} {
		slab := s.FieldByName(name)
		counts[name] = int(slab.FieldByName("last").Int()) - slab.FieldByName("free").Len()
	}
	for _, name := range []string{"arena", "Cache"} {
		words, free := s.FieldByName(name).FieldByName("Words"), s.FieldByName(name).FieldByName("free")
		counts[name] = words.Len()
		for class := range free.Len() {
			for next := free.Index(class).Int(); next != 0; next = words.Index(int(next - 1)).Int() {
				counts[name] -= (4 + 2*(class%2)) << (class / 2)
			}
		}
	}
	counts["bySource"] = s.FieldByName("bySource").Len()
	// The model of each archetype stays, and so do the cells of the models and of none.
	counts["actors"] -= s.FieldByName("models").Len()
	inner(w).State.EachWithCache(func(a *state.Actor) {
		if a.Gone() {
			var cells store.Arena
			cells.Zeroed(a.Cache.Cells.Len)
			counts["Cache"] -= len(cells.Words)
		}
	})
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	return counts
}

func TestNothingLeaksOnceAllActorsHaveGone(t *testing.T) {
	emptied := 0
	checkProperty(t, func(c *testgen.Case) {
		h := c.NewHost()
		for _, call := range c.Calls {
			h.Do(call)
		}
		// With no room, the waits that are left can make no more.
		require.NoError(c, h.SetLimits(engine.Limits{Actors: 1, Instances: 1}))
		for range 200 {
			for actors := h.Actors(); len(actors) > 0; actors = h.Actors() {
				require.NoError(c, h.Destroy(actors[0]))
			}
			if inner(h.World).State.WaitCount() == 0 {
				require.Empty(c, inUse(h.World))
				emptied++
				return
			}
			require.NoError(c, h.Advance(100))
		}
		require.True(c, c.Style.Extreme, "only an extreme catalog has waits that are so long")
	})
	assert.Positive(t, emptied)
}
