package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
)

func explain(t *testing.T, steps string, line int) []play.Explanation {
	t.Helper()
	answers, err := play.NewRunner(one(t, steps), play.Options{}).Explain(t.Context(), line)
	require.NoError(t, err)
	return answers
}

func TestExplainGoesPastFailures(t *testing.T) {
	answers := explain(t, "expect a gone; act a Split at b; act a Bolt at b; act a Bolt at b; act a Bolt at b", 10)
	require.Len(t, answers, 1)
	assert.Equal(t, "it was refused CannotAfford need 20 have 10", answers[0].Message)
}

func TestExplainShowsOnlyItsOwnStep(t *testing.T) {
	answers := explain(t, "deal 1 to a; deal 2 to a; deal 3 to a", 7)
	require.Len(t, answers, 1)
	require.Len(t, answers[0].Receipts, 1)
	assert.Equal(t, "2", answers[0].Receipts[0].Value.String())
}

func TestExplainingADrawDoesNotMoveTheStream(t *testing.T) {
	const steps = "repeat 12;   let x = random(0, 1000) + a.Power;   measure m = x"
	measures, answers := run(t, steps, play.Options{}).Measures, explain(t, steps, 7)
	require.Len(t, answers, 10)
	for i, answer := range answers {
		assert.Equal(t, "x is "+measures[i].Value.String(), answer.Message)
		assert.Equal(t, "a.Power = 10", answer.Receipts[0].Text)
	}
	assert.Equal(t, 2, answers[9].MoreRuns)
}

func TestExplainAHeaderOrTheSetup(t *testing.T) {
	const steps = "for m in all;   deal 1 to m;   heal 1 to m; expect a gone"
	lines := func(line int) (got []int) {
		for _, answer := range explain(t, steps, line) {
			got = append(got, answer.Line)
		}
		return got
	}
	assert.Equal(t, []int{7, 8, 7, 8}, lines(6))
	assert.Equal(t, []int{3, 4, 7, 8, 7, 8, 9}, lines(5))
	assert.Equal(t, []int{4}, lines(4))
}

func TestExplainCountsTheEventsThatItLeavesOut(t *testing.T) {
	answer := explain(t, "repeat 25;   wait 1s;     raise Ping on a; advance 1s", 9)[0]
	assert.Len(t, answer.Receipts, 20)
	assert.Equal(t, 5, answer.MoreEvents, "an Echo is inside its Ping")
}

func TestExplainSaysWhyItCannot(t *testing.T) {
	runner := play.NewRunner(one(t, "if a gone;   save; find x Mage; save"), play.Options{})
	for line, want := range map[int]string{
		7:  "t.play:7 is not reached: its branch is not taken, or its loop makes no pass",
		9:  "t.play:9 is not reached, as the play stops at line 8: there is no Mage that has no name yet",
		40: "no step starts at t.play:40; the nearest is at line 9: save",
	} {
		_, err := runner.Explain(t.Context(), line)
		assert.EqualError(t, err, want)
	}
}
