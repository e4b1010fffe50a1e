package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// A heldPool is one pool of one actor.
type heldPool struct {
	actor state.Ref
	pool  *Pool
}

// Together runs a block during which no limit is worked out again, and no max holds its pool down.
// It reports whether what follows the block may run.
func (ps *Pools) Together(f *Frame, block *Body) bool {
	ps.together++
	goesOn := block.Run(f)
	if ps.together--; ps.together > 0 {
		return goesOn
	}
	ps.w.Stats.Settle()
	for _, each := range ps.overfull {
		a := ps.w.State.Living(each.actor)
		if stored := ps.w.State.Pool(a, each.pool.ID); stored.Exists() && stored.Amount() > stored.Max() {
			ps.w.Recorder.LimitsMoved(a, each.pool.ID, stored.Amount(), stored.Max())
			ps.write(a, each.pool, stored, stored.Max())
		}
	}
	ps.overfull = ps.overfull[:0]
	return goesOn
}

// pastMax returns the amount that a pool takes in place of one that is above its max.
func (ps *Pools) pastMax(a *state.Actor, p *Pool, stored state.Pool, amount Num) Num {
	if ps.together == 0 {
		return stored.Max()
	}
	if stored.Amount() <= stored.Max() {
		ps.overfull = append(ps.overfull, heldPool{a.Ref(), p})
	}
	return min(amount, p.Cut(num.Max))
}
