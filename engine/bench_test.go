package engine_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/lang"
)

// hotPaths returns one piece of work for each path that must not allocate, each in a world of its own.
// ci/bench sets these beside their baselines.
func hotPaths(t testing.TB) map[string]func() {
	name := engine.NewName
	start := func(folder, file string) *engine.World {
		catalog, problems := lang.Load(os.DirFS(folder), file)
		require.NotNil(t, catalog, "%v", problems)
		return engine.New(catalog, 1)
	}
	made := func(w *engine.World, kind string, with ...engine.Value) engine.Actor {
		a, err := w.Make(name(kind), with...)
		require.NoError(t, err)
		return a
	}
	strike := func(with ...engine.Value) func() {
		w, cut, health := start("../content/cookbook", "backbone.ledger"), name("PrismCut"), name("Health")
		attacker, defender := made(w, "Spellblade"), made(w, "Golem", with...)
		_, _ = w.Act(attacker, cut, engine.AtActor(defender))
		left, _ := w.Read(defender, health)
		require.Equal(t, (2000-98)*engine.One, left)
		return func() { _, _ = w.Act(attacker, cut, engine.AtActor(defender)) }
	}

	buffs := start("../content/cookbook", "backbone.ledger")
	wearer, ring, might := made(buffs, "Spellblade"), name("EmberRing"), name("Might.Flame")

	fight := start("testdata/semantics", "time.ledger")
	fight.Listen(engine.Damaged | engine.PoolChanged | engine.EffectApplied | engine.EffectRemoved)
	team, life, ticking := made(fight, "Team"), name("Life"), name("Ticking")
	var bodies []engine.Actor
	for i := range engine.Number(100) {
		body, _ := fight.MakeAt(name("Body"), engine.Point{i * engine.One}, engine.Value{Name: name("team"), Actor: team})
		_, _ = fight.MakeAt(name("Turret"), engine.Point{i * engine.One, engine.One})
		_, _ = fight.Apply(name("Flag"), body, 0)
		bodies = append(bodies, body)
	}
	var snapshot engine.Snapshot

	return map[string]func(){
		"strike":               strike(),
		"strike with own base": strike(engine.Value{Name: name("Plate"), Number: 150 * engine.One}),
		"apply read remove": func() {
			_, _ = buffs.Apply(ring, wearer, 0)
			_, _ = buffs.Read(wearer, might)
			_, _ = buffs.Remove(ring, wearer)
		},
		"tick with autos auras and waits": func() {
			body := bodies[fight.Tick()%100]
			_ = fight.Write(body, life, 100*engine.One)
			_, _ = fight.Apply(ticking, body, 0)
			_ = fight.Move(body, engine.Point{engine.Number(fight.Tick()%97) * engine.One})
			_ = fight.Advance(1)
			for n := fight.Next(); n != nil; n = fight.Next() {
				continue
			}
		},
		"snapshot and rollback": func() {
			fight.Snapshot(&snapshot)
			_ = fight.Rollback(&snapshot)
		},
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	for name, work := range hotPaths(t) {
		many := func() {
			for range 1000 {
				work()
			}
		}
		many()
		assert.Zero(t, testing.AllocsPerRun(1, many), name)
	}
}

func BenchmarkHotPaths(b *testing.B) {
	for name, work := range hotPaths(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}
