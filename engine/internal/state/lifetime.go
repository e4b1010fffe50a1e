package state

// A lifetime is what an instance needs if it has both a time and a count of events, or if it follows its source: its
// lasts line or one of its rules is about the source's events. Other instances have none.
//
// The followers of each source form a list, so that an event finds them at once. In such a list the prev of the first
// is the last. The order of a list means nothing.
type lifetime struct {
	count     Timer
	followers neighbours // slots of instances
}

// Count returns the timer with which a held instance counts events. That is its only timer, unless its effect lasts
// a time or a count, whichever ends first.
func (s *State) Count(in *Instance) *Timer {
	if in.lifetime != 0 && s.facts.EffectFacts[in.effect].TwoTimers {
		return &s.lifetimes.At(in.lifetime).count
	}
	return &in.timer
}

// AppendFollowers appends the handles of the instances that follow a living actor, in no order.
func (s *State) AppendFollowers(handles []Handle, source *Actor) []Handle {
	if source.flags&Followed == 0 {
		return handles
	}
	for slot := s.followers[source.ref]; slot != 0; slot = s.amongFollowers(slot).next {
		handles = append(handles, s.HandleOf(slot))
	}
	return handles
}

func (s *State) amongFollowers(slot int32) *neighbours {
	return &s.lifetimes.At(s.instances.At(slot).lifetime).followers
}

func (s *State) beginLifetime(slot int32, in *Instance) {
	in.lifetime, _ = s.lifetimes.New()
	s.follow(slot, in)
}

func (s *State) endLifetime(slot int32, in *Instance) {
	s.StopTimer(s.Holder(in), &s.lifetimes.At(in.lifetime).count)
	s.unfollow(slot, in)
	s.lifetimes.Free(in.lifetime)
	in.lifetime = 0
}

func (s *State) follow(slot int32, in *Instance) {
	if in.lifetime == 0 || !s.facts.EffectFacts[in.effect].FollowsSource || in.source == 0 {
		return
	}
	if first := s.followers[in.source]; first != 0 {
		last := s.amongFollowers(first).prev
		s.amongFollowers(last).next, s.amongFollowers(first).prev, *s.amongFollowers(slot) = slot, slot, neighbours{prev: last}
		return
	}
	s.followers[in.source], *s.amongFollowers(slot) = slot, neighbours{prev: slot}
	if source := s.Living(in.source); source != s.none {
		// Its events must now be in hand, as those of an actor that counts them must.
		source.flags |= Followed
		source.counting++
	}
}

func (s *State) unfollow(slot int32, in *Instance) {
	around := *s.amongFollowers(slot)
	if around.prev == 0 {
		return
	}
	*s.amongFollowers(slot) = neighbours{}
	first := s.followers[in.source]
	switch {
	case first == slot && around.next == 0:
		delete(s.followers, in.source)
		if source := s.Living(in.source); source != s.none {
			source.flags &^= Followed
			source.counting--
		}
		return
	case first == slot:
		s.followers[in.source] = around.next
	default:
		s.amongFollowers(around.prev).next = around.next
	}
	if around.next != 0 {
		first = around.next
	}
	s.amongFollowers(first).prev = around.prev
}
