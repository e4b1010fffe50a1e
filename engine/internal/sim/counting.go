package sim

import (
	"slices"

	"ledger/engine/internal/budget"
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
		w.Actions.CountCooldowns(ev)
		w.Waits.count(ev)
	}
	if ev.Source.Is(state.Followed) || ev.Target.Is(state.Followed) {
		es.countFollowers(ev)
	}
	for i, last := first, len(w.handles); i < last; i++ {
		// The effect may have been applied again since the instance was counted.
		if h := w.handles[i]; w.State.Holds(h) {
			if t := w.State.Count(w.State.Instance(h.Slot)); t.Unit() == state.Events && t.Due() == 0 {
				w.Effects.End(h.Slot, true)
			}
		}
	}
	w.handles = w.handles[:first]
}

// countInstances lists in w.handles the instances for which an event was the last.
func (es *Events) countInstances(ev *event.Event, a *state.Actor) {
	w := es.w
	w.Meter.Charge(int64(a.InstanceCount()))
	for i := range a.HeldCount() {
		for _, slot := w.State.HeldAt(a, i); slot != 0; slot = w.State.Instance(slot).Next() {
			if es.isLastFor(slot, ev, false) {
				w.handles = append(w.handles, w.State.HandleOf(slot))
			}
		}
	}
}

// countFollowers is countInstances for the instances that count their source's events.
func (es *Events) countFollowers(ev *event.Event) {
	w, first := es.w, len(es.w.handles)
	es.listFollowers(ev)
	sortBySeq(w.handles[first:])
	last := slices.DeleteFunc(w.handles[first:], func(h state.Handle) bool { return !es.isLastFor(h.Slot, ev, true) })
	w.handles = w.handles[:first+len(last)]
}

// listFollowers lists in w.handles the instances that follow an event's source or its target.
func (es *Events) listFollowers(ev *event.Event) {
	if es.listFollowersOf(ev.Source); ev.Target != ev.Source {
		es.listFollowersOf(ev.Target)
	}
}

// listFollowersOf lists in w.handles the instances that follow an actor, and charges for them.
func (es *Events) listFollowersOf(a *state.Actor) {
	w, first := es.w, len(es.w.handles)
	w.handles = w.State.AppendFollowers(w.handles, a)
	w.Meter.Charge(budget.Candidate * int64(len(w.handles)-first))
}

// listAwaiting lists in w.handles, oldest first, the instances that count an actor's events as their source's and have
// no time to end them.
func (es *Events) listAwaiting(source *state.Actor) {
	w, first := es.w, len(es.w.handles)
	es.listFollowersOf(source)
	awaiting := slices.DeleteFunc(w.handles[first:], func(h state.Handle) bool {
		in := w.State.Instance(h.Slot)
		lasts := w.Program.Effects[in.Effect()].Effect.Lasts
		return lasts == nil || !lasts.Source || in.Flags()&state.OwnCount == 0 ||
			w.State.Count(in).Unit() != state.Events || in.Timer().Unit() == state.Ticks
	})
	sortBySeq(awaiting)
	w.handles = w.handles[:first+len(awaiting)]
}

// isLastFor counts an event for an instance, as one of its holder or else of its source, and reports whether the event
// was the last that the instance awaited.
func (es *Events) isLastFor(slot int32, ev *event.Event, ofSource bool) bool {
	s := &es.w.State
	in := s.Instance(slot)
	if !s.Count(in).Awaits(ev.Kind, ev.Since) || !es.countsFor(slot, in, ev, ofSource) {
		return false
	}
	s.Written(s.Holder(in))
	return s.CountDown(s.Count(in))
}

func (es *Events) countsFor(slot int32, in *state.Instance, ev *event.Event, ofSource bool) bool {
	w := es.w
	whose, e := w.State.Holder(in), w.Program.Effects[in.Effect()]
	if ofSource {
		whose = w.State.Living(in.Source())
	}
	switch lasts := e.Effect.Lasts; {
	case in.Flags()&state.OwnCount == 0:
		return !ofSource && whose == ev.Target
	case lasts.Source != ofSource, lasts.By && whose != ev.Source, !lasts.By && whose != ev.Target:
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
