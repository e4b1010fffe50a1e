// Package wire defines the bytes that pass between a server and its clients, and checks those that arrive.
// It imports savefile, notice and sim.
//
// An actor travels as the record that a save has of it, flattened to words, so new state in a save needs no code here.
package wire

import (
	"reflect"
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/internal/num"
)

// An Actor is what a client is told of an id. One that has gone has no Archetype, and may still have a Key.
type Actor struct {
	savefile.Actor
	Key string
	// The rest is what a save leaves out or holds elsewhere, and what a client might work out wrongly.
	Side   int64    // 0 for its own
	Limits []Limits // of its pools, in declared order
	Hidden bool     // from selectors
	Queues []int64  // their lengths
	Flight *Flight
	// Stats holds the values of the stats that read other actors, as [Codec.Reaching] lists them. Only a client
	// from whom something is hidden gets them.
	Stats []num.Num
}

// Flight is how a shot was launched.
type Flight struct {
	Source       int64
	From, Toward [3]num.Num
	Speed        num.Num
}

// Limits are the limits of a pool.
type Limits struct{ Min, Max num.Num }

// A Record is an Actor as words, with a part for each field. It never changes once it is made.
// The nil Record is that of an id of which the client knows nothing.
type Record struct {
	// Tick is when the record was made.
	Tick  int64
	parts [][]int64
}

var actorFields = slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[Actor]()), func(f reflect.StructField) bool {
	return f.Anonymous || f.Name == "ID"
})

func partNamed(name string) int {
	return slices.IndexFunc(actorFields, func(f reflect.StructField) bool { return f.Name == name })
}

var archetypePart, poolsPart, placePart, statsPart = partNamed("Archetype"), partNamed("Pools"), partNamed("Place"), partNamed("Stats")

func (r *Record) part(i int) []int64 {
	if r == nil {
		return nil
	}
	return r.parts[i]
}

// Living reports whether the record is of an actor that has not gone.
func (r *Record) Living() bool { return len(r.part(archetypePart)) > 0 }

// changedParts returns a bit for each part in which two records differ.
func (r *Record) changedParts(other *Record) (bits uint64) {
	for i := range actorFields {
		if !slices.Equal(r.part(i), other.part(i)) {
			bits |= 1 << i
		}
	}
	return bits
}

// Equal reports whether two records say the same.
func (r *Record) Equal(other *Record) bool { return r.changedParts(other) == 0 }

// Only returns the record with its place and its stats only if those are wanted.
func (r *Record) Only(place, stats bool) *Record {
	less := &Record{r.Tick, slices.Clone(r.parts)}
	if !place {
		less.parts[placePart] = nil
	}
	if !stats {
		less.parts[statsPart] = nil
	}
	return less
}

// Record flattens an actor as it is in a tick.
func (c *Codec) Record(a *Actor, tick int64) *Record {
	f, value := flattener{Codec: c, tick: tick, words: make([]int64, 0, 64)}, reflect.ValueOf(a).Elem()
	r := &Record{tick, make([][]int64, len(actorFields))}
	for i := range actorFields {
		if field := value.FieldByIndex(actorFields[i].Index); !field.IsZero() {
			start := len(f.words)
			f.flatten(field)
			r.parts[i] = slices.Clip(f.words[start:])
		}
	}
	return r
}

// Actor undoes Record, and is false if no Actor could have given the words. Timers are as of the record's tick.
func (c *Codec) Actor(id int64, r *Record) (*Actor, bool) {
	a := new(Actor)
	value := reflect.ValueOf(a).Elem()
	for i := range actorFields {
		if part := r.part(i); len(part) > 0 {
			f := flattener{Codec: c, tick: r.Tick, words: part}
			if f.fill(value.FieldByIndex(actorFields[i].Index)); f.bad || len(f.words) > 0 {
				return nil, false
			}
		}
	}
	a.ID = id
	return a, true
}

// References calls visit for each field in which an actor names another.
func (a *Actor) References(visit func(id *int64)) {
	one := savefile.State{Actors: []savefile.Actor{a.Actor}}
	one.EachReference(visit)
	if a.Actor = one.Actors[0]; a.Flight != nil {
		visit(&a.Flight.Source)
	}
}

// Forget takes out all that an actor says of some others.
func (a *Actor) Forget(others []int64) {
	a.References(func(id *int64) {
		if _, found := slices.BinarySearch(others, *id); found {
			*id = 0
		}
	})
	a.Links = nilIfEmpty(slices.DeleteFunc(a.Links, func(l savefile.Link) bool { return l.To == 0 }))
	for i := range a.Piles {
		a.Piles[i].Actors = slices.DeleteFunc(a.Piles[i].Actors, func(id int64) bool { return id == 0 })
	}
	a.Piles = nilIfEmpty(slices.DeleteFunc(a.Piles, func(p savefile.Pile) bool { return len(p.Actors) == 0 }))
}

func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}
