package state

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A List is one of an actor's linked lists: its piles, then its queues, then its waits that count events.
// Each takes two words: its ends, and its length.
type List int32

// NoList is the List of a wait that is in none.
const NoList List = ir.None

// PileList returns the list of a pile.
func PileList(pile ir.PileID) List { return List(pile) }

// QueueList returns the list of a queue.
func (s *State) QueueList(queue ir.QueueID) List { return List(len(s.facts.Piles)) + List(queue) }

// CountingList returns the list of the waits that count events and are in no queue.
func (s *State) CountingList() List { return List(len(s.facts.Piles) + len(s.facts.Queues)) }

// HasLists reports whether anything has ever been in one of the actor's lists.
func (a *Actor) HasLists() bool { return a.lists.Len > 0 }

// Ends returns the first and last slots of a list, or zeroes.
func (s *State) Ends(a *Actor, list List) (first, last int32) {
	if a.lists.Len == 0 {
		return 0, 0
	}
	return unpack(s.listWords(a, list)[0])
}

// Length returns the length of a list.
func (s *State) Length(a *Actor, list List) int64 {
	if a.lists.Len == 0 {
		return 0
	}
	return int64(s.listWords(a, list)[1])
}

func (s *State) listWords(a *Actor, list List) []num.Num {
	if a.lists.Len == 0 {
		a.lists = s.arena.Zeroed(2 * int32(s.CountingList()+1))
	}
	return s.arena.Of(a.lists)[2*list:]
}

// neighbours links a value in a slab to the values before and after it in a list.
type neighbours struct{ prev, next int32 }

// pack and unpack keep two slots in a word.
func pack(first, second int32) num.Num { return num.Num(first)<<32 | num.Num(uint32(second)) }

func unpack(word num.Num) (first, second int32) { return int32(word >> 32), int32(word) }

// link puts a slot at one end of a list.
func (s *State) link(owner *Actor, list List, slot int32, atFront bool, around func(int32) *neighbours) {
	s.Written(owner)
	words := s.listWords(owner, list)
	first, last := unpack(words[0])
	switch {
	case first == 0:
		*around(slot), first, last = neighbours{}, slot, slot
	case atFront:
		*around(slot), around(first).prev, first = neighbours{next: first}, slot, slot
	default:
		*around(slot), around(last).next, last = neighbours{prev: last}, slot, slot
	}
	words[0] = pack(first, last)
	words[1]++
}

// unlink takes a value out of a list.
func (s *State) unlink(owner *Actor, list List, n neighbours, around func(int32) *neighbours) {
	s.Written(owner)
	words := s.listWords(owner, list)
	first, last := unpack(words[0])
	if n.prev == 0 {
		first = n.next
	} else {
		around(n.prev).next = n.next
	}
	if n.next == 0 {
		last = n.prev
	} else {
		around(n.next).prev = n.prev
	}
	words[0] = pack(first, last)
	words[1]--
}
