package persist

import (
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
)

// Sketch makes a world hold copies of some actors of another, which are given oldest first, with nothing under way:
// no cast, no wait and no alarm. It leaves out the timed, periodic effects that one actor has applied, as applying
// those again would start nothing. Its cost does not depend on the other actors.
func Sketch(w, from *action.World, actors []state.Ref, by int64) {
	x, program := newSaver(from), from.Program
	saved := x.saveActors(actors)
	for i := range saved.Actors {
		a := &saved.Actors[i]
		a.Cast = nil
		a.Instances = slices.DeleteFunc(a.Instances, func(in savefile.Instance) bool {
			return in.Source == by && in.Timer != nil && len(program.Effects[program.Names.Resolve(in.Effect).Effect].Everies) > 0
		})
	}
	w.Follower.Told = from.Follower.Told
	newLoader(w, saved, program, from.Blocks).replace()
	w.State.DropAlarms()
}
