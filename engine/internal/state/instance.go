package state

import (
	"cmp"
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Instance is one application of an effect. Its holder's instances of that effect form a list, oldest first.
type Instance struct {
	seq        int64 // 0 while it is a draft, and once it has ended
	holder     int32
	effect     ir.EffectID
	source     Ref
	firstKeep  num.Num // most effects have one keep at most
	stacks     int64
	pins       int16 // how many of its blocks are running: it is freed only at 0
	flags      InstanceFlags
	cover      int32 // if it is from an aura
	next, prev int32 // the prev of the oldest is the newest
	laterKeeps int32 // where its other keeps are in the arena
	lifetime   int32 // a slot, or 0
	allStacks  int64 // of the whole list, kept in the oldest
	sameSource neighbours
	timer      Timer
}

// InstanceFlags are the facts about an instance that are true or false.
type InstanceFlags uint8

// The flags.
const (
	FromAura InstanceFlags = 1 << iota
	Innate                 // its holder's archetype has it
	OwnCount               // it counts the events that its lasts line describes
)

// A Handle names an instance, or a wait, that may have ended.
type Handle struct {
	Seq  int64
	Slot int32
}

// Seq returns the instance's number, which is 0 unless the instance is held.
func (in *Instance) Seq() int64 { return in.seq }

// Effect returns the instance's effect.
func (in *Instance) Effect() ir.EffectID { return in.effect }

// Source returns the instance's source, which may have gone.
func (in *Instance) Source() Ref { return in.source }

// Stacks returns the instance's stacks.
func (in *Instance) Stacks() int64 { return in.stacks }

// AllStacks returns the stacks of the whole list, if the instance is the oldest in it.
func (in *Instance) AllStacks() int64 { return in.allStacks }

// Flags returns the instance's flags.
func (in *Instance) Flags() InstanceFlags { return in.flags }

// Next returns the slot of the holder's next instance of the effect, or 0.
func (in *Instance) Next() int32 { return in.next }

// Timer returns the instance's timer.
func (in *Instance) Timer() *Timer { return &in.timer }

// Pins returns how many of the instance's blocks are running.
func (in *Instance) Pins() int { return int(in.pins) }

// InstanceCount returns how many instances the actor holds.
func (a *Actor) InstanceCount() int32 { return a.instances }

// HeldCount returns how many effects the actor holds.
func (a *Actor) HeldCount() int32 { return a.heldCount }

// Instance returns the instance in a slot.
func (s *State) Instance(slot int32) *Instance { return s.instances.At(slot) }

// Holder returns an instance's holder.
func (s *State) Holder(in *Instance) *Actor { return s.actors.At(in.holder) }

// HandleOf returns the handle of the instance in a slot.
func (s *State) HandleOf(slot int32) Handle { return Handle{s.instances.At(slot).seq, slot} }

// Holds reports whether the instance that a handle names is still held.
func (s *State) Holds(h Handle) bool { return h.Seq != 0 && s.instances.At(h.Slot).seq == h.Seq }

// HeldAt returns one of the effects that an actor holds, in declared order, and the slot of its oldest instance.
func (s *State) HeldAt(a *Actor, index int32) (ir.EffectID, int32) {
	effect, first := unpack(s.arena.Words[a.held.At+index])
	return ir.EffectID(effect), first
}

// Held is the list of the effects that an actor holds. It is good until the state next changes.
type Held struct{ words []num.Num }

// Held returns the effects that an actor holds, in declared order.
func (s *State) Held(a *Actor) Held { return Held{s.arena.Words[a.held.At : a.held.At+a.heldCount]} }

// Len returns the number of effects.
func (h Held) Len() int { return len(h.words) }

// At returns one of the effects, and the slot of its oldest instance.
func (h Held) At(index int) (ir.EffectID, int32) {
	return ir.EffectID(h.words[index] >> 32), int32(h.words[index])
}

// findHeld returns where an effect is, or would go, among those that an actor holds, and its oldest instance or 0.
func (s *State) findHeld(a *Actor, effect ir.EffectID) (index, first int32) {
	words, wanted := s.Held(a).words, num.Num(effect)<<32
	for len(words) > 16 {
		if middle := len(words) / 2; words[middle] < wanted {
			words, index = words[middle:], index+int32(middle)
		} else {
			words = words[:middle+1]
		}
	}
	for i, word := range words {
		if word >= wanted {
			if word>>32 != wanted>>32 {
				word = 0
			}
			return index + int32(i), int32(word)
		}
	}
	return index + int32(len(words)), 0
}

// FirstInstance returns the slot of an actor's oldest instance of an effect, or 0.
func (s *State) FirstInstance(a *Actor, effect ir.EffectID) int32 {
	_, first := s.findHeld(a, effect)
	return first
}

// AppendInstances appends the slots of all of an actor's instances, oldest first.
func (s *State) AppendInstances(slots []int32, a *Actor) []int32 {
	start := len(slots)
	for i := range a.heldCount {
		for _, slot := s.HeldAt(a, i); slot != 0; slot = s.instances.At(slot).next {
			slots = append(slots, slot)
		}
	}
	slices.SortFunc(slots[start:], func(a, b int32) int { return cmp.Compare(s.instances.At(a).seq, s.instances.At(b).seq) })
	return slots
}

// Keep returns one of an instance's keeps.
func (s *State) Keep(in *Instance, index int) num.Num {
	if index == 0 {
		return in.firstKeep
	}
	return s.arena.Words[int(in.laterKeeps)+index-1]
}

// SetKeep writes one of an instance's keeps.
func (s *State) SetKeep(in *Instance, index int, value num.Num) {
	s.changes.Instances++
	if index == 0 {
		in.firstKeep = value
	} else {
		s.arena.Words[int(in.laterKeeps)+index-1] = value
	}
}

// SetStacks writes the stacks of an instance or a draft.
func (s *State) SetStacks(in *Instance, stacks int64) {
	if in.seq != 0 && stacks != in.stacks {
		s.instances.At(s.FirstInstance(s.Holder(in), in.effect)).allStacks += stacks - in.stacks
	}
	in.stacks = stacks
	s.changes.Instances++
}

// SetFlags writes an instance's flags. Once the instance is held, FromAura must not change.
func (s *State) SetFlags(in *Instance, flags InstanceFlags) { in.flags = flags }

// SetSource gives a held instance another source. For an effect that stacks by source, both sources must have gone,
// or be the same.
func (s *State) SetSource(slot int32, source Ref) {
	in := s.instances.At(slot)
	if in.source != source {
		s.unindex(slot, in)
		s.unfollow(slot, in)
		in.source = source
		s.indexBySource(slot, in)
		s.follow(slot, in)
		if in.cover != 0 {
			s.covers.At(in.cover).source = source
		}
	}
	s.changes.Instances++
}

// Draft makes an instance that its holder does not hold yet, so that expressions can be worked out in it.
func (s *State) Draft(effect ir.EffectID, holder *Actor, source Ref, flags InstanceFlags) (int32, *Instance) {
	slot, in := s.instances.New()
	in.holder, in.effect, in.source, in.flags = holder.ref.Slot(), effect, source, flags
	facts := &s.facts.EffectFacts[effect]
	if facts.KeepCount > 1 {
		in.laterKeeps = s.arena.Zeroed(facts.KeepCount - 1).At
	}
	s.extraWords += facts.ExtraWords
	return slot, in
}

// Absorb gives a held instance the source and the keeps of a draft, and frees the draft.
func (s *State) Absorb(slot, draftSlot int32) {
	in, draft := s.instances.At(slot), s.instances.At(draftSlot)
	s.SetSource(slot, draft.source)
	in.firstKeep, in.laterKeeps, draft.laterKeeps = draft.firstKeep, draft.laterKeeps, in.laterKeeps
	s.FreeInstance(draftSlot)
}

// Hold makes a draft its holder's newest instance.
func (s *State) Hold(slot int32, seq int64) {
	in := s.instances.At(slot)
	a, facts := s.actors.At(in.holder), &s.facts.EffectFacts[in.effect]
	in.seq = seq
	a.instances++
	s.changes.Instances++
	if index, first := s.findHeld(a, in.effect); first == 0 {
		s.arena.Insert(&a.held, a.heldCount, index, 1)
		s.arena.Words[a.held.At+index] = pack(int32(in.effect), slot)
		in.prev, in.allStacks = slot, in.stacks
		a.heldCount++
		if facts.Filtered {
			a.filtered++
		}
		if facts.Shapes {
			s.reshape(a, s.shapes.With(a.shape, layout.EffectTrait(in.effect, false)))
		}
	} else {
		oldest := s.instances.At(first)
		if oldest.next == 0 && facts.HasRules {
			s.reshape(a, s.shapes.With(a.shape, layout.EffectTrait(in.effect, true)))
		}
		s.instances.At(oldest.prev).next, in.prev = slot, oldest.prev
		oldest.prev = slot
		oldest.allStacks += in.stacks
	}
	if facts.BySource {
		s.indexBySource(slot, in)
	}
	if facts.TwoTimers || facts.FollowsSource {
		s.beginLifetime(slot, in)
	}
	if in.flags&FromAura != 0 {
		s.addCover(a, slot, in)
	}
}

// Release takes an instance from its holder. The instance stays readable until it is freed.
func (s *State) Release(slot int32) {
	in := s.instances.At(slot)
	a, facts := s.actors.At(in.holder), &s.facts.EffectFacts[in.effect]
	index, first := s.findHeld(a, in.effect)
	s.StopTimer(a, &in.timer)
	if facts.BySource {
		s.unindex(slot, in)
	}
	if in.cover != 0 {
		s.removeCover(a, in)
	}
	if in.lifetime != 0 {
		s.endLifetime(slot, in)
	}
	in.seq = 0
	a.instances--
	s.changes.Instances++
	if first != slot || in.next != 0 {
		s.unlinkInstance(a, index, first, slot)
		return
	}
	s.arena.Delete(a.held, a.heldCount, index, 1)
	a.heldCount--
	if facts.Filtered {
		a.filtered--
	}
	if facts.Shapes {
		s.reshape(a, s.shapes.Without(a.shape, layout.EffectTrait(in.effect, false)))
	}
	if a.flags&KnockedOut != 0 && a.knockoutEffect == in.effect {
		s.Unmark(a, KnockedOut|Dying)
	}
}

// unlinkInstance takes an instance out of a list that has others.
func (s *State) unlinkInstance(a *Actor, index, first, slot int32) {
	in, oldest := s.instances.At(slot), s.instances.At(first)
	allStacks := oldest.allStacks - in.stacks
	if slot == first {
		oldest = s.instances.At(in.next)
		s.arena.Words[a.held.At+index] = pack(int32(in.effect), in.next)
	} else {
		s.instances.At(in.prev).next = in.next
	}
	if in.next != 0 {
		s.instances.At(in.next).prev = in.prev
	} else {
		oldest.prev = in.prev
	}
	oldest.allStacks = allStacks
	if oldest.next == 0 && s.facts.EffectFacts[in.effect].HasRules {
		s.reshape(a, s.shapes.With(a.shape, layout.EffectTrait(in.effect, false)))
	}
}

// PinInstance keeps an instance readable while one of its blocks runs.
func (s *State) PinInstance(in *Instance) { in.pins++ }

// UnpinInstance undoes PinInstance, and frees an instance that has ended.
func (s *State) UnpinInstance(slot int32, in *Instance) {
	if in.pins--; in.pins == 0 && in.seq == 0 {
		s.FreeInstance(slot)
	}
}

// FreeInstance frees a draft, or an instance that has been released.
func (s *State) FreeInstance(slot int32) {
	in := s.instances.At(slot)
	facts := &s.facts.EffectFacts[in.effect]
	if facts.KeepCount > 1 {
		s.arena.Free(&store.Span{At: in.laterKeeps, Len: facts.KeepCount - 1})
	}
	if in.cover != 0 {
		s.covers.Free(in.cover)
	}
	if in.lifetime != 0 {
		s.endLifetime(slot, in)
	}
	s.extraWords -= facts.ExtraWords
	s.instances.Free(slot)
}
