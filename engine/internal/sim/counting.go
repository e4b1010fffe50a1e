package sim

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
)

// count counts an event for its source's and its target's timers. Those that run out go in the order of a tick:
// charges, waits, expiries.
func (es *Events) count(ev *event.Event) {
	w := es.w
	first := len(w.handles)
	if ev.Source.CountsEvents() && ev.Source != ev.Target {
		es.countInstances(ev, ev.Source)
	}
	if ev.Target.CountsEvents() {
		es.countInstances(ev, ev.Target)
		w.Cooldowns.count(ev)
		w.Waits.count(ev)
	}
	for i, last := first, len(w.handles); i < last; i++ {
		// The effect may have been applied again since the instance was counted.
		if h := w.handles[i]; w.State.Holds(h) {
			if t := w.State.Instance(h.Slot).Timer(); t.Unit() == state.Events && t.Due() == 0 {
				w.Effects.end(h.Slot, true)
			}
		}
	}
	w.handles = w.handles[:first]
}

// countInstances lists in w.handles the instances for which an event was the last.
func (es *Events) countInstances(ev *event.Event, a *state.Actor) {
	w := es.w
	w.Meter.Charge(int64(a.InstanceCount()))
	w.State.Written(a)
	for i := range a.HeldCount() {
		for _, slot := w.State.HeldAt(a, i); slot != 0; slot = w.State.Instance(slot).Next() {
			in := w.State.Instance(slot)
			if in.Timer().Awaits(ev.Kind, ev.Since) && es.countsFor(slot, in, ev) && w.State.CountDown(in.Timer()) {
				w.handles = append(w.handles, w.State.HandleOf(slot))
			}
		}
	}
}

func (es *Events) countsFor(slot int32, in *state.Instance, ev *event.Event) bool {
	w := es.w
	holder, e := w.State.Holder(in), w.Program.Effects[in.Effect()]
	switch {
	case in.Flags()&state.OwnCount == 0:
		return holder == ev.Target
	case e.Effect.Lasts.By && holder != ev.Source, !e.Effect.Lasts.By && holder != ev.Target:
		return false
	case e.Counts != nil && !ev.Passes(e.Counts):
		return false
	case e.CountsWhen == nil:
		return true
	}
	f := w.EnterInstance(slot, in)
	f.Event = ev
	holds := e.CountsWhen(f)
	w.Exit()
	return holds
}
