package state

import (
	"cmp"
	"slices"

	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A frozen copy is an actor outside the world. It has the shape, links, pools, bases, side and instances that another
// actor once had, and never changes. Its instances have no timers. The waits that see a copy share it, and it is freed
// with the last of them.

// A Fixed is a value that a frozen copy would otherwise have to read from outside itself.
type Fixed struct {
	Site, Member int32
	Seq          int64 // of the instance whose modifier has the value, or 0
	Value        num.Num
}

const fixedWords = 3

// CompareFixed orders fixed values as a copy keeps them.
func CompareFixed(a, b Fixed) int {
	return cmp.Or(cmp.Compare(a.Site, b.Site), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Seq, b.Seq))
}

// A frozenCopy is what a copy has beyond what any actor has.
type frozenCopy struct {
	actor, users int32
	fixed        store.Span
	// sameAt is 0, or a stamp at which the original had the same bases and instances. It only saves comparing them.
	sameAt int64
}

// Original returns the ref of the actor that a frozen copy was made from, which may be a ghost.
func (a *Actor) Original() Ref { return a.ghost }

// FrozenID returns the number by which a wait names a frozen copy. For a living actor it is that of the newest copy
// of the actor that is still in use, or 0.
func (a *Actor) FrozenID() int32 { return a.frozen }

// Frozen returns the frozen copy with a number, or none for 0.
func (s *State) Frozen(id int32) *Actor { return s.actors.At(s.frozen.At(id).actor) }

// Real returns the living original of a frozen copy, or none. Any other actor is returned as it is.
func (s *State) Real(a *Actor) *Actor {
	if a.flags&Frozen != 0 {
		return s.Living(a.ghost)
	}
	return a
}

// RealInstance returns the slot of the instance that one of a frozen copy's was made from, or 0 if that has ended.
// The slot of any other instance is returned as it is.
func (s *State) RealInstance(slot int32) int32 {
	in := s.instances.At(slot)
	holder := s.Holder(in)
	if holder.flags&Frozen == 0 {
		return slot
	}
	for slot = s.FirstInstance(s.Real(holder), in.effect); slot != 0 && s.instances.At(slot).seq != in.seq; {
		slot = s.instances.At(slot).next
	}
	return slot
}

// FrozenWords returns roughly how large a frozen copy of an actor is.
func (s *State) FrozenWords(a *Actor) int64 {
	return int64(s.Shape(a).Size + a.bases.Len + a.instances)
}

// Freeze returns a frozen copy of a living actor, with some fixed values in order. It needs a Thaw.
// While the actor does not change, the same copy serves again. Of its pools, only those that are read count as a change.
func (s *State) Freeze(a *Actor, fixed []Fixed, read []ir.PoolID) *Actor {
	if latest := s.Frozen(a.frozen); a.frozen != 0 && s.sameNumbers(a, latest, fixed, read) && s.sameInstances(a, latest) {
		s.Share(latest)
		return latest
	}
	slot, c := s.newFrozen(s.Pin(a.ref), a.Archetype(), s.Side(a), fixed)
	c.shape, c.filtered, c.heldCount, c.instances = a.shape, a.filtered, a.heldCount, a.instances
	c.words, c.bases, c.held = copySpan(&s.arena, a.words), copySpan(&s.arena, a.bases), copySpan(&s.arena, a.held)
	c.Cache.Cells = copySpan(&s.Cache, a.Cache.Cells)
	for i := range a.heldCount {
		effect, first := s.HeldAt(a, i)
		first = s.copyInstances(first, slot)
		s.arena.Words[c.held.At+i] = pack(int32(effect), first)
	}
	a.frozen, s.frozen.At(c.frozen).sameAt = c.frozen, s.NextStamp()
	s.extraWords += s.extraWordsOfCopy(c)
	return c
}

func (s *State) newFrozen(original Ref, archetype ir.ArchetypeID, side int64, fixed []Fixed) (int32, *Actor) {
	slot, c := s.actors.New()
	id, record := s.frozen.New()
	c.flags, c.ghost, c.archetype, c.side, c.frozen, c.pile = Frozen, original, archetype+1, side, id, ir.None
	record.actor, record.users = slot, 1
	s.setFixed(record, fixed)
	return slot, c
}

func (s *State) setFixed(record *frozenCopy, fixed []Fixed) {
	if len(fixed) > 0 {
		s.arena.Resize(&record.fixed, int32(fixedWords*len(fixed)))
	}
	for i, each := range fixed {
		copy(s.arena.Of(record.fixed)[fixedWords*i:], []num.Num{pack(each.Site, each.Member), num.Num(each.Seq), each.Value})
	}
}

// extraWordsOfCopy returns what a copy counts toward the limit on memory, apart from its instances.
func (s *State) extraWordsOfCopy(c *Actor) int64 {
	const usualWords = 256
	if words := int64(s.Shape(c).Size + c.bases.Len + s.frozen.At(c.frozen).fixed.Len); words > usualWords {
		return words
	}
	return 0
}

// copyInstances copies a list of instances for another holder, and returns the slot of the first.
func (s *State) copyInstances(from, holder int32) (first int32) {
	var last int32
	for from != 0 {
		original := s.instances.At(from)
		slot, in := s.instances.New()
		in.seq, in.holder, in.effect, in.source = original.seq, holder, original.effect, original.source
		in.firstKeep, in.stacks, in.allStacks = original.firstKeep, original.stacks, original.allStacks
		if facts := &s.facts.EffectFacts[in.effect]; facts.KeepCount > 1 || facts.ExtraWords > 0 {
			in.laterKeeps = copySpan(&s.arena, s.laterKeeps(original)).At
			s.extraWords += facts.ExtraWords
		}
		if last == 0 {
			first = slot
		} else {
			s.instances.At(last).next = slot
		}
		last, from = slot, original.next
	}
	return first
}

func (s *State) laterKeeps(in *Instance) store.Span {
	return store.Span{At: in.laterKeeps, Len: max(s.facts.EffectFacts[in.effect].KeepCount-1, 0)}
}

// sameNumbers and sameInstances compare only what a save holds, so that peers agree on what is shared.
func (s *State) sameNumbers(a, c *Actor, fixed []Fixed, read []ir.PoolID) bool {
	if a.shape != c.shape || s.Side(a) != c.side || len(fixed) != s.FixedCount(c) {
		return false
	}
	own, copied := s.arena.Of(a.words), s.arena.Of(c.words)
	for _, id := range read {
		if s.Amount(a, id) != s.Amount(c, id) {
			return false
		}
	}
	for link := range s.facts.Links {
		if !s.sameActor(Ref(own[link]), Ref(copied[link])) {
			return false
		}
	}
	for i, each := range fixed {
		if each != s.FixedAt(c, i) {
			return false
		}
	}
	return true
}

func (s *State) sameActor(a, b Ref) bool { return a == b || s.Living(a) == s.Living(b) }

func (s *State) sameInstances(a, c *Actor) bool {
	record := s.frozen.At(c.frozen)
	if record.sameAt != 0 && a.Cache.ChangedAt <= record.sameAt {
		return true
	}
	if a.instances != c.instances || a.heldCount != c.heldCount || !slices.Equal(s.arena.Of(a.bases), s.arena.Of(c.bases)) {
		return false
	}
	for i := range a.heldCount {
		_, own := s.HeldAt(a, i)
		for _, copied := s.HeldAt(c, i); own|copied != 0; {
			x, y := s.instances.At(own), s.instances.At(copied)
			if x.seq != y.seq || x.stacks != y.stacks || x.firstKeep != y.firstKeep || !s.sameActor(x.source, y.source) ||
				!slices.Equal(s.arena.Of(s.laterKeeps(x)), s.arena.Of(s.laterKeeps(y))) {
				return false
			}
			own, copied = x.next, y.next
		}
	}
	record.sameAt = s.NextStamp()
	return true
}

// Share counts one more user of a frozen copy. It needs a Thaw.
func (s *State) Share(c *Actor) { s.frozen.At(c.frozen).users++ }

// Thaw counts one user less of a frozen copy, and frees the copy after the last.
func (s *State) Thaw(c *Actor) {
	id, record := c.frozen, s.frozen.At(c.frozen)
	if record.users--; record.users > 0 {
		return
	}
	s.extraWords -= s.extraWordsOfCopy(c)
	for i := range c.heldCount {
		for _, slot := s.HeldAt(c, i); slot != 0; {
			next := s.instances.At(slot).next
			s.FreeInstance(slot)
			slot = next
		}
	}
	for _, span := range [...]*store.Span{&c.words, &c.held, &c.bases, &record.fixed} {
		s.arena.Free(span)
	}
	s.Cache.Free(&c.Cache.Cells)
	if original := s.Living(c.ghost); original.frozen == id {
		original.frozen = 0
	}
	s.Unpin(c.ghost)
	s.actors.Free(record.actor)
	s.frozen.Free(id)
}

// FixedCount returns how many fixed values a frozen copy has.
func (s *State) FixedCount(c *Actor) int { return int(s.frozen.At(c.frozen).fixed.Len / fixedWords) }

// FixedAt returns one of a frozen copy's fixed values.
func (s *State) FixedAt(c *Actor, index int) Fixed {
	words := s.arena.Of(s.frozen.At(c.frozen).fixed)[fixedWords*index:]
	site, member := unpack(words[0])
	return Fixed{site, member, int64(words[1]), words[2]}
}

// FindFixed returns the value that a frozen copy has for a site, a member and a seq, if it has one.
func (s *State) FindFixed(c *Actor, key Fixed) (num.Num, bool) {
	for low, high := 0, s.FixedCount(c); low < high; {
		middle := (low + high) / 2
		switch found := s.FixedAt(c, middle); CompareFixed(found, key) {
		case 0:
			return found.Value, true
		case -1:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0, false
}

// LoadFrozen returns a frozen copy of a pinned original, for a loader to fill in with AddPool, SetAmount, SetBase,
// SetLink and LoadFrozenInstance. It needs a FinishFrozen, and then a Thaw.
func (s *State) LoadFrozen(original Ref, archetype ir.ArchetypeID) *Actor {
	_, c := s.newFrozen(original, archetype, 0, nil)
	c.shape = s.shapes.Bare(archetype).ID
	c.words = s.arena.Zeroed(s.Shape(c).Size)
	return c
}

// LoadFrozenInstance gives a frozen copy its newest instance, whose keeps are 0.
func (s *State) LoadFrozenInstance(c *Actor, effect ir.EffectID, seq, stacks int64, source Ref) *Instance {
	slot, in := s.Draft(effect, c, 0, 0)
	in.holder, in.stacks = s.frozen.At(c.frozen).actor, stacks
	// With no source yet, the instance stays out of the lists by source.
	s.Hold(slot, seq)
	in.source = source
	return in
}

// FinishFrozen gives a loaded copy its side and its fixed values, in order. The latest copy of an actor may serve again.
func (s *State) FinishFrozen(c *Actor, side int64, fixed []Fixed, latest bool) {
	s.setFixed(s.frozen.At(c.frozen), fixed)
	c.side = side
	s.extraWords += s.extraWordsOfCopy(c)
	if original := s.Real(c); latest && original != s.none {
		original.frozen = c.frozen
	}
}

func copySpan(arena *store.Arena, from store.Span) (to store.Span) {
	if from.Len > 0 {
		arena.Resize(&to, from.Len)
		copy(arena.Of(to), arena.Of(from))
	}
	return to
}
