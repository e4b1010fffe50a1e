package store

import "math/bits"

// A Ref names an actor: its id in the high bits, so that refs sort by age, and its slot in the low ones.
// Ids are never reused, so a Ref to an actor that has gone never matches the slot's next tenant. 0 is none.
type Ref int64

const slotBits = 26

// The ranges of a Ref's parts.
const (
	MaxSlot = 1<<slotBits - 1
	MaxID   = 1<<(63-slotBits) - 1
)

// NewRef returns the Ref of an id in a slot.
func NewRef(id int64, slot int32) Ref { return Ref(id<<slotBits | int64(slot)) }

// ID returns the actor's id.
func (r Ref) ID() int64 { return int64(r >> slotBits) }

// Slot returns the actor's slot.
func (r Ref) Slot() int32 { return int32(r & MaxSlot) }

// Index finds a Ref by its id. It is a hash table of our own because a Go map cannot be copied as plain memory.
type Index struct {
	table []Ref
	count int
	shift uint8
}

// NewIndex returns an empty index.
func NewIndex() Index { return Index{table: make([]Ref, 16), shift: 60} }

func (x *Index) home(id int64) int { return int(uint64(id) * 0x9e3779b97f4a7c15 >> (x.shift & 63)) }

// Len returns the number of refs.
func (x *Index) Len() int { return x.count }

// Get returns the Ref with an id, or 0.
func (x *Index) Get(id int64) Ref {
	for i := x.home(id); ; i = (i + 1) & (len(x.table) - 1) {
		if r := x.table[i]; r == 0 || r.ID() == id {
			return r
		}
	}
}

// Put adds a Ref whose id is not in the index.
func (x *Index) Put(r Ref) {
	if x.count*2 >= len(x.table) {
		old := x.table
		*x = Index{table: make([]Ref, 2*len(old)), shift: uint8(64 - bits.Len(uint(len(old))))}
		for _, kept := range old {
			if kept != 0 {
				x.Put(kept)
			}
		}
	}
	i := x.home(r.ID())
	for x.table[i] != 0 {
		i = (i + 1) & (len(x.table) - 1)
	}
	x.table[i] = r
	x.count++
}

// Delete removes a Ref that is in the index.
func (x *Index) Delete(r Ref) {
	mask := len(x.table) - 1
	hole := x.home(r.ID())
	for x.table[hole] != r {
		hole = (hole + 1) & mask
	}
	// Later refs that passed over this place move back into it, so that a search may stop at any gap.
	for i := (hole + 1) & mask; x.table[i] != 0; i = (i + 1) & mask {
		if (i-x.home(x.table[i].ID()))&mask >= (i-hole)&mask {
			x.table[hole], hole = x.table[i], i
		}
	}
	x.table[hole] = 0
	x.count--
}

// CopyFrom makes x equal to other, in the memory that x already has.
func (x *Index) CopyFrom(other *Index) {
	x.table = append(x.table[:0], other.table...)
	x.count, x.shift = other.count, other.shift
}
