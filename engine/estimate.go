package engine

import (
	"ledger/engine/internal/estimate"
	"ledger/engine/internal/names"
	"ledger/internal/ir"
)

// A Spread is the least, the mean and the most that an amount can be.
type Spread struct{ Low, Mean, High Number }

// An Estimate is what one use of an ability does to one actor.
type Estimate struct{ Damage, Healing Spread }

// Estimate returns the damage and the healing of one use of an ability, or of an actor's first with a tag. It changes
// nothing, gives the same answer until the actors change, and tells nothing of the next draw.
//
// The ability is used whether or not Act would accept it. A cast ends at once, each shot hits, and the waits, channel
// and periodic effects that the ability starts run for up to a minute. Nobody dies, and what a pool has no room for
// counts too. With no actor as the target, an actor with default stats and no effects stands in.
// docs/receipts.md says how the mean and the ends are found.
func (w *World) Estimate(a Actor, ability *Name, target Target) (Estimate, error) {
	s, r := &w.sim, w.resolve(ability)
	if err := w.check(r, names.AbilityOrTag, a, target.actor); err != nil {
		return Estimate{}, err
	}
	caster := w.actor(a)
	ab := s.Abilities.Granted(caster, &r.Name)
	if r.Ability != ir.None {
		ab = s.Program.Abilities[r.Ability]
	}
	if ab == nil || caster.Gone() {
		return Estimate{}, nil
	}
	if w.estimator == nil {
		w.estimator = new(estimate.Estimator)
	}
	target.point.Actor = s.State.RefOf(int64(target.actor))
	damage, healing := w.estimator.Run(s, caster, ab, target.point)
	return Estimate{spreadOf(damage), spreadOf(healing)}, nil
}

func spreadOf(s estimate.Spread) Spread { return Spread{Number(s.Low), Number(s.Mean), Number(s.High)} }
