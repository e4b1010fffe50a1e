package engine_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

const errorRules = duel + "link friend\npile Bag\nevent Shout volume\neffect Marked\n  keep depth = 1\n"

func errorOf[T any](_ T, err error) error { return err }

func TestAnUnknownNameSaysWhatWasWanted(t *testing.T) {
	r := newRig(t, errorRules)
	a := r.make("Knight")
	before := r.Hash()
	for want, err := range map[engine.NameError]error{
		{Name: "Knigt", Kind: "archetype", Suggestion: "Knight"}:           errorOf(r.Make(named("Knigt"))),
		{Name: "Slash", Kind: "stat or pool"}:                              errorOf(r.Read(a, slash)),
		{Kind: "effect"}:                                                   errorOf(r.Apply(nil, a, a)),
		{Name: "dept", Kind: "keep", Owner: "Marked", Suggestion: "depth"}: errorOf(r.Apply(named("Marked"), a, a, engine.Value{Name: named("dept")})),
		{Name: "pitch", Kind: "field", Owner: "Shout"}:                     r.Raise(named("Shout"), a, a, engine.Value{Name: named("pitch")}),
		{Name: "Slsah", Kind: "ability or tag", Suggestion: "Slash"}:       errorOf(r.Act(a, named("Slsah"), engine.Target{})),
		{Name: "Armourd", Kind: "effect or tag", Suggestion: "Armoured"}:   errorOf(r.Has(a, named("Armourd"))),
		{Name: "Knight", Kind: "archetype"}:                                errorOf(r.Reload(mustLoad(t, "archetype Squire\n"))),
	} {
		require.ErrorIs(t, err, engine.ErrUnknownName)
		got, is := errors.AsType[*engine.NameError](err)
		require.True(t, is, "%v", err)
		assert.Equal(t, want, *got)
	}
	assert.Equal(t, before, r.Hash())
}

func TestEveryCallRefusesAnIDThatWasNeverGivenOut(t *testing.T) {
	r := newRig(t, errorRules)
	a, gone := r.make("Knight"), r.make("Knight")
	require.NoError(t, r.Destroy(gone))
	friend, bag, shout, marked := named("friend"), named("Bag"), named("Shout"), named("Marked")
	calls := func(x engine.Actor) []error {
		return []error{
			errorOf(r.Alive(x)), errorOf(r.KnockedOut(x)), errorOf(r.Archetype(x)), errorOf(r.Read(x, health)),
			errorOf(r.Link(x, friend)), errorOf(r.Has(x, marked)), errorOf(r.Pile(x, bag)), errorOf(r.Pools(x)),
			errorOf(r.Effects(x)), errorOf(r.Abilities(x)), errorOf(r.Explain(x, health)),
			errorOf(r.Make(knight, engine.Value{Name: friend, Actor: x})), r.Destroy(x), r.Move(x, engine.Point{}),
			r.MoveAll([]engine.Actor{a, x}, make([]engine.Point, 2)), r.Write(x, health, 1), r.SetLink(x, friend, a),
			r.SetLink(a, friend, x), r.Put(x, a, bag, true), r.Put(a, x, bag, true), r.Take(x), r.Shuffle(x, bag),
			errorOf(r.Apply(marked, x, a)), errorOf(r.Apply(marked, a, x)), errorOf(r.Remove(marked, x)),
			errorOf(r.Deal(x, a)), errorOf(r.Deal(a, x)), errorOf(r.Heal(x, a, 1)), r.Raise(shout, x, a), r.Raise(shout, a, x),
			errorOf(r.Act(x, slash, engine.AtActor(a))), errorOf(r.Act(a, slash, engine.AtActor(x))),
			errorOf(r.Preview(x, slash, engine.Target{})), r.Interrupt(x),
		}
	}
	before := r.Hash()
	for _, id := range []engine.Actor{gone + 1, -1} {
		for i, err := range calls(id) {
			require.ErrorIs(t, err, engine.ErrUnknownActor, "call %d", i)
			assert.Equal(t, &engine.ActorError{Actor: id}, err, "call %d", i)
		}
	}
	assert.Equal(t, before, r.Hash())
	assert.NoError(t, errors.Join(calls(gone)...), "an actor that has gone is no error")
}

func TestEveryOtherRefusalHasAKind(t *testing.T) {
	r, bare := newRig(t, errorRules), newRig(t, "archetype Stone\n")
	a, stone := r.make("Knight"), bare.make("Stone")
	var foreign engine.Snapshot
	bare.Snapshot(&foreign)
	before := r.Hash()
	for want, errs := range map[error][]error{
		engine.ErrBadArgument: {
			r.Advance(-1), r.SetLimits(engine.Limits{}), r.SetLimits(engine.Limits{Actors: 1<<24 + 1, Instances: 1}),
			r.SetWorkLimit(999), r.SetWorkLimit(1_000_000_000_001), r.MoveAll([]engine.Actor{a}, nil), errorOf(r.Reload(nil)),
			errorOf(r.Make(knight, engine.Value{Name: named("friend"), Number: 1})),
			errorOf(r.Make(knight, engine.Value{Name: health, Actor: a})),
		},
		engine.ErrNoDamagePool:  {errorOf(bare.Deal(stone, 0)), errorOf(bare.Heal(stone, 0, 1))},
		engine.ErrWrongSnapshot: {r.Rollback(nil), r.Rollback(new(engine.Snapshot)), r.Rollback(&foreign)},
		engine.ErrNotASave:      {errorOf(r.Restore([]byte("a letter to a friend, and not a save")))},
	} {
		for i, err := range errs {
			require.ErrorIs(t, err, want, "call %d", i)
		}
	}
	assert.Equal(t, before, r.Hash())
	assert.EqualValues(t, 10_000_000, r.WorkLimit())
}
