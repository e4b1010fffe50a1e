package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/savefile"
	"ledger/lang"
)

// The first release (commit 98e0a8d) wrote siege.save in the middle of a fight, and then wrote siege.txt by the
// function siegeReport. Every later release must open the save and play on in the same way. Never write them again.
func siegeSave(t *testing.T) []byte {
	save, err := os.ReadFile("testdata/v1/siege.save")
	require.NoError(t, err)
	return save
}

// siegeReport lists all that a game can read of each actor, and then the hashes of the next five minutes.
func siegeReport(w *engine.World) string {
	var report strings.Builder
	line := func(parts ...any) { fmt.Fprintln(&report, parts...) }
	for _, a := range w.Actors() {
		place, hasPlace, err := w.Place(a)
		line("actor", a, ok(w.Archetype(a)), "place", ok(hasPlace, err), place, "knocked out", ok(w.KnockedOut(a)))
		line("  army", ok(w.Link(a, named("army"))), "owner", ok(w.Link(a, named("owner"))), "stash", ok(w.Pile(a, named("Stash"))))
		var stats []string
		for _, stat := range w.Catalog().Names(lang.KindStat) {
			name := strings.Replace(stat, "Resist", "Resist.Fire", 1)
			stats = append(stats, name, ok(w.Read(a, named(name))).String())
		}
		line("  stats", stats)
		for _, p := range ok(w.Pools(a)) {
			line("  pool", p.Pool, p.Amount, "of", p.Max)
		}
		for _, e := range ok(w.Effects(a)) {
			line("  effect", e.Effect, "stacks", e.Stacks, "source", e.Source, "time", e.Remaining, e.Length, e.Counts, e.Keeps)
		}
		for _, b := range ok(w.Abilities(a)) {
			line("  ability", b.Ability, "charges", b.Charges, "cooldown", b.Remaining, b.Length, b.Counts, "casting", b.Casting.Remaining)
		}
	}
	for _, ticks := range []int64{0, 1, 1, 8, 30, 60, 300, 1600, 4000} {
		ok(0, w.Advance(ticks))
		fmt.Fprintf(&report, "tick %d, %d actors: %016x\n", w.Tick(), len(w.Actors()), w.Hash())
	}
	return report.String()
}

func TestAFightSavedByTheFirstReleaseOpensAndPlaysOn(t *testing.T) {
	w, save := newRig(t, fileText(t, "testdata/v1/siege.ledger")), siegeSave(t)
	require.Equal(t, engine.Report{BeforeKeys: true}, ok(w.Restore(save)), "nothing is dropped or gained")
	assert.Nil(t, ok(engine.Diff(save, w.Save())))
	assert.Equal(t, fileText(t, "testdata/v1/siege.txt"), siegeReport(w.World))
	assert.Empty(t, w.faults())
}

// A game is often patched between a save and its opening, and then every name must be looked up again.
func TestAFightSavedByTheFirstReleaseOpensUnderALargerCatalog(t *testing.T) {
	const additions = "tags Wet\nlink rival\nstat Speed\npool Breath\neffect Soaked\n  Speed - 1\narchetype Horse\n"
	w := newRig(t, additions+fileText(t, "testdata/v1/siege.ledger"))
	require.Equal(t, engine.Report{BeforeKeys: true}, ok(w.Restore(siegeSave(t))))
	assert.Equal(t, fileText(t, "testdata/v1/siege.txt"), strings.ReplaceAll(siegeReport(w.World), "Speed 0 ", ""))
}

func TestTheSavedFightHoldsEveryKindOfState(t *testing.T) {
	fields := fieldsSet(ok(savefile.Decode(siegeSave(t))))
	for _, field := range strings.Fields(`State.Ghosts Actor.Bases Actor.Links Actor.Place Actor.Piles Actor.Down Pool.Filled
		Instance.Timer Instance.Keeps Instance.Beats Instance.FromAura Timer.Event Timer.Carry Cooldown.Charges
		Cast.Target Cast.Ends Wait.Queue Wait.Names`) {
		assert.True(t, fields[field], field)
	}
}
