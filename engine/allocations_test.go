package engine_test

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/lang"
)

// hotPaths are the paths that must not allocate once they are warm. Each function sets up a world, and returns one
// pass of the work. A pass returns an error if a call fails or is refused, since such a call would do no work.
var hotPaths = map[string]func(testing.TB) (pass func() error){
	"strike": func(t testing.TB) func() error { return strikePass(t) },
	"strike with own base": func(t testing.TB) func() error {
		return strikePass(t, engine.Value{Name: named("Plate"), Number: 150 * engine.One})
	},
	"strike with affixes, dice and leech": lootStrikePass,
	"apply, read and remove":              buffPass,
	"tick with autos, auras and waits":    tickPass,
	"shot, redirect and cone":             shotPass,
	"snapshot and rollback":               rollbackPass,
}

func rigOnFile(t testing.TB, folder, file string) rig {
	catalog, problems := lang.Load(os.DirFS(folder), file)
	require.NotNil(t, catalog, "%v", problems)
	return rig{engine.New(catalog, 1), t}
}

// strike refills the defender's pool, and uses an ability that must take some of it.
func strike(w *engine.World, attacker, defender engine.Actor, ability, pool *engine.Name) error {
	const full = 1000 * engine.One
	errWrite := w.Write(defender, pool, full)
	answer, errAct := w.Act(attacker, ability, engine.AtActor(defender))
	left, errRead := w.Read(defender, pool)
	if answer.Outcome != engine.Done || left <= 0 || left >= full {
		return errors.Join(fmt.Errorf("the strike answered %v, and left %v", answer, left), errWrite, errAct, errRead)
	}
	return errors.Join(errWrite, errAct, errRead, nextFault(w))
}

// nextFault reads notices up to the first fault.
func nextFault(w *engine.World) error {
	for n := w.Next(); n != nil; n = w.Next() {
		if n.Fault != nil {
			return n.Fault
		}
	}
	return nil
}

func strikePass(t testing.TB, with ...engine.Value) func() error {
	r, cut, health := rigOnFile(t, "../content/cookbook", "backbone.ledger"), named("PrismCut"), named("Health")
	attacker, defender := r.make("Spellblade"), r.make("Golem", with...)
	return func() error { return strike(r.World, attacker, defender, cut, health) }
}

func lootStrikePass(t testing.TB) func() error {
	r, cleave, life := rigOnFile(t, "../ci/benchmarks/project", "loot.ledger"), named("Cleave"), named("Life")
	var fighters []engine.Actor
	for i, affix := range []string{"OfOxen", "OfHawks", "OfBats", "OfPlates", "OfRain"} {
		size := engine.Number(i+1) * engine.One
		fighter := r.make("Fighter", engine.Value{Name: named("Might"), Number: 10 * size})
		require.True(t, ok(r.Apply(named(affix), fighter, 0, engine.Value{Name: named("roll"), Number: size / 3})))
		fighters = append(fighters, fighter)
	}
	turn := 0
	return func() error {
		turn++
		return strike(r.World, fighters[turn%5], fighters[(turn+2)%5], cleave, life)
	}
}

func buffPass(t testing.TB) func() error {
	r, ring, might := rigOnFile(t, "../content/cookbook", "backbone.ledger"), named("EmberRing"), named("Might.Flame")
	wearer := r.make("Spellblade")
	without := ok(r.Read(wearer, might))
	return func() error {
		applied, errApply := r.Apply(ring, wearer, 0)
		with, errRead := r.Read(wearer, might)
		removed, errRemove := r.Remove(ring, wearer)
		if !applied || !removed || with <= without {
			return errors.Join(fmt.Errorf("applied %v, removed %v, and the stat was %v", applied, removed, with), errApply, errRead, errRemove)
		}
		return errors.Join(errApply, errRead, errRemove, nextFault(r.World))
	}
}

func shotPass(t testing.TB) func() error {
	r, ann, bob := newDuel(t)
	guard, life, throw, sweep := ok(r.MakeAt(named("Body"), placeAt(1, 0))), named("Life"), named("Throw"), named("Sweep")
	require.NoError(t, r.SetLink(bob, named("shield"), guard))
	r.apply("FrostCovered", bob)
	shot := guard
	return func() error {
		shot++
		_, errThrow := r.Act(ann, throw, engine.AtActor(bob))
		_, errHit := r.Hit(shot, bob)
		_, errSweep := r.Act(ann, sweep, engine.AtActor(bob))
		if left, _ := r.Read(guard, life); left != engine.Int(489) {
			return errors.Join(fmt.Errorf("the guard has %v left", left), errThrow, errHit, errSweep)
		}
		return errors.Join(r.Write(guard, life, engine.Int(500)), r.Advance(1), nextFault(r.World))
	}
}

// turretField returns a world with a row of bodies that hold auras, beside a row of turrets that fire by themselves.
func turretField(t testing.TB) (r rig, bodies []engine.Actor) {
	r = rigOnFile(t, "testdata/semantics", "time.ledger")
	r.Listen(engine.Damaged | engine.PoolChanged | engine.EffectApplied | engine.EffectRemoved | engine.Faulted)
	team := r.make("Team")
	for i := range engine.Number(100) {
		body := ok(r.MakeAt(named("Body"), engine.Point{i * engine.One}, engine.Value{Name: named("team"), Actor: team}))
		ok(r.MakeAt(named("Turret"), engine.Point{i * engine.One, engine.One}))
		require.True(t, ok(r.Apply(named("Flag"), body, 0)))
		bodies = append(bodies, body)
	}
	return r, bodies
}

func tickPass(t testing.TB) func() error {
	r, bodies := turretField(t)
	life, ticking := named("Life"), named("Ticking")
	return func() error {
		body, place := bodies[r.Tick()%100], engine.Point{engine.Number(r.Tick()%97) * engine.One}
		applied, err := r.Apply(ticking, body, 0)
		if !applied {
			return errors.Join(errors.New("the effect was not applied"), err)
		}
		return errors.Join(err, r.Write(body, life, 100*engine.One), r.Move(body, place), r.Advance(1), nextFault(r.World))
	}
}

func rollbackPass(t testing.TB) func() error {
	r, _ := turretField(t)
	r.advance(10)
	var snapshot engine.Snapshot
	return func() error {
		r.Snapshot(&snapshot)
		return r.Rollback(&snapshot)
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	for name, setUp := range hotPaths {
		t.Run(name, func(t *testing.T) {
			pass := setUp(t)
			passes := func() {
				for range 1000 {
					if err := pass(); err != nil {
						t.Fatal(err)
					}
				}
			}
			passes()
			assert.Zero(t, testing.AllocsPerRun(1, passes))
		})
	}
}

func BenchmarkHotPaths(b *testing.B) {
	for name, setUp := range hotPaths {
		b.Run(name, func(b *testing.B) {
			pass := setUp(b)
			b.ReportAllocs()
			for b.Loop() {
				if err := pass(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
