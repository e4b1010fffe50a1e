package engine_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
	"ledger/lang"
)

const (
	cappedVariable = "LEDGER_TEST_CAPPED"
	overTheCap     = "the process took more memory than its cap"
)

// rerun runs the test again in a process of its own, under a cap on memory.
func rerun(t *testing.T, mebibytes int) (string, error) {
	// This is only so that a runaway ends.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	only := "-test.run=^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.CommandContext(ctx, "sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, mebibytes<<10), "sh", os.Args[0], only, "-test.v")
	child.Env = append(os.Environ(), cappedVariable+"=1")
	output, err := child.CombinedOutput()
	return string(output[:min(len(output), 3000)]), err
}

// capped runs a test's body under a cap on memory.
func capped(t *testing.T, mebibytes int, body func()) {
	if os.Getenv(cappedVariable) != "" {
		body()
		// The system's cap stops a runaway, but may not notice the last of what a process takes.
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		require.Less(t, memory.Sys, uint64(mebibytes)<<20, overTheCap)
		return
	}
	output, err := rerun(t, mebibytes)
	require.NoError(t, err, output)
	require.Contains(t, output, "--- PASS: "+t.Name())
}

func TestTheCapOnMemoryBites(t *testing.T) {
	for _, mebibytes := range []int{16, 512} {
		t.Run(fmt.Sprint(mebibytes), func(t *testing.T) {
			allocate := func() {
				// A collector that is refused memory crashes without saying why.
				debug.SetGCPercent(-1)
				runtime.KeepAlive(make([]byte, mebibytes<<20))
			}
			if mebibytes < 256 || os.Getenv(cappedVariable) != "" {
				capped(t, 256, allocate)
				return
			}
			output, err := rerun(t, 256)
			require.Error(t, err)
			assert.Regexp(t, "fatal error: (runtime: )?(out of|cannot allocate) memory|"+overTheCap, output)
		})
	}
}

// runGo loads a runaway and runs it, and returns the messages of its faults. If it does not load, the world is nil and
// the message is the first error's.
func runGo(t testing.TB, text string, ticks, work int64) (rig, []string) {
	catalog, diagnostics := lang.Load(fstest.MapFS{
		"rules.ledger": {Data: []byte(runawayPrelude + text)}, "ring.ledger": {Data: []byte("use rules.ledger\n")},
	}, "rules.ledger")
	if catalog == nil {
		return rig{}, []string{diagnostics[0].Message}
	}
	r := rig{engine.New(catalog, 1), t}
	require.NoError(t, r.SetWorkLimit(work))
	r.act(r.make("Hero"), "Go")
	r.advance(ticks)
	return r, r.faults()
}

func TestARunawayMeetsItsLimit(t *testing.T) {
	// A tenth of the limit shows as well that work is counted. Those that keep memory need all of it, to test the cap.
	keepsMemory := regexp.MustCompile("billion (instances|waits)$")
	for _, b := range runaways {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			capped(t, 2560, func() {
				text, work := b.text(), int64(budget.DefaultLimit)
				if b.limit == workLimit && !keepsMemory.MatchString(b.name) {
					work /= 10
				}
				r, messages := runGo(t, text, b.ticks, work)
				require.NotEmpty(t, messages)
				require.Contains(t, messages[0], b.limit)
				if r.World == nil {
					return
				}
				if strings.Contains(text, "ReachedLoop") {
					require.Equal(t, "1", r.read(1, "ReachedLoop"), "the step stopped before its endless loop")
				}
				r.requireGoesOn()
			})
		})
	}
}

// requireGoesOn shows that the world still works. One that a runaway has filled would take too long to save, so
// TestAWorldAtItsLimitsIsWhole runs those under lower limits.
func (r rig) requireGoesOn() {
	require.NoError(r.t, r.SetLimits(engine.Limits{Actors: 1 << 24, Instances: 1 << 24}))
	hero := engine.Actor(1)
	if !ok(r.Alive(hero)) {
		hero = r.make("Hero")
	}
	require.NoError(r.t, r.Write(hero, named("Life"), 100*engine.One))
	require.Equal(r.t, "done", r.act(hero, "Tap"))
	require.Equal(r.t, "99", r.read(hero, "Life"))
	require.Empty(r.t, r.faults())
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.HeapAlloc < 32<<20 {
		r.requireWhole()
	}
}

func BenchmarkRunaways(b *testing.B) {
	for _, each := range runaways {
		b.Run(each.name, func(b *testing.B) {
			text := each.text()
			b.ReportAllocs()
			for b.Loop() {
				runGo(b, text, each.ticks, budget.DefaultLimit)
			}
		})
	}
}

func TestAWorldAtItsLimitsIsWhole(t *testing.T) {
	for _, b := range runaways {
		if !regexp.MustCompile("each tick|billion (actors|instances|waits)$|more waits").MatchString(b.name) {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			r := newRig(t, runawayPrelude+b.text())
			require.NoError(t, r.SetLimits(engine.Limits{Actors: 100, Instances: 300}))
			r.act(r.make("Hero"), "Go")
			r.advance(b.ticks)
			want := "300 instances and waits"
			if b.limit == actorLimit {
				want = "100 living actors"
			}
			assert.Contains(t, r.faults()[0], want)
			assert.LessOrEqual(t, len(r.Actors()), 100)
			r.requireWhole()
		})
	}
}

func TestWhatIsJustWithinALimitRuns(t *testing.T) {
	chain := func(depth int) string {
		return numbered(depth, "event E@\neffect On@\n  after E@ of holder\n    raise E^ on holder\n") + fmt.Sprintf("event E%d\n", depth) +
			"ability Go\n" + numbered(depth, "  apply On@ to holder\n") + "  raise E0 on holder\n"
	}
	const nested = "ability Go\n  gain Sum 1\n  if holder.Sum < %d\n    act holder Go\n"
	// A repeat is one statement, and each pass and the statement in it are two more.
	const loop = "ability Go\n  repeat %d\n    let n = 1\n"
	// Routines may not call themselves, so each round of 50 starts from another act.
	routines := numbered(49, "routine R@()\n  do R^()\n") + "routine R49()\n  gain Sum 1\n  if holder.Sum < 20\n    act holder Go\n%s" +
		"routine Last()\n  take holder\nability Go\n  do R0()\n"
	for name, c := range map[string]struct {
		within, past, limit string
		ticks               int64
	}{
		"events":     {chain(63), chain(64), depthLimit, 0},
		"acts":       {fmt.Sprintf(nested, 64), fmt.Sprintf(nested, 65), depthLimit, 0},
		"routines":   {fmt.Sprintf(routines, ""), fmt.Sprintf(routines, "  do Last()\n"), depthLimit, 0},
		"statements": {fmt.Sprintf(loop, 4_999_999), fmt.Sprintf(loop, 5_000_000), workLimit, 0},
		"ticks":      {"ability Go\n", "ability Go\n", "the world's clock", state.MaxTicks},
	} {
		_, messages := runGo(t, c.within, c.ticks, budget.DefaultLimit)
		assert.Empty(t, messages, name)
		_, messages = runGo(t, c.past, c.ticks+1, budget.DefaultLimit)
		require.Len(t, messages, 1, name)
		assert.Contains(t, messages[0], c.limit, name)
	}
}

func TestAStepThatPassesALimitKeepsWhatItDidAndItsDyingGo(t *testing.T) {
	r, messages := runGo(t, `archetype Moth
  full Life
  has Frail
effect Frail
  dies at no Life raising Ping
  after Ping of holder
    gain Sum 10 on event.source
ability Go
  gain Sum 1
  create Moth as moth
  deal 100 to moth
  repeat 1000000000
    let n = 1
  gain Sum 100
`, 0, budget.MinLimit)
	require.Len(t, messages, 1)
	assert.Contains(t, messages[0], workLimit)
	assert.Equal(t, "11", r.read(1, "Sum"))
	assert.Equal(t, []engine.Actor{1}, r.Actors())
}

func TestAWatchedRunawayFillsNoMemory(t *testing.T) {
	capped(t, 768, func() {
		r := newRig(t, runawayPrelude+forever("", "deal 1 to holder"))
		r.Listen(^engine.NoticeKind(0))
		r.KeepReceipts(100)
		r.act(r.make("Hero"), "Go")
		faults := r.faults()
		require.Len(t, faults, 2)
		assert.Contains(t, faults[0], "later ones are dropped")
		assert.Contains(t, faults[1], workLimit)
		r.make("Dust")
		assert.Equal(t, engine.ActorMade, r.Next().Kind)
	})
}

func TestARunawayStopsAtTheSamePointHoweverItIsWatched(t *testing.T) {
	catalog := runawayPrelude + `effect Guard
  before Damage of holder
    scale 1 / pow(holder.Seed, 1.5)
  before Gain of holder
    scale holder.Seed
effect Echo
  stacks each
  after Ping of anyone
    gain Sum 1
` + forever("  apply Guard to holder\n  apply 2 Echo to holder\n", "deal 1 to holder\n    raise Ping on holder\n    let n = count(all)")
	plain, watched := newRig(t, catalog), newRig(t, catalog)
	watched.KeepReceipts(1)
	for _, r := range []rig{plain, watched} {
		hero := r.make("Hero")
		require.NoError(t, r.SetWorkLimit(1_000_000))
		require.NoError(t, r.Destroy(r.make("Dust")))
		if r == watched {
			r.read(hero, "Seed")
			ok(r.Restore(r.Save()))
		}
		r.act(hero, "Go")
		require.Contains(t, r.faults()[0], "the work of one step")
	}
	assert.Nil(t, ok(engine.Diff(plain.Save(), watched.Save())))
}

func TestAMillionActorsComeAndGoInFlatMemory(t *testing.T) {
	capped(t, 256, func() {
		r := newRig(t, runawayPrelude+`stat Share default next.Seed
archetype Fly
  full Life
  has Brief Frail
  grants Buzz
effect Brief
  lasts 5 ticks
  keep share = holder.Share
  every 1000s
    take holder
  on start
    act holder Buzz
  on end
    deal 100 + share to holder
effect Frail
  dies at no Life raising Ping
ability Buzz
  cooldown 1000s
  charges 1
  wait 9 ticks
    take holder
  wait 1000s in Line
    take holder
effect Hive
  every 1 tick
    repeat 50
      create Fly as fly with next = holder, Seed = 2 at 1 2
ability Go
  apply Hive to holder
`)
		r.act(r.make("Hero"), "Go")
		heapAfter := func(ticks int64) uint64 {
			r.advance(ticks)
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			return memory.HeapAlloc
		}
		early, late := heapAfter(2000), heapAfter(18_000)
		t.Logf("the heap is %d bytes after 100,000 actors, and %d after 1,000,000", early, late)
		assert.Less(t, late, early+early/4)
		assert.Empty(t, r.faults())
		assert.Greater(t, r.make("Dust"), engine.Actor(1_000_000))
		assert.Less(t, len(r.Actors()), 300)
	})
}
