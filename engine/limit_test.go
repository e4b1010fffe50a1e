package engine_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/lang"
)

const cappedVariable = "LEDGER_TEST_CAPPED"

// rerun runs the test again in a process of its own, under a cap on memory.
func rerun(t *testing.T, mebibytes int) (string, error) {
	// This is only so that a runaway ends.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	only := "-test.run=^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.CommandContext(ctx, "sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, mebibytes<<10), "sh", os.Args[0], only, "-test.v")
	child.Env = append(os.Environ(), cappedVariable+"=1")
	said, err := child.CombinedOutput()
	return string(said[:min(len(said), 3000)]), err
}

// capped runs a test's body under a cap on memory.
func capped(t *testing.T, mebibytes int, body func()) {
	if os.Getenv(cappedVariable) != "" {
		body()
		// The system's cap stops a runaway, but may not notice the last of what a process takes.
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		require.Less(t, memory.Sys, uint64(mebibytes)<<20)
		return
	}
	said, err := rerun(t, mebibytes)
	require.NoError(t, err, said)
	require.Contains(t, said, "--- PASS: "+t.Name())
}

func TestTheCapOnMemoryBites(t *testing.T) {
	if os.Getenv(cappedVariable) != "" {
		capped(t, 256, func() { runtime.KeepAlive(make([]byte, 512<<20)) })
		return
	}
	said, err := rerun(t, 256)
	require.Error(t, err)
	assert.Contains(t, said, "=== RUN")
}

// setOff loads a bomb and runs it, and returns all that was said of it. The world is nil if it does not load.
func setOff(t testing.TB, text string, ticks int64) (rig, string) {
	catalog, diagnostics := lang.Load(fstest.MapFS{
		"bomb.ledger": {Data: []byte(bombPrelude + text)}, "ring.ledger": {Data: []byte("use bomb.ledger\n")},
	}, "bomb.ledger")
	if catalog == nil {
		return rig{}, diagnostics[0].Message
	}
	r := rig{engine.New(catalog, 1), t}
	r.act(r.make("Keg"), "Go")
	r.advance(ticks)
	return r, strings.Join(r.faults(), "\n")
}

func TestBombs(t *testing.T) {
	for _, b := range bombs {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			capped(t, 2560, func() {
				r, said := setOff(t, b.text(), b.ticks)
				require.Contains(t, said, b.words)
				if r.World != nil {
					r.requireGoesOn()
				}
			})
		})
	}
}

// requireGoesOn shows that the world still works. One that a bomb has filled would take too long to save, so
// TestAWorldAtItsLimitsIsWhole sets those off under lower limits.
func (r rig) requireGoesOn() {
	require.NoError(r.t, r.SetLimits(engine.Limits{Actors: 1 << 24, Instances: 1 << 24}))
	keg := engine.Actor(1)
	if !ok(r.Alive(keg)) {
		keg = r.make("Keg")
	}
	require.NoError(r.t, r.Write(keg, named("Life"), 100*engine.One))
	require.Equal(r.t, "done", r.act(keg, "Tap"))
	require.Equal(r.t, "99", r.read(keg, "Life"))
	require.Empty(r.t, r.faults())
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.HeapAlloc < 32<<20 {
		r.requireWhole()
	}
}

func BenchmarkBombs(b *testing.B) {
	for _, each := range bombs {
		b.Run(each.name, func(b *testing.B) {
			text := each.text()
			b.ReportAllocs()
			for b.Loop() {
				setOff(b, text, each.ticks)
			}
		})
	}
}

func TestAWorldAtItsLimitsIsWhole(t *testing.T) {
	for _, b := range bombs {
		if !regexp.MustCompile("each tick|billion (actors|instances|waits)$|breed").MatchString(b.name) {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			r := newRig(t, bombPrelude+b.text())
			require.NoError(t, r.SetLimits(engine.Limits{Actors: 100, Instances: 300}))
			r.act(r.make("Keg"), "Go")
			r.advance(b.ticks)
			assert.Regexp(t, "100 living actors|300 instances and waits", r.faults()[0])
			assert.LessOrEqual(t, len(r.Actors()), 100)
			r.requireWhole()
		})
	}
}

func TestWhatIsJustWithinALimitRuns(t *testing.T) {
	chain := func(depth int) string {
		return rungs(depth, "event E@\neffect On@\n  after E@ of holder\n    raise E^ on holder\n") + fmt.Sprintf("event E%d\n", depth) +
			"ability Go\n" + rungs(depth, "  apply On@ to holder\n") + "  raise E0 on holder\n"
	}
	const nested = "ability Go\n  gain Sum 1\n  if holder.Sum < %d\n    act holder Go\n"
	// A repeat is one statement, and each pass and the statement in it are two more.
	const loop = "ability Go\n  repeat %d\n    let n = 1\n"
	for name, c := range map[string]struct {
		within, past string
		ticks        int64
	}{
		"events":     {chain(63), chain(64), 0},
		"acts":       {fmt.Sprintf(nested, 64), fmt.Sprintf(nested, 65), 0},
		"statements": {fmt.Sprintf(loop, 4_999_999), fmt.Sprintf(loop, 5_000_000), 0},
		"ticks":      {"ability Go\n", "ability Go\n", 10_000_000},
	} {
		_, said := setOff(t, c.within, c.ticks)
		assert.Empty(t, said, name)
		_, said = setOff(t, c.past, c.ticks+1)
		assert.Contains(t, said, "past the limit", name)
	}
}

func TestAStepThatPassesALimitKeepsWhatItDidAndItsDyingGo(t *testing.T) {
	r, said := setOff(t, `archetype Moth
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
`, 0)
	assert.Contains(t, said, tooLong)
	assert.Equal(t, "11", r.read(1, "Sum"))
	assert.Equal(t, []engine.Actor{1}, r.Actors())
}

func TestAWatchedRunawayFillsNoMemory(t *testing.T) {
	capped(t, 768, func() {
		r := newRig(t, bombPrelude+forever("", "deal 1 to holder"))
		r.Listen(^engine.NoticeKind(0))
		r.KeepReceipts(100)
		r.act(r.make("Keg"), "Go")
		faults := r.faults()
		require.Len(t, faults, 2)
		assert.Contains(t, faults[0], "later ones are dropped")
		assert.Contains(t, faults[1], tooLong)
		r.make("Dust")
		assert.Equal(t, engine.ActorMade, r.Next().Kind)
	})
}

func TestARunawayStopsAtTheSamePointHoweverItIsWatched(t *testing.T) {
	catalog := bombPrelude + `effect Guard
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
		keg := r.make("Keg")
		require.NoError(t, r.Destroy(r.make("Dust")))
		if r == watched {
			r.read(keg, "Seed")
			ok(r.Restore(r.Save()))
		}
		r.act(keg, "Go")
		require.Contains(t, r.faults()[0], "the work of one step")
	}
	assert.Nil(t, ok(engine.Diff(plain.Save(), watched.Save())))
}

func TestAMillionActorsComeAndGoInFlatMemory(t *testing.T) {
	capped(t, 256, func() {
		r := newRig(t, bombPrelude+`stat Share default next.Seed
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
		r.act(r.make("Keg"), "Go")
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
