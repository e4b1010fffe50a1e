package state

import "ledger/internal/ir"

// A Cover stands for an instance from an aura. Auras check all of those in each tick, so covers are small and lie
// together. The covers of one holder form a list, oldest first, except those of effects that stack by source.
type Cover struct {
	source     Ref
	slot, next int32
	effect     ir.EffectID
	// Found and HandedOver are for the pass over auras. They are false at any other time.
	Found, HandedOver bool
}

// Slot returns the slot of the cover's instance.
func (c *Cover) Slot() int32 { return c.slot }

// Source returns the source of the cover's instance.
func (c *Cover) Source() Ref { return c.source }

// CoverOf returns the cover of an actor's oldest instance of an effect from an aura, or nil. If the effect stacks by
// source, only an instance from that source counts.
func (s *State) CoverOf(a *Actor, effect ir.EffectID, source *Actor) *Cover {
	if s.facts.EffectFacts[effect].BySource {
		return s.coverFrom(a, effect, source)
	}
	for at := a.covers; at != 0; {
		c := s.covers.At(at)
		if at = c.next; c.effect == effect {
			return c
		}
	}
	return nil
}

func (s *State) coverFrom(a *Actor, effect ir.EffectID, source *Actor) *Cover {
	for walk := s.Walk(a, effect, source); walk.Slot != 0; {
		in := s.instances.At(walk.Slot)
		if walk = walk.After(in); in.cover != 0 && s.Living(in.source) == source {
			return s.covers.At(in.cover)
		}
	}
	return nil
}

// linkTo returns the link in an actor's list of covers that leads to a cover, or with 0 the last link.
func (s *State) linkTo(a *Actor, cover int32) *int32 {
	link := &a.covers
	for *link != cover {
		link = &s.covers.At(*link).next
	}
	return link
}

func (s *State) addCover(a *Actor, slot int32, in *Instance) {
	var c *Cover
	in.cover, c = s.covers.New()
	c.source, c.slot, c.effect = in.source, slot, in.effect
	if !s.facts.EffectFacts[in.effect].BySource {
		*s.linkTo(a, 0) = in.cover
	}
}

func (s *State) removeCover(a *Actor, in *Instance) {
	if !s.facts.EffectFacts[in.effect].BySource {
		*s.linkTo(a, in.cover) = s.covers.At(in.cover).next
	}
	s.covers.Free(in.cover)
	in.cover = 0
}

// HasAuraInstances reports whether any instance from an aura is held.
func (s *State) HasAuraInstances() bool { return s.covers.Len() > 0 }

// AppendUncovered appends the instances from auras whose covers are not marked Found, and clears the marks.
func (s *State) AppendUncovered(uncovered []Handle) []Handle {
	for at := range s.covers.Last() {
		if c := s.covers.At(at + 1); c.Found {
			c.Found = false
		} else if c.slot != 0 {
			uncovered = append(uncovered, s.HandleOf(c.slot))
		}
	}
	return uncovered
}
