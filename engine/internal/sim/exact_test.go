package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

const frozenRules = `stat Size default 1
pool Life max 10 + Size
archetype Hero
  full Life
  grants Promise Grow
ability Promise
  wait 100s frozen
    gain Life holder.Size
ability Grow
  together
    set holder.Size = holder.Size + 1
`

// A step that empties its caches inside a "together" pays for the actors that are listed then. A frozen holder
// must not be one.
func TestAFrozenHolderCostsTheSameOnEveryPeer(t *testing.T) {
	warm := engine.New(ok(testgen.Load(frozenRules)), 1)
	hero := ok(warm.Make(engine.NewName("Hero")))
	act := func(w *engine.World, ability string) int64 {
		ok(w.Act(hero, engine.NewName(ability), engine.Target{}))
		return inner(w).Meter.Left()
	}
	grow := func(w *engine.World) int64 {
		const heavy = 1 << 30
		inner(w).Program.Weight += heavy
		left := act(w, "Grow")
		inner(w).Program.Weight -= heavy
		require.True(t, inner(w).Meter.Exact())
		return left
	}
	act(warm, "Promise")
	grow(warm)
	cold := restored(t, warm)
	require.Equal(t, grow(cold), grow(warm))
}
