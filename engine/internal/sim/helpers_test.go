package sim_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/action"
	"ledger/engine/internal/bridge"
	"ledger/engine/internal/testgen"
)

func TestMain(m *testing.M) { testgen.Main(m) }

func inner(w *engine.World) *action.World { return bridge.World(w) }

// ok returns the value of a call that must not fail.
func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkProperty tests a property on generated catalogs, and now and then on the hand-written ones.
func checkProperty(t *testing.T, property func(*testgen.Case)) {
	t.Parallel()
	arena, siege := ok(os.ReadFile("../../testdata/arena.ledger")), ok(os.ReadFile("../../testdata/v1/siege.ledger"))
	testgen.Check(t, property, string(arena), string(siege), string(ok(os.ReadFile("../../testdata/semantics/shots.ledger"))))
}

func requireSameState(t require.TestingT, a, b *engine.World, when ...any) {
	if a.Hash() != b.Hash() {
		require.Fail(t, "the worlds differ: "+ok(engine.Diff(a.Save(), b.Save())).String(), when...)
	}
}

// restored returns a new world with the state and the limits of another. The new world has cached only what the
// limits of its pools read.
func restored(t require.TestingT, from *engine.World) *engine.World {
	w := engine.New(from.Catalog(), 99)
	require.NoError(t, w.SetLimits(from.Limits()))
	require.NoError(t, w.SetWorkLimit(from.WorkLimit()))
	require.Zero(t, ok(w.Restore(from.Save())))
	return w
}
