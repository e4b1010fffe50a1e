package engine

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/names"
	"ledger/engine/internal/spatial"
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
// Until [World.Next] returns nil, it still answers for an actor that went while the notices in hand were waiting.
func (w *World) Archetype(a Actor) (string, error) {
	if w.actor(a).Gone() {
		return w.sim.Notices.RemainsOf(int64(a)).Archetype, w.checkIDs(a)
	}
	return w.sim.State.ArchetypeName(w.actor(a)), w.checkIDs(a)
}

// Place returns an actor's place, and whether it has one. It answers for a gone actor as long as [World.Archetype] does.
func (w *World) Place(a Actor) (Point, bool, error) {
	found := w.actor(a)
	if found.Gone() {
		remains := w.sim.Notices.RemainsOf(int64(a))
		return pointOf(remains.Place), remains.Placed, w.checkIDs(a)
	}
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

// Base returns a stat before its modifiers and limits: the actor's own base, or else its archetype's, or else the default.
func (w *World) Base(a Actor, stat *Name) (base Number, err error) {
	r := w.resolve(stat)
	if err := w.check(r, names.Stat); err != nil {
		return 0, err
	}
	s := w.sim.Program.Stats[r.Member.Stat]
	err = w.read(a, func(a *state.Actor) { base = Number(w.sim.Stats.Base(a, s, s.MemberOf(r.Member.Portion))) })
	return base, err
}

// IsEnemy reports whether a selector's "enemy" would keep other for a. An actor that has gone is nobody's enemy.
func (w *World) IsEnemy(a, other Actor) (bool, error) { return w.isOnSide(ir.Enemy, a, other) }

// IsAlly reports whether a selector's "ally" would keep other for a. An actor is not its own ally.
func (w *World) IsAlly(a, other Actor) (bool, error) { return w.isOnSide(ir.Ally, a, other) }

func (w *World) isOnSide(word ir.Who, a, other Actor) (bool, error) {
	s, self, found := &w.sim.State, w.actor(a), w.actor(other)
	sides := spatial.Sides{Word: word, Self: self.Ref(), Side: s.Side(self)}
	return !self.Gone() && !found.Gone() && sides.Include(found.Ref(), s.Side(found)), w.checkIDs(a, other)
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
