package lab

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSweepsOverNames(t *testing.T) {
	const steps = "make hero Boxer with Crit = 0; make foe Dummy; act hero Hit at foe; measure dealt = 1000000 - foe.Health"
	for _, c := range []struct{ sweeps, want []string }{
		{[]string{"Dummy=Wall, Dummy"}, []string{"[Wall] 5", "[Dummy] 10"}},
		{[]string{"foe=from Dummy"}, []string{"[Wall] 5", "[Straw] 20"}},
		{[]string{"Hit=Jab,Torch", "foe=Wall,Straw"}, []string{"[Jab Wall] 0.5", "[Jab Straw] 2", "[Torch Wall] 20", "[Torch Straw] 80"}},
		{[]string{"foe=Straw", "Hero.Power=1,7"}, []string{"[Straw 1] 2", "[Straw 7] 14"}},
	} {
		var got []string
		for _, point := range run(t, steps, Options{Runs: 2, Sweeps: c.sweeps}).Plays[0].Sweep {
			got = append(got, fmt.Sprint(point.Values, point.Measures[0].Mean))
		}
		assert.Equal(t, c.want, got)
	}
}
