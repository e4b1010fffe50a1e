package play_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/play"
	"ledger/lang"
)

const rules = `stat Power default 10
stat Armour
pool Health max 100
pool Mana max 30
pool Count
damage Health
event Ping
event Echo
effect Guard
  before Damage of holder
    scale 100 / (100 + holder.Armour)
  after Ping of holder
    raise Echo on holder
effect Plate
  Armour + 100
ability Bolt
  target one
  requires holder.Power > 0 else "too weak"
  cost Mana 20
  deal holder.Power to target
ability Split
  target one
  deal 1 / target.Armour to target
routine Spin()
  repeat 1000000000
    let x = 1
archetype Mage
  full Health Mana
  pools Count
  has Guard
  grants Bolt Split
`

// head is four lines long, so a play that follows it starts on line 5.
const head = "catalog rules.ledger\nsetup\n  make a Mage\n  make b Mage\n"

func load(t testing.TB, text string) *lang.Plays {
	t.Helper()
	plays, diagnostics := lang.LoadPlays(fstest.MapFS{
		"rules.ledger":  {Data: []byte(rules)},
		"strong.ledger": {Data: []byte("event First\n" + strings.Replace(rules, "default 10", "default 25", 1))},
		"empty.ledger":  {Data: []byte("stat Power\n")},
		"t.play":        {Data: []byte(text)},
	}, "t.play")
	require.NotNil(t, plays, "%v", diagnostics)
	return plays
}

// one loads a play whose steps, parted by "; ", start on line 6.
func one(t testing.TB, steps string) *lang.Plays {
	t.Helper()
	return load(t, head+"play \"p\"\n  "+strings.ReplaceAll(steps, "; ", "\n  ")+"\n")
}

func run(t testing.TB, steps string, options play.Options) play.Result {
	t.Helper()
	results, err := play.Run(t.Context(), one(t, steps), options)
	require.NoError(t, err)
	return results[0]
}

func TestPassing(t *testing.T) {
	for name, steps := range map[string]string{
		"branches":               "if a.Power = 1;   deal 1 to a; else if a.Power = 10;   deal 2 to a; else;   deal 4 to a; expect a.Health = 98",
		"loops":                  "repeat 3;   for m in all;     deal 1 to m;     save; expect a.Health + b.Health = 194",
		"find":                   "create Mage with Power = 1; create Mage with Power = 2; find x Mage; find y Mage; expect x.Power = 2 and y.Power = 1",
		"until":                  "wait 3 ticks;   deal 1 to a; advance until a.Health < 100 up to 1s; expect now = 3 ticks",
		"a named refusal":        "act a Bolt at b; expect done; act a Bolt at b; advance 1s; expect refused CannotAfford need 20 have 10",
		"a requirement":          "set a.Power = 0; act a Bolt at b; expect refused Requirement \"too weak\"",
		"a named fault":          "act a Split at b; expect done; expect fault; deal 1 to a; expect a.Health = 99",
		"a fault in each pass":   "repeat 3;   act a Split at b;   expect fault",
		"a fault in a block":     "repeat 3;   act a Split at b; expect fault",
		"raised by the last":     "raise Ping on a; raise Ping on a; expect a.Health = 100; expect raised Echo 1 times; expect raised Damage 0 times",
		"raised by a block":      "repeat 3;   raise Ping on a;   expect raised Ping 1 times;   save; expect raised Echo 3 times",
		"a block of expects":     "raise Ping on a; for m in all;   expect raised Ping; expect raised Ping",
		"a block that is passed": "raise Ping on a; if a gone;   raise Ping on a; expect raised Ping 0 times",
		"reload":                 "deal 5 to a; reload strong.ledger; expect a.Power = 25 and a.Health = 95; raise Ping on a; expect raised Echo 1 times",
		"only a measure":         "measure m = a.Power",
		"too many passes":        "repeat 1000000000;   gain Count 1 on a;   save; expect fault; expect a.Count = 100",
		"too many between them":  "repeat 100000;   repeat 100000;     save; expect fault",
		"a limit stops its line": "repeat 1000;   gain Count 1 on a;   do Spin(); expect fault; expect a.Count = 1",
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, run(t, steps, play.Options{}).Failures) })
	}
}

func TestFailing(t *testing.T) {
	const cannotAfford = "it was refused CannotAfford need 20 have 10; if it should be, follow it with `expect refused CannotAfford need 20 have 10`"
	for name, c := range map[string]struct {
		steps string
		want  []string
	}{
		"both sides":           {"expect a.Power > b.Power + 1", []string{"6: a.Power > b.Power + 1 is false: the left is 10, the right is 11"}},
		"durations":            {"advance 1s; expect now = 500ms", []string{"7: now = 500ms is false: the left is 1s, the right is 0.5s"}},
		"and":                  {"expect a.Power = 10 and a has Plate and b gone", []string{"6: a does not have Plate"}},
		"or":                   {"expect a gone or not b is Mage", []string{"6: a has not gone\nb is Mage"}},
		"not or":               {"destroy b; expect not (a gone or b gone)", []string{"7: b is none"}},
		"to the next step":     {"expect a gone; expect b gone; save; expect b gone", []string{"6: a has not gone", "7: b has not gone"}},
		"a refusal at the end": {"act a Bolt at b; act a Bolt at b; expect b.Health = 90", []string{"7: " + cannotAfford}},
		"a refusal, then an act": {
			"act a Bolt at b; act a Bolt at b; act a Bolt at b; expect refused CannotAfford", []string{"7: " + cannotAfford},
		},
		"a refusal is the cause": {"act a Bolt at b; act a Bolt at b; expect b gone", []string{"7: " + cannotAfford, "8: b has not gone"}},
		"the wrong need": {
			"act a Bolt at b; act a Bolt at b; expect refused CannotAfford need 21 have 10",
			[]string{"8: the last act was refused CannotAfford need 20 have 10"},
		},
		"the wrong words": {
			"set a.Power = 0; act a Bolt at b; expect refused Requirement \"x\"", []string{"8: the last act was refused Requirement \"too weak\""},
		},
		"no act":           {"expect done", []string{"6: no act has run yet"}},
		"not raised":       {"raise Ping on a; save; expect raised Ping", []string{"8: the last step raised Ping 0 times"}},
		"raised too often": {"raise Ping on a; expect raised Ping 0 times", []string{"7: the last step raised Ping once"}},
		"no fault":         {"deal 1 to a; expect fault", []string{"7: the last step had no fault"}},
		"a fault named late": {
			"act a Split at b; save; expect fault", []string{"6: a fault at rules.ledger:23: a division by zero, which gives 0"},
		},
		"a fault in an expect": {"expect 1 / a.Armour = 0", []string{"6: a fault: a division by zero, which gives 0"}},
		"an earlier fault in a block": {
			"if a is Mage;   let x = 1 / a.Armour;   let y = sqrt(a.Armour - 1);   expect fault",
			[]string{"7: a fault: a division by zero, which gives 0"},
		},
		"never":            {"advance until a gone up to 1s; measure m = 1", []string{"6: the time ran out, and the condition never held\na has not gone"}},
		"nobody to find":   {"find x Mage; expect x gone", []string{"6: there is no Mage that has no name yet"}},
		"nothing to prove": {"save", []string{"5: it has no expect and no measure, so it proves nothing"}},
		"too many passes":  {"repeat 1000000000;   advance 1s; measure m = 1", []string{"6: a fault: past the limit of 10,000,000 passes in one step"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, failure := range run(t, c.steps, play.Options{}).Failures {
				got = append(got, fmt.Sprintf("%d: %s", failure.Line, failure.Message))
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestALineHasTenMillionPasses(t *testing.T) {
	const loops = "let n = 999; repeat 10001;   repeat n;     let x = 1;   gain Count 1 on a; "
	assert.Empty(t, run(t, loops+"expect fault; expect a.Count = 10000", play.Options{}).Failures)
}

func TestARefusedReloadFails(t *testing.T) {
	result := run(t, "reload empty.ledger; measure m = 1", play.Options{})
	require.Len(t, result.Failures, 1)
	assert.Regexp(t, "^the reload is refused: .*Mage", result.Failures[0].Message)
}

func TestALoopGivesUpAfterTenFailures(t *testing.T) {
	assert.Len(t, run(t, "repeat 500;   expect a gone", play.Options{}).Failures, 10)
}

func TestAFailureHasItsReceiptHoweverLongThePlay(t *testing.T) {
	result := run(t, "advance 50000 ticks; apply Plate to b; act a Bolt at b; expect b.Health = 1 from guess: wrong", play.Options{Expects: true})
	require.Len(t, result.Failures, 1)
	failure := result.Failures[0]
	assert.Equal(t, "guess: wrong", failure.Note)
	assert.Equal(t, []play.Comparison{{Left: play.Side{Text: "b.Health", Value: "95"}, Op: "=", Right: play.Side{Text: "1", Value: "1"}}}, failure.Comparisons)
	assert.Contains(t, failure.String(), "Plate, Armour + 100  (rules.ledger:15)")
	assert.Equal(t, result.Failures, result.Expects)
}

func TestAnExpectInALoopIsListedOnce(t *testing.T) {
	result := run(t, "expect a.Power = 10; repeat 5;   deal 1 to a;   expect a.Health > 97", play.Options{Expects: true, Receipts: true})
	require.Len(t, result.Expects, 2)
	assert.True(t, result.Expects[0].Passed)
	assert.NotEmpty(t, result.Expects[0].Receipts)
	assert.False(t, result.Expects[1].Passed)
	assert.Equal(t, "97", result.Expects[1].Comparisons[0].Left.Value)
}

func TestWatchingChangesNothing(t *testing.T) {
	const steps = "repeat 9;   deal roll(1, 6) to a;   save;   expect a.Health > 0; expect 1 / a.Armour = 0; expect fault"
	plain := run(t, steps, play.Options{Hash: true})
	watched := run(t, steps, play.Options{Hash: true, Expects: true, Receipts: true, Cover: new(play.Coverage), Listen: engine.Damaged})
	assert.Empty(t, watched.Failures)
	assert.Equal(t, plain.Hash, watched.Hash)
	assert.NotEqual(t, plain.Hash, run(t, steps, play.Options{Hash: true, Seed: new(int64(2))}).Hash)
}

func TestSeeds(t *testing.T) {
	const draw = "let x = random(0, 1000); measure m = x"
	drawn := func(steps string, seed *int64) []play.Measure {
		return run(t, steps, play.Options{Seed: seed}).Measures
	}
	seven := drawn("seed 7; "+draw, nil)
	assert.Equal(t, drawn(draw, nil), drawn("seed 1; "+draw, nil))
	assert.NotEqual(t, seven, drawn(draw, nil))
	assert.Equal(t, seven, drawn(draw, new(int64(7))))
	assert.Equal(t, seven, drawn("seed 3; "+draw, new(int64(7))))
	assert.Equal(t, seven, drawn("seed 3; seed 5; "+draw, new(int64(5))))
}

func TestARunnerStartsAfreshEachTime(t *testing.T) {
	runner := play.NewRunner(one(t, "create Mage; find c Mage; deal roll(1, 90) to c; save; measure left = c.Health; advance 1500ms; measure took = now"), play.Options{Hash: true})
	var results []play.Result
	for _, seed := range []int64{4, 5, 4} {
		result, err := runner.RunSeeded(t.Context(), 0, seed)
		require.NoError(t, err)
		results = append(results, result)
	}
	assert.Equal(t, results[0], results[2])
	assert.NotEqual(t, results[0].Hash, results[1].Hash)
	assert.Equal(t, play.Measure{Name: "took", Value: 3 * engine.One / 2, Duration: true}, results[0].Measures[1])
	_, err := runner.Run(t.Context(), 1)
	assert.EqualError(t, err, "t.play has no play at index 1")
}

func TestHooks(t *testing.T) {
	var log []string
	worlds := map[*engine.World]bool{}
	result := run(t, "deal 3 to a; save; advance 2 ticks; act a Split at b; expect b gone", play.Options{
		Listen:   engine.Damaged,
		OnWorld:  func(w *engine.World) { worlds[w], log = true, append(log, "world") },
		OnTick:   func(w *engine.World) { log = append(log, fmt.Sprint("tick", w.Tick())) },
		OnName:   func(name string, a engine.Actor) { log = append(log, fmt.Sprint(name, a)) },
		OnStep:   func() { log = append(log, ".") },
		OnNotice: func(n *engine.Notice) { log = append(log, fmt.Sprint("faulted=", n.Kind == engine.Faulted)) },
	})
	assert.Equal(t, "world a1 . b2 . faulted=false . world . tick1 tick2 . faulted=true faulted=false . .", strings.Join(log, " "))
	assert.Len(t, worlds, 2, "a save makes a new world, and the run for receipts calls no hook")
	assert.Contains(t, result.Failures[0].Message, "a fault", "the hook does not take the fault from the play")
}

func TestCancelling(t *testing.T) {
	for _, steps := range []string{"advance 9000000 ticks; measure m = 1", "repeat 9000000;   save; measure m = 1"} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		count := func() {
			if calls++; calls == 50 {
				cancel()
			}
		}
		_, err := play.Run(ctx, one(t, steps), play.Options{OnStep: count, OnTick: func(*engine.World) { count() }})
		require.ErrorIs(t, err, context.Canceled)
		assert.LessOrEqual(t, calls, 51)
	}
}

func TestCoverageJoinsFiles(t *testing.T) {
	var coverage play.Coverage
	run(t, "apply Plate to b; deal 1 to b; expect b.Armour = 100", play.Options{Cover: &coverage})
	run(t, "save; act a Bolt at b; expect done", play.Options{Cover: &coverage})
	var got []string
	for _, part := range coverage.Parts() {
		got = append(got, fmt.Sprint(part.Line, " ", part.Kind, " ", part.Name, " ", part.Reached))
	}
	assert.Equal(t, []string{"10 rule Guard true", "12 rule Guard false", "15 modifier Plate true", "16 ability Bolt true", "21 ability Split false"}, got)
}

func BenchmarkShortPlay(b *testing.B) {
	runner := play.NewRunner(one(b, "act a Bolt at b; advance 1s; measure left = b.Health"), play.Options{})
	b.ReportAllocs()
	for seed := int64(0); b.Loop(); seed++ {
		if _, err := runner.RunSeeded(b.Context(), 0, seed); err != nil {
			b.Fatal(err)
		}
	}
}
