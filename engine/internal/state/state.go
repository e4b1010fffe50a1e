// Package state holds all that decides a world's future, and is the only code that writes it: every field of state
// is unexported. It knows no rules and works nothing out. It imports layout, store and wheel.
//
// The exception is what is named Cache. A cache lies among the state so that a snapshot copies it, but it decides
// nothing, and other packages write it.
package state

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/store"
	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
	"ledger/internal/num"
)

type (
	// A Ref names an actor that may have gone.
	Ref = store.Ref
	// A Point is a place.
	Point = [3]num.Num
)

// Unknown is outside the range of numbers, and so can mark a value that is missing.
const Unknown num.Num = math.MinInt64

// State is the state of one world. Make one with [New].
type State struct {
	counters
	actors    store.Slab[Actor]
	instances store.Slab[Instance]
	arena     store.Arena
	// Cache holds the words of every actor's Cache.
	Cache  store.Arena
	none   *Actor
	shapes *layout.Shapes
	facts  *layout.Facts
	index  store.Index

	rosters   []store.Roster
	waits     store.Slab[Wait]
	cooldowns store.Slab[Cooldown]
	frozen    store.Slab[frozenCopy]
	flights   store.Slab[Flight]
	bySource  map[sourceKey]int32 // the oldest instance from each source, of the effects that stack by source
	covers    store.Slab[Cover]
	lifetimes store.Slab[lifetime]
	followers map[Ref]int32 // the first instance that follows each source
	models    map[ir.ArchetypeID]int32
	timers    wheel.Wheel
	keys      *keyTable
	journal   journal
}

type counters struct {
	tick   int64
	lastID int64
	// seq numbers instances, waits and counts of events as they start, which tells what is older than what.
	seq        int64
	draws      rand.PCG
	extraWords int64
	changes    Changes
	auraMark   auraMark
	stamp      int64  // orders cached results and changes
	sideEpoch  uint32 // rises when a team goes, which changes the side of its members
}

// Changes counts writes, so that a reader can tell that nothing has changed since it last looked.
// It does not count writes to timers, cooldowns and waits.
type Changes struct {
	// Actors counts the writes to which actors exist, their places, links, piles and shapes, and whether they are dying.
	Actors uint64
	// Instances counts the instances that begin and end, and the writes to them and to bases.
	Instances uint64
	// Pools counts the writes to pools.
	Pools uint64
}

// New returns an empty state.
func New(facts *layout.Facts) State {
	s := State{
		facts: facts, shapes: layout.NewShapes(facts), index: store.NewIndex(),
		actors: store.NewSlab[Actor](), instances: store.NewSlab[Instance](),
		waits: store.NewSlab[Wait](), cooldowns: store.NewSlab[Cooldown](),
		frozen: store.NewSlab[frozenCopy](), flights: store.NewSlab[Flight](), covers: store.NewSlab[Cover](),
		lifetimes: store.NewSlab[lifetime](), followers: map[Ref]int32{},
		rosters:  make([]store.Roster, facts.RosterCount()),
		bySource: map[sourceKey]int32{}, models: map[ir.ArchetypeID]int32{},
	}
	s.none = s.actors.At(0)
	return s
}

// Tick returns the number of ticks that have run.
func (s *State) Tick() int64 { return s.tick }

// LastID returns the id of the newest actor, living or not.
func (s *State) LastID() int64 { return s.lastID }

// Seq returns the number of the instance, wait or count of events that started last.
func (s *State) Seq() int64 { return s.seq }

// NextSeq returns the number for something that starts now.
func (s *State) NextSeq() int64 {
	s.seq++
	return s.seq
}

// Changes returns the counts of writes.
func (s *State) Changes() Changes { return s.changes }

// SetCounters sets the counters of a state that is being loaded.
func (s *State) SetCounters(tick, lastID, seq int64) { s.tick, s.lastID, s.seq = tick, lastID, seq }

// ActorCount returns the number of living actors.
func (s *State) ActorCount() int { return s.index.Len() }

// InstanceCount returns the number of instances, drafts and those of frozen copies among them.
func (s *State) InstanceCount() int { return s.instances.Len() }

// WaitCount returns the number of waits, casts, channels and shots.
func (s *State) WaitCount() int { return s.waits.Len() }

// ExtraWords returns the words that count toward the limit on memory.
func (s *State) ExtraWords() int64 { return s.extraWords }

// Seed starts the stream of draws again.
func (s *State) Seed(seed int64) { s.draws.Seed(uint64(seed), 0x4c6564676572) }

// Draw draws a whole number from 0 to below n. Each draw takes one value from the stream, whatever n is, so that two
// runs on one seed stay in step when a designer changes a number. The bias is at most n in 2^64.
func (s *State) Draw(n uint64) uint64 {
	drawn, _ := bits.Mul64(s.draws.Uint64(), n)
	return drawn
}

// Draws returns the position in the stream of draws, for comparing.
func (s *State) Draws() rand.PCG { return s.draws }

// SaveDraws returns the position in the stream of draws.
func (s *State) SaveDraws() []byte {
	saved, _ := s.draws.MarshalBinary() // it cannot fail
	return saved
}

// LoadDraws takes a position that has been validated.
func (s *State) LoadDraws(saved []byte) { _ = s.draws.UnmarshalBinary(saved) }
