package state

import (
	"maps"
	"slices"
)

// CopyFrom makes s equal to another state, in the memory that s already has. The two share a table of shapes.
func (s *State) CopyFrom(other *State) {
	s.counters, s.shapes, s.facts = other.counters, other.shapes, other.facts
	s.actors.CopyFrom(&other.actors)
	s.none = s.actors.At(0)
	s.instances.CopyFrom(&other.instances)
	s.waits.CopyFrom(&other.waits)
	s.cooldowns.CopyFrom(&other.cooldowns)
	s.frozen.CopyFrom(&other.frozen)
	s.flights.CopyFrom(&other.flights)
	s.lifetimes.CopyFrom(&other.lifetimes)
	s.arena.CopyFrom(&other.arena)
	s.Cache.CopyFrom(&other.Cache)
	s.index.CopyFrom(&other.index)
	s.timers.CopyFrom(&other.timers)
	s.rosters = slices.Grow(s.rosters[:0], len(other.rosters))[:len(other.rosters)]
	for i := range s.rosters {
		s.rosters[i].CopyFrom(&other.rosters[i])
	}
	s.covers.CopyFrom(&other.covers)
	copyMap(&s.bySource, other.bySource)
	copyMap(&s.followers, other.followers)
	copyMap(&s.models, other.models)
	s.keys, s.journal.written = other.keys.share(), s.journal.written[:0]
}

func copyMap[K comparable, V any](to *map[K]V, from map[K]V) {
	switch {
	case *to == nil:
		*to = make(map[K]V, len(from))
	case len(*to)+len(from) == 0:
		return
	}
	clear(*to)
	maps.Copy(*to, from)
}

// RollBack makes s equal to a snapshot of itself.
func (s *State) RollBack(snapshot *State) {
	// A snapshot on a table that s has outgrown moves to the new table once, so that s need not renew the old table
	// after each rollback.
	if snapshot.shapes != s.shapes {
		snapshot.moveTo(s.shapes)
	}
	s.CopyFrom(snapshot)
}

// Sparse reports whether most of the state's memory held things that have gone, so that a copy would cost far more
// than what is left.
func (s *State) Sparse() bool {
	const sparseness, smallest = 3, 256
	used := s.actors.Len() + s.instances.Len() + s.waits.Len()
	return int(s.actors.Last())+int(s.instances.Last())+int(s.waits.Last()) > sparseness*used+smallest
}
