package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
	"ledger/internal/num"
)

// maxLimitMoves is how often, beyond a few times for each pool of each actor, limits may move each other at one time.
const maxLimitMoves = 1000

// unsettle lists an actor whose pools' limits may have moved, or whose instances' conditions may have changed.
func (st *Stats) unsettle(a *state.Actor) {
	if a.Is(state.Initializing) || a.Gone() || st.w.Follower.Still {
		return
	}
	shape := st.w.State.Shape(a)
	// A restored actor is not marked as paced for a cooldown that has ended, so the mark alone must not cost work.
	if !a.Cache.Unsettled && (shape.Bounded || a.Is(state.Paced) && st.w.Actions.HasRate(a)) {
		a.Cache.Unsettled = true
		st.unsettled.Push(a.Ref())
	}
	if len(shape.Conditional) > 0 {
		st.w.Effects.listForTest(a)
	}
}

// Settle works out the limits that may have moved.
func (st *Stats) Settle() {
	if len(st.unsettled) > 0 {
		st.AddRisk(0)
		st.settle()
	}
	if st.w.Meter.TooRisky() {
		st.AddRisk(0)
	}
}

// settle goes oldest actor first. In that order, an actor that is listed for no reason changes nothing, so the result
// does not depend on what was cached.
func (st *Stats) settle() {
	w := st.w
	if w.Pools.together > 0 {
		return
	}
	moves := maxLimitMoves + 4*w.State.ActorCount()*len(w.Program.Pools)
	st.settling = true
	for len(st.unsettled) > 0 && w.Meter.ChargeCache(budget.Settling) {
		a := w.State.Living(st.unsettled.Pop())
		a.Cache.Unsettled = false
		for _, id := range w.State.Shape(a).Pools {
			if p := w.Program.Pools[id]; p.LiveLimits && w.Pools.UpdateLimits(a, p) {
				if moves--; moves < 0 {
					w.Fault(&p.Pos, limitsOscillate)
					st.abandonSettling()
					st.settling = false
					return
				}
			}
		}
		if a.Is(state.Paced) {
			w.Actions.UpdateRates(a)
		}
		if !w.Meter.ChargeCache(0) {
			st.unsettle(a)
		}
	}
	st.settling = false
}

// abandonSettling leaves limits as they are, until their actor next changes.
func (st *Stats) abandonSettling() {
	for _, r := range st.unsettled {
		if a := st.w.State.Living(r); !a.Gone() {
			a.Cache.Unsettled, a.Cache.Faulted = false, true
		}
	}
	st.unsettled = st.unsettled[:0]
}

// LimitsOf works out a pool's min and max. The min wins if they cross.
func (st *Stats) LimitsOf(a *state.Actor, p *Pool) (low, high Num) {
	w := st.w
	f, reading := w.Enter(a), w.Recorder.Reading
	if st.settling && !w.Meter.Exact() {
		// Some peers settle more actors than others, so even a heavy formula is paid for only as a risk.
		defer w.Meter.EndFree(w.Meter.BeginFree())
	}
	w.Recorder.Reading, st.watcher, st.uncacheable, high = nil, nodeOf{a, LimitsNode}, false, num.Max
	if p.Min != nil {
		low = p.Cut(p.Min(f))
	}
	if p.Max != nil {
		high = p.Cut(p.Max(f))
	}
	w.Exit()
	w.Recorder.Reading, st.watcher = reading, nodeOf{}
	a.Cache.Faulted = a.Cache.Faulted || st.uncacheable
	return low, max(low, high)
}

// SettledValue works out live code for an actor, which is settled again when anything that the code read changes.
func (st *Stats) SettledValue(a *state.Actor, code NumExpr) Num {
	w := st.w
	f, reading := w.Enter(a), w.Recorder.Reading
	w.Recorder.Reading, st.watcher, st.uncacheable = nil, nodeOf{a, LimitsNode}, false
	value := code(f)
	w.Exit()
	w.Recorder.Reading, st.watcher = reading, nodeOf{}
	a.Cache.Faulted = a.Cache.Faulted || st.uncacheable
	return value
}
