package engine_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/lang"
)

const hostText = `rate 10
link team
allegiance team
portions Fire
tags Magic
tags Curse under Magic
event Damage bonus
const Tax = 3
stat Power default 2
  title "Spell Power"
stat Crit default 0.25
stat Armour
pool Life max 200
pool Mana max 50
damage Life

archetype Orb

archetype Mage
  base Armour 100
  full Life Mana
  has Body
  grants Bolt

effect Body
  dies at no Life
  before Damage by holder having Magic
    scale holder.Power
    add event.bonus
  before Damage by holder having Fire when chance(holder.Crit)
    scale 2
  before Damage of holder having Fire
    scale 100 / (100 + holder.Armour)

effect Ward
  before Damage of holder
    absorb up to 4

effect Nimble
  before Damage of holder when chance(0.1)
    cancel

effect Veil
  before Heal of holder
    cancel

effect Rage
  title "Rage {n}"
  lasts 3s
  stacks refresh up to 5 by source
  keep size = random(10, 30)
  show n = stacks * size
  Power + 50% per stack
  Armour - size when holder.Life < 50

effect Thrift
  Power + 1 having Magic

effect Burn
  lasts 3s
  every 1s
    deal 5 to holder

ability Bolt
  title "Bolt"
  text "Deals {damage} in {time}, { or } so."
  icon "res://bolt.png"
  meta sound "zap"
  show damage = 10 * holder.Power / 3
  show time = 2.5s
  tags Magic
  target one enemy within 30
  cost Mana 5 * holder.Power
  cooldown 8s rate holder.Power
  cast 1s
  launch Orb toward target
    deal random(10, 20) Fire to target

ability Flurry
  target point
  for foe in all enemy within 2 of target
    repeat 12
      deal roll(2, 6) Fire to foe

ability Ignite
  target one
  channel 2s every 1s
  deal 1 to target
  apply Burn to target

ability Mend
  target one ally
  heal roll(1, 8) to target
`

func newMages(t testing.TB) (r rig, first, second engine.Actor) {
	r = newRig(t, hostText)
	return r, ok(r.MakeAt(named("Mage"), placeAt(0, 0))), ok(r.MakeAt(named("Mage"), placeAt(4, 0)))
}

func TestAHostCanDoWhatARuleCan(t *testing.T) {
	r, a, b := newMages(t)
	options := engine.EventOptions{Tags: []*engine.Name{named("Curse")}, Fields: []engine.Value{{Name: named("bonus"), Number: engine.One}}}
	assert.Equal(t, engine.Int(21), ok(r.DealWith(b, a, options, engine.Value{Number: engine.Int(10)})))
	_, err := r.HealWith(b, a, engine.One, options)
	assert.ErrorIs(t, err, engine.ErrUnknownName)
	assert.Equal(t, engine.Int(50), ok(r.Lose(a, 0, named("Mana"), engine.Int(70), engine.EventOptions{})))
	assert.Equal(t, engine.Int(30), ok(r.Gain(a, 0, named("Mana"), engine.Int(30), engine.EventOptions{})))

	assert.True(t, ok(r.ApplyWith(named("Rage"), a, a, engine.ApplyOptions{Stacks: 3, Ticks: engine.Int(7)})))
	assert.True(t, ok(r.Apply(named("Rage"), a, b)))
	assert.True(t, ok(r.RemoveWith(named("Rage"), a, engine.RemoveOptions{Source: b})))
	assert.True(t, ok(r.RemoveWith(named("Rage"), a, engine.RemoveOptions{Stacks: 1})))
	assert.Equal(t, engine.Timer{Remaining: 7, Length: 7}, ok(r.Effects(a))[1].Timer)
	assert.Equal(t, "4", r.read(a, "Power"))
	assert.Equal(t, engine.Int(2), ok(r.Base(a, named("Power"))))

	r.use(a, "Bolt", engine.AtActor(b))
	r.advance(10)
	require.NoError(t, r.Reset(a, named("Magic"), engine.Int(15)))
	assert.Equal(t, engine.Timer{Remaining: 25, Length: 40}, ok(r.Abilities(a))[0].Timer)
	require.NoError(t, r.Reset(a, named("Bolt"), 0))
	require.NoError(t, r.ClearPlace(b))
	assert.Equal(t, engine.OutOfRange, ok(r.CanAct(a, named("Bolt"), engine.AtActor(b))).Outcome)
	assert.Equal(t, []engine.Actor{a}, ok(r.Select("all within 100", a, 0)))

	assert.Equal(t, []bool{true, false}, []bool{ok(r.IsEnemy(a, b)), ok(r.IsAlly(a, b))})
	require.NoError(t, r.SetLink(b, named("team"), a))
	assert.Equal(t, []bool{false, true, false}, []bool{ok(r.IsEnemy(a, b)), ok(r.IsAlly(a, b)), ok(r.IsAlly(a, a))})
}

func TestEvaluateOnSeveralGoroutines(t *testing.T) {
	r, a, b := newMages(t)
	var group sync.WaitGroup
	for range 4 {
		w := r.Fork()
		group.Go(func() {
			for i := range int64(20) {
				assert.Equal(t, engine.Int(6+i), ok(w.Evaluate(fmt.Sprint("Tax * holder.Power + ", i), a, 0)).Number)
			}
			assert.Equal(t, engine.Result{Kind: engine.DurationResult, Number: engine.Int(20)}, ok(w.Evaluate("2s", 0, 0)))
			assert.Equal(t, engine.Result{Kind: engine.ConditionResult, True: true}, ok(w.Evaluate("target has Body", 0, b)))
			assert.Equal(t, engine.Result{Kind: engine.ActorResult, Actor: b}, ok(w.Evaluate("one enemy", a, 0)))
		})
	}
	group.Wait()
	assert.Less(t, testing.AllocsPerRun(10, func() { ok(r.Evaluate("holder.Power * Tax", a, 0)) }), 4.0, "a text is compiled once")
	for _, text := range []string{"", "holder.Powr", "random(1, 2)", "1 +"} {
		_, err := r.Evaluate(text, a, 0)
		assert.ErrorIs(t, err, engine.ErrBadArgument, text)
	}
	_, err := r.Select("2", a, 0)
	assert.ErrorIs(t, err, engine.ErrBadArgument)
}

func TestADescriptionFollowsItsHolder(t *testing.T) {
	r, a, _ := newMages(t)
	r.apply("Thrift", a)
	hash := r.Hash()
	assert.Equal(t, &engine.Description{
		Title: "Bolt", RawTitle: "Bolt", Text: "Deals 10 in 2.5s, { or } so.", RawText: "Deals {damage} in {time}, { or } so.",
		Icon: "res://bolt.png", Meta: map[string]string{"sound": "zap"}, Tags: []string{"Magic"},
		Shows: []engine.Shown{{Name: "damage", Value: engine.Int(10), Text: "10"}, {Name: "time", Value: engine.Int(25), Duration: true, Text: "2.5s"}},
		Costs: []engine.Amount{{Name: "Mana", Value: engine.Int(15)}}, Cooldown: engine.Span{Length: engine.Int(80).Div(engine.Int(3))},
		Cast: engine.Int(10), Range: engine.Int(30), Target: "actor",
	}, ok(r.Describe(lang.KindAbility, named("Bolt"), a)))
	assert.Equal(t, "6.67 Schaden", ok(r.Describe(lang.KindAbility, named("Bolt"), 0)).Fill("{damage} Schaden"))

	rage := ok(r.Describe(lang.KindEffect, named("Rage"), a))
	assert.Equal(t, "Rage 20", rage.Title)
	assert.Equal(t, engine.Span{Length: engine.Int(30)}, rage.Duration)
	assert.Equal(t, []engine.ModifierInfo{
		{Stat: "Power", Op: "percent", Amount: engine.Percent(50), PerStack: true, Line: "+50% Spell Power per stack"},
		{Stat: "Armour", Op: "flat", Amount: engine.Int(-20), Conditional: true, Line: "-20 Armour when holder.Life < 50"},
	}, rage.Modifiers)
	assert.Equal(t, hash, r.Hash())
	ok(r.ApplyWith(named("Rage"), a, a, engine.ApplyOptions{Stacks: 2, Keeps: []engine.Value{{Name: named("size"), Number: engine.Int(7)}}}))
	assert.Equal(t, "Rage 14", ok(r.Describe(lang.KindEffect, named("Rage"), a)).Title)

	assert.Equal(t, "Life", ok(r.Describe(lang.KindPool, named("Life"), 0)).Title)
	_, err := r.Describe(lang.KindEffect, named("Bolt"), a)
	assert.ErrorIs(t, err, engine.ErrUnknownName)
	_, err = r.Describe(lang.KindLink, named("team"), a)
	assert.ErrorIs(t, err, engine.ErrBadArgument)
}

func TestAnEstimateHasTheMeanAndTheEnds(t *testing.T) {
	r, a, b := newMages(t)
	check := func(got engine.Spread, low, mean, high, slack float64) {
		t.Helper()
		assert.Equal(t, []float64{low, high}, []float64{got.Low.Float(), got.High.Float()})
		assert.InDelta(t, mean, got.Mean.Float(), slack)
	}
	r.use(a, "Bolt", engine.AtActor(b))
	r.advance(10)
	hash := r.Hash()
	bolt := ok(r.Estimate(a, named("Bolt"), engine.Target{}))
	check(bolt.Damage, 20, 37.5, 80, 0.00001)
	assert.Zero(t, bolt.Healing)
	check(ok(r.Estimate(a, named("Magic"), engine.AtActor(b))).Damage, 10, 18.75, 40, 0.00001)
	check(ok(r.Estimate(a, named("Flurry"), engine.AtPoint(placeAt(50, 50)))).Damage, 24, 105, 288, 2)
	check(ok(r.Estimate(a, named("Ignite"), engine.AtActor(b))).Damage, 22, 22, 22, 0)
	check(ok(r.Estimate(a, named("Mend"), engine.Target{})).Healing, 1, 4.5, 8, 0)
	assert.Equal(t, hash, r.Hash())

	r.Seed(99)
	assert.Equal(t, bolt, ok(r.Estimate(a, named("Bolt"), engine.Target{})), "it does not depend on the next draw")
	r.apply("Nimble", b)
	require.NoError(t, r.Write(b, named("Life"), engine.One))
	check(ok(r.Estimate(a, named("Bolt"), engine.AtActor(b))).Damage, 0, 16.875, 40, 0.00001)
	fork := rig{r.Fork(), t}
	fork.apply("Thrift", a)
	check(ok(fork.Estimate(a, named("Bolt"), engine.Target{})).Damage, 30, 56.25, 120, 0.00001)
}

func TestAnEstimateCountsWhatTheCasterSumsOrNames(t *testing.T) {
	r := newRig(t, `link master
pile Bag
stat Gift
stat Power default 1 + sum(all whose master is holder, it.Gift) + sum(holder.Bag, it.Gift)
pool Life max 100
damage Life
archetype Imp
  full Life
  grants Blast
effect Pact
  Power + source.Gift
effect Frail
  before Damage of holder
    scale 100
ability Blast
  for each in all where it != holder
    deal holder.Power + 1000 * count(all whose master is holder) to each
`)
	imp := func(gift int64) engine.Actor {
		return ok(r.Make(named("Imp"), engine.Value{Name: named("Gift"), Number: engine.Int(gift)}))
	}
	caster, pet, charm, patron := imp(0), imp(2), imp(10), imp(100)
	require.NoError(t, r.SetLink(pet, named("master"), caster))
	require.NoError(t, r.Put(charm, caster, named("Bag"), false))
	ok(r.Apply(named("Pact"), caster, patron))
	r.apply("Frail", pet)
	assert.Equal(t, engine.Int(1113), ok(r.Estimate(caster, named("Blast"), engine.Target{})).Damage.Mean, "the pet is counted, and is not hit")
}

func TestAWatchedStatIsNoticedOnceForEachChange(t *testing.T) {
	r, a, b := newMages(t)
	r.Listen(engine.StatChanged)
	changed := func(name string, value int64) []engine.Notice {
		return []engine.Notice{{Kind: engine.StatChanged, Tick: r.Tick(), Actor: a, Name: name, Value: engine.Int(value)}}
	}
	saved := r.Save()
	for _, stat := range []string{"Power", "Power", "Armour"} {
		require.NoError(t, r.WatchStat(a, named(stat)))
	}
	r.apply("Rage", b)
	assert.Empty(t, r.notices())
	ok(r.Apply(named("Rage"), a, a, engine.Value{Name: named("size"), Number: engine.Int(10)}))
	assert.Equal(t, changed("Power", 3), r.notices())
	ok(r.Deal(a, 0, engine.Value{Number: engine.Int(160)}))
	assert.Equal(t, changed("Armour", 90), r.notices())
	require.NoError(t, r.UnwatchStat(a, named("Armour")))
	ok(r.Restore(saved))
	assert.Equal(t, changed("Power", 2), r.notices())
	assert.ErrorIs(t, r.WatchStat(a, named("Life")), engine.ErrUnknownName)
}

func TestNoticesOfWhatDidNotLand(t *testing.T) {
	r, a, b := newMages(t)
	r.apply("Ward", b)
	r.apply("Veil", b)
	r.Listen(engine.HitAbsorbed | engine.EventCancelled)
	ok(r.Deal(b, a, engine.Value{Number: engine.Int(3)}))
	ok(r.Deal(a, b, engine.Value{Number: engine.Int(3)}))
	ok(r.Heal(b, a, engine.One))
	assert.Equal(t, []engine.Notice{
		{Kind: engine.HitAbsorbed, Actor: b, Other: a, Value: engine.Int(3)},
		{Kind: engine.EventCancelled, Actor: b, Other: a, Name: "Heal", Effect: "Veil"},
	}, r.notices())
}

func TestAGoneActorAnswersWhileItsNoticesAreRead(t *testing.T) {
	r, a, b := newMages(t)
	r.Listen(engine.Damaged)
	ok(r.Deal(b, a, engine.Value{Number: engine.Int(500)}))
	require.Equal(t, b, r.Next().Actor)
	place, placed, _ := r.Place(b)
	assert.True(t, placed)
	assert.Equal(t, placeAt(4, 0), place)
	assert.Equal(t, "Mage", ok(r.Archetype(b)))
	assert.False(t, ok(r.Alive(b)))
	require.Nil(t, r.Next())
	assert.Empty(t, ok(r.Archetype(b)))
}
