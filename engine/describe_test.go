package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ledger/engine"
	"ledger/lang"
)

func TestAnArchetypeWithNoHolderShowsANewActorsNumbers(t *testing.T) {
	r := newRig(t, `
stat Might default 1
pool Life max 40
effect Gifted
  keep gift = roll(1, 5)
  Might + gift
archetype Troll
  text "{life} life, {might} might"
  show life = holder.Life
  show might = holder.Might
  base Might 7
  full Life
  has Gifted
`)
	old := r.make("Troll", engine.Value{Name: named("Life"), Number: engine.Int(5)})
	hash := r.Hash()
	assert.Equal(t, "40 life, 10 might", ok(r.Describe(lang.KindArchetype, named("Troll"), 0)).Text)
	assert.Contains(t, ok(r.Describe(lang.KindArchetype, named("Troll"), old)).Text, "5 life")
	assert.Equal(t, hash, r.Hash())
}

func TestATooltipKeepsTheDigitsOfASmallNumber(t *testing.T) {
	for value, want := range map[string]string{
		"0": "0", "40": "40", "1234.565": "1234.57", "1 / 3": "0.33", "0.099999": "0.1", "0.025": "0.025",
		"-0.004": "-0.004", "1 / 30": "0.033", "0.000001": "0.000001",
	} {
		r := newRig(t, "ability Aim\n  text \"{n}\"\n  show n = "+value+"\n")
		assert.Equal(t, want, ok(r.Describe(lang.KindAbility, named("Aim"), 0)).Text, value)
	}
}
