package action

import (
	"ledger/engine/internal/selector"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// BestTarget returns the actor that an auto of an ability would be aimed at, or else the first that passes the target
// line, or 0. With no rank they go by nearest.
func (as *Abilities) BestTarget(a *state.Actor, ab *Ability) state.Ref {
	if ab.Target == nil {
		return 0
	}
	rank := ab.Target.Rank
	if rank == nil {
		rank = &selector.Rank{By: ir.Nearest}
	}
	defer as.w.Exit()
	f := as.Enter(a, ab)
	if best := ab.Target.PickBy(f, rank, ab); best != 0 {
		return best
	}
	return ab.Target.PickBy(f, rank, nil)
}

// Usable reports whether the ability's requirements and costs hold for the frame's target.
func (ab *Ability) Usable(f *sim.Frame) bool { return Of(f).Abilities.checkCosts(f, ab) == Done }
