package lab

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/cmd/ledger/internal/estimate"
)

// A weaker knight wins only the short duels, and wins each of them at the same moment as the stronger knight.
func TestAMeasureThatOnlySomeRunsReach(t *testing.T) {
	duel, err := os.ReadFile("../../../../content/cookbook/lab/duel.ledger")
	require.NoError(t, err)
	study, err := Plan(fstest.MapFS{
		"duel.ledger": {Data: duel},
		"weak.ledger": {Data: []byte(strings.Replace(string(duel), "MaxHealth 320", "MaxHealth 260", 1))},
		"duel.play": {Data: []byte(`catalog duel.ledger
play "a duel"
  make knight Knight
  make rogue Rogue
  advance until knight gone or rogue gone up to 300s
  if rogue gone
    measure win = now
`)},
	}, []string{"duel.play"}, Options{Runs: 1000, FirstSeed: 1, Against: []string{"weak.ledger"}, FailPast: new(5.0)})
	require.NoError(t, err)
	report, err := study.Run(t.Context())
	require.NoError(t, err)
	p := report.Plays[0]
	change := p.Against.Changes[0]
	assert.Equal(t, []float64{p.Against.Measures[0].Mean, p.Measures[0].Mean}, []float64{change.From, change.To})
	assert.InDeltaSlice(t, []float64{10.92, 12.25}, []float64{change.From, change.To}, 0.005)
	assert.True(t, change.PastLimit)
	assert.False(t, report.Passed)
}

func TestAChangeInHowManyRunsReachAMeasure(t *testing.T) {
	// The chance is 0.8 under the old rules and 1 under the new. The mean is 5 on both sides.
	const steps = "make hero Hero; let die = roll(1, 10); if die <= hero.Power;  measure prize = 5; measure always = 5"
	report := run(t, steps, Options{Runs: 500, Against: []string{"old.ledger"}, FailPast: new(5.0), Weights: []string{"Power:-5"}})
	p := report.Plays[0]
	prize := p.Against.Changes[0]
	assert.Zero(t, prize.Mean)
	assert.InDelta(t, 0.2, prize.Reach.Mean, 0.05)
	assert.Equal(t, []bool{false, true, false}, []bool{prize.PastLimit, prize.Reach.PastLimit, report.Passed})
	assert.Nil(t, p.Against.Changes[1].Reach)
	assert.InDelta(t, -0.5, p.Weights[0].Changes[0].Reach.Mean, 0.06)
}

func TestADurationIsNeverARate(t *testing.T) {
	measures := run(t, "measure pause = Pause; measure none = 0s; measure won = 1", Options{Runs: 100}).Plays[0].Measures
	assert.Equal(t, &estimate.Interval{Low: 1, High: 1}, measures[0].Interval)
	assert.Equal(t, &estimate.Interval{}, measures[1].Interval)
	assert.Equal(t, &estimate.Interval{Low: 0.963007, High: 1}, measures[2].Interval)
}

func TestTheWorthOfHoldingAnEffect(t *testing.T) {
	// The idol adds 3 Power to each of ten hits, and a quarter of them are doubled.
	weights := run(t, tenHits, Options{Runs: 400, Weights: []string{"Idol"}}).Plays[0].Weights
	require.Len(t, weights, 2)
	assert.Equal(t, []string{"Hero.Idol", "Hero has Idol"}, []string{weights[0].Effect, weights[0].Label})
	assert.InDelta(t, 37.5, weights[0].Changes[0].Mean, 0.7)
	assert.Equal(t, 30.0, *weights[0].Changes[0].Percent)
	assert.Zero(t, weights[1].Changes[0].Mean)
}

func TestTheLinesThatAPatchChanged(t *testing.T) {
	fsys := files(tenHits)
	old := strings.NewReplacer("lasts 2s", "lasts 1s", "const Factor = 2", "# A comment.\nconst  Factor = 2\nconst Gone = 1").Replace(rules)
	fsys["old.ledger"].Data = []byte("\uFEFF" + strings.ReplaceAll(old, "\n", "\r\n"))
	study, err := Plan(fsys, []string{"a.play"}, Options{Runs: 1, Against: []string{"old.ledger"}})
	require.NoError(t, err)
	report, err := study.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []Edit{{false, "const Gone = 1", ""}, {false, "lasts 1s", "effect Burn"}, {true, "lasts 2s", "effect Burn"}}, report.Edits)
}

func TestRunsThatReadFromAGoneActorAreCounted(t *testing.T) {
	measures := run(t, "make hero Hero; let dies = roll(1, 2) - 1; if dies = 1;  destroy hero; measure dies = dies; measure power = hero.Power",
		Options{Runs: 300}).Plays[0].Measures
	require.Positive(t, measures[0].Mean)
	assert.Zero(t, measures[0].ThroughNone)
	assert.InDelta(t, 300*measures[0].Mean, measures[1].ThroughNone, 0.01)
}
