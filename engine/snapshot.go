package engine

import (
	"ledger/engine/internal/action"
	"ledger/engine/internal/persist"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
)

// A Snapshot is a world's state, held in memory. The zero Snapshot is ready for use, and using one again reuses
// its memory.
type Snapshot struct {
	state   state.State
	of      *World
	program *action.Program
	cells   *sim.CellPlan
}

// Snapshot copies the world's state into s.
func (w *World) Snapshot(s *Snapshot) {
	w.shrink()
	s.state.CopyFrom(&w.sim.State)
	s.of, s.program, s.cells = w, w.sim.Program, w.sim.Stats.Plan
}

// shrink keeps a world that was once large from costing that much to copy.
func (w *World) shrink() {
	if w.sim.State.Sparse() && !w.locked() {
		persist.Repack(&w.sim)
	}
}

// Rollback puts the world back as it was at a snapshot, which stays good for further use. The snapshot must be of
// this world, under this catalog. Notices and receipts are not taken back.
func (w *World) Rollback(s *Snapshot) error {
	switch {
	case w.locked():
		return w.lockError()
	case s == nil || s.of == nil:
		return errorOf(ErrWrongSnapshot, "the snapshot is empty")
	case s.of != w:
		// The two would share a table of shapes, and worlds must be free to run on separate threads.
		return errorOf(ErrWrongSnapshot, "the snapshot is of another world: use a save to go from one world to another")
	case s.program != w.sim.Program:
		return errorOf(ErrWrongSnapshot, "the snapshot was taken under another catalog: use a save to cross a reload")
	}
	w.sim.RollBack(&s.state, s.cells)
	return nil
}

// Fork returns a copy of the world, for asking "what if". The copy has the same state and limits, and none of the
// world's notices, receipts or snapshots. Each of the two may then run on its own goroutine.
func (w *World) Fork() *World {
	w.shrink()
	fork := new(World)
	if fork.sim.InitAsCopy(&w.sim); w.replica != nil {
		w.replica.Release(&fork.sim)
	}
	return fork
}
