package action

import (
	"slices"

	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file is what a client's replica needs of abilities. Package replica does the rest.

// A Use is an ability that has been accepted.
type Use struct {
	Ability *Ability
	Target  int64
	Point   *state.Point // for an ability that takes one
	Inputs  []Num        // as its cast keeps them
	Ticks   int64        // of its cast or channel
	// Paid is set if its costs and its own cooldowns come now, and not at the end of a cast.
	Paid  bool
	Costs []Payment
}

// A Payment is what a Use takes from a pool.
type Payment struct {
	Payer  int64
	Pool   *sim.Pool
	Amount Num
}

func (as *Abilities) foresee(f *sim.Frame, ab *Ability, ticks int64) {
	w := as.w
	use := Use{Ability: ab, Target: w.State.Living(f.Target).ID(), Ticks: ticks, Paid: ticks == 0 || ab.Cast == nil}
	if place, placed := w.PlaceOf(sim.Target{Actor: f.Target}); placed && ab.AtPoint {
		use.Point = &place
	}
	if ab.NamesPaid && ab.Channel != nil {
		as.noteBill(f, ab)
	}
	use.Inputs = slices.Clone(f.Inputs)
	if w.Cooldowns.start(f, ab, true); use.Paid {
		for _, p := range as.bill {
			use.Costs = append(use.Costs, Payment{p.payer.ID(), p.pool, p.amount})
		}
		w.Cooldowns.start(f, ab, false)
	}
	w.Foresee(use)
}

// Recharge gives back the charge of a replica's cooldown that has run out.
func (cs *Cooldowns) Recharge(a *state.Actor, c *state.Cooldown) { cs.onEnded(a, c) }

// Renew makes a replica's actor with an id, or empties the one that there is.
func (w *World) Renew(id int64, archetype ir.ArchetypeID) {
	if a := w.State.ByID(id); a.Cast() != 0 {
		w.Abilities.endCast(a)
	}
	w.Actors.Renew(id, archetype)
}
