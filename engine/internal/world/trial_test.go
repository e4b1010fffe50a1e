package world_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ledger/engine"
	"ledger/engine/internal/testgen"
	"ledger/engine/internal/world"
	"ledger/lang"
)

// A fixed seed and few cases keep runs alike and quick. For a long search: -rapid.seed 0 -rapid.checks 100000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.shrinktime": "2s", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// A run is a catalog, and the dice of the steps to take under it.
type run struct {
	require.TestingT
	testgen.Dice
	text  string
	wild  bool
	taken []string
}

const stepsInRun = 150

// check tests a property on generated catalogs, and now and then on that of the golden fights.
func check(t *testing.T, property func(*run)) {
	arena, err := os.ReadFile("../../testdata/arena.ledger")
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		// Rapid favours small numbers, so one would come up again and again.
		dice := testgen.NewDice(rapid.Uint64().Draw(t, "seed") ^ rapid.Uint64().Draw(t, "salt")*0x9e3779b97f4a7c15)
		r := &run{TestingT: t, Dice: dice, wild: dice.Below(3) == 0, text: string(arena)}
		if dice.Below(10) > 0 {
			r.text = testgen.Catalog(uint64(dice.Below(1<<30)), r.wild)
		}
		defer func() { t.Logf("the catalog:\n%s\nthe steps:\n%s", r.text, strings.Join(r.taken, "\n")) }()
		property(r)
	})
}

func (r *run) load(text string) *lang.Catalog {
	catalog, err := testgen.Load(text)
	require.NoError(r, err)
	return catalog
}

func (r *run) host() *testgen.Host {
	h := testgen.NewHost(r.load(r.text), 1)
	h.Wild = r.wild
	return h
}

func inner(h *testgen.Host) *world.World { return (*world.World)(h.World) }

// do takes a step, which must leave nothing in hand.
func (r *run) do(h *testgen.Host, s testgen.Step) string {
	answer := h.Do(s)
	r.taken = append(r.taken, fmt.Sprint("tick ", h.Tick(), ", ", answer))
	h.Faults()
	require.Empty(r, inner(h).InHand())
	return answer
}

// steps takes the steps of a run on one world, and calls after each.
func (r *run) steps(h *testgen.Host, after func()) {
	for range stepsInRun {
		r.do(h, r.Step())
		after()
	}
}

func (r *run) requireSame(a, b []byte) {
	difference, err := engine.Diff(a, b)
	require.NoError(r, err)
	require.Nil(r, difference, "%v", difference)
}

// twins takes the same steps on two worlds, and meddles with the second between them. They must never differ.
func (r *run) twins(meddle func(*testgen.Host)) {
	plain, meddled := r.host(), r.host()
	for range stepsInRun {
		s := r.Step()
		want, got := r.do(plain, s), meddled.Do(s)
		meddle(meddled)
		meddled.Faults()
		if plain.Hash() != meddled.Hash() {
			r.requireSame(plain.Save(), meddled.Save())
			require.Fail(r, "the hashes differ, and Diff sees no difference")
		}
		require.Equal(r, want, got)
	}
}

// reopen moves a host to a new world that goes on from a save.
func (r *run) reopen(h *testgen.Host) {
	fresh := testgen.NewHost(h.Catalog(), 99)
	report, err := fresh.Restore(h.Save())
	require.NoError(r, err)
	require.Zero(r, report)
	h.World = fresh.World
}
