package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/estimate"
	"ledger/engine/play"
	"ledger/lang"
)

const rules = `
rate 10
portions Steel Flame
tags Dazed
event Died
event Turn
const Factor = 2
const Pause = 1s
stat Power default 10
stat Crit default 0.25
stat Ward by type
stat MaxHealth default 1000000
pool Health max MaxHealth
damage Health
effect Fighting
  dies at no Health raising Died
  before Damage by holder having Steel when chance(holder.Crit)
    scale Factor
  before Damage of holder
    scale 1 - holder.Ward
archetype Unit
  full Health
  has Fighting
archetype Hero from Unit
  grants Hit Torch
archetype Bot from Hero
  grants Hit auto
archetype Dummy from Unit
archetype Wall from Dummy
  base Ward 0.5
archetype Straw from Dummy
  base Ward -1
effect Idol
  Power + 3
effect Guard
  lasts 2 Turn
ability Jab
  target one enemy
  deal 1 to target
archetype Boxer from Hero
  grants Jab
ability Hit
  target one enemy
  cooldown Pause
  deal holder.Power Steel to target
ability Torch
  target one enemy
  deal 30 Steel + 10 Flame to target
  apply Burn to target
effect Burn
  lasts 2s
  stacks each
  every 1s
    deal 5 Flame to holder
effect Dazed
  lasts 1s
effect Drunk
  gives Dazed
`

// tenHits deals 100 + 10 x Binomial(10, Crit): a mean of 125 and a variance of 187.5 as the rules stand.
const tenHits = "make hero Hero; make dummy Dummy; repeat 10;  act hero Hit at dummy;  advance Pause; measure dealt = 1000000 - dummy.Health"

func files(steps string) fstest.MapFS {
	return fstest.MapFS{
		"a.ledger":   {Data: []byte(rules)},
		"old.ledger": {Data: []byte(strings.Replace(rules, "Power default 10", "Power default 8", 1))},
		"a.play":     {Data: []byte("catalog a.ledger\nplay \"a fight\"\n  " + strings.ReplaceAll(steps, "; ", "\n  ") + "\n")},
	}
}

func plan(t *testing.T, steps string, options Options) *Study {
	t.Helper()
	study, err := Plan(files(steps), []string{"a.play"}, options)
	require.NoError(t, err)
	return study
}

func run(t *testing.T, steps string, options Options) *Report {
	t.Helper()
	report, err := plan(t, steps, options).Run(t.Context())
	require.NoError(t, err)
	return report
}

func TestMeanDamageAtAKnownCriticalChance(t *testing.T) {
	const runs = 4000
	m := run(t, tenHits, Options{Runs: runs}).Plays[0].Measures[0]
	standardError := math.Sqrt(187.5 / runs)
	assert.InDelta(t, 125, m.Mean, 3*standardError)
	assert.InEpsilon(t, 2*1.96*standardError, m.Interval.High-m.Interval.Low, 0.04)
	// No crit has a chance of 0.056, at most two of 0.526, at most four of 0.922 and at most five of 0.980.
	assert.Equal(t, []float64{100, 120, 150}, []float64{m.P5, m.Median, m.P95})
}

// Seeds in a row must be as good as independent, or the intervals would be too narrow.
func TestIntervalsOfRealFightsCoverTheTrueMean(t *testing.T) {
	const studies, runs = 400, 40
	study, held := plan(t, tenHits, Options{Runs: studies * runs}), 0.0
	got, err := study.runBatch(t.Context(), study.measuredPlays[0], study.measuredPlays[0].plays, false)
	require.NoError(t, err)
	for i := range studies {
		if i := estimate.Summarize(got.samples[0][i*runs:][:runs], 0, false).Interval; i.Low <= 125 && 125 <= i.High {
			held++
		}
	}
	assert.InDelta(t, 0.95, held/studies, 0.03)
}

func TestTheSeedsOfTheExtremesReplay(t *testing.T) {
	steps := "seed 77; " + tenHits
	m := run(t, steps, Options{Runs: 200, FirstSeed: 50}).Plays[0].Measures[0]
	require.Less(t, m.Min.Value, m.Max.Value)
	plays, _ := lang.LoadPlays(files(steps), "a.play")
	for _, extreme := range []estimate.Extreme{m.Min, m.Max} {
		results, err := play.Run(t.Context(), plays, play.Options{Seed: &extreme.Seed})
		require.NoError(t, err)
		assert.Equal(t, extreme.Value, results[0].Measures[0].Value.Float())
	}
}

func TestAnyNumberOfWorkersGivesTheSameReport(t *testing.T) {
	study := plan(t, "make bot Bot with Power = 7 / 3; make foe Bot with Health = random(9, 90); act bot Torch at foe; advance until foe gone up to 14s; measure took = now",
		Options{Runs: 301, Sweeps: []string{"Factor=1..2"}, Weights: []string{"Power"}, Against: []string{"old.ledger"}})
	var want []byte
	for _, workers := range []int{1, 2, 7, 200} {
		var reported atomic.Int64
		study.Workers, study.Progress = workers, func(runs int) { reported.Add(int64(runs)) }
		report, err := study.Run(t.Context())
		require.NoError(t, err)
		require.Positive(t, report.Plays[0].Failed)
		assert.EqualValues(t, study.Total, reported.Load())
		got, err := json.Marshal(report)
		require.NoError(t, err)
		if want == nil {
			want = got
		}
		assert.Equal(t, string(want), string(got), "%d workers", workers)
	}
}

func TestFailedAndFaultedRunsAreCounted(t *testing.T) {
	const steps = "let die = roll(1, 4); measure die = die; measure share = 1 / (die - 1); expect die < 4; measure late = 1"
	report := run(t, steps, Options{Runs: 400})
	p := report.Plays[0]
	assert.False(t, report.Passed)
	require.Len(t, p.Failures, 2)
	assert.NotEqual(t, p.Failures[0].Fault, p.Failures[1].Fault)
	plays, _ := lang.LoadPlays(files(steps), "a.play")
	runner, failed := play.NewRunner(plays, play.Options{}), 0
	for seed := range int64(400) {
		result, err := runner.RunSeeded(t.Context(), 0, seed)
		require.NoError(t, err)
		for _, f := range p.Failures {
			if die := result.Measures[0].Value.Float(); f.Fault && die == 1 || !f.Fault && die == 4 {
				assert.Contains(t, f.Seeds, seed)
				failed++
			}
		}
	}
	assert.Equal(t, failed, p.Failed)
	assert.Equal(t, []int{400, 400 - failed}, []int{p.Measures[0].Runs, p.Measures[2].Runs}, "a failed run gives what it reached")
}

func TestAMeasureCountsOnceARun(t *testing.T) {
	measures := run(t, "repeat 4;  advance 1s;  measure when = now; if now < 1s;  measure never = 1", Options{Runs: 3}).Plays[0].Measures
	assert.Equal(t, estimate.Average{Runs: 3, Mean: 2.5, Interval: &estimate.Interval{Low: 2.5, High: 2.5}}, measures[0].Average)
	assert.Equal(t, "s", measures[0].Unit)
	assert.Nil(t, measures[1].Summary)
}

func TestWhereTheDamageCameFrom(t *testing.T) {
	// Two burns overlap from 0s to 3s, across a save. The last hit lands 20 of its 40.
	p := run(t, "make hero Hero with Crit = 0; make dummy Dummy with Health = 120; apply Dazed to hero; apply Drunk to hero; "+
		"act hero Torch at dummy; advance 1s; act hero Torch at dummy; save; advance 4s; act hero Torch at dummy; advance 5s; measure end = now",
		Options{Runs: 5}).Plays[0]
	require.Empty(t, p.Failures)
	assert.Equal(t, []Damage{{"hero", "Torch", "ability", 100, 3, 0.833333}, {"hero", "Burn", "effect", 20, 4, 0.166667}}, p.Damage)
	assert.Equal(t, []Damage{{"hero", "Steel", "portion", 75, 3, 0.625}, {"hero", "Flame", "portion", 45, 7, 0.375}}, p.Portions)
	assert.Equal(t, []Uptime{
		{"dummy", "Burn", 0.6}, {"dummy", "Fighting", 1}, {"hero", "Dazed", 0.1}, {"hero", "Drunk", 1}, {"hero", "Fighting", 1},
	}, p.Uptimes)
	dummy := p.Health.Curves[0].Amounts
	assert.Equal(t, []float64{80, 80, 35, 25, 20, 0, 0}, []float64{dummy[0], dummy[9], dummy[10], dummy[20], dummy[49], dummy[50], dummy[100]})
}

func TestHealthOverFightsOfVeryDifferentLengths(t *testing.T) {
	// A fight lasts 3s or 600s, and the dummy loses 10 as each second begins.
	p := run(t, "make bot Bot with Crit = 0; make dummy Dummy; let long = roll(1, 2) - 1; advance 3s + long * 597s; measure long = long", Options{Runs: 40}).Plays[0]
	long, h := p.Measures[0].Mean, p.Health
	require.True(t, long > 0 && long < 1)
	require.True(t, len(h.Times) > healthPoints/2 && len(h.Times) <= healthPoints)
	for i, time := range h.Times {
		hits := long*min(math.Ceil(time), 600) + (1-long)*min(math.Ceil(time), 3)
		assert.InDelta(t, 1000000-10*hits, h.Curves[1].Amounts[i], 1e-5, "at %vs", time)
	}
}

// heapSampler measures the heap during a run, each time that the run checks its context.
type heapSampler struct {
	context.Context
	asked, every int
	heaps        []int64
}

func (s *heapSampler) Err() error {
	if s.asked++; s.asked%s.every == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		s.heaps = append(s.heaps, int64(stats.HeapAlloc))
	}
	return nil
}

func TestMemoryDoesNotGrowWithTheFight(t *testing.T) {
	study := plan(t, "make bot Bot; repeat 20000;  create Dummy with Health = 5;  for foe in all where it is Dummy;    apply Burn to foe;  advance 1s; measure end = now", Options{Runs: 1})
	sampler := &heapSampler{Context: t.Context(), every: 12_500}
	report, err := study.Run(sampler)
	require.NoError(t, err)
	require.True(t, report.Passed)
	require.GreaterOrEqual(t, len(sampler.heaps), 8)
	assert.Less(t, sampler.heaps[len(sampler.heaps)-1]-sampler.heaps[0], int64(64<<10), "%v", sampler.heaps)
}

func TestSetAndAGrid(t *testing.T) {
	report := run(t, tenHits, Options{Runs: 2, Set: []string{"Hero.Crit=100%"}, Sweeps: []string{"Hero.Power=1..6:2", "Factor=1.5..2:0.5"}})
	assert.Equal(t, 200.0, report.Plays[0].Measures[0].Mean)
	var got []string
	for _, point := range report.Plays[0].Sweep {
		got = append(got, fmt.Sprint(point.Values, point.Measures[0].Mean))
	}
	assert.Equal(t, []string{"[1 1.5] 15", "[1 2] 20", "[3 1.5] 45", "[3 2] 60", "[5 1.5] 75", "[5 2] 100"}, got)
}

func TestSweepsKeepTheirUnits(t *testing.T) {
	for text, want := range map[string]string{
		"A=0.1..0.3:0.1": "0.1,0.2,0.3", "A=-2..0": "-2,-1,0", "A=10%..30%:10%": "10%,20%,30%", "A=1s..2s:0.5s": "1s,1.5s,2s",
		"A=1s, 2s,4s": "1s,2s,4s", "A=1 tick..2 ticks": "1 ticks,2 ticks", "A=-9000000000000..9000000000000:9000000000000": "-9000000000000,0,9000000000000",
	} {
		axis, err := parseSweep(text, nil)
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(axis.Values, ","))
	}
}

func TestWeightsMatchTheDerivatives(t *testing.T) {
	// The mean is 10 x Power x (1 + Crit) x (1 - Ward). The play's own `with` must not hide the point that is added.
	weights := run(t, strings.Replace(tenHits, "hero Hero", "hero Hero with Power = 10", 1)+"; reload a.ledger; measure power = hero.Power",
		Options{Runs: 1000, Weights: []string{"Power", "Unit.Crit:0.1", "Dummy.Ward.Steel:0.5", "Dummy.Ward.Flame"}}).Plays[0].Weights
	want := map[string]float64{"Hero.Power": 12.5, "Dummy.Power": 0, "Unit.Crit": 10, "Dummy.Ward.Steel": -62.5, "Dummy.Ward.Flame": 0}
	require.Len(t, weights, len(want))
	for _, w := range weights {
		change := w.Changes[0]
		assert.InDelta(t, want[w.Stat], change.Mean, change.Interval.High-change.Interval.Low, w.Stat)
		assert.Equal(t, want[w.Stat] != 0, change.Significant, w.Stat)
	}
	// Unpaired, the interval would be 2.5 wide.
	assert.Less(t, weights[0].Changes[0].Interval.High-weights[0].Changes[0].Interval.Low, 0.2)
	assert.Equal(t, 1.0, weights[0].Changes[1].Mean, "the point outlasts a reload")
}

func TestAgainstAnotherCatalog(t *testing.T) {
	against := func(steps, other string, limit float64) *Report {
		return run(t, steps, Options{Runs: 50, Against: []string{other}, FailPast: &limit})
	}
	report := against(tenHits, "old.ledger", 24.9)
	assert.Equal(t, 25.0, *report.Plays[0].Against.Changes[0].Percent)
	assert.False(t, report.Passed)
	assert.True(t, against(tenHits, "old.ledger", 25).Passed)
	assert.True(t, against(tenHits, "a.ledger", 0).Passed)

	report = against("make hero Hero; repeat hero.Power;  let spent = random(0, 1); let luck = random(0, 1); measure luck = luck", "old.ledger", 0)
	require.NotZero(t, *report.Plays[0].Against.Changes[0].Percent)
	assert.True(t, report.Passed, "noise fails nothing")
	assert.False(t, against("make hero Hero; measure over = hero.Power - 8", "old.ledger", 1000).Passed, "a rise from 0")
	assert.False(t, against("make hero Hero; if hero.Power > 9;  measure new = 1", "old.ledger", 1000).Passed, "one side only")
}

func TestAStudyEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := plan(t, tenHits, Options{Runs: 100}).Run(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
