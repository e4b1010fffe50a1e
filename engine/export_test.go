package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/testgen"
	"ledger/lang"
)

func (r rig) export(actors ...engine.Actor) []byte { return ok(r.ExportActors(actors)) }

// take imports actors that must lose and gain nothing.
func (r rig) take(export []byte) map[engine.Actor]engine.Actor {
	ids, report, err := r.ImportActors(export)
	require.NoError(r.t, err)
	require.Zero(r.t, report)
	return ids
}

// busyFarmer returns a farmer with an effect, a cooldown, two waits and a cast, all half a second old.
func (r rig) busyFarmer() engine.Actor {
	a := r.makeKeyed("Farmer", "hero")
	r.apply("Ale", a)
	for _, ability := range []string{"Sow", "Reap", "Pray"} {
		r.act(a, ability)
	}
	r.advance(5)
	return a
}

func TestAnActorMovesWithItsBagAndTimersIntoABusyWorld(t *testing.T) {
	for rate, ticks := range map[string]int64{"rate 10": 5, "rate 40": 20} {
		from, to := newRig(t, village), newRig(t, strings.Replace(village, "rate 10", rate, 1))
		hero := from.busyFarmer()
		stranger, bag, coin := from.make("Farmer"), from.make("Farmer"), from.make("Farmer")
		require.NoError(t, from.Put(bag, hero, named("Bag"), false))
		require.NoError(t, from.Put(coin, bag, named("Bag"), false))
		require.NoError(t, from.Put(hero, stranger, named("Bag"), false))
		from.act(stranger, "Sow")
		to.advance(77)
		local := to.make("Farmer")
		to.act(local, "Sow")

		ids := to.take(from.export(hero, coin, hero, 0))
		assert.Equal(t, map[engine.Actor]engine.Actor{hero: 2, bag: 3, coin: 4}, ids)
		assert.Equal(t, ids[hero], to.FindActor("hero"))
		assert.Equal(t, []engine.Actor{ids[coin]}, ok(to.Pile(ids[bag], named("Bag"))))
		assert.Equal(t, 3*ticks, ok(to.Effects(ids[hero]))[2].Remaining)
		assert.Equal(t, 7*ticks, ok(to.Abilities(ids[hero]))[0].Remaining)
		to.requireWhole()
		to.advance(ticks - 1)
		assert.Equal(t, "0.01", to.read(ids[hero], "Sum"))
		to.advance(1)
		assert.Equal(t, "323.01", to.read(ids[hero], "Sum"))
		to.advance(ticks)
		assert.Equal(t, "3", to.read(local, "Sum"))
		assert.Empty(t, to.faults())
	}
}

func TestAnImportRunsNoOnStart(t *testing.T) {
	r := newRig(t, "pool Gold\narchetype Heir\n  pools Gold\n  has Rich\neffect Rich\n  on start\n    gain Gold 5\n  after Created of holder\n    gain Gold 1\n")
	heir := r.make("Heir")
	assert.Equal(t, "6", r.read(r.take(r.export(heir))[heir], "Gold"))
}

func TestWhatIsOutsideAnExportIsJoinedByKeyOrIsNone(t *testing.T) {
	for name, keys := range map[string]struct {
		there, here string
		want        engine.Actor
	}{"joined": {"mayor", "mayor", 3}, "another key": {"mayor", "smith", 0}, "no key": {"", "", 0}, "dead": {"late", "", 0}} {
		from, to := newRig(t, village), newRig(t, village)
		friend, hero := from.makeKeyed("Farmer", keys.there), from.make("Farmer")
		require.NoError(t, from.SetLink(hero, named("friend"), friend))
		ok(from.Apply(named("Ale"), hero, friend))
		to.make("Farmer")
		require.NoError(t, to.Destroy(to.makeKeyed("Farmer", "late")))
		to.makeKeyed("Farmer", keys.here)

		hero = to.take(from.export(hero))[hero]
		assert.Equal(t, keys.want, ok(to.Link(hero, named("friend"))), name)
		assert.Equal(t, keys.want, ok(to.Effects(hero))[2].Source, name)
		assert.Equal(t, keys.here, to.Key(3), name)
		to.requireWhole()
	}
}

func TestARefusedImportChangesNothing(t *testing.T) {
	from, to := newRig(t, village), newRig(t, village)
	export := from.export(from.busyFarmer())
	local := to.makeKeyed("Farmer", "hero")
	refuse := func(r rig, export []byte, reason error, message string) {
		before := r.Save()
		_, _, err := r.ImportActors(export)
		require.ErrorIs(t, err, reason)
		require.ErrorContains(t, err, message)
		require.Equal(t, before, r.Save())
	}
	refuse(to, export, engine.ErrBadArgument, `actor 1 already has the key "hero"`)
	require.NoError(t, to.SetKey(local, ""))
	refuse(to, from.Save(), engine.ErrNotASave, "restore it")
	to.requireRefused(export, engine.ErrNotASave)
	refuse(newRig(t, "archetype Cow\n"), export, engine.ErrUnknownName, `no archetype named "Farmer"`)
	for at := payloadAt; at < len(export); at++ {
		refuse(to, export[:at], engine.ErrTruncatedSave, "cut short")
		altered := bytes.Clone(export)
		altered[at]++
		refuse(to, altered, engine.ErrAlteredSave, "checksum")
	}
	require.NoError(t, to.SetLimits(engine.Limits{Actors: 1, Instances: 99}))
	refuse(to, export, engine.ErrSaveTooLarge, "1 living actors")
	require.NoError(t, to.SetLimits(engine.Limits{Actors: 2, Instances: 7}))
	refuse(to, export, engine.ErrSaveTooLarge, "7 instances")
	require.NoError(t, to.SetLimits(engine.Limits{Actors: 2, Instances: 8}))
	to.take(export)

	_, err := from.ExportActors([]engine.Actor{99})
	assert.ErrorIs(t, err, engine.ErrUnknownActor)
}

// observe lists all that a game can read of a world. It names each actor by its place in the list of the living.
func observe(h *testgen.Host) (lines []string) {
	actors := h.Actors()
	for _, a := range actors {
		place, hasPlace, _ := h.Place(a)
		line := fmt.Sprint(ok(h.Archetype(a)), place, hasPlace, ok(h.KnockedOut(a)), ok(h.Pools(a)))
		for _, e := range ok(h.Effects(a)) {
			line += fmt.Sprint(e.Effect, e.Stacks, slices.Index(actors, e.Source), e.Remaining, e.Length, e.Keeps)
		}
		for _, b := range ok(h.Abilities(a)) {
			line += fmt.Sprint(b.Ability, b.Charges, b.Remaining, b.Casting.Remaining)
		}
		for _, stat := range h.Names(lang.KindStat) {
			line += " " + ok(h.Read(a, stat)).String()
		}
		for _, link := range h.Names(lang.KindLink) {
			line += fmt.Sprint(" ", slices.Index(actors, ok(h.Link(a, link))))
		}
		for _, pile := range h.Names(lang.KindPile) {
			for _, item := range ok(h.Pile(a, pile)) {
				line += fmt.Sprint(" ", pile, slices.Index(actors, item))
			}
		}
		lines = append(lines, line)
	}
	saved := ok(savefile.Decode(h.Save()))
	return append(lines, fmt.Sprintf("%x %d %d", saved.Draws, len(saved.Waits), len(saved.Ghosts)))
}

// byPlace changes the numbers with which Host.Pick would choose an actor by its id, since an import changes ids.
func byPlace(n int) int { return n - n%24/23 }

// dropOrphanedWaits drops the waits that an export leaves behind, as they belong to no actor, and their frozen holders.
func dropOrphanedWaits(saved *savefile.State) {
	saved.Waits = slices.DeleteFunc(saved.Waits, func(w savefile.Wait) bool { return !saved.Living(w.Holder) && w.Shot == nil })
	all, numbers := saved.Frozen, map[int64]int64{0: 0}
	saved.Frozen = nil
	for i, w := range saved.Waits {
		if _, known := numbers[w.Frozen]; !known {
			saved.Frozen = append(saved.Frozen, all[w.Frozen-1])
			numbers[w.Frozen] = int64(len(saved.Frozen))
		}
		saved.Waits[i].Frozen = numbers[w.Frozen]
	}
}

func TestAnExportOfEveryActorPlaysOnInAnEmptyWorldAsTheOriginalDoes(t *testing.T) {
	sampleText, _ := sample(t)
	var renumbered, waits, ghosts int
	testgen.Check(t, func(c *testgen.Case) {
		a, b, half := c.NewHost(), c.NewHost(), len(c.Calls)/2
		for _, call := range c.Calls[:half] {
			a.Do(call)
		}
		saved := ok(savefile.Decode(a.Save()))
		dropOrphanedWaits(saved)
		ok(a.Restore(savefile.Encode(saved)))

		export := ok(a.ExportActors(a.Actors()))
		require.NoError(c, b.Advance(a.Tick()))
		_, report, err := b.ImportActors(export)
		require.NoError(c, err)
		require.Zero(c, report)
		if saved = ok(savefile.Decode(export)); !slices.Equal(a.Actors(), b.Actors()) {
			renumbered++
		}
		waits, ghosts = waits+len(saved.Waits), ghosts+len(saved.Ghosts)

		a.Seed(5)
		b.Seed(5)
		for i, call := range c.Calls[half:] {
			if i%8 == 0 {
				require.Equal(c, observe(a), observe(b))
			}
			call.Actor, call.Other = byPlace(call.Actor), byPlace(call.Other)
			a.Do(call)
			b.Do(call)
		}
		require.Equal(c, observe(a), observe(b))
	}, sampleText, village, arenaText(t))
	assert.Positive(t, min(renumbered, waits, ghosts))
}
