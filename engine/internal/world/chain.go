package world

// pack and unpack keep two slots in a word.
func pack(first, second int32) Num { return Num(first)<<32 | Num(uint32(second)) }

func unpack(word Num) (first, second int32) { return int32(word >> 32), int32(word) }

// link puts slot at one end of the list whose first and last slots are packed in ends.
func link(ends *Num, slot int32, atFront bool, chainOf func(int32) *chain) {
	first, last := unpack(*ends)
	switch {
	case first == 0:
		*chainOf(slot), first, last = chain{}, slot, slot
	case atFront:
		*chainOf(slot), chainOf(first).prev, first = chain{next: first}, slot, slot
	default:
		*chainOf(slot), chainOf(last).next, last = chain{prev: last}, slot, slot
	}
	*ends = pack(first, last)
}

// unlink takes a value out of its list.
func unlink(ends *Num, c chain, chainOf func(int32) *chain) {
	first, last := unpack(*ends)
	if c.prev == 0 {
		first = c.next
	} else {
		chainOf(c.prev).next = c.next
	}
	if c.next == 0 {
		last = c.prev
	} else {
		chainOf(c.next).prev = c.prev
	}
	*ends = pack(first, last)
}
