package state

import (
	"iter"

	"ledger/engine/internal/layout"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A slot that has been set lies among its actor's own bases, under a key that no stat has.
func slotKey(slot ir.SlotID) BaseKey { return BaseKey{ir.None, layout.Member(slot)} }

// Slot returns what a slot holds: what was set, or else the archetype's base, or else none.
func (s *State) Slot(a *Actor, slot ir.SlotID) num.Num {
	if word, own := s.Base(a, slotKey(slot)); own || a.Archetype() == ir.None {
		return word
	}
	for _, base := range s.facts.Archetypes[a.Archetype()].Slots {
		if base.Slot == slot {
			return base.Value
		}
	}
	return 0
}

// SetSlot writes a slot.
func (s *State) SetSlot(a *Actor, slot ir.SlotID, word num.Num) { s.SetBase(a, slotKey(slot), word) }

// Slots yields the slots that have been set on an actor.
func (s *State) Slots(a *Actor) iter.Seq2[ir.SlotID, num.Num] {
	return func(yield func(ir.SlotID, num.Num) bool) {
		for words := s.arena.Of(a.bases); len(words) > 0 && words[0] < 0; words = words[2:] {
			if _, slot := unpack(words[0]); !yield(ir.SlotID(slot), words[1]) {
				return
			}
		}
	}
}

// Turn gives a living actor another archetype. The actor loses the pools that only its old archetype gives, and keeps
// its instances. Its cells are freed, as each archetype numbers them in its own way.
func (s *State) Turn(a *Actor, to ir.ArchetypeID) {
	old, now := s.shapes.First(a.Archetype()), s.shapes.First(to)
	for _, id := range old.Pools {
		if shape := s.Shape(a); now.PoolAt[id] == ir.None {
			s.arena.Delete(a.words, shape.Size, shape.PoolAt[id], layout.PoolWords(s.facts.Pools[id]))
			s.reshape(a, s.shapes.Without(a.shape, layout.PoolTrait(id)))
		}
	}
	s.extraWords += s.facts.ExtraWordsOf(to) - s.facts.ExtraWordsOf(a.Archetype())
	a.archetype = to + 1
	s.reshape(a, s.shapes.As(a.shape, to))
	if a.flags &^= Hidden; s.facts.Archetypes[to].Hidden || a.flight != 0 {
		a.flags |= Hidden
	}
	s.Cache.Free(&a.Cache.Cells)
}
