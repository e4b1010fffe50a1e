package play_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
	"ledger/lang"
)

func TestAFailureFitsOnAScreen(t *testing.T) {
	const crowd = "play \"p\"\n  repeat 3000\n    create Mage\n  "
	for steps, want := range map[string]string{
		"expect count(all where it.Power > 5) = 1":                         "the left is 3002",
		"for m in all\n    deal 1 to m\n  expect raised Ping":              "raised Ping 0 times",
		"repeat 90\n    deal 1 to a\n  expect a.Health = 1":                "a.Health = 10",
		"advance until count(all where it.Health < 5) > 0 up to 1 tick":    "the time ran out",
		"expect " + strings.Repeat("a.Power = 1 or ", 99) + "b.Armour = 1": "… and 93 more",
	} {
		results, err := play.Run(t.Context(), load(t, head+crowd+steps+"\n"), play.Options{})
		require.NoError(t, err)
		text := results[0].Failures[0].String()
		assert.Contains(t, text, want)
		assert.LessOrEqual(t, strings.Count(text, "\n"), 45, text)
	}
}

func TestExplainShowsWhatAFailureLeavesOut(t *testing.T) {
	runner := play.NewRunner(load(t, head+"play \"p\"\n  repeat 98\n    create Mage\n  expect count(all where it.Power > 5) = 1\n"), play.Options{})
	result, err := runner.Run(t.Context(), 0)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)a.Power = 10\n  └─ base 10.*… and 95 more\n.*shows all 200 lines$`, result.Failures[0].String())
	steps, err := runner.Explain(t.Context(), 8)
	require.NoError(t, err)
	assert.Len(t, steps[0].Receipts, 100)
}

// A pool's receipt lists its changes, and each change lists those that it caused.
func TestAFailureShowsANestedHitOnce(t *testing.T) {
	for _, rule := range []string{"before Damage of holder\n    deal 3 to holder", "after Damage of holder\n    deal 3 to holder"} {
		plays, problems := lang.LoadPlays(fstest.MapFS{
			"rules.ledger": {Data: []byte(rules + "effect Scald\n  " + rule + "\n")},
			"t.play":       {Data: []byte(head + "play \"p\"\n  deal 1 to a\n  apply Scald to a\n  deal 10 to a\n  expect a.Health = 0\n")},
		}, "t.play")
		require.NotNil(t, plays, "%v", problems)
		results, err := play.Run(t.Context(), plays, play.Options{})
		require.NoError(t, err)
		text := results[0].Failures[0].String()
		for _, hit := range []string{"landed 1 ", "landed 10 ", "landed 3 "} {
			assert.Equal(t, 1, strings.Count(text, hit), text)
		}
	}
}
