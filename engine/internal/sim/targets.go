package sim

import (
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
		rank = &Rank{By: ir.Nearest}
	}
	defer as.w.Exit()
	f := as.Enter(a, ab)
	if best := as.w.Finder.pick(f, ab.Target, rank, ab); best != 0 {
		return best
	}
	return as.w.Finder.pick(f, ab.Target, rank, nil)
}
