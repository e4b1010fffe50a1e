package world

import "ledger/internal/ir"

// An actor's lists are its piles, then its queues, then one of its waits that count events.
// Each is two words: its ends, and its length.

func (p *program) queueList(q ir.QueueID) int32 { return int32(len(p.Piles)) + int32(q) }
func (p *program) countingList() int32          { return int32(len(p.Piles) + len(p.Queues)) }

func (w *World) listWords(a *actor, list int32) []Num {
	if a.lists.Len == 0 {
		a.lists = w.arena.Zeroed(2 * (w.countingList() + 1))
	}
	return w.arena.Of(a.lists)[2*list:]
}

func (w *World) endsOf(a *actor, list int32) (first, last int32) {
	if a.lists.Len == 0 {
		return 0, 0
	}
	return unpack(w.listWords(a, list)[0])
}

func (w *World) firstIn(a *actor, list int32) int32 {
	first, _ := w.endsOf(a, list)
	return first
}

func (w *World) lengthOf(a *actor, list int32) int64 {
	if a.lists.Len == 0 {
		return 0
	}
	return int64(w.listWords(a, list)[1])
}

func (w *World) enlist(owner *actor, list, slot int32, atFront bool, chainOf func(int32) *chain) {
	words := w.listWords(owner, list)
	link(&words[0], slot, atFront, chainOf)
	words[1]++
}

func (w *World) delist(owner *actor, list int32, c chain, chainOf func(int32) *chain) {
	words := w.listWords(owner, list)
	unlink(&words[0], c, chainOf)
	words[1]--
}

func (w *World) pileChain(slot int32) *chain { return &w.actors.At(slot).inPile }

func (w *World) put(a, owner *actor, pile ir.PileID, atFront bool) {
	if a == w.none || owner == w.none || w.stopped() {
		return
	}
	was := w.lift(a)
	w.enlist(owner, int32(pile), a.ref.Slot(), atFront, w.pileChain)
	a.owner, a.pile = owner.ref.Slot(), pile
	if was != w.none {
		w.touch(was)
	}
	w.changed(owner)
}

func (w *World) take(a *actor) {
	if owner := w.lift(a); owner != w.none {
		w.changed(owner)
	}
}

// lift takes an actor out of its pile, and returns the pile's owner, or none.
func (w *World) lift(a *actor) *actor {
	owner := w.actors.At(a.owner)
	if owner != w.none {
		w.delist(owner, int32(a.pile), a.inPile, w.pileChain)
		a.owner, a.pile = 0, ir.None
	}
	return owner
}

// appendPile appends the actors of a pile, in order.
func (w *World) appendPile(refs []ref, owner *actor, pile ir.PileID) []ref {
	for slot := w.firstIn(owner, int32(pile)); slot != 0; slot = w.actors.At(slot).inPile.next {
		refs = append(refs, w.actors.At(slot).ref)
	}
	return refs
}

func (w *World) shuffle(owner *actor, pile ir.PileID) {
	if length := w.lengthOf(owner, int32(pile)); length < 2 || !w.labour(48*length) {
		return
	}
	first := len(w.refs)
	w.refs = w.appendPile(w.refs, owner, pile)
	cards, ends := w.refs[first:], Num(0)
	for i := range cards {
		j := i + int(w.below(uint64(len(cards)-i)))
		cards[i], cards[j] = cards[j], cards[i]
		link(&ends, cards[i].Slot(), false, w.pileChain)
	}
	w.listWords(owner, int32(pile))[0], w.refs = ends, w.refs[:first]
	w.changed(owner)
}

// emptyLists drops the waits of an actor that is going, and frees the actors in its piles.
func (w *World) emptyLists(a *actor) {
	if a.lists.Len == 0 {
		return
	}
	// An else block may queue more.
	for again := true; again; {
		again = false
		for list := w.queueList(0); list <= w.countingList(); list++ {
			for slot := w.firstIn(a, list); slot != 0; slot = w.firstIn(a, list) {
				w.drop(slot)
				again = true
			}
		}
	}
	for pile := range int32(len(w.Piles)) {
		for slot := w.firstIn(a, pile); slot != 0; slot = w.firstIn(a, pile) {
			w.lift(w.actors.At(slot))
		}
	}
}
