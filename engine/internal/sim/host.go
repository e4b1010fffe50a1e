package sim

import (
	"slices"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// Sight asks the host who can see whom. The host may read the world meanwhile, in the middle of a step.
type Sight struct {
	w *World
	// Ask is nil if there is no host to ask.
	Ask func(viewer, other int64) bool
	// Asking is set while Ask runs. The world must not be changed then.
	Asking bool
}

// Sees reports whether one actor can see another. A search from inside Ask, or by an actor that has gone, sees everyone.
func (s *Sight) Sees(viewer, other *state.Actor) bool {
	w := s.w
	if s.Ask == nil || s.Asking || viewer.Gone() || viewer == other {
		return true
	}
	// The host's reads are steps of their own, and must leave this one as they found it.
	meter, recorder, quiet := w.Meter, w.Recorder, w.Notices.Quiet
	defer func() {
		w.Meter, w.Recorder, w.Notices.Quiet, s.Asking = meter, recorder, quiet, false
	}()
	s.Asking = true
	w.Recorder = receipt.Recorder{Labels: recorder.Labels, State: recorder.State, Facts: recorder.Facts}
	return w.Actions.AskSight(viewer.ID(), other.ID())
}

// Observers lists the actors whose stats the host watches, and may have changed.
type Observers struct {
	// Changed holds ids. All is set instead when the state has been replaced, or its caches emptied.
	Changed []int64
	All     bool
}

// note lists an actor that is Observed. The host marks the actor again as it reads the stats.
func (o *Observers) note(a *state.Actor) {
	a.Cache.Observed = false
	if len(o.Changed) == cap(o.Changed) {
		slices.Sort(o.Changed)
		o.Changed = slices.Compact(o.Changed)
	}
	o.Changed = append(o.Changed, a.ID())
}

// Dice can stand in for the world's stream of draws, for random, roll and chance.
type Dice interface {
	// Below returns a whole number from 0 to below n.
	Below(n uint64) uint64
	// Chance reports whether something with a likelihood happens.
	Chance(likelihood Num) bool
}

// Below draws a whole number from 0 to below n.
func (w *World) Below(n uint64) uint64 {
	if w.Dice != nil {
		return w.Dice.Below(n)
	}
	return w.State.Draw(n)
}

// Chance draws whether something with a likelihood happens.
func (w *World) Chance(likelihood Num) bool {
	if w.Dice != nil {
		return w.Dice.Chance(likelihood)
	}
	return Num(w.State.Draw(uint64(num.One))) < likelihood
}

// Base returns a stat's base.
func (st *Stats) Base(a *state.Actor, s *Stat, member layout.Member) Num {
	f := st.w.Enter(a)
	defer st.w.Exit()
	f.Portion = member
	return st.baseOf(f, s, member)
}
