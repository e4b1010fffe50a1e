package sim_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/action"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

// requireSameCall makes one call on two worlds, which must give the same answer and end in the same state.
// A hash costs more than a call, so the states are compared after one call in four.
func requireSameCall(c *testgen.Case, call testgen.Call, a, b *testgen.Host) {
	answerA, answerB := a.Do(call), b.Do(call)
	// A runaway pays for filling caches, so it stops sooner in a world that has one off.
	ranAway := func(fault *engine.Fault) bool { return strings.Contains(fault.Error(), "the work of one step") }
	if inner(a.World).Off != inner(b.World).Off && slices.ContainsFunc(b.Faults(), ranAway) {
		c.Skip("a step ran away")
	}
	require.Equal(c, answerA, answerB)
	if call.X%4 == 0 {
		requireSameState(c, a.World, b.World)
	}
}

func requireSameStats(c *testgen.Case, a, b *testgen.Host) {
	for _, actor := range a.Actors() {
		for _, stat := range a.Names(lang.KindStat) {
			if x, y := ok(a.Read(actor, stat)), ok(b.Read(actor, stat)); x != y {
				c.Fatalf("%v of actor %d is %v in one world and %v in the other", stat, actor, x, y)
			}
		}
	}
}

// steadyHits has hits that repeat, which few generated catalogs have.
const steadyHits = `stat Power default 1
stat Armour
pool Life max 5000
damage Life
archetype Tower
  full Life
  has Body
  grants Shoot auto
  grants Lob
effect Body
  dies at no Life
  before Damage by holder
    scale holder.Power
  before Damage of holder
    scale 100 / (100 + abs(holder.Armour))
effect Poison
  every 2 ticks
    deal 3 to holder
effect Might
  lasts 7 ticks
  Power + 50%
ability Shoot
  target one
  cooldown 2 ticks
  deal 2 * holder.Power to target
ability Lob
  target one
  wait 3 ticks frozen
    deal 2 * holder.Power to target
`

func TestAWorldWithACacheOffGivesTheSameResults(t *testing.T) {
	liveGroups := string(ok(os.ReadFile("../../testdata/semantics/groups.ledger")))
	for name, cache := range map[string]int{
		"stats and operands": sim.StatCache, "quick rules": sim.QuickRules, "grid": sim.GridCache,
		"idle auras": sim.IdleAuras, "sleeping autos": sim.SleepingAutos, "hit plans": sim.HitPlans, "repeated hits": sim.RepeatedHits,
		"skipped ticks": sim.SkippedTicks, "tallies": sim.Tallies,
	} {
		t.Run(name, func(t *testing.T) {
			var missesOn, missesOff int64
			checkProperty(t, func(c *testgen.Case) {
				if cache == sim.RepeatedHits && c.Below(8) == 0 {
					c.Text, c.Catalog = steadyHits, c.Load(steadyHits)
				}
				if cache == sim.Tallies && c.Below(2) == 0 {
					c.Text, c.Catalog = liveGroups, c.Load(liveGroups)
				}
				on, off := c.NewHost(), c.NewHost()
				inner(off.World).Off[cache] = true
				for _, call := range c.Calls {
					if requireSameCall(c, call, on, off); (cache == sim.StatCache || cache == sim.Tallies) && call.Y%3 == 0 {
						requireSameStats(c, on, off)
					}
				}
				missesOn += inner(on.World).Misses[cache]
				missesOff += inner(off.World).Misses[cache]
			})
			t.Logf("%d misses with the cache, and %d without", missesOn, missesOff)
			assert.Less(t, missesOn, missesOff-missesOff/25, "the cache should save some of the work, or this test proves little")
		})
	}
}

func TestEveryCacheHasATwinTest(t *testing.T) {
	assert.Len(t, new(action.World).Off, 9, "add the new cache to TestAWorldWithACacheOffGivesTheSameResults")
}

func TestDroppingWhatAWorldHasWorkedOutChangesNothing(t *testing.T) {
	drops := []func(*testgen.Host){
		func(h *testgen.Host) {
			w := inner(h.World)
			w.Begin()
			w.Stats.EmptyCaches()
			w.End()
		},
		func(h *testgen.Host) { persist.Repack(inner(h.World)) },
		func(h *testgen.Host) { inner(h.World).State.RenewShapes() },
		func(h *testgen.Host) { h.World = h.Fork() },
	}
	checkProperty(t, func(c *testgen.Case) {
		plain, twin := c.NewHost(), c.NewHost()
		for _, call := range c.Calls {
			if requireSameCall(c, call, plain, twin); call.Y%10 < len(drops) {
				drops[call.Y%10](twin)
			} else if call.Y%10 == 9 {
				requireSameStats(c, plain, twin)
			}
		}
	})
}

// A snapshot shares a table of shapes and a plan of cells with its world, and the world may have replaced either.
func TestASnapshotOutlastsARepackAndNewShapes(t *testing.T) {
	checkProperty(t, func(c *testgen.Case) {
		plain, twin := c.NewHost(), c.NewHost()
		var snapshot engine.Snapshot
		for calls := range slices.Chunk(c.Calls, 8) {
			twin.Snapshot(&snapshot)
			for _, call := range slices.Backward(calls) {
				if twin.Do(call); call.Y%8 == 0 {
					persist.Repack(inner(twin.World))
				} else if call.Y%8 == 1 {
					inner(twin.World).State.RenewShapes()
				}
			}
			require.NoError(c, twin.Rollback(&snapshot))
			for _, call := range calls {
				requireSameCall(c, call, plain, twin)
			}
			requireSameStats(c, plain, twin)
		}
	})
}

func TestAnOperandIsWorkedOutOnceUntilItsStatChanges(t *testing.T) {
	w := engine.New(ok(testgen.Load(`stat Armour default 100
pool Life max 1000
damage Life
archetype Knight
  full Life
  has Armoured
effect Armoured
  before Damage of holder
    scale 100 / (100 + holder.Armour)
`)), 1)
	knight := ok(w.Make(engine.NewName("Knight")))
	hit := func() (landed engine.Number, misses int64) {
		before := inner(w).Misses[sim.StatCache]
		landed = ok(w.Deal(knight, 0, engine.Value{Number: engine.Int(40)}))
		return landed, inner(w).Misses[sim.StatCache] - before
	}
	for _, armour := range []int64{100, 300} {
		require.NoError(t, w.Write(knight, engine.NewName("Armour"), engine.Int(armour)))
		for _, wantMisses := range []int64{2, 0} { // the sum and the stat, and then neither
			landed, misses := hit()
			assert.Equal(t, engine.Int(4000/(100+armour)), landed)
			assert.Equal(t, wantMisses, misses)
		}
	}
}

// simpleStats declares more stats that read nothing than an actor gives cells to.
func simpleStats() string {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "stat S%d\n", i)
	}
	return text.String()
}

func TestAWriteToAStatWithNoCellReachesWhatReadsIt(t *testing.T) {
	w := engine.New(ok(testgen.Load(simpleStats()+"stat Twice default 2 * S99\narchetype A\n")), 1)
	a := ok(w.Make(engine.NewName("A")))
	for _, stat := range w.Catalog().Names(lang.KindStat) {
		require.Zero(t, ok(w.Read(a, engine.NewName(stat))))
	}
	require.NoError(t, w.Write(a, engine.NewName("S99"), engine.Int(4)))
	assert.Equal(t, engine.Int(8), ok(w.Read(a, engine.NewName("Twice"))))
}

func TestAForkGivesOutItsOwnCells(t *testing.T) {
	w := engine.New(ok(testgen.Load("stat X default 1\nstat Y default 2\nstat Z default 3\narchetype A\n")), 1)
	a := ok(w.Make(engine.NewName("A")))
	read := func(w *engine.World, stat string) int64 { return ok(w.Read(a, engine.NewName(stat))).Int() }
	read(w, "X")
	fork := w.Fork()
	assert.Equal(t, []int64{2, 3, 3, 2}, []int64{read(w, "Y"), read(fork, "Z"), read(w, "Z"), read(fork, "Y")})
}

func TestARankedSearchOfTheGridDrawsForTheOldestActorFirst(t *testing.T) {
	catalog := ok(testgen.Load(`pool Picked
archetype A
  pools Picked
  grants Pick
ability Pick
  for other in all within 100 where chance(50%) by farthest
    gain Picked 1 on other
`))
	on, off := engine.New(catalog, 1), engine.New(catalog, 1)
	inner(off).Off[sim.GridCache] = true
	for _, w := range []*engine.World{on, off} {
		for i := range int64(40) {
			ok(w.MakeAt(engine.NewName("A"), engine.Point{engine.Int(i * 17 % 40), engine.Int(40 - i)}))
		}
		require.Equal(t, engine.Done, ok(w.Act(1, engine.NewName("Pick"), engine.Target{})).Outcome)
	}
	requireSameState(t, on, off)
}
