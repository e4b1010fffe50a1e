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

const watcherRules = `pool Life max 100
damage Life
archetype Hero
  full Life
effect Watch
  after Damage of anyone
    gain Life 1
effect Grudge
  stacks each
  after Damage by source
    gain Life 1
`

// A world that has run for a while still lists some actors that have stopped being bystanders.
func TestAFormerBystanderCostsTheSameOnEveryPeer(t *testing.T) {
	warm, watch := engine.New(ok(testgen.Load(watcherRules)), 1), engine.NewName("Watch")
	var heroes [3]engine.Actor
	for i := range heroes {
		heroes[i] = ok(warm.Make(engine.NewName("Hero")))
	}
	former, watcher, victim := heroes[0], heroes[1], heroes[2]
	for range 2 {
		ok(warm.Apply(engine.NewName("Grudge"), former, watcher))
	}
	ok(warm.Apply(watch, former, 0))
	ok(warm.Apply(watch, watcher, 0))
	ok(warm.Remove(watch, former))
	hit := func(w *engine.World) int64 {
		ok(w.Deal(victim, 0, engine.Value{Number: engine.One}))
		return inner(w).Meter.Left()
	}
	require.Equal(t, hit(restored(t, warm)), hit(warm))
}
