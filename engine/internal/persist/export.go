package persist

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Export returns the record of some actors, of all that is in their piles, and of the waits that those hold.
func Export(w *action.World, roots []*state.Actor) *savefile.State {
	members := withPileContents(w, roots)
	saved := newSaver(w).save(slices.Sorted(maps.Keys(members)), func(holder state.Ref) bool { return members[holder] })
	saved.Export, saved.Draws = true, nil

	// An actor outside the export is named only if it has a key, by which another world may find it.
	keys := map[int64]string{}
	for r := range members {
		keys[r.ID()] = w.State.KeyOf(r.ID())
	}
	saved.EachReference(func(id *int64) {
		if r := w.State.RefOf(*id); r != 0 && !members[r] {
			if keys[*id] = w.State.KeyOf(*id); keys[*id] == "" {
				*id = 0
			}
		}
	})
	for a := range saved.EachHolder {
		a.Links = slices.DeleteFunc(a.Links, func(l savefile.Link) bool { return l.To == 0 })
	}
	for _, pending := range saved.Waits {
		if pending.Shot != nil {
			pending.Shot.Victims = slices.DeleteFunc(pending.Shot.Victims, func(id int64) bool { return id == 0 })
		}
	}
	for i := range saved.Frozen {
		saved.Frozen[i].Latest = saved.Frozen[i].Latest && saved.Living(saved.Frozen[i].Copy.ID)
	}
	saved.EachSide(func(side *int64) {
		if !w.State.ByID(*side).Gone() {
			keys[*side] = w.State.KeyOf(*side)
		}
	})
	saved.Keys = sortedKeys(maps.All(keys))
	return saved
}

func withPileContents(w *action.World, roots []*state.Actor) map[state.Ref]bool {
	members := map[state.Ref]bool{}
	var pending []state.Ref
	for _, a := range roots {
		pending = append(pending, a.Ref())
	}
	for i := 0; i < len(pending); i++ { // The list grows.
		if r := pending[i]; r != 0 && !members[r] {
			members[r] = true
			for pile := range ir.PileID(len(w.Program.Piles)) {
				pending = w.State.AppendPile(pending, w.State.Living(r), pile)
			}
		}
	}
	return members
}

func sortedKeys(all iter.Seq2[int64, string]) (keys []savefile.Key) {
	for id, key := range all {
		if key != "" {
			keys = append(keys, savefile.Key{Actor: id, Key: key})
		}
	}
	slices.SortFunc(keys, func(a, b savefile.Key) int { return cmp.Compare(a.Actor, b.Actor) })
	return keys
}
