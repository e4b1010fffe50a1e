package engine

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Tick returns the number of ticks that have run.
func (w *World) Tick() int64 { return w.sim.State.Tick() }

// Rate returns the catalog's ticks a second.
func (w *World) Rate() int { return w.sim.Program.Rate }

// Actors returns the actors that have not gone, oldest first.
func (w *World) Actors() []Actor {
	s := &w.sim.State
	actors := make([]Actor, 0, s.ActorCount())
	for _, r := range s.Roster(layout.Everyone) {
		if a := s.Living(r); !a.Gone() {
			actors = append(actors, Actor(a.ID()))
		}
	}
	return actors
}

// Alive reports whether an actor has not gone. One that is knocked out has not.
func (w *World) Alive(a Actor) (bool, error) { return !w.actor(a).Gone(), w.checkIDs(a) }

// KnockedOut reports whether an actor is held dying by the effect that its death left.
func (w *World) KnockedOut(a Actor) (bool, error) { return w.actor(a).Is(state.Dying), w.checkIDs(a) }

// Archetype returns the name of an actor's archetype, or nothing if the actor has gone.
func (w *World) Archetype(a Actor) (string, error) {
	return w.sim.State.ArchetypeName(w.actor(a)), w.checkIDs(a)
}

// Place returns an actor's place, and whether it has one.
func (w *World) Place(a Actor) (Point, bool, error) {
	found := w.actor(a)
	return pointOf(found.Place()), found.Is(state.Placed), w.checkIDs(a)
}

// Read returns the value of a stat, of a member such as "Resist.Fire", or of a pool.
func (w *World) Read(a Actor, name *Name) (Number, error) {
	s := &w.sim
	switch r := w.resolve(name); {
	case w.known(a) && r.Member.Stat != ir.None:
		stat := s.Program.Stats[r.Member.Stat]
		s.Begin()
		value := s.Stats.Read(w.actor(a), stat, stat.MemberOf(r.Member.Portion))
		s.End()
		return Number(value), nil
	case w.known(a) && r.Pool != ir.None:
		return Number(s.State.Amount(w.actor(a), r.Pool)), nil
	default:
		return 0, w.check(r, names.Number, a)
	}
}

// Link returns the actor that a link points to, or 0.
func (w *World) Link(a Actor, link *Name) (Actor, error) {
	r := w.resolve(link)
	if err := w.check(r, names.Link, a); err != nil {
		return 0, err
	}
	return Actor(w.sim.State.Linked(w.actor(a), r.Member.Link).ID()), nil
}

// Has reports whether an actor has a tag, or holds an effect.
func (w *World) Has(a Actor, tagOrEffect *Name) (bool, error) {
	r := w.resolve(tagOrEffect)
	if err := w.check(r, names.EffectOrTag, a); err != nil {
		return false, err
	}
	return w.sim.State.Has(w.actor(a), &r.Name), nil
}

// Pile returns the actors in one of an actor's piles, in order.
func (w *World) Pile(a Actor, pile *Name) ([]Actor, error) {
	r := w.resolve(pile)
	if err := w.check(r, names.Pile, a); err != nil {
		return nil, err
	}
	var actors []Actor
	for each := w.sim.State.FirstInPile(w.actor(a), r.Pile); !each.Gone(); each = w.sim.State.NextInPile(each) {
		actors = append(actors, Actor(each.ID()))
	}
	return actors, nil
}
