package action

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// runAutos tries all autos, and reports whether trying them again in the next tick could do anything.
func (as *Abilities) runAutos() (busy bool) {
	w, draws, faults := as.w, as.w.State.Draws(), as.w.Faults
	as.autosBusy = false
	// The roster is copied, because an auto may change it.
	as.roster = append(as.roster, w.State.Roster(layout.WithAutos)...)
	for i := range len(as.roster) {
		if a := w.State.Living(as.roster[i]); !a.Gone() && (w.Off[sim.SleepingAutos] || a.Cache.AutosSleep <= w.State.Tick() && !as.outOfReach(a)) {
			as.tryAutos(a)
		}
	}
	as.roster = as.roster[:0]
	return as.autosBusy || w.State.Draws() != draws || w.Faults != faults
}

// outOfReach reports whether it is sure that each of an actor's autos needs an enemy in range, and has none.
func (as *Abilities) outOfReach(a *state.Actor) bool {
	w, farthest := as.w, Num(0)
	autos := w.State.Shape(a).Autos
	for i := range autos {
		reach := w.Program.Abilities[autos[i].Ability].EnemyWithin
		if reach == nil || w.Off[sim.GridCache] {
			return false
		}
		radius := reach.Constant
		if reach.Cached != nil {
			radius = w.Stats.Cached(a, reach.Cached, 0)
		}
		if farthest = max(farthest, radius); radius == state.Unknown {
			return false
		}
	}
	w.Space.Refresh()
	return w.Space.NoEnemyNear(w.State.Side(a), a.At(), farthest)
}

// tryAutos tries each of an actor's autos, and lets the actor sleep while all are on cooldown.
func (as *Abilities) tryAutos(a *state.Actor) {
	w := as.w
	self, autos := a.Ref(), w.State.Shape(a).Autos
	w.Misses[sim.SleepingAutos]++
	// Whatever could wake the actor sooner sets this to 0.
	a.Cache.AutosSleep = state.MaxTicks + w.State.Tick()
	for i := range autos {
		ab := w.Program.Abilities[autos[i].Ability]
		w.Begin()
		as.tryAuto(a, ab, &autos[i])
		w.End()
		if a.Ref() != self {
			return
		}
		until := w.Cooldowns.runsUntil(a, ab)
		a.Cache.AutosSleep, as.autosBusy = min(a.Cache.AutosSleep, until), as.autosBusy || ab.ReadsTime && until <= w.State.Tick()
	}
}

func (as *Abilities) tryAuto(a *state.Actor, ab *Ability, g *layout.Grant) {
	// An earlier auto may have ended the effect that granted this one.
	if g.Effect != ir.None && as.Granted(a, &ir.Name{Ability: ab.ID, Tag: ir.None}) == nil {
		return
	}
	f := as.Enter(a, ab)
	if as.checkReady(f, ab) == Done && as.aimAuto(f, ab, g) && as.checkCosts(f, ab) == Done {
		as.use(f, ab, false)
		as.autosBusy = true
	}
	as.w.Exit()
}

// aimAuto gives an auto its target, and reports whether the auto has what it needs.
func (as *Abilities) aimAuto(f *sim.Frame, ab *Ability, g *layout.Grant) bool {
	w := as.w
	if ab.Target == nil {
		return true
	}
	rank := ab.Target.Rank
	if g.Rank != ir.None {
		rank = w.Program.Ranks[g.Rank]
	}
	// The rank on an effect's grant may read that effect's instance.
	if g.Effect != ir.None {
		slot := w.State.FirstInstance(f.Holder, g.Effect)
		if slot == 0 {
			return false
		}
		f.Instance = w.State.Instance(slot)
	}
	f.Target = ab.Target.PickBy(f, rank, ab)
	return f.Target != 0
}
