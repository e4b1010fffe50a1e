package lab

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyStepsInWhichSomethingHappensTakeTime(t *testing.T) {
	p := run(t, "make dummy Dummy with Health = 9; let a = 1; let b = 2; let c = 3; apply Idol to dummy; apply Drunk to dummy; "+
		"deal 4 to dummy; remove Drunk from dummy; expect a = 1; repeat 3;  deal 1 to dummy; measure left = dummy.Health", Options{Runs: 2}).Plays[0]
	assert.Equal(t, &Health{"Health", "steps", []float64{0, 1, 2, 3, 4}, []Curve{{"dummy", []float64{9, 5, 4, 3, 2}}}}, p.Health)
	assert.Equal(t, []Uptime{{"dummy", "Drunk", 0.25}, {"dummy", "Fighting", 1}, {"dummy", "Idol", 1}}, p.Uptimes)
	assert.Equal(t, []Damage{{"none", "deal", "step", 7, 4, 1}}, p.Damage)
}

// turns is a fight of Power / 2 rounds, in each of which the boxer jabs twice and both actors end a turn.
const turns = "make hero Boxer; make dummy Dummy with Health = 20; apply Guard to hero; repeat hero.Power / 2;" +
	"  act hero Jab at dummy;  act hero Jab at dummy;  raise Turn on hero;  raise Turn on dummy; measure left = dummy.Health"

func TestAClockThatCountsAnEvent(t *testing.T) {
	p := run(t, turns, Options{Runs: 300, Clock: "Turn:hero", Set: []string{"Hero.Crit=0"}, Against: []string{"old.ledger"}}).Plays[0]
	require.Empty(t, p.Failures)
	assert.Contains(t, p.Uptimes, Uptime{"hero", "Guard", 0.4})
	assert.Equal(t, "Turn", p.Health.Unit)
	assert.Equal(t, Curve{"dummy", []float64{20, 18, 16, 14, 12, 10}}, p.Health.Curves[0])
	count := p.Against.Changes[1]
	assert.Equal(t, []any{"Turn count", 4.0, 5.0}, []any{count.Name, count.From, count.To})

	assert.Equal(t, 10.0, run(t, turns, Options{Runs: 2, Clock: "Turn"}).Plays[0].Measures[1].Mean)
}

func TestHowOftenEachAbilityWasUsed(t *testing.T) {
	p := run(t, "make hero Boxer; make dummy Dummy; act hero Torch at dummy; repeat 3;  act hero Jab at dummy; measure end = now", Options{Runs: 300}).Plays[0]
	assert.Equal(t, []Use{{"hero", "Jab", 3, 0.75}, {"hero", "Torch", 1, 0.25}, {"hero", "Hit", 0, 0}}, p.Uses)
}

func TestTheSetupTakesNoTime(t *testing.T) {
	const setup = "setup\n  make hero Boxer\n  make dummy Dummy\n  raise Turn on hero\n  act hero Jab at dummy\n  apply Idol to hero\n"
	const fight = "play \"a\"\n  act hero Jab at dummy\n  raise Turn on hero\n  measure end = now\n"
	for _, text := range []string{setup + fight, fight + setup} {
		for clock, length := range map[string]int{"": 2, "Turn": 1} {
			fsys := files("")
			fsys["a.play"].Data = []byte("catalog a.ledger\n" + text)
			study, err := Plan(fsys, []string{"a.play"}, Options{Runs: 200, Clock: clock})
			require.NoError(t, err)
			report, err := study.Run(t.Context())
			require.NoError(t, err)
			assert.Contains(t, report.Plays[0].Uptimes, Uptime{"hero", "Idol", 1})
			assert.Len(t, report.Plays[0].Health.Times, 1+length)
		}
	}
}
