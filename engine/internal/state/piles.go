package state

import "ledger/internal/ir"

// InPile reports whether the actor lies in a pile.
func (a *Actor) InPile() bool { return a.owner != 0 }

// PileOf returns the owner of the pile that an actor lies in, or none, and which pile that is.
func (s *State) PileOf(a *Actor) (*Actor, ir.PileID) { return s.actors.At(a.owner), a.pile }

// FirstInPile returns the first actor of a pile, or none.
func (s *State) FirstInPile(owner *Actor, pile ir.PileID) *Actor {
	first, _ := s.Ends(owner, PileList(pile))
	return s.actors.At(first)
}

// NextInPile returns the actor after one that lies in a pile, or none.
func (s *State) NextInPile(a *Actor) *Actor { return s.actors.At(a.inPile.next) }

// AppendPile appends the actors of a pile, in order.
func (s *State) AppendPile(refs []Ref, owner *Actor, pile ir.PileID) []Ref {
	for a := s.FirstInPile(owner, pile); a != s.none; a = s.NextInPile(a) {
		refs = append(refs, a.ref)
	}
	return refs
}

func (s *State) aroundInPile(slot int32) *neighbours { return &s.actors.At(slot).inPile }

// Put puts a living actor that lies in no pile at one end of a living owner's pile.
func (s *State) Put(a, owner *Actor, pile ir.PileID, atFront bool) {
	s.link(owner, PileList(pile), a.ref.Slot(), atFront, s.aroundInPile)
	a.owner, a.pile = owner.ref.Slot(), pile
	s.changes.Actors++
}

// Take takes an actor out of its pile. It returns the pile's owner, or none, and the pile.
func (s *State) Take(a *Actor) (*Actor, ir.PileID) {
	owner, pile := s.PileOf(a)
	if owner != s.none {
		s.unlink(owner, PileList(pile), a.inPile, s.aroundInPile)
		a.owner, a.pile = 0, ir.None
		s.changes.Actors++
	}
	return owner, pile
}

// Reorder puts all the actors of a pile in a new order.
func (s *State) Reorder(owner *Actor, pile ir.PileID, order []Ref) {
	clear(s.listWords(owner, PileList(pile))[:2])
	for _, r := range order {
		s.Put(s.Living(r), owner, pile, false)
	}
}
