package state

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/store"
	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Actor is living, or is a ghost: a place and a side that waits still name. The point that an ability is aimed at
// is a ghost too. Slot 0 is none, which has no bases and no effects.
type Actor struct {
	// What a hit needs comes first, to share a line of the processor's cache.
	ref       Ref // 0 unless living
	shape     int32
	flags     Flags
	followed  bool           // a feed wants to hear when it is next written
	counting  int32          // how many of its instances, cooldowns and waits count events
	filtered  int32          // how many of its effects have modifiers with filters
	words     store.Span     // its links, then its pools
	owner     int32          // the slot of the actor in whose pile it lies
	cast      int32          // a wait
	archetype ir.ArchetypeID // one more than its id, so that the zero actor has none
	covers    int32          // the first of a list
	Cache     Cache

	held      store.Span // a word for each effect that it holds, sorted by effect
	heldCount int32
	instances int32
	place     Point
	side      int64
	sideEpoch uint32
	cooldowns int32      // the first of a list
	bases     store.Span // its own bases, as pairs of key and value, sorted by key
	lists     store.Span // the ends of its piles, queues and counting waits, once it has any
	pile      ir.PileID
	inPile    neighbours

	knockoutEffect ir.EffectID
	pins           int32 // how many waits and running abilities name it
	ghost          Ref
	frozen, flight int32
}

// A Cache holds what has been worked out about an actor. Its spans are in State.Cache.
type Cache struct {
	Cells store.Span // its cached stats
	// ChangedAt is the stamp that the state had when something last changed that the actor's stats or rules depend on.
	ChangedAt int64
	// PoolsRead has a bit for each pool, modulo 64, that a cached stat or a pool's limit has read.
	PoolsRead uint64
	// AutosSleep is a tick before which all its autos are known to be on cooldown.
	AutosSleep int64
	Watchers   store.Span // the cached stats of other actors that have read this one
	Reading    int32      // how many of its stats are being worked out
	Unsettled  bool       // the limits of its pools are waiting to be worked out
	Untested   bool       // the conditions of its instances are waiting to be tested
	Faulted    bool       // one of its stats had a fault, and so was not cached
	Moved      bool       // its place or side has changed since the grid was built
	Observed   bool       // the host wants to hear when one of its cached stats is next dropped
	LastHit    LastHit
}

// A HitResult is what a steady hit did, and when that was worked out.
type HitResult = wheel.Result

// LastHit is the last steady hit of an actor's abilities.
type LastHit struct {
	Change uint32 // its statement
	Tags   uint64
	Target Ref
	HitResult
}

// NextStamp returns a stamp that is less than the ChangedAt of every actor that changes from now on.
func (s *State) NextStamp() int64 {
	s.stamp++
	return s.stamp
}

// Touch notes that something has changed that an actor's stats or rules depend on.
func (s *State) Touch(a *Actor) {
	a.Cache.ChangedAt = s.stamp + 1
	s.Written(a)
}

// Flags are the facts about an actor that are true or false.
type Flags uint16

// The flags.
const (
	Placed Flags = 1 << iota
	Dying
	KnockedOut
	Destroyed    // it goes as the step ends
	Initializing // its pools are not filled yet
	Team         // an allegiance link has pointed to it
	Hidden       // no selector finds it, except one with a pile
	Offstage     // it is in an estimate only to be read, and only a pile or a whose finds it
	Frozen       // it is a frozen copy
	Paced        // it has had a cooldown with a rate
	Followed     // an instance counts or hears its events, as those of that instance's source
)

// Ref returns the actor's ref, which is 0 unless it is living.
func (a *Actor) Ref() Ref { return a.ref }

// ID returns the actor's id, which is 0 unless it is living.
func (a *Actor) ID() int64 { return a.ref.ID() }

// Gone reports whether the actor is none or a ghost.
func (a *Actor) Gone() bool { return a.ref == 0 }

// IsGhost reports whether the actor is a ghost or a point.
func (a *Actor) IsGhost() bool { return a.ghost != 0 }

// Is reports whether the actor has any of some flags.
func (a *Actor) Is(flags Flags) bool { return a.flags&flags != 0 }

// Place returns the actor's place, which means nothing unless the actor is Placed.
func (a *Actor) Place() Point { return a.place }

// At is Place with no copy, for loops over many actors. The caller must not write through it.
func (a *Actor) At() *Point { return &a.place }

// Archetype returns the actor's archetype, or None.
func (a *Actor) Archetype() ir.ArchetypeID { return a.archetype - 1 }

// ShapeID returns the id of the actor's shape.
func (a *Actor) ShapeID() int32 { return a.shape }

// CountsEvents reports whether any of the actor's timers counts events, or the actor is Followed.
func (a *Actor) CountsEvents() bool { return a.counting != 0 }

// HasFilteredModifiers reports whether the actor holds a modifier with a filter.
func (a *Actor) HasFilteredModifiers() bool { return a.filtered != 0 }

// KnockoutEffect returns the effect that keeps the actor dying, if the actor is KnockedOut.
func (a *Actor) KnockoutEffect() ir.EffectID { return a.knockoutEffect }

// None returns the actor that stands for none.
func (s *State) None() *Actor { return s.none }

// Living returns the actor that a ref names, or none.
func (s *State) Living(r Ref) *Actor {
	if a := s.actors.At(r.Slot()); a.ref == r {
		return a
	}
	return s.none
}

// LivingOrGhost is Living, but returns a ghost too.
func (s *State) LivingOrGhost(r Ref) *Actor {
	if a := s.actors.At(r.Slot()); a.ref == r || a.ghost == r {
		return a
	}
	return s.none
}

// RefOf returns the ref of a living actor, or 0.
func (s *State) RefOf(id int64) Ref { return s.index.Get(id) }

// ByID returns a living actor, or none.
func (s *State) ByID(id int64) *Actor {
	if id == 0 {
		return s.none
	}
	return s.actors.At(s.index.Get(id).Slot())
}

// ByIDAfter is ByID for an actor that was likely made next after another, as in a host's list of its actors.
func (s *State) ByIDAfter(other *Actor, id int64) *Actor {
	if next := s.actors.At(min(other.ref.Slot()+1, s.actors.Last())); next.ID() == id && id != 0 {
		return next
	}
	return s.ByID(id)
}

// NewActor returns an actor that is Initializing. It has its archetype's pools, all empty.
// Only an estimate makes an actor whose archetype is None, and it never removes that actor.
func (s *State) NewActor(id int64, archetype ir.ArchetypeID) *Actor {
	slot, a := s.actors.New()
	a.ref, a.flags, a.pile = store.NewRef(id, slot), Initializing, ir.None
	a.archetype, a.side, a.sideEpoch = archetype+1, id, s.sideEpoch
	s.lastID = max(s.lastID, id)
	s.index.Put(a.ref)
	s.rosters[layout.Everyone].Join(a.ref)
	if archetype == ir.None {
		a.words = s.arena.Zeroed(s.Shape(a).Size)
		return a
	}
	if s.facts.Archetypes[archetype].Hidden {
		a.flags |= Hidden
	}
	s.extraWords += s.facts.ExtraWordsOf(archetype)
	s.reshape(a, s.shapes.First(archetype).ID)
	a.words = s.arena.Zeroed(s.Shape(a).Size)
	return a
}

// Model returns an actor outside the world that has an archetype's bases and nothing else.
func (s *State) Model(archetype ir.ArchetypeID) *Actor {
	if slot, known := s.models[archetype]; known {
		return s.actors.At(slot)
	}
	slot, a := s.actors.New()
	a.archetype, a.shape, s.models[archetype] = archetype+1, s.shapes.Bare(archetype).ID, slot
	return a
}

// EachWithCache calls do for none, the models, the frozen copies and the living actors.
func (s *State) EachWithCache(do func(*Actor)) {
	for slot := range s.actors.Last() + 1 {
		if a := s.actors.At(slot); slot == 0 || a.shape != 0 || a.ref != 0 {
			do(a)
		}
	}
}

// Mark gives an actor some flags.
func (s *State) Mark(a *Actor, flags Flags) {
	s.Written(a)
	a.flags |= flags
	s.changes.Actors++
}

// Unmark takes some flags from an actor.
func (s *State) Unmark(a *Actor, flags Flags) {
	s.Written(a)
	a.flags &^= flags
	s.changes.Actors++
}

// KnockOut makes an actor dying for as long as it holds an effect.
func (s *State) KnockOut(a *Actor, effect ir.EffectID) {
	s.Mark(a, Dying|KnockedOut)
	a.knockoutEffect = effect
}

// Move gives a living actor a place, and reports whether that changed anything.
func (s *State) Move(a *Actor, to *Point) bool {
	if a.ref == 0 || a.flags&Placed != 0 && a.place[0] == to[0] && a.place[1] == to[1] && a.place[2] == to[2] {
		return false
	}
	a.place[0], a.place[1], a.place[2] = max(to[0], num.Min), max(to[1], num.Min), max(to[2], num.Min)
	a.flags |= Placed
	if s.changes.Actors++; s.journal.moves {
		s.Written(a)
	}
	return true
}

// ClearPlace takes a living actor's place away.
func (s *State) ClearPlace(a *Actor) {
	a.place = Point{}
	s.Unmark(a, Placed)
}

// Linked returns the actor that a link points to, or none.
func (s *State) Linked(a *Actor, link ir.LinkID) *Actor {
	if a.words.Len == 0 {
		return s.none
	}
	return s.Living(Ref(s.arena.Words[a.words.At+int32(link)]))
}

// SetLink points a living actor's link at another actor, or at none.
func (s *State) SetLink(a *Actor, link ir.LinkID, to *Actor) {
	s.arena.Words[a.words.At+int32(link)] = num.Num(to.ref)
	s.changes.Actors++
	if link == s.facts.Allegiance {
		if to.ref != 0 {
			to.flags |= Team
		}
		s.findSide(a)
	}
}

// Side returns the id of an actor's side. A ghost's is the one that it last had.
func (s *State) Side(a *Actor) int64 {
	if a.sideEpoch != s.sideEpoch {
		s.findSide(a)
	}
	return a.side
}

func (s *State) findSide(a *Actor) {
	a.sideEpoch = s.sideEpoch
	if a.ref == 0 {
		return
	}
	if a.side = s.Linked(a, s.facts.Allegiance).ID(); a.side == 0 {
		a.side = a.ID()
	}
}

// RemoveActor takes an actor out of the world, with its instances and cooldowns. The actor must have no waits, no
// cast, no flight and no watchers, and must neither own a pile nor lie in one.
func (s *State) RemoveActor(a *Actor) {
	s.Written(a)
	for i := range a.heldCount {
		for _, slot := s.HeldAt(a, i); slot != 0; {
			in := s.instances.At(slot)
			next := in.next
			s.unindexAll(in)
			s.FreeInstance(slot)
			slot = next
		}
	}
	for slot := a.cooldowns; slot != 0; {
		next := s.cooldowns.At(slot).next
		s.cooldowns.Free(slot)
		slot = next
	}
	gone, side := a.ref, s.Side(a)
	if a.flags&Team != 0 {
		s.sideEpoch++
	}
	s.extraWords -= s.facts.ExtraWordsOf(a.Archetype())
	a.ref = 0
	s.reshape(a, s.none.shape)
	s.index.Delete(gone)
	s.leave(layout.Everyone)
	for _, span := range [...]*store.Span{&a.words, &a.held, &a.bases, &a.lists} {
		s.arena.Free(span)
	}
	s.Cache.Free(&a.Cache.Cells)
	if a.pins > 0 {
		*a = Actor{ghost: gone, pins: a.pins, place: a.place, flags: a.flags & Placed, side: side}
	} else {
		s.actors.Free(gone.Slot())
	}
}

// NewGhost returns a pinned ghost, whose place may be nil. The ghost of a point has the id 0.
func (s *State) NewGhost(id, side int64, place *Point) Ref {
	slot, a := s.actors.New()
	a.ghost, a.pins, a.side = store.NewRef(id, slot), 1, side
	if place != nil {
		a.place, a.flags = *place, Placed
	}
	return a.ghost
}

// Pin keeps an actor's place and side for as long as something names the actor, and returns the ref to name it by.
func (s *State) Pin(r Ref) Ref {
	a := s.LivingOrGhost(r)
	if a == s.none {
		return 0
	}
	a.pins++
	return r
}

// Unpin undoes a Pin.
func (s *State) Unpin(r Ref) {
	if r == 0 {
		return
	}
	a := s.actors.At(r.Slot())
	if a.pins--; a.pins == 0 && a.ref == 0 {
		s.actors.Free(r.Slot())
	}
}
