package engine

import (
	"ledger/engine/internal/names"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// Make makes an actor with no place. Each value sets a link, a slot, a pool or a base.
// It returns 0, and faults, if the world is at its limit.
func (w *World) Make(archetype *Name, with ...Value) (Actor, error) {
	return w.make(archetype, nil, with)
}

// MakeAt is Make for an actor that has a place from the start.
func (w *World) MakeAt(archetype *Name, place Point, with ...Value) (Actor, error) {
	at := place.inner()
	return w.make(archetype, &at, with)
}

func (w *World) make(archetype *Name, place *state.Point, with []Value) (Actor, error) {
	s, name := &w.sim, w.resolve(archetype)
	if err := w.checkChange(name, names.Archetype); err != nil {
		return 0, err
	}
	defer func() { s.Actors.Settings = s.Actors.Settings[:0] }()
	for _, v := range with {
		setting, err := w.setting(v)
		if err != nil {
			return 0, err
		}
		s.Actors.Settings = append(s.Actors.Settings, setting)
	}
	s.Begin()
	id := s.Actors.Create(s.Program.Archetypes[name.Archetype], s.Actors.Settings, place, s.Enter(s.State.None())).ID()
	s.Exit()
	s.End()
	return Actor(id), nil
}

func (w *World) setting(v Value) (sim.Setting, error) {
	name := w.resolve(v.Name)
	setting, err := sim.Setting{Member: name.Member, Value: v.Number.inner()}, w.check(name, names.Member, v.Actor)
	switch isLink := names.Link.Is(name); {
	case err != nil:
	case names.Slot.Is(name) && v.Number == 0 && v.Actor == 0:
		setting.Value, err = w.wordFor(name, v.Holds)
	case names.Slot.Is(name):
		err = errorOf(ErrBadArgument, "%s is a slot, and takes a name", name.Text)
	case v.Holds != nil:
		err = errorOf(ErrBadArgument, "%s is not a slot, and takes no name", name.Text)
	case isLink && v.Number != 0:
		err = errorOf(ErrBadArgument, "%s is a link, and takes an actor, not a number", name.Text)
	case !isLink && v.Actor != 0:
		err = errorOf(ErrBadArgument, "%s takes a number, not an actor", name.Text)
	case isLink:
		setting.Value = num.Num(w.actor(v.Actor).Ref())
	}
	return setting, err
}

// Destroy takes an actor out of the world, raising nothing.
func (w *World) Destroy(a Actor) error { return w.step(a, w.sim.Actors.Destroy) }

// Move gives an actor a place.
func (w *World) Move(a Actor, to Point) error {
	if w.placesLocked() {
		return w.lockError()
	}
	if !w.known(a) {
		return w.checkIDs(a)
	}
	at := to.inner()
	w.sim.Actors.Move(w.actor(a), &at)
	w.moved()
	return nil
}

// MoveAll gives each actor its place. If any id is bad, it moves none.
func (w *World) MoveAll(actors []Actor, to []Point) error {
	if w.placesLocked() {
		return w.lockError()
	}
	if len(actors) != len(to) {
		return errorOf(ErrBadArgument, "each actor needs one place, and the lists have lengths %d and %d", len(actors), len(to))
	}
	if err := w.checkIDs(actors...); err != nil {
		return err
	}
	moved := w.sim.State.None()
	for i, a := range actors {
		at := to[i].inner()
		moved = w.sim.State.ByIDAfter(moved, int64(a))
		w.sim.Actors.Move(moved, &at)
	}
	w.moved()
	return nil
}

// moved ends a move, which is a step only if auras are kept up to date at once.
func (w *World) moved() {
	if w.sim.Program.AurasAtOnce {
		w.sim.Begin()
		w.sim.End()
	}
}

// ClearPlace takes an actor's place away, so that it is within no range.
func (w *World) ClearPlace(a Actor) error {
	if w.placesLocked() {
		return w.lockError()
	}
	return w.read(a, w.sim.Actors.ClearPlace)
}

// Write sets a pool's amount or a stat's base, raising nothing.
func (w *World) Write(a Actor, name *Name, value Number) error {
	r := w.resolve(name)
	if err := w.check(r, names.Number); err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Actors.Set(a, r.Member, value.inner()) })
}

// SetLink points a link at another actor, or at none.
func (w *World) SetLink(a Actor, link *Name, to Actor) error {
	r := w.resolve(link)
	if err := w.check(r, names.Link, to); err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Actors.Set(a, r.Member, num.Num(w.actor(to).Ref())) })
}

// Put puts an actor last, or first, in a pile of owner's.
func (w *World) Put(a, owner Actor, pile *Name, first bool) error {
	r := w.resolve(pile)
	if err := w.check(r, names.Pile, owner); err != nil {
		return err
	}
	return w.step(a, func(a *state.Actor) { w.sim.Actors.Put(a, w.actor(owner), r.Pile, first) })
}

// Take takes an actor out of the pile that it lies in.
func (w *World) Take(a Actor) error { return w.step(a, w.sim.Actors.Take) }

// Shuffle shuffles a pile, from the world's stream of draws.
func (w *World) Shuffle(owner Actor, pile *Name) error {
	r := w.resolve(pile)
	if err := w.check(r, names.Pile); err != nil {
		return err
	}
	return w.step(owner, func(a *state.Actor) { w.sim.Actors.Shuffle(a, r.Pile) })
}
