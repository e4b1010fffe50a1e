package world

import (
	"errors"
	"slices"
)

// A Snapshot is a world's state, held in memory. The zero Snapshot is ready for use, and using one again reuses
// its memory.
type Snapshot struct {
	state state
	of    *World
	code  *compiler
}

func (s *state) copyFrom(other *state) {
	s.counters, s.shapes = other.counters, other.shapes
	s.actors.CopyFrom(&other.actors)
	s.instances.CopyFrom(&other.instances)
	s.waits.CopyFrom(&other.waits)
	s.cooldowns.CopyFrom(&other.cooldowns)
	s.arena.CopyFrom(&other.arena)
	s.index.CopyFrom(&other.index)
	s.timers.CopyFrom(&other.timers)
	s.rosters = slices.Grow(s.rosters[:0], len(other.rosters))[:len(other.rosters)]
	for i := range s.rosters {
		s.rosters[i].CopyFrom(&other.rosters[i])
	}
	s.auraGiven = append(s.auraGiven[:0], other.auraGiven...)
}

// Snapshot copies the world's state into s.
func (w *World) Snapshot(s *Snapshot) {
	s.state.copyFrom(&w.state)
	s.of, s.code = w, w.code
}

// Rollback puts the world back as it was at a snapshot of its own.
// Another world's would share a table of shapes with it, and worlds must be free to run on separate threads.
func (w *World) Rollback(s *Snapshot) error {
	switch {
	case s == nil || s.of == nil:
		return errors.New("the snapshot is empty")
	case s.of != w:
		return errors.New("the snapshot is of another world: use a save to go from one world to another")
	case s.code != w.code:
		return errors.New("the snapshot was taken under another catalog: use a save to cross a reload")
	}
	w.copyFrom(&s.state)
	w.forgetDerived()
	return nil
}
