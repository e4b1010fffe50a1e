package engine

import (
	"slices"
	"sync/atomic"

	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/spell"
)

// An Actor is an actor's id. 0 is none, ids rise from 1, and no id is used twice.
type Actor int64

// A Point is a place: X, Y and Z.
type Point [3]Number

func (p *Point) inner() state.Point { return state.Point{p[0].inner(), p[1].inner(), p[2].inner()} }

func pointOf(p state.Point) Point { return Point{Number(p[0]), Number(p[1]), Number(p[2])} }

// A Name is a name from a catalog, such as "Health" or "Resist.Fire". It remembers what it last meant, so make each
// once, with [NewName], and using it costs no look-up. One Name may serve any world and catalog, on any goroutine.
type Name struct {
	text string
	last atomic.Pointer[names.Resolved]
}

// NewName returns the Name with a text.
func NewName(text string) *Name { return &Name{text: text} }

// String returns the text. The nil Name, which is that of an untyped portion, has none.
func (n *Name) String() string {
	if n == nil {
		return ""
	}
	return n.text
}

// A Value is a named argument: a portion of a hit, a keep, a field, a base, a pool, a link, a slot or an input.
type Value struct {
	Name *Name
	// Number counts millionths: write ten as Int(10).
	Number Number
	// Actor is given, in place of Number, for a link, or for an input that is an actor.
	Actor Actor
	// Holds is given, in place of Number, for a slot. Nil is none.
	Holds *Name
}

// An Amount is a named result, such as a portion, a field, a keep or a cost.
type Amount struct {
	Name  string `json:"name"`
	Value Number `json:"value"`
}

// A Target is what an ability is used on: see [AtActor] and [AtPoint]. The zero Target is nothing.
type Target struct {
	actor Actor
	point sim.Target
}

// AtActor returns an actor as a Target.
func AtActor(a Actor) Target { return Target{actor: a} }

// AtPoint returns a place as a Target.
func AtPoint(p Point) Target { return Target{point: sim.AtPoint(p.inner())} }

func (w *World) resolve(n *Name) *names.Resolved {
	if n != nil {
		if r := n.last.Load(); r != nil && r.Table == w.sim.Program.Names {
			return r
		}
	}
	return w.lookUp(n)
}

func (w *World) lookUp(n *Name) *names.Resolved {
	r := w.sim.Program.Names.Resolve(n.String())
	if n != nil {
		n.last.Store(r)
	}
	return r
}

// known reports whether an id is none, or one that the world has given out.
func (w *World) known(a Actor) bool { return uint64(a) <= uint64(w.sim.State.LastID()) }

// actor returns a living actor, or none.
func (w *World) actor(a Actor) *state.Actor { return w.sim.State.ByID(int64(a)) }

// checkIDs returns the error of the first id that the world has never given out.
func (w *World) checkIDs(actors ...Actor) error {
	for _, a := range actors {
		if !w.known(a) {
			return &ActorError{a}
		}
	}
	return nil
}

// check explains which argument of a call is wrong, and returns nil if none is.
func (w *World) check(name *names.Resolved, wanted names.Kind, actors ...Actor) error {
	if !wanted.Is(name) {
		return (*NameError)(name.Table.Missing(name.Text, wanted))
	}
	return w.checkIDs(actors...)
}

// checkChange is check for a call that changes the world.
func (w *World) checkChange(name *names.Resolved, wanted names.Kind, actors ...Actor) error {
	if w.locked() {
		return w.lockError()
	}
	return w.check(name, wanted, actors...)
}

// checkSetting is check for a call that changes what the host is told or does itself, which a replica's host may.
func (w *World) checkSetting(name *names.Resolved, wanted names.Kind, actors ...Actor) error {
	if w.InSight() {
		return ErrInSight
	}
	return w.check(name, wanted, actors...)
}

// givens finds the index of each value's name among the keeps or fields of an owner. The list is good until the
// next call.
func (w *World) givens(values []Value, count int, nameAt func(int) string, owner, kind string) ([]sim.Given, error) {
	w.given = w.given[:0]
	for _, v := range values {
		text, index := v.Name.String(), 0
		for index < count && nameAt(index) != text {
			index++
		}
		if index == count {
			all := make([]string, count)
			for i := range all {
				all[i] = nameAt(i)
			}
			return nil, &NameError{Name: text, Kind: kind, Owner: owner, Suggestion: spell.Nearest(text, slices.Values(all))}
		}
		w.given = append(w.given, sim.Given{Index: index, Value: v.Number.inner()})
	}
	return w.given, nil
}
