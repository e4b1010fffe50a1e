package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func shotsText(t testing.TB) string { return fileText(t, "testdata/semantics/shots.ledger") }

func placeAt(x, y int64) engine.Point { return engine.Point{engine.Int(x), engine.Int(y)} }

// newDuel returns a world on the catalog of shots, with two enemies that stand 10 apart.
func newDuel(t testing.TB) (r rig, ann, bob engine.Actor) {
	r = newRig(t, shotsText(t))
	return r, ok(r.MakeAt(named("Body"), placeAt(0, 0))), ok(r.MakeAt(named("Body"), placeAt(10, 0)))
}

// use uses an ability that must be accepted, and returns the newest actor.
func (r rig) use(a engine.Actor, ability string, target engine.Target) engine.Actor {
	require.False(r.t, ok(r.Act(a, named(ability), target)).Refused())
	return r.Actors()[len(r.Actors())-1]
}

func (r rig) notices() (all []engine.Notice) {
	for n := r.Next(); n != nil; n = r.Next() {
		all = append(all, *n)
	}
	return all
}

func TestTheHostHearsOfAShotAndLandsIt(t *testing.T) {
	r, ann, bob := newDuel(t)
	r.Listen(engine.Launched)
	require.NoError(t, r.TakeOverShots(named("Dart")))
	dart := r.use(ann, "Lob", engine.AtPoint(placeAt(10, 0)))
	assert.Equal(t, []engine.Notice{{Kind: engine.Launched, Actor: dart, Other: ann, Name: "Dart", Toward: placeAt(10, 0)}}, r.notices())
	ok(r.Restore(r.Save()))
	fork := rig{r.Fork(), t}
	r.advance(100)
	r.requireWhole()
	assert.Equal(t, "500", r.read(bob, "Life"))
	assert.True(t, ok(r.Hit(dart, bob)))
	assert.False(t, ok(r.Hit(dart, ann)))
	assert.Equal(t, "492", r.read(bob, "Life"))
	fork.advance(100)
	assert.Equal(t, "493", fork.read(bob, "Life"), "a fork has no game to land its shots")
	_, err := r.Hit(dart, 99)
	assert.ErrorIs(t, err, engine.ErrUnknownActor)
}

func TestTheReceiptOfAShotShowsTheBuffsOfItsLaunch(t *testing.T) {
	r, ann, bob := newDuel(t)
	r.apply("Tuned", ann)
	dart := r.use(ann, "Throw", engine.AtActor(bob))
	require.NoError(t, r.Destroy(ann))
	r.KeepReceipts(10)
	require.True(t, ok(r.Hit(dart, bob)))
	receipt := r.Receipts()[0]
	assert.Contains(t, receipt.String(), "frozen Body#1.Force = 2")
	assert.Contains(t, receipt.String(), "Tuned, Force + 100% having Magic")
	assert.Equal(t, ann, receipt.Lines[0].Actor)
}

func TestLaunchesShareACopyAndLeaveNothingBehind(t *testing.T) {
	r, ann, bob := newDuel(t)
	state := &bridge.World(r.World).State
	instances := state.InstanceCount()
	for range 50 {
		r.use(ann, "Throw", engine.AtActor(bob))
	}
	assert.Len(t, ok(savefile.Decode(r.Save())).Frozen, 1)
	r.advance(50)
	assert.Len(t, r.Actors(), 2)
	assert.Equal(t, instances, state.InstanceCount())
	assert.Zero(t, state.WaitCount())
}

func TestShotsCrossAReload(t *testing.T) {
	edited := func(pairs ...string) (rig, engine.Report, engine.Actor, engine.Actor) {
		r, ann, bob := newDuel(t)
		r.apply("Tuned", ann)
		dart := r.use(ann, "Throw", engine.AtActor(bob))
		ok(r.Remove(named("Tuned"), ann))
		report := ok(r.Reload(mustLoad(t, strings.NewReplacer(pairs...).Replace(shotsText(t)))))
		r.requireWhole()
		return r, report, dart, bob
	}
	r, report, dart, bob := edited("effect Tuned", "effect Keyed was Tuned", "has Tuned", "has Keyed", "deal 10 Frost", "deal 12 Frost")
	assert.Empty(t, report.Losses)
	assert.True(t, ok(r.Hit(dart, bob)))
	assert.Equal(t, "476", r.read(bob, "Life"))

	r, report, dart, _ = edited("launch Dart toward target for 5s\n    deal 10 Frost to target", "wait 1s\n    gain Score 1")
	assert.Len(t, report.Losses, 1)
	assert.False(t, ok(r.Alive(dart)))
}

func TestAShotIsExportedWithItsActor(t *testing.T) {
	r, ann, bob := newDuel(t)
	require.NoError(t, r.Write(ann, named("Force"), engine.Int(3)))
	dart := r.use(ann, "Throw", engine.AtActor(bob))
	for _, actors := range [][]engine.Actor{{dart}, {ann, dart}} {
		other, _, victim := newDuel(t)
		ids := other.take(r.export(actors...))
		other.requireWhole()
		assert.True(t, ok(other.Hit(ids[dart], victim)))
		assert.Equal(t, "470", other.read(victim, "Life"))
	}
	assert.Empty(t, ok(savefile.Decode(r.export(ann))).Waits)
}

func TestASaveWithAnImpossibleShotIsRefused(t *testing.T) {
	r, ann, bob := newDuel(t)
	ok(r.Hit(r.use(ann, "Spear", engine.Target{}), bob))
	require.NoError(t, r.Write(ann, named("Force"), engine.Int(2)))
	r.use(ann, "Throw", engine.AtActor(bob))
	r.use(ann, "Leap", engine.Target{})
	for what, alter := range map[string]func(*savefile.State){
		"no such copy":      func(s *savefile.State) { s.Waits[1].Frozen = 3 },
		"an unused copy":    func(s *savefile.State) { s.Waits[1].Frozen = 1 },
		"another's copy":    func(s *savefile.State) { s.Frozen[0].Copy.ID = int64(bob) },
		"two latest copies": func(s *savefile.State) { s.Frozen[0].Latest = true },
		"a copy's timer":    func(s *savefile.State) { s.Frozen[0].Copy.Instances[0].Timer = &savefile.Timer{Left: 1} },
		"a copy's cast":     func(s *savefile.State) { s.Frozen[0].Copy.Cast = &savefile.Cast{} },
		"one shot twice":    func(s *savefile.State) { s.Waits[1].Shot.Actor = s.Waits[0].Shot.Actor },
		"a gone shot":       func(s *savefile.State) { s.Waits[0].Shot.Actor = 50 },
		"no hits left":      func(s *savefile.State) { s.Waits[0].Shot.Hits = 0 },
		"a victim twice":    func(s *savefile.State) { s.Waits[0].Shot.Victims = []int64{2, 2} },
		"a past landing":    func(s *savefile.State) { s.Waits[0].Shot.Lands = -1 },
		"a queued shot":     func(s *savefile.State) { s.Waits[0].Queue = "Later" },
		"a negative rate":   func(s *savefile.State) { s.Actors[0].Cooldowns[0].Pace.Rate = -1 },
	} {
		saved := ok(savefile.Decode(r.Save()))
		alter(saved)
		_, err := r.Restore(savefile.Encode(saved))
		assert.ErrorIs(t, err, engine.ErrAlteredSave, what)
	}
}

// Each twin makes the same calls as a plain world, with something harmless between them.
func TestFightsWithShotsAgreeHoweverTheyAreKept(t *testing.T) {
	t.Parallel()
	var snapshot engine.Snapshot
	twins := map[string]func(*testgen.Host, testgen.Call){
		"restored": func(h *testgen.Host, _ testgen.Call) { ok(h.Restore(h.Save())) },
		"forked":   func(h *testgen.Host, _ testgen.Call) { h.World = h.Fork() },
		"rolled back": func(h *testgen.Host, c testgen.Call) {
			h.Snapshot(&snapshot)
			require.NoError(t, h.Advance(int64(c.X%30)))
			require.NoError(t, h.Rollback(&snapshot))
		},
		"watched": func(h *testgen.Host, c testgen.Call) {
			h.KeepReceipts(5)
			ok(h.Estimate(h.Pick(c.Actor), named("Chain"), h.Target(c)))
			ok(h.Describe(lang.KindEffect, named("Branded"), h.Pick(c.Actor)))
		},
		"uncached": func(h *testgen.Host, _ testgen.Call) {
			for i := range bridge.World(h.World).Off {
				bridge.World(h.World).Off[i] = true
			}
		},
	}
	hits := 0
	for seed := range uint64(8) {
		metric := []string{"straight", "square", "taxicab", "hex"}[seed%4]
		catalog, random := mustLoad(t, "metric "+metric+"\n"+shotsText(t)), testgen.NewRNG(seed)
		plain, hosts := testgen.NewHost(catalog, 1), map[string]*testgen.Host{}
		for name := range twins {
			hosts[name] = testgen.NewHost(catalog, 1)
		}
		for range 250 {
			call := random.Call()
			do := func(h *testgen.Host) (string, bool) {
				line := h.Do(call)
				body := ok(h.Select("one having Mortal by highest it.Life", 0, 0))
				if len(body) == 0 {
					return fmt.Sprint(line, ok(h.MakeAt(named("Body"), placeAt(1, 1)))), false
				}
				line += ok(h.Act(body[0], h.Names(lang.KindAbility)[call.Y%len(h.Names(lang.KindAbility))], h.Target(call))).String()
				return line, ok(h.Hit(h.Pick(call.X), h.Pick(call.Other)))
			}
			line, hit := do(plain)
			if hit {
				hits++
			}
			for name, h := range hosts {
				got, _ := do(h)
				require.Equal(t, line, got, name)
				if twins[name](h, call); plain.Hash() != h.Hash() {
					require.Fail(t, name, "seed %d, after %s: %v", seed, line, ok(engine.Diff(plain.Save(), h.Save())))
				}
				require.Zero(t, bridge.World(h.World).InHand())
			}
		}
	}
	assert.Greater(t, hits, 50)
}

func TestEveryCastThatStartsEndsOnce(t *testing.T) {
	ends := map[engine.Outcome]func(r rig, ann, bob engine.Actor) error{
		engine.Done:         func(rig, engine.Actor, engine.Actor) error { return nil },
		engine.Interrupted:  func(r rig, ann, _ engine.Actor) error { return r.Destroy(ann) },
		engine.BadTarget:    func(r rig, _, bob engine.Actor) error { return r.Destroy(bob) },
		engine.CannotAfford: func(r rig, ann, _ engine.Actor) error { return r.Write(ann, named("Breath"), 0) },
	}
	for outcome, end := range ends {
		r, ann, bob := newDuel(t)
		r.Listen(engine.CastStarted | engine.CastEnded)
		r.use(ann, "Chant", engine.AtActor(bob))
		require.NoError(t, end(r, ann, bob))
		require.NoError(t, r.Delay(ann, engine.Int(5)))
		r.advance(30)
		notices := r.notices()
		require.Len(t, notices, 2)
		assert.Equal(t, engine.Notice{Kind: engine.CastStarted, Actor: ann, Other: bob, Name: "Chant", Value: engine.Int(20)}, notices[0])
		assert.Equal(t, outcome, notices[1].Outcome)
		assert.Equal(t, outcome == engine.Interrupted, notices[1].Tick != 25)
	}
	r, ann, bob := newDuel(t)
	r.use(ann, "Chant", engine.AtActor(bob))
	r.Listen(engine.CastEnded)
	ok(r.Reload(mustLoad(t, strings.ReplaceAll(shotsText(t), "Chant", "Drone"))))
	assert.Equal(t, []engine.Notice{{Kind: engine.CastEnded, Actor: ann, Name: "Chant", Outcome: engine.Interrupted}}, r.notices())
	assert.Error(t, r.Raise(named("Interrupted"), ann, bob))
}

func TestMetricsMeasureSearches(t *testing.T) {
	for metric, want := range map[string][2]int{"straight": {29, 5}, "square": {49, 4}, "taxicab": {25, 7}, "hex": {37, 7}} {
		for _, off := range []bool{false, true} {
			r := newRig(t, "metric "+metric+"\narchetype Dot\n")
			bridge.World(r.World).Off[sim.GridCache] = off
			centre, other := ok(r.MakeAt(named("Dot"), placeAt(0, 0))), ok(r.MakeAt(named("Dot"), placeAt(3, 4)))
			for i := range int64(121) {
				if place := placeAt(i%11-5, i/11-5); place != placeAt(0, 0) && place != placeAt(3, 4) {
					if metric == "hex" {
						place[2] = engine.Int(100 * i)
					}
					ok(r.MakeAt(named("Dot"), place))
				}
			}
			assert.Len(t, ok(r.Select("all within 3", centre, 0)), want[0], metric)
			assert.Equal(t, engine.Int(int64(want[1])), ok(r.Evaluate("distance(holder, target)", centre, other)).Number, metric)
			ranked := ok(r.Select("all where it.x > 2 and it.y < -1 by nearest", centre, 0))
			assert.Equal(t, ranked[:1], ok(r.Select("one where it.x > 2 and it.y < -1 by nearest", centre, 0)), metric)
		}
	}
}

func TestAShotFliesByTheMetric(t *testing.T) {
	r := newRig(t, "metric taxicab\n"+shotsText(t))
	ann, bob := ok(r.MakeAt(named("Body"), placeAt(0, 0))), ok(r.MakeAt(named("Body"), placeAt(3, 4)))
	r.use(ann, "Homing", engine.AtActor(bob))
	r.advance(13)
	assert.Equal(t, "500", r.read(bob, "Life"))
	r.advance(1)
	assert.Equal(t, "494", r.read(bob, "Life"))
}

func TestSightIsNotAskedAboutATargetThatIsOutOfRange(t *testing.T) {
	r := newRig(t, "archetype Eye\n  grants Stare\nability Stare\n  target one within 5 seen\n")
	eye, near, far := ok(r.MakeAt(named("Eye"), placeAt(0, 0))), ok(r.MakeAt(named("Eye"), placeAt(5, 0))), ok(r.MakeAt(named("Eye"), placeAt(6, 0)))
	var asked []engine.Actor
	r.SetSight(func(_, other engine.Actor) bool {
		asked = append(asked, other)
		return false
	})
	assert.Equal(t, engine.OutOfRange, ok(r.Act(eye, named("Stare"), engine.AtActor(far))).Outcome)
	assert.Equal(t, engine.BadTarget, ok(r.Act(eye, named("Stare"), engine.AtActor(near))).Outcome)
	assert.Equal(t, []engine.Actor{near}, asked)
}

func TestWordsForPlayersAreNoPartOfTheHash(t *testing.T) {
	plain, ann, bob := newDuel(t)
	plain.use(ann, "Throw", engine.AtActor(bob))
	worded := newRig(t, strings.Replace(shotsText(t), "ability Throw\n", "ability Throw\n  title \"Hurl\"\n  show force = holder.Force\n", 1))
	ok(worded.Restore(plain.Save()))
	assert.Equal(t, plain.Hash(), worded.Hash())
}

func TestSightMayReadAndCannotChange(t *testing.T) {
	r, ann, bob := newDuel(t)
	near := ok(r.MakeAt(named("Body"), placeAt(5, 0)))
	ok(r.MakeAt(named("Body"), placeAt(0, 5)))
	var snapshot engine.Snapshot
	r.Snapshot(&snapshot)
	saved, export := r.Save(), r.export(bob)
	var asked []engine.Actor
	r.SetSight(func(viewer, other engine.Actor) bool {
		asked = append(asked, other)
		assert.Equal(t, ann, viewer)
		assert.Len(t, ok(r.Select("all seen", viewer, 0)), 4)
		assert.Equal(t, engine.Started, ok(r.CanAct(other, named("Chant"), engine.AtActor(ann))).Outcome)
		failure := func(_ any, err error) error { return err }
		_, _, importErr := r.ImportActors(export)
		for i, err := range []error{
			r.Advance(1), r.Destroy(bob), r.Move(bob, placeAt(1, 1)), r.Rollback(&snapshot), r.Raise(named("Slain"), bob, 0),
			failure(r.Deal(bob, 0)), failure(r.Heal(bob, 0, 1)), failure(r.Make(named("Body"))), failure(r.Restore(saved)),
			failure(r.Apply(named("Quick"), bob, 0)), failure(r.Remove(named("Mortal"), bob)), failure(r.Reload(r.Catalog())),
			failure(r.Act(bob, named("Leap"), engine.Target{})), r.SetKey(bob, "bob"), importErr,
		} {
			assert.ErrorIs(t, err, engine.ErrInSight, i)
		}
		return other != near
	})
	r.use(ann, "Ray", engine.AtActor(bob))
	assert.Equal(t, []engine.Actor{near, bob}, asked, "only those that pass every other test")
	assert.Equal(t, "499", r.read(bob, "Life"))
	assert.Equal(t, "500", r.read(near, "Life"))
}
