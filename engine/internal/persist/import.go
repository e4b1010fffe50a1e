package persist

import (
	"cmp"
	"fmt"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
)

// A KeyTakenError says that a living actor has the key of one that is to be imported.
type KeyTakenError struct {
	Key    string
	Holder int64
}

func (e *KeyTakenError) Error() string {
	return fmt.Sprintf("the actors cannot be imported, as actor %d already has the key %q", e.Holder, e.Key)
}

// Import adds the actors of an export to a world, and maps their old ids to their new ones. It changes the record.
// On an error the world is as it was.
func Import(w *action.World, saved *savefile.State) (map[int64]int64, Report, error) {
	if !saved.Export {
		return nil, Report{}, &refusal{savefile.ErrNotASave, "this is a save of a whole world, not an export of actors: restore it"}
	}
	if err := saved.Validate(store.MaxID, state.MaxTicks); err != nil {
		return nil, Report{}, err
	}
	l := newLoader(w, saved, w.Program, w.Blocks)
	if err := l.checkFits(w.State.ActorCount(), w.State.InstanceCount()+w.State.WaitCount(), w.State.ExtraWords()); err != nil {
		return nil, Report{}, err
	}
	ids, err := renumberActors(saved, &w.State)
	if err != nil {
		return nil, Report{}, err
	}
	renumberAges(saved, w.State.Seq())
	if saved.LastID > store.MaxID || saved.Seq > savefile.MaxTick {
		return nil, Report{}, &refusal{savefile.ErrTooLarge, "the world has no ids left for these actors"}
	}
	w.State.SetCounters(w.State.Tick(), saved.LastID, saved.Seq)
	w.Space.Invalidate()
	return ids, l.build(), nil
}

// renumberActors gives the actors of an export the ids that a world would give out next, in the order that they
// had, and joins the export to the world by keys. It returns the new ids of the export's living actors.
func renumberActors(saved *savefile.State, world *state.State) (map[int64]int64, error) {
	ids, living := map[int64]int64{}, make(map[int64]int64, len(saved.Actors))
	var ownKeys []savefile.Key
	for _, k := range saved.Keys {
		switch holder := world.ByID(world.IDOfKey(k.Key)).ID(); {
		case saved.Living(k.Actor) && holder != 0:
			return nil, &KeyTakenError{k.Key, holder}
		case saved.Living(k.Actor):
			ownKeys = append(ownKeys, k)
		case holder != 0:
			ids[k.Actor] = holder
		}
	}
	var fresh []int64
	for i := range saved.Actors {
		fresh = append(fresh, saved.Actors[i].ID)
	}
	// A gone actor needs an id too, and so does its side. A side that nobody here is on is an enemy of all.
	freshIDs := map[int64]int64{}
	for _, g := range saved.Ghosts {
		fresh = append(fresh, g.ID)
	}
	saved.EachSide(func(side *int64) {
		if ids[*side] == 0 {
			fresh = append(fresh, *side)
		}
	})
	slices.Sort(fresh)
	saved.LastID = world.LastID()
	for _, id := range slices.Compact(fresh) {
		saved.LastID++
		freshIDs[id] = saved.LastID
	}
	for i := range saved.Actors {
		a := &saved.Actors[i]
		living[a.ID], ids[a.ID], a.ID = freshIDs[a.ID], freshIDs[a.ID], freshIDs[a.ID]
	}
	for i := range saved.Ghosts {
		g := &saved.Ghosts[i]
		ids[g.ID], g.ID = freshIDs[g.ID], freshIDs[g.ID]
	}
	saved.EachSide(func(side *int64) { *side = cmp.Or(ids[*side], freshIDs[*side]) })
	for i := range ownKeys {
		ownKeys[i].Actor = ids[ownKeys[i].Actor]
	}
	saved.Keys = ownKeys
	saved.EachReference(func(id *int64) { *id = ids[*id] })
	return living, nil
}

// renumberAges makes all in an export younger than what a world holds, and keeps their order.
func renumberAges(saved *savefile.State, last int64) {
	ages := []int64{0}
	saved.EachAge(func(seq *int64) { ages = append(ages, max(*seq, 0)) })
	slices.Sort(ages)
	ages = slices.Compact(ages)
	saved.EachAge(func(seq *int64) {
		if rank, _ := slices.BinarySearch(ages, *seq); rank > 0 {
			*seq = last + int64(rank)
		}
	})
	saved.Seq = last + int64(len(ages)-1)
}
