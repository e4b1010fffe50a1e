package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
)

// This file ends the instances whose "lasts while" has become false.
//
// Such a condition is live in the way that a pool's limit is: when what it reads changes, its holder is listed. Between
// steps every condition holds, and the oldest listed actor is tested first. So an actor that is listed for no reason
// changes nothing, and the result does not depend on what was cached.

// listForTest has the conditions of an actor's instances tested as the step ends.
func (es *Effects) listForTest(a *state.Actor) {
	if !a.Cache.Untested && !a.Gone() {
		a.Cache.Untested, es.w.Actors.unfinished = true, true
		es.untested.Push(a.Ref())
	}
}

// endLapsed tests the listed actors, until none is left or the step stops.
func (es *Effects) endLapsed() {
	for w := es.w; len(es.untested) > 0 && !w.Meter.Stopped(); {
		a := es.testNext(func(slot int32) {
			if !w.Meter.Stopped() && es.lapsed(slot) && w.Meter.Charge(budget.Death) {
				es.End(slot, true)
			}
		})
		if w.Meter.Stopped() {
			es.listForTest(a)
		}
	}
}

// dropLapsed is endLapsed for a step that has run out of budgets. The instances go with no block and no event, so
// nothing can bring them back. An instance whose condition takes more than a whole budget goes too.
func (es *Effects) dropLapsed() {
	for w := es.w; len(es.untested) > 0; {
		es.testNext(func(slot int32) {
			if w.Meter.Begin(); es.lapsed(slot) || w.Meter.Stopped() {
				es.release(slot, w.State.Instance(slot))
				w.State.FreeInstance(slot)
			}
			w.Recover()
		})
	}
}

// testNext takes the oldest actor off the list, and calls test for each of its instances that has a condition.
func (es *Effects) testNext(test func(slot int32)) *state.Actor {
	w, first := es.w, len(es.w.handles)
	a := w.State.Living(es.untested.Pop())
	a.Cache.Untested = false
	for _, effect := range w.State.Shape(a).Conditional {
		for slot := w.State.FirstInstance(a, effect); slot != 0; slot = w.State.Instance(slot).Next() {
			if w.State.Instance(slot).Flags()&state.FromAura == 0 {
				w.handles = append(w.handles, w.State.HandleOf(slot))
			}
		}
	}
	for i, last := first, len(w.handles); i < last; i++ {
		if h := w.handles[i]; w.State.Holds(h) {
			test(h.Slot)
		}
	}
	w.handles = w.handles[:first]
	return a
}

// lapsed reports whether an instance's condition is false.
func (es *Effects) lapsed(slot int32) bool {
	w, st, in := es.w, &es.w.Stats, es.w.State.Instance(slot)
	f := w.EnterInstance(slot, in)
	st.watcher, st.uncacheable, st.settling = nodeOf{f.Holder, LimitsNode}, false, true
	holds := st.Charge(budget.Statement) && w.Program.Effects[in.Effect()].While(f)
	st.watcher, st.settling = nodeOf{}, false
	f.Holder.Cache.Faulted = f.Holder.Cache.Faulted || st.uncacheable
	w.Exit()
	return !holds
}
