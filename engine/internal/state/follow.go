package state

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file is for a world that clients follow, and for a client's replica.

// A journal lists the actors that have been written. A copy of the state does not take it.
type journal struct {
	written     []int64
	keys, moves bool
}

// NoteWrites sets whether changes of key are noted, and whether a move counts as a write.
func (s *State) NoteWrites(keys, moves bool) { s.journal.keys, s.journal.moves = keys, moves }

// NotesMoves reports whether a move counts as a write.
func (s *State) NotesMoves() bool { return s.journal.moves }

// NoteNextWrite has a living actor listed once, when it is next written.
func (s *State) NoteNextWrite(a *Actor) { a.followed = a.ref != 0 }

// Written notes a write to an actor. Most writes come by Touch, by a timer or by a notice, which call this.
func (s *State) Written(a *Actor) {
	if a.followed {
		a.followed, s.journal.written = false, append(s.journal.written, a.ref.ID())
	}
}

// TakeWritten returns the ids that have been noted since it was last called. They are good until the next write.
func (s *State) TakeWritten() []int64 {
	written := s.journal.written
	s.journal.written = written[:0]
	return written
}

// SetTick puts a replica at a tick, and rings no alarm.
func (s *State) SetTick(tick int64) { s.tick = tick }

// SetSide gives a replica's actor a side, whose team the replica may not hold. With 0 it is on its own.
func (s *State) SetSide(a *Actor, side int64) {
	if a.side, a.sideEpoch = side, s.sideEpoch; side == 0 {
		a.side = a.ID()
	}
}

// SetLength gives a replica's queue a length, though it holds no wait.
func (s *State) SetLength(a *Actor, list List, length int64) {
	s.listWords(a, list)[1] = num.Num(length)
}

// CopyCooldown makes an actor's cooldown equal to a copy of one.
func (s *State) CopyCooldown(a *Actor, from Cooldown) *Cooldown {
	c := s.CooldownFor(a, from.key)
	if s.StopTimer(a, &c.timer); from.timer.unit == Events {
		a.counting++
	}
	from.next = c.next
	*c = from
	return c
}

// Renew replaces a replica's actor by a new one with the same ref, in the same place in its pile. The old one must be
// fit for RemoveActor, except that it may lie in a pile.
func (s *State) Renew(a *Actor, archetype ir.ArchetypeID) {
	was := *a
	a.flags &^= Team
	s.RemoveActor(a)
	// The slot that was freed last is the next to be handed out.
	a = s.NewActor(was.ID(), archetype)
	a.owner, a.pile, a.inPile = was.owner, was.pile, was.inPile
}
