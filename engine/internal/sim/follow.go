package sim

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file is what a client's replica needs of the rules. Package replica does the rest.

// A Follower holds the hooks of a replica, and is zero in any other world.
type Follower struct {
	// Still is set while no pool follows its limits, and the end of a step does nothing. The server does those.
	Still bool
	// Told returns the server's value for a stat that may read a hidden actor.
	Told func(id int64, s *Stat, member layout.Member) (Num, bool)

	untold statOf
}

// asTold replaces a value that a replica has worked out by the server's. What filtered modifiers add is kept.
func (st *Stats) asTold(key statOf, s *Stat, value Num, rule *Frame) Num {
	follower := &st.w.Follower
	told, known := follower.Told(key.actor.ID(), s, key.member)
	if !known || key == follower.untold {
		return value
	}
	if outer := follower.untold; rule != nil {
		follower.untold = key
		st.withoutTrace(func() { told = gap(st.compute(key.actor, s, key.member, nil), st.w.Add(&s.Pos, told, value)) })
		follower.untold = outer
	}
	return st.limited(s, "with what only the server sees", value, told)
}

// Drop takes a replica's actor out of the world.
func (as *Actors) Drop(a *state.Actor) {
	// Its team's members are told their new sides.
	as.w.State.Unmark(a, state.Team)
	as.remove(a)
}

// Renew makes a replica's actor with an id, or empties the one that there is, which must have no cast.
func (as *Actors) Renew(id int64, archetype ir.ArchetypeID) {
	w, a := as.w, as.w.State.ByID(id)
	if w.Space.Invalidate(); a.Gone() {
		w.State.NewActor(id, archetype)
		return
	}
	for pile := range ir.PileID(len(w.Program.Piles)) {
		for !w.State.FirstInPile(a, pile).Gone() {
			as.takeOut(w.State.FirstInPile(a, pile))
		}
	}
	if a.Cache.Observed {
		w.Observers.note(a)
	}
	w.Stats.actorGoing(a)
	w.State.Renew(a, archetype)
}
