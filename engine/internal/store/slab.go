// Package store holds a world's state as plain data: containers with no pointers in their contents, so that the
// collector has nothing to scan and a snapshot is a copy. It imports nothing of Ledger but num.
package store

const (
	pageBits = 6
	pageSize = 1 << pageBits
)

// Slab keeps values in numbered slots. A value never moves, so a pointer to one outlasts any growth.
// Slot 0 is never handed out: it stands for nothing.
type Slab[T any] struct {
	pages []*[pageSize]T
	free  []int32
	last  int32
}

// NewSlab returns a slab that holds only slot 0.
func NewSlab[T any]() Slab[T] { return Slab[T]{pages: []*[pageSize]T{new([pageSize]T)}} }

// At returns the value in a slot.
func (s *Slab[T]) At(slot int32) *T { return &s.pages[slot>>pageBits][slot&(pageSize-1)] }

// Len returns the number of slots in use.
func (s *Slab[T]) Len() int { return int(s.last) - len(s.free) }

// Last returns the highest slot that was ever handed out.
func (s *Slab[T]) Last() int32 { return s.last }

// New returns a slot that holds the zero value.
func (s *Slab[T]) New() (int32, *T) {
	if n := len(s.free); n > 0 {
		slot := s.free[n-1]
		s.free = s.free[:n-1]
		return slot, s.At(slot)
	}
	s.last++
	if int(s.last>>pageBits) == len(s.pages) {
		s.grow()
	}
	// A page may hold what lay beyond the end of a slab that was copied over this one.
	value := s.At(s.last)
	*value = *new(T)
	return s.last, value
}

// grow adds a page, or several to a large slab, because the allocator rounds a lone page up by as much as a seventh.
func (s *Slab[T]) grow() {
	pages := make([][pageSize]T, min(1+len(s.pages)/16, 8))
	for i := range pages {
		s.pages = append(s.pages, &pages[i])
	}
}

// Free zeroes a slot and takes it back.
func (s *Slab[T]) Free(slot int32) {
	*s.At(slot) = *new(T)
	s.free = append(s.free, slot)
}

// CopyFrom makes s equal to other, in the memory that s already has.
func (s *Slab[T]) CopyFrom(other *Slab[T]) {
	for i, left := 0, int(other.last)+1; left > 0; i, left = i+1, left-pageSize {
		if i == len(s.pages) {
			s.grow()
		}
		copy(s.pages[i][:], other.pages[i][:min(left, pageSize)])
	}
	s.free = append(s.free[:0], other.free...)
	s.last = other.last
}
