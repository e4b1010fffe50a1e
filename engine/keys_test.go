package engine_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
)

func (r rig) makeKeyed(archetype, key string) engine.Actor {
	a := r.make(archetype)
	require.NoError(r.t, r.SetKey(a, key))
	return a
}

func TestAKeyNamesOneLivingActor(t *testing.T) {
	r := newRig(t, village)
	ann, bob := r.makeKeyed("Farmer", "ann"), r.make("Farmer")
	assert.Equal(t, ann, r.FindActor("ann"))
	assert.Zero(t, r.FindActor(""))
	require.NoError(t, r.SetKey(ann, "ann"))
	require.ErrorIs(t, r.SetKey(bob, "ann"), engine.ErrBadArgument)
	require.ErrorIs(t, r.SetKey(bob, "\xff"), engine.ErrBadArgument)
	require.ErrorIs(t, r.SetKey(99, "nobody"), engine.ErrUnknownActor)

	for _, key := range []string{"anna", ""} {
		old := r.Key(ann)
		require.NoError(t, r.SetKey(ann, key))
		assert.Equal(t, key, r.Key(ann))
		assert.Zero(t, r.FindActor(old))
		assert.False(t, r.KeyDied(old))
	}
}

func TestAKeyRemembersThatItsActorWent(t *testing.T) {
	r := newRig(t, village)
	ann, bob := r.makeKeyed("Farmer", "ann"), r.makeKeyed("Farmer", "bob")
	assert.False(t, r.KeyDied("ann"))
	ok(r.Deal(ann, 0, engine.Value{Number: engine.Int(999)}))
	require.NoError(t, r.Destroy(bob))
	assert.True(t, r.KeyDied("ann") && r.KeyDied("bob"))
	assert.Zero(t, r.FindActor("ann"))
	assert.Equal(t, "ann", r.Key(ann))

	r.ForgetKey("bob")
	heir := r.makeKeyed("Farmer", "ann")
	assert.False(t, r.KeyDied("ann") || r.KeyDied("bob"))
	assert.Equal(t, heir, r.FindActor("ann"))
	assert.Empty(t, r.Key(ann))
}

func TestKeysAreInEveryCopyOfAWorldButNotInItsHash(t *testing.T) {
	r := newRig(t, village)
	ann, bob := r.make("Farmer"), r.makeKeyed("Farmer", "bob")
	// So many actors go that a snapshot builds the world again.
	for range 999 {
		r.make("Farmer")
	}
	for _, a := range r.Actors()[1:] {
		require.NoError(t, r.Destroy(a))
	}
	hash, unkeyed := r.Hash(), r.Save()
	require.NoError(t, r.SetKey(ann, "ann"))
	assert.Equal(t, hash, r.Hash())
	assert.Nil(t, ok(engine.Diff(unkeyed, r.Save())))

	var snapshot engine.Snapshot
	r.Snapshot(&snapshot)
	fork, restored, reloaded := r.Fork(), engine.New(r.Catalog(), 1), r.Fork()
	assert.Zero(t, ok(restored.Restore(r.Save())))
	ok(reloaded.Reload(mustLoad(t, village+"stat Leg\n")))
	for range 2 {
		r.ForgetKey("ann")
		r.makeKeyed("Farmer", "bob")
		assert.Equal(t, ann, fork.FindActor("ann"))
		require.NoError(t, r.Rollback(&snapshot))
	}
	for _, w := range []*engine.World{r.World, fork, restored, reloaded} {
		assert.Equal(t, ann, w.FindActor("ann"))
		assert.Equal(t, "bob", w.Key(bob))
		assert.True(t, w.KeyDied("bob"))
	}
}

func TestASnapshotCopiesNoKeys(t *testing.T) {
	r := newRig(t, village)
	for i := range 100 {
		r.makeKeyed("Farmer", strconv.Itoa(i))
	}
	var snapshot engine.Snapshot
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		r.Snapshot(&snapshot)
		ok(0, r.SetKey(1, "0"))
		ok(0, r.Rollback(&snapshot))
	}))
}
