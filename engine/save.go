package engine

import (
	"errors"
	"fmt"

	"ledger/engine/internal/action"
	"ledger/engine/internal/compile"
	"ledger/engine/internal/names"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/savefile"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
	"ledger/lang"
)

// A Report says what a world lost and gained in moving to another catalog. Its lists are empty when the catalog is
// the same.
type Report struct {
	// Each line of Dropped and Gained names one thing and how many there were of it, such as "effect Cursed (2)".
	Dropped []string `json:"dropped"`
	Gained  []string `json:"gained"`
	// Losses says in a designer's words all that was dropped, cut or merged, and why. It is empty if nothing was lost.
	Losses []string `json:"losses,omitempty"`
	// BeforeKeys is set if the save is of version 1 of the format, which held no keys.
	BeforeKeys bool `json:"before_keys,omitempty"`
}

// Save returns all that decides the world's future, as bytes that every later release opens.
func (w *World) Save() []byte { return w.encode(persist.Save(&w.sim)) }

// Hash returns a hash of all that Save would store, except keys. It costs about as much as Save.
func (w *World) Hash() uint64 { return persist.Hash(&w.sim) }

// Restore replaces the world's state with a save's. The save may have been made under another catalog: the report
// says what that changed. On an error the world is as it was.
func (w *World) Restore(save []byte) (Report, error) {
	saved, err := savefile.Decode(save)
	if err != nil {
		return Report{}, err
	}
	report, err := w.load(saved, w.sim.Program, w.sim.Blocks)
	if err == nil && w.hub != nil {
		w.hub.Restored()
	}
	return report, err
}

// Reload moves the living world to another catalog, as Restore would. On an error the world is as it was.
// A cast that cannot go on ends with a notice, as if it were interrupted.
func (w *World) Reload(catalog *lang.Catalog) (Report, error) {
	if catalog == nil {
		return Report{}, errorOf(ErrBadArgument, "there is no catalog to reload: one with an error does not load")
	}
	program := compile.Program(ir.Open(catalog))
	if w.replica != nil {
		w.replica.Offered = program
		return Report{}, nil
	}
	saved := persist.Save(&w.sim)
	// Loading changes the record, so the casts are listed first.
	var casters []savefile.Actor
	for _, a := range saved.Actors {
		if a.Cast != nil {
			casters = append(casters, savefile.Actor{ID: a.ID, Cast: new(*a.Cast)})
		}
	}
	report, err := w.load(saved, program, program.Blocks)
	for _, a := range casters {
		if s := &w.sim; s.State.ByID(a.ID).Cast() == 0 && s.Notices.Wants(notice.CastEnded) {
			n := s.Notices.Add(notice.CastEnded, s.State.None(), s.State.None(), a.Cast.Ability)
			n.Actor = a.ID
			s.Notices.AddDetail(n, notice.Detail{Outcome: int(Interrupted)})
		}
	}
	return report, err
}

func (w *World) load(saved *savefile.State, program *action.Program, blocks *sim.Blocks) (Report, error) {
	if w.locked() {
		return Report{}, w.lockError()
	}
	report, err := persist.Load(&w.sim, saved, program, blocks)
	return Report(report), publicLoadError(err)
}

// publicLoadError turns the error for a missing name into one that wraps a NameError.
func publicLoadError(err error) error {
	if missing, is := errors.AsType[*names.MissingError](err); is {
		return errorOf((*NameError)(missing), "%v", err)
	}
	return err
}

// A Difference is the first place where two saves differ.
type Difference struct {
	// Actor is the id of the actor that differs, or 0 if what differs is not an actor.
	Actor     int64  `json:"actor,omitempty"`
	Archetype string `json:"archetype,omitempty"`
	// Field names what differs, such as "pool Health" or "effect Burn time left".
	Field string `json:"field"`
	// A and B are the field's value in each save.
	A string `json:"a"`
	B string `json:"b"`
}

// String says in one line what differs.
func (d *Difference) String() string { return (*savefile.Difference)(d).String() }

// Diff returns the first difference between two saves, or nil if their worlds have the same hash.
func Diff(a, b []byte) (*Difference, error) {
	first, err := savefile.Decode(a)
	if err != nil {
		return nil, fmt.Errorf("the first save: %w", err)
	}
	second, err := savefile.Decode(b)
	if err != nil {
		return nil, fmt.Errorf("the second save: %w", err)
	}
	return (*Difference)(savefile.Diff(first, second)), nil
}
