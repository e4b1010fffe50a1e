package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/play"
)

func TestAMeasureSaysIfItReadThroughNone(t *testing.T) {
	for value, want := range map[string]bool{
		"b.Power": true, "1 + -b.Health": true, "stacks(b, Guard)": true, "late": true, "if b has Guard then 1 else 0": true,
		"if a gone then 0 else b.Power": true, "if a gone or b.Health > 0 then 1 else 0": true,
		"a.Power": false, "early": false, "if b gone then 0 else b.Power": false, "if b gone or b.Health < 5 then 1 else 0": false,
	} {
		text := head + "play \"p\"\n  let early = b.Power\n  destroy b\n  let late = b.Power + roll(1, 6)\n  measure m = " + value + "\n"
		results, err := play.Run(t.Context(), load(t, text), play.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, results[0].Measures[0].ThroughNone, value)
	}
}
