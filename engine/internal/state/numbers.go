package state

import (
	"iter"

	"ledger/engine/internal/layout"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// The words of a pool. Its limits are stored, so that a change lands with no stat read.
const (
	amountWord = iota
	minWord
	maxWord
	// A pool that keeps its ratio remembers the ratio as the fraction that the last real change left, so that the
	// amount comes back exactly however the max moves meanwhile.
	filledWord
	roomWord
)

// A Pool is one pool of one actor. It is good until the state next grows.
type Pool struct{ words []num.Num }

// Exists reports whether the actor has the pool.
func (p Pool) Exists() bool { return p.words != nil }

// Amount returns the amount.
func (p Pool) Amount() num.Num { return p.words[amountWord] }

// Min returns the lower limit.
func (p Pool) Min() num.Num { return p.words[minWord] }

// Max returns the upper limit.
func (p Pool) Max() num.Num { return p.words[maxWord] }

// Ratio returns the ratio of a pool that keeps one.
func (p Pool) Ratio() (filled, room num.Num) { return p.words[filledWord], p.words[roomWord] }

// Pool returns one of an actor's pools.
func (s *State) Pool(a *Actor, id ir.PoolID) Pool {
	at := s.Shape(a).PoolAt[id]
	if at == ir.None {
		return Pool{}
	}
	return Pool{s.arena.Words[a.words.At+at:]}
}

// Amount returns the amount of a pool, or 0 if the actor lacks the pool.
func (s *State) Amount(a *Actor, id ir.PoolID) num.Num {
	if p := s.Pool(a, id); p.Exists() {
		return p.Amount()
	}
	return 0
}

// AddPool gives an actor a pool that it may lack. A new pool is empty, and its limits are 0.
func (s *State) AddPool(a *Actor, id ir.PoolID) {
	if !s.Pool(a, id).Exists() {
		used := s.Shape(a).Size
		s.reshape(a, s.shapes.With(a.shape, layout.PoolTrait(id)))
		s.arena.Insert(&a.words, used, s.Shape(a).PoolAt[id], layout.PoolWords(s.facts.Pools[id]))
	}
}

// SetAmount writes a pool's amount.
func (s *State) SetAmount(p Pool, amount num.Num) {
	p.words[amountWord] = amount
	s.changes.Pools++
}

// AddWithin adds to a pool of an actor, if that leaves the amount strictly between the limits.
func (s *State) AddWithin(a *Actor, id ir.PoolID, change num.Num) bool {
	at := s.Shape(a).PoolAt[id]
	if at == ir.None {
		return false
	}
	words := (*[maxWord + 1]num.Num)(s.arena.Words[a.words.At+at:])
	// A sum that wraps around has moved the wrong way.
	was := words[amountWord]
	amount := was + change
	if amount <= words[minWord] || amount >= words[maxWord] || amount < was != (change < 0) {
		return false
	}
	words[amountWord] = amount
	s.changes.Pools++
	return true
}

// SetLimits writes a pool's limits.
func (s *State) SetLimits(p Pool, low, high num.Num) {
	p.words[minWord], p.words[maxWord] = low, high
	s.changes.Pools++
}

// SetRatio writes the ratio of a pool that keeps one.
func (s *State) SetRatio(p Pool, filled, room num.Num) {
	p.words[filledWord], p.words[roomWord] = filled, room
	s.changes.Pools++
}

// A Direction is the way that a change moves a pool.
type Direction int32

// The directions.
const (
	Rising Direction = iota
	Falling
)

// Carried returns the fraction that a pool which carries has left from its last change in a direction.
func (p Pool) Carried(of *ir.Pool, way Direction) num.Num { return p.words[carryWord(of, way)] }

// SetCarried writes such a fraction.
func (s *State) SetCarried(p Pool, of *ir.Pool, way Direction, fraction num.Num) {
	p.words[carryWord(of, way)] = fraction
	s.changes.Pools++
}

// carryWord returns one of the last two words of a pool that carries.
func carryWord(p *ir.Pool, way Direction) int32 { return layout.PoolWords(p) - 1 - int32(way) }

// A BaseKey names a member of a stat.
type BaseKey struct {
	Stat   ir.StatID
	Member layout.Member
}

// findBase returns the offset where a base is, or would go, in an actor's list.
func (s *State) findBase(a *Actor, key num.Num) (at int32, found bool) {
	words := s.arena.Of(a.bases)
	low, high := 0, len(words)/2
	for low < high {
		if middle := (low + high) >> 1; words[2*middle] < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return int32(2 * low), 2*low < len(words) && words[2*low] == key
}

// HasBases reports whether the actor has a base of its own.
func (a *Actor) HasBases() bool { return a.bases.Len > 0 }

// Base returns an actor's own base, if it has one.
func (s *State) Base(a *Actor, key BaseKey) (num.Num, bool) {
	if a.bases.Len > 0 {
		if at, found := s.findBase(a, pack(int32(key.Stat), int32(key.Member))); found {
			return s.arena.Words[a.bases.At+at+1], true
		}
	}
	return 0, false
}

// SetBase gives a living actor a base of its own.
func (s *State) SetBase(a *Actor, key BaseKey, value num.Num) {
	packed := pack(int32(key.Stat), int32(key.Member))
	at, found := s.findBase(a, packed)
	if !found {
		s.arena.Insert(&a.bases, a.bases.Len, at, 2)
	}
	words := s.arena.Of(a.bases)
	words[at], words[at+1] = packed, value
	s.changes.Instances++
}

// Bases yields an actor's own bases.
func (s *State) Bases(a *Actor) iter.Seq2[BaseKey, num.Num] {
	return func(yield func(BaseKey, num.Num) bool) {
		for words := s.arena.Of(a.bases); len(words) > 0; words = words[2:] {
			if stat, member := unpack(words[0]); stat != ir.None && !yield(BaseKey{ir.StatID(stat), layout.Member(member)}, words[1]) {
				return
			}
		}
	}
}
