package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

// readEverything fills a world's caches, as a game's interface might on one peer alone.
func readEverything(w *engine.World) {
	for _, name := range w.Catalog().Names(lang.KindStat) {
		stat := engine.NewName(name)
		for _, a := range w.Actors() {
			ok(w.Read(a, stat))
		}
	}
}

func watch(w *engine.World) {
	w.KeepReceipts(10)
	w.Listen(^engine.NoticeKind(0))
}

// Few generated steps reach a limit, so this compares the meters themselves, after every call that is one step.
func TestEveryPeerCountsTheSameWork(t *testing.T) {
	exactSteps := 0
	checkProperty(t, func(c *testgen.Case) {
		warm, cold, watched := c.NewHost(), c.NewHost(), c.NewHost()
		watch(watched.World)
		limit := []int64{budget.MinLimit, 100_000}[c.Below(2)]
		for _, h := range []*testgen.Host{warm, cold, watched} {
			require.NoError(c, h.SetWorkLimit(limit))
		}
		// With a catalog that seems this heavy, a step empties its caches after its first few writes.
		inner(warm.World).Program.Weight += []int64{0, 1 << 21, 1 << 24}[c.Below(3)]
		for _, call := range c.Calls {
			if call.Y%2 == 0 {
				readEverything(warm.World)
				cold.World = restored(c, cold.World)
			}
			tick := warm.Tick()
			answer, meter := countWork(warm, call)
			for name, h := range map[string]*testgen.Host{"restored": cold, "watched": watched} {
				otherAnswer, otherMeter := countWork(h, call)
				require.Equal(c, answer, otherAnswer, name)
				requireSameState(c, warm.World, h.World, name)
				// With `auras at once` a call ends in further steps, and a peer may skip those that could change nothing.
				if warm.Tick() == tick && !inner(warm.World).Program.AurasAtOnce {
					require.Equal(c, meter, otherMeter, name)
				}
			}
			if meter.Exact() {
				exactSteps++
			}
		}
	})
	assert.Positive(t, exactSteps)
}

func countWork(h *testgen.Host, call testgen.Call) (string, budget.Meter) {
	meter, limit := &inner(h.World).Meter, h.WorkLimit()
	*meter = budget.NewMeter()
	meter.SetLimit(limit)
	answer := h.Do(call)
	return answer, *meter
}

// The ability Go counts the passes of an endless loop in the pool Passes. Each of 60 members links to the one before.
const runawayRules = `link next
link side
allegiance side
pile Heap
event Ping
tags Hot
stat Seed default 1.5
stat Other default 2
stat Chain default Seed + (if next = none then 0 else next.Chain / 2)
link twin
stat Ring default Seed + twin.Ring
stat Morale default side.Seed * Other
stat Broken default 1 / (Seed - Seed)
pool Life max 100 + Morale
pool Passes
damage Life
archetype Boss
  full Life
  pools Passes
  grants Go Gather
archetype Member
  full Life
effect Buff
  stacks each
  Seed + 1
effect Guard
  stacks each
  Other + 1 having Hot
  before Damage of holder
    scale 1 / (1 + holder.Chain)
  before Damage of holder having Hot
    scale holder.Other
effect Scorch
  stacks each
  after Damage of holder having Hot
    gain Life 1
effect Echo
  after Ping of anyone
    let n = holder.Chain
ability Gather
  repeat 60
    create Member as m with next = holder.next, side = holder at (random(0, 30)) (random(0, 30))
    set holder.next = m
  apply Guard to holder
  apply 3 Scorch to holder
  apply Echo to holder.next
`

// heavyFormulas is too much work for a stat that calls it to be cached.
func heavyFormulas() string {
	var text strings.Builder
	for i := range 12 {
		fmt.Fprintf(&text, "formula F%d(x) = F%d(x) + F%[2]d(x)\n", i, i+1)
	}
	return text.String() + "formula F12(x) = x\n"
}

var runawayLoops = []struct {
	// more continues the ability Gather, and may then declare more.
	name, more, loop string
	// emptiesCaches is set if the step must reach the point where it empties its caches and pays to fill them.
	emptiesCaches bool
}{
	{"reads through links", "", "let n = holder.Chain + holder.next.Morale", false},
	{"writes that a chain reads", "", "let m = one ally by random\nset m.Seed = random(1, 9)\nlet n = holder.Chain", true},
	{"writes that limits follow", "", "set holder.Seed = random(1, 9)", true},
	{"links", "", "let m = one ally by random\nset m.side = holder\nset m.next = none\nlet n = holder.Chain", true},
	{"effects", "", "apply Buff to holder\nlet n = holder.next.Morale\nremove Buff from holder", true},
	{"hits", "", "deal 1 to holder\nheal 1 to holder\nset holder.next.Seed = random(1, 9)", true},
	{"bystanders", "", "raise Ping on holder\nset holder.next.Seed = random(1, 9)", true},
	{"searches by a stat", "", "let m = one ally by highest it.Chain\nset m.Seed = random(1, 9)", true},
	{"moves and searches", "", "move holder.next to (random(0, 30)) 1\nlet n = count(all within 1) + count(all enemy within 9)", true},
	{"moves and the nearest", "", "move holder to (random(0, 60)) 9\nlet m = one by nearest where it.Morale > 0\nlet n = count(all enemy within 3)", true},
	{"faults", "", "let n = holder.Broken + holder.next.Chain", true},
	{"a ring of stats", "  set holder.twin = holder\n", "let n = holder.Ring", true},
	{"a ring through none", "", "let n = holder.Ring + holder.next.Ring\nset holder.Seed = random(1, 9)", true},
	{"more simple stats than have cells", simpleStats(), "set holder.Seed = random(1, 9)\nlet n = holder.S99 + holder.S98", true},
	{
		"searches of a grid that holds actors that have gone",
		"  for m in all within 100 where chance(25%)\n    if m != holder\n      destroy m\n", "let n = count(all within 100)", false,
	},
	{"new actors", "", "create Member as m with side = holder, next = holder at 1 1\nlet n = m.Chain\ndestroy m", true},
	{"a stat that is too heavy to cache", heavyFormulas() + "stat Heavy default F0(Seed)\n", "let n = holder.Heavy\nset holder.Other = 3", false},
	{
		"a heavy limit that reads an actor with a fault",
		"  create Member with next = holder, Load = 0\npool Load max F0(next.Other)\nstat Spare\n" + heavyFormulas(),
		"set holder.Spare = 3", false,
	},
}

func TestARunawayStopsAtTheSamePointOnEveryPeer(t *testing.T) {
	for _, each := range runawayLoops {
		t.Run(each.name, func(t *testing.T) {
			t.Parallel()
			text := runawayRules + each.more +
				"ability Go\n  repeat 1000000000\n    gain Passes 1\n    " + strings.ReplaceAll(each.loop, "\n", "\n    ") + "\n"
			catalog, emptied := ok(testgen.Load(text)), false
			limits := []int64{budget.MinLimit, 20_011, 400_000}
			for _, limit := range limits {
				emptied = requireSameStop(t, catalog, limit) || emptied
			}
			assert.True(t, emptied || !each.emptiesCaches, "no step emptied its caches")
		})
	}
}

// requireSameStop runs Go on peers with different caches, and reports whether the step emptied its caches.
func requireSameStop(t *testing.T, catalog *lang.Catalog, limit int64) bool {
	const boss = 1
	act := func(w *engine.World, ability string) { ok(w.Act(boss, engine.NewName(ability), engine.Target{})) }
	start := func() *engine.World {
		w := engine.New(catalog, 1)
		ok(w.MakeAt(engine.NewName("Boss"), engine.Point{}))
		act(w, "Gather")
		require.Nil(t, w.Next())
		require.NoError(t, w.SetWorkLimit(limit))
		return w
	}
	cold, warm, watched := restored(t, start()), start(), start()
	readEverything(warm)
	ok(warm.Preview(boss, engine.NewName("Go"), engine.Target{}))
	watch(watched)
	act(cold, "Go")
	var last *engine.Fault
	for n := cold.Next(); n != nil; n = cold.Next() {
		last = n.Fault
	}
	require.ErrorContains(t, last, "the work of one step")
	require.Positive(t, ok(cold.Read(boss, engine.NewName("Passes"))))
	for name, w := range map[string]*engine.World{"warm": warm, "watched": watched} {
		act(w, "Go")
		requireSameState(t, cold, w, "the %s peer, under a limit of %d", name, limit)
		require.Zero(t, inner(w).InHand())
	}
	return inner(cold).Meter.Exact()
}
