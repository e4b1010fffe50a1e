package sim

import "ledger/engine/internal/state"

// This file is the world's side of counting the work of caches. Package budget explains the idea.

// AddRisk notes the most that a read or a search could cost in filling caches.
func (st *Stats) AddRisk(work int64) {
	if st.w.Meter.AddRisk(work); st.w.Meter.TooRisky() && len(st.reads) == 0 && !st.settling && !st.explaining {
		st.EmptyCaches()
		st.w.Meter.BeginExact()
	}
}

func (st *Stats) wideRisk() int64 {
	const most = 1 << 32 // which keeps the product in range
	return min(st.w.Program.Weight, most) * int64(st.w.State.ActorCount())
}

func (st *Stats) addWideRisk() {
	// Which actors are settled for no reason depends on what was cached.
	if !st.settling {
		st.w.Meter.AddWideRisk(st.wideRisk())
	}
}

// EmptyCaches puts the caches in a state that depends on nothing but the world's own state.
func (st *Stats) EmptyCaches() {
	s := &st.w.State
	s.Cache.Clear()
	st.w.Groups.Forget()
	// Inside a "together" the list is paid for later, so it must not keep an actor that only some peers had listed.
	st.unsettled = st.unsettled[:0]
	s.EachWithCache(func(a *state.Actor) {
		a.Cache = state.Cache{Untested: a.Cache.Untested, AutosSleep: a.Cache.AutosSleep}
		s.Touch(a)
		st.unsettle(a)
	})
	st.w.Space.Invalidate()
	st.w.Observers.All = true
	// Limits must be read again, for the actors that they depend on to know of them.
	st.emptying = true
	st.settle()
	st.emptying = false
}
