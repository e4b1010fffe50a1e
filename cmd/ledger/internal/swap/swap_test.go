package swap

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const play = `catalog Ogre.ledger
play "Ogre" # Ogre
  make foe Ogre with Power = Ogre.Power
  make ally Ogre
  make él Ogress
  act ally Smash at foe
`

func TestSwaps(t *testing.T) {
	for _, c := range []struct {
		swaps   []Swap
		changes []string
	}{
		{[]Swap{{"Ogre", "Imp"}}, []string{"foe Ogre", "foe Imp", "Ogre.Power", "Imp.Power", "ally Ogre", "ally Imp"}},
		{[]Swap{{"foe", "Imp"}}, []string{"foe Ogre", "foe Imp"}},
		{[]Swap{{"él", "Imp"}, {"Smash", "Kick"}}, []string{"Ogress", "Imp", "Smash", "Kick"}},
		{[]Swap{{"foe", "Ogress"}, {"Ogress", "Ogre"}}, []string{"foe Ogre", "foe Ogress", "él Ogress", "él Ogre"}},
		{[]Swap{{"make", "find"}}, nil},
	} {
		want := strings.NewReplacer(c.changes...).Replace(play)
		assert.Equal(t, want, apply(play, c.swaps))
		windows := strings.NewReplacer("\n  ", "\r\n\t", "\n", "\r\n")
		assert.Equal(t, windows.Replace(want), apply("\uFEFF"+windows.Replace(play), c.swaps))
	}
}
