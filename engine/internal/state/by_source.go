package state

import "ledger/internal/ir"

// The instances of an effect that stacks by source also form a list for each source, so that a boss with thousands of
// attackers finds one attacker's instances at once. In such a list the prev of the oldest is the newest.
type sourceKey struct {
	source Ref
	holder int32
	effect ir.EffectID
}

func keyOf(in *Instance) sourceKey { return sourceKey{in.source, in.holder, in.effect} }

// An InstanceWalk goes over some of an actor's instances of one effect, oldest first.
type InstanceWalk struct {
	// Slot is the instance in hand, or 0 at the end.
	Slot     int32
	bySource bool
}

// Walk starts a walk that meets at least the instances from one source, or all of them if source is nil.
func (s *State) Walk(a *Actor, effect ir.EffectID, source *Actor) InstanceWalk {
	if source != nil && source.ref != 0 && a.ref != 0 && s.facts.EffectFacts[effect].BySource {
		return InstanceWalk{s.bySource[sourceKey{source.ref, a.ref.Slot(), effect}], true}
	}
	return InstanceWalk{Slot: s.FirstInstance(a, effect)}
}

// After returns the walk as it is after an instance.
func (w InstanceWalk) After(in *Instance) InstanceWalk {
	if w.bySource {
		return InstanceWalk{in.sameSource.next, true}
	}
	return InstanceWalk{Slot: in.next}
}

func (s *State) indexed(in *Instance) bool {
	return in.source != 0 && s.facts.EffectFacts[in.effect].BySource
}

func (s *State) indexBySource(slot int32, in *Instance) {
	if !s.indexed(in) {
		return
	}
	first := s.bySource[keyOf(in)]
	if first == 0 {
		s.bySource[keyOf(in)], in.sameSource = slot, neighbours{prev: slot}
		return
	}
	oldest := &s.instances.At(first).sameSource
	s.instances.At(oldest.prev).sameSource.next, in.sameSource = slot, neighbours{prev: oldest.prev}
	oldest.prev = slot
}

func (s *State) unindex(slot int32, in *Instance) {
	if !s.indexed(in) {
		return
	}
	key, around := keyOf(in), in.sameSource
	first := s.bySource[key]
	switch {
	case first == slot && around.next == 0:
		delete(s.bySource, key)
		return
	case first == slot:
		s.bySource[key] = around.next
	default:
		s.instances.At(around.prev).sameSource.next = around.next
	}
	if around.next != 0 {
		first = around.next
	}
	s.instances.At(first).sameSource.prev = around.prev
}

// unindexAll drops the whole list that an instance is in, as its holder goes.
func (s *State) unindexAll(in *Instance) {
	if s.indexed(in) {
		delete(s.bySource, keyOf(in))
	}
}
