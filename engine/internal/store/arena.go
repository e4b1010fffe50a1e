package store

import (
	"math/bits"
	"reflect"
	"slices"

	"ledger/internal/num"
)

// Grown returns a slice with room for more elements. It grows as append does, with little to spare, until it is larger
// than a game's would be. Then it doubles, so that a world that runs away leaves less behind for the collector.
func Grown[T any](s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	return grow(s, more)
}

func grow[T any](s []T, more int) []T {
	if uintptr(len(s))*reflect.TypeFor[T]().Size() < 64<<20 {
		return slices.Grow(s, more)
	}
	return append(make([]T, 0, 2*len(s)+more), s...)
}

// Span is a run of words in an Arena. The zero Span is empty.
type Span struct{ At, Len int32 }

// Arena hands out runs of words that can grow and shrink. A slice of Words is good only until a run next grows.
type Arena struct {
	Words []num.Num
	// For each size class, one more than the place of a free run, whose first word leads on in the same way.
	free [64]int32
}

// class rounds a length up to 4, 6, 8, 12, 16, 24 and so on.
func class(length int32) (index int, size int32) {
	if length <= 4 {
		return 0, 4
	}
	shift := bits.Len32(uint32(length-1)) - 2
	steps := (length-1)>>shift + 1
	return 2*shift + int(steps) - 4, steps << shift
}

// Of returns the words of a span.
func (a *Arena) Of(s Span) []num.Num { return a.Words[s.At : s.At+s.Len] }

// Resize changes the length of a span, keeping the words that fit. New words hold anything.
func (a *Arena) Resize(s *Span, length int32) {
	was, _ := class(s.Len)
	index, size := class(length)
	if was == index && s.Len > 0 && length > 0 {
		s.Len = length
		return
	}
	next := Span{Len: length}
	if length > 0 {
		if head := a.free[index]; head != 0 {
			next.At, a.free[index] = head-1, int32(a.Words[head-1])
		} else {
			next.At = int32(len(a.Words))
			a.Words = Grown(a.Words, int(size))[:next.At+size]
		}
		copy(a.Of(next), a.Of(*s))
	}
	if s.Len > 0 {
		a.Words[s.At], a.free[was] = num.Num(a.free[was]), s.At+1
	}
	*s = next
}

// Free empties a span.
func (a *Arena) Free(s *Span) {
	if s.Len > 0 {
		a.Resize(s, 0)
	}
}

// Zeroed returns a new span of zeroes.
func (a *Arena) Zeroed(length int32) (s Span) {
	a.Resize(&s, length)
	clear(a.Of(s))
	return s
}

// Insert puts count zero words in among the first used words of a span, before the word at an offset.
// The span grows only if it must.
func (a *Arena) Insert(s *Span, used, offset, count int32) {
	if used+count > s.Len {
		a.Resize(s, used+count)
	}
	words := a.Words[s.At+offset : s.At+used+count]
	for i := len(words) - 1; i >= int(count); i-- {
		words[i] = words[i-int(count)]
	}
	for i := int(count); i > 0; i-- {
		words[i-1] = 0
	}
}

// Delete takes count words out of the first used words of a span. The span keeps its length, as what an actor has
// lost it will likely gain again.
func (a *Arena) Delete(s Span, used, offset, count int32) {
	if offset+count < used {
		words := a.Words[s.At+offset : s.At+used]
		copy(words, words[count:])
	}
}

// CopyFrom makes a equal to other, in the memory that a already has. It keeps a small reserve that other has.
func (a *Arena) CopyFrom(other *Arena) {
	a.Words = append(Grown(a.Words[:0], len(other.Words)+min(cap(other.Words)-len(other.Words), 64)), other.Words...)
	a.free = other.free
}

// Clear frees every span at once.
func (a *Arena) Clear() { *a = Arena{Words: a.Words[:0]} }

// Reserve makes room for some words past the last span.
func (a *Arena) Reserve(words int) { a.Words = Grown(a.Words, words) }
