package engine_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

func TestAPlaceOutOfRangeIsClamped(t *testing.T) {
	r := newRig(t, "archetype A\n  grants Aim\nability Aim\n  target point\n  cast 1s\n  take holder\n")
	far := engine.Point{math.MinInt64}
	a := ok(r.MakeAt(named("A"), far))
	require.Equal(t, engine.Started, ok(r.Act(a, named("Aim"), engine.AtPoint(far))).Outcome)
	place, _, _ := r.Place(a)
	assert.Equal(t, engine.Point{-engine.MaxNumber}, place)
	r.requireWhole()
}

func TestTheLongestTimersSurviveASave(t *testing.T) {
	r := newRig(t, `const Ages = 9223372036854.775807 * 1 tick
archetype A
  grants Linger
effect Long
  lasts Ages
  stacks extend
  every Ages
    take holder
ability Linger
  cooldown Ages
  channel Ages every 1 tick
  apply 3 Long to holder
  wait Ages
    take holder
`)
	a := r.make("A")
	r.act(a, "Linger")
	r.advance(1)
	assert.EqualValues(t, 9223372036854, ok(r.Effects(a))[0].Remaining)
	r.requireWhole()
}

func TestAWaitInARoutineThatAnEffectRunsSurvivesASave(t *testing.T) {
	r := newRig(t, "archetype A\n  has E\neffect E\n  on start\n    do Later()\nroutine Later()\n  wait 1s\n    destroy holder\n")
	r.make("A")
	r.requireWhole()
}

func TestTheNilNameHasNoText(t *testing.T) {
	assert.Empty(t, (*engine.Name)(nil).String())
}

func TestAReloadThatRemovesAnAuraDropsItsInstances(t *testing.T) {
	const rules = "archetype A\n  has Lamp\neffect Lit\n  stacks up to 1 each\neffect Lamp\n"
	r := newRig(t, rules+"  aura Lit to all\n")
	a := r.make("A")
	r.advance(1)
	assert.Equal(t, []string{"effect Lit (1)"}, ok(r.Reload(mustLoad(t, rules))).Dropped)
	r.apply("Lit", a)
	assert.Len(t, ok(r.Effects(a)), 2)
}
