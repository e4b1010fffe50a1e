package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/testgen"
)

func workLeftAfter(w *engine.World, a engine.Actor, ability string) int64 {
	ok(w.Act(a, engine.NewName(ability), engine.Target{}))
	return inner(w).Meter.Left()
}

// requireSameExactWork runs an ability on a world and on a restored copy, in a step that pays for filling caches.
func requireSameExactWork(t *testing.T, warm *engine.World, a engine.Actor, ability string) {
	const heavy = 1 << 30
	cold := restored(t, warm)
	inner(warm).Program.Weight += heavy
	require.Equal(t, workLeftAfter(cold, a, ability), workLeftAfter(warm, a, ability))
	require.True(t, inner(cold).Meter.Exact())
	inner(warm).Program.Weight -= heavy
}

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
	workLeftAfter(warm, hero, "Promise")
	requireSameExactWork(t, warm, hero, "Grow")
	requireSameExactWork(t, warm, hero, "Grow")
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

const pacedRules = `stat Haste default 1
archetype Hero
  grants Dash Hurry
ability Dash
  cooldown 1s rate holder.Haste
ability Hurry
  set holder.Haste = 2
  set holder.Haste = 3
`

func TestACooldownThatHasEndedCostsTheSameOnEveryPeer(t *testing.T) {
	warm := engine.New(ok(testgen.Load(pacedRules)), 1)
	hero := ok(warm.Make(engine.NewName("Hero")))
	workLeftAfter(warm, hero, "Dash")
	require.NoError(t, warm.Advance(100))
	requireSameExactWork(t, warm, hero, "Hurry")
}
