package engine

import (
	"errors"

	"ledger/engine/internal/persist"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
)

// ExportActors returns some actors and all that is in their piles, as bytes for [World.ImportActors]. The bytes hold
// each actor's key, pools, bases, effects, cooldowns, cast and waits, and every later release opens them.
// A shot takes its flight and its frozen holder with it.
// The world does not change. An actor that has gone is left out.
func (w *World) ExportActors(actors []Actor) ([]byte, error) {
	if err := w.checkIDs(actors...); err != nil {
		return nil, err
	}
	roots := make([]*state.Actor, len(actors))
	for i, a := range actors {
		roots[i] = w.actor(a)
	}
	return w.encode(persist.Export(&w.sim, roots)), nil
}

// ImportActors adds the actors of an export to the world, and maps their old ids to their new ones. It raises no
// event, runs no "on start" of an effect that they hold, and sends no notice of their coming. A link, source or
// target outside the export is joined to the living actor with the same key, or else is none. The export may have
// been made under another catalog, as for [World.Restore].
//
// The import is refused if a living actor has the key of an exported one. On an error the world is as it was.
func (w *World) ImportActors(export []byte) (map[Actor]Actor, Report, error) {
	if w.locked() {
		return nil, Report{}, w.lockError()
	}
	saved, err := savefile.Decode(export)
	if err != nil {
		return nil, Report{}, err
	}
	ids, report, err := persist.Import(&w.sim, saved)
	if taken, is := errors.AsType[*persist.KeyTakenError](err); is {
		return nil, Report{}, errorOf(ErrBadArgument, "%v", taken)
	} else if err != nil {
		return nil, Report{}, publicLoadError(err)
	}
	actors := make(map[Actor]Actor, len(ids))
	for old, id := range ids {
		actors[Actor(old)] = Actor(id)
	}
	return actors, Report(report), nil
}
