package spell

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"Mana", "Armour", "Сила", "b"})
	for name, want := range map[string]string{"MANA": "Mana", "Mnaa": "Mana", "Armor": "Armour", "Сыла": "Сила", "Gold": "", "a": ""} {
		assert.Equal(t, want, new(Speller).Nearest(name, names), name)
	}
}

func TestGuessingIsBounded(t *testing.T) {
	var speller Speller
	visits := 0
	for range 5000 {
		speller.Nearest("Name", func(yield func(string) bool) {
			for i := 0; i < 5000 && yield(fmt.Sprint("N", i)); i++ {
				visits++
			}
		})
	}
	assert.Less(t, visits, spellingBudget/visitCost)
}
