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
	// Foresee is called by an outermost dry Act that passes its tests, which first starts the ability's cooldowns.
	Foresee func(Use)

	untold statOf
}

// A Use is an ability that has been accepted.
type Use struct {
	Ability *Ability
	Target  int64
	Ticks   int64 // of its cast or channel
	// Paid is set if its costs and its own cooldowns come now, and not at the end of a cast.
	Paid  bool
	Costs []Payment
}

// A Payment is what a Use takes from a pool.
type Payment struct {
	Payer  int64
	Pool   *Pool
	Amount Num
}

func (as *Abilities) foresee(f *Frame, ab *Ability, ticks int64) {
	w := as.w
	use := Use{Ability: ab, Target: w.State.Living(f.Target).ID(), Ticks: ticks, Paid: ticks == 0 || ab.Cast == nil}
	if w.Cooldowns.start(f, ab, true); use.Paid {
		for _, p := range as.bill {
			use.Costs = append(use.Costs, Payment{p.payer.ID(), p.pool, p.amount})
		}
		w.Cooldowns.start(f, ab, false)
	}
	w.Follower.Foresee(use)
}

// Recharge gives back the charge of a replica's cooldown that has run out.
func (cs *Cooldowns) Recharge(a *state.Actor, c *state.Cooldown) { cs.onEnded(a, c) }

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

// Renew makes a replica's actor with an id, or empties the one that there is.
func (as *Actors) Renew(id int64, archetype ir.ArchetypeID) {
	w, a := as.w, as.w.State.ByID(id)
	if w.Space.Invalidate(); a.Gone() {
		w.State.NewActor(id, archetype)
		return
	}
	if a.Cast() != 0 {
		w.Abilities.endCast(a)
	}
	for pile := range ir.PileID(len(w.Program.Piles)) {
		for !w.State.FirstInPile(a, pile).Gone() {
			w.State.Take(w.State.FirstInPile(a, pile))
		}
	}
	if a.Cache.Observed {
		w.Observers.note(a)
	}
	w.Stats.actorGoing(a)
	w.State.Renew(a, archetype)
}
