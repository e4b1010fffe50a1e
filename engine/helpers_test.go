package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
)

// A rig is a world on a small catalog, with calls that fail the test on an error.
type rig struct {
	*engine.World
	t testing.TB
}

func newRig(t testing.TB, catalog string) rig { return rig{engine.New(mustLoad(t, catalog), 1), t} }

// ok returns the value of a call that must not fail.
func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var named = engine.NewName

func (r rig) make(archetype string, with ...engine.Value) engine.Actor {
	return ok(r.Make(named(archetype), with...))
}

func (r rig) read(a engine.Actor, name string) string { return ok(r.Read(a, named(name))).String() }

func (r rig) has(a engine.Actor, name string) bool { return ok(r.Has(a, named(name))) }

func (r rig) apply(effect string, a engine.Actor) {
	require.True(r.t, ok(r.Apply(named(effect), a, a)))
}

func (r rig) act(a engine.Actor, ability string) string {
	return ok(r.Act(a, named(ability), engine.Target{})).String()
}

func (r rig) advance(ticks int64) { require.NoError(r.t, r.Advance(ticks)) }

// faults reads all the notices, and returns the messages of the faults among them.
func (r rig) faults() (messages []string) {
	for n := r.Next(); n != nil; n = r.Next() {
		if n.Fault != nil {
			messages = append(messages, n.Fault.Message)
		}
	}
	return messages
}

// requireWhole checks that a new world restored from a save of this one has the same hash.
func (r rig) requireWhole() {
	restored := engine.New(r.Catalog(), 2)
	require.NoError(r.t, restored.SetLimits(r.Limits()))
	saved := r.Save()
	require.Zero(r.t, ok(restored.Restore(saved)))
	if restored.Hash() != r.Hash() {
		require.Fail(r.t, "the world is not as it was saved", "%v", ok(engine.Diff(saved, restored.Save())))
	}
}
