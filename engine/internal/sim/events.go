package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// Events raises events, and runs the rules that hear them.
type Events struct {
	w       *World
	byDepth [budget.MaxDepth + 1]*event.Event
	procs   int // how many after Damage rules are running
	running []runningRule
	bound   []boundStep
	heard   []state.Ref // scratch, for bystanders
	// lastResult is that of the last change that followed a steady plan.
	lastResult state.HitResult
	lastChange *PoolChange
	plans      planTable
	planned    event.Event // what the expressions of a plan see
	// Raised counts, for each kind, the events that were not cancelled.
	Raised []int
}

// Draft returns the event that will be raised next, for the caller to fill in. Working out an expression raises
// nothing, so the draft is safe until the caller raises it.
func (es *Events) Draft(kind ir.EventID, cause *layout.Cause) *event.Event {
	ev := &es.byDepth[es.w.Meter.Depth(budget.Events)]
	if *ev == nil {
		*ev = new(event.Event)
	}
	(*ev).Reset(kind, cause)
	return *ev
}

// DraftFrom is Draft for an event that a block raises, with some tags written on the statement.
func (es *Events) DraftFrom(f *Frame, kind ir.EventID, written *layout.TagSet) *event.Event {
	ev := es.Draft(kind, f.Cause)
	if ev.Tags.Add(written); f.Periodic {
		ev.Tags.First |= 1 << ir.TagPeriodic
	}
	return ev
}

// open begins a drafted event, if the step may go deeper. Each event that opens needs a close.
func (es *Events) open(ev *event.Event, source, target *state.Actor) bool {
	w := es.w
	if !w.Meter.Enter(budget.Events) {
		return false
	}
	if len(ev.Parts) == 0 {
		ev.Parts = append(ev.Parts, event.Part{Portion: w.Program.Untyped})
	}
	ev.Source, ev.Target, ev.Since = source, target, w.State.Seq()
	ev.SourceShape, ev.TargetShape = w.State.Shape(source), w.State.Shape(target)
	if w.Recorder.On() {
		w.Recorder.OpenEvent(ev)
	}
	return true
}

// before runs the before rules, and reports whether the event goes on.
func (es *Events) before(ev *event.Event) bool {
	if ev.Frozen != nil || ev.Redirected != nil {
		es.runStandInRules(ev)
	} else if es.mayBeHeard(ev.Kind, layout.Before, ev.SourceShape, ev.TargetShape) || es.isFollowed(ev) {
		es.runRules(ev, layout.Before)
	}
	return !ev.Cancelled && !es.w.Meter.Stopped()
}

// after runs the after rules, and then counts the event for whatever lasts a number of such events.
func (es *Events) after(ev *event.Event) {
	es.Raised[ev.Kind]++
	if ev.Frozen = nil; es.mayBeHeard(ev.Kind, layout.After, ev.SourceShape, ev.TargetShape) || es.isFollowed(ev) {
		es.runRules(ev, layout.After)
	}
	if ev.Source.CountsEvents() || ev.Target.CountsEvents() {
		es.count(ev)
	}
}

func (es *Events) close(ev *event.Event) {
	if es.w.Meter.Leave(budget.Events); es.w.Recorder.On() {
		es.w.Recorder.CloseEvent(ev)
	}
}

func (es *Events) mayBeHeard(kind ir.EventID, phase layout.Phase, source, target *layout.Shape) bool {
	return (source.Listens|target.Listens)&layout.MaskOf(kind, phase) != 0 || kind >= ir.FirstDeclared ||
		es.w.State.RosterLen(layout.Bystanders(kind)) > 0
}

// isFollowed reports whether a rule may hear an event as one of its instance's source.
func (es *Events) isFollowed(ev *event.Event) bool {
	return (ev.Source.Is(state.Followed) || ev.Target.Is(state.Followed)) && es.w.Program.HasSourceRules[ev.Kind]
}

// hasNoListeners reports whether a built-in event would pass with nothing to show for it, so that its caller need
// only count it.
func (es *Events) hasNoListeners(kind ir.EventID, source, target *state.Actor) bool {
	w := es.w
	if source.CountsEvents() || target.CountsEvents() || w.Recorder.On() || !w.Meter.CanEnter(budget.Events) {
		return false
	}
	return !w.Program.HasRules[kind] ||
		!es.mayBeHeard(kind, layout.Before, w.State.Shape(source), w.State.Shape(target)) &&
			!es.mayBeHeard(kind, layout.After, w.State.Shape(source), w.State.Shape(target))
}

// RaiseAfterOnly raises a drafted event that only after rules hear.
func (es *Events) RaiseAfterOnly(ev *event.Event, source, target *state.Actor) {
	if es.open(ev, source, target) {
		es.after(ev)
		es.close(ev)
	}
}

// Raise raises a drafted event of a declared kind.
func (es *Events) Raise(ev *event.Event, source, target *state.Actor) {
	if target.Gone() || !es.open(ev, source, target) {
		return
	}
	if w := es.w; es.before(ev) {
		if w.Notices.Wants(notice.EventRaised) {
			w.Notices.AddEvent(notice.EventRaised, ev, w.Program.Facts)
		}
		es.after(ev)
	}
	es.close(ev)
}

// ChangePool raises a drafted Damage, Heal, Gain or Lose, lands it on a pool, and returns what landed.
func (es *Events) ChangePool(ev *event.Event, p *Pool, source, target *state.Actor) Num {
	if target.Gone() || target.Is(state.Dying) && ev.Kind != ir.Lose {
		return 0
	}
	if ev.Kind >= ir.Gain {
		ev.Pool = p.ID
	} else if ev.Kind == ir.Damage && es.procs > 0 {
		ev.Tags.First |= 1 << ir.TagProc
	}
	if !es.open(ev, source, target) {
		return 0
	}
	if es.before(ev) {
		es.land(ev, p)
		es.after(ev)
	}
	es.close(ev)
	return ev.Landed
}

func (es *Events) land(ev *event.Event, p *Pool) {
	w, amount, way := es.w, ev.Amount(), state.Rising
	if ev.Kind == ir.Damage || ev.Kind == ir.Lose {
		way = state.Falling
	}
	switch amount = w.Pools.CutChange(ev.Target, p, amount, way); {
	case way == state.Falling:
		ev.Landed = w.Pools.Add(ev.Target, p, -amount, ev.Source)
	case !ev.Target.Is(state.Dying):
		ev.Landed = w.Pools.Add(ev.Target, p, amount, ev.Source)
	}
	ev.Excess = amount - ev.Landed
	if w.Recorder.On() {
		w.Recorder.Landing(ev, p.ID)
	}
	if ev.Absorbed > 0 && ev.Kind == ir.Damage && w.Notices.Wants(notice.HitAbsorbed) {
		w.Notices.Add(notice.HitAbsorbed, ev.Target, ev.Source, ev.Cause.Name).Value = ev.Absorbed
	}
	if w.Notices.Wants(notice.Damaged) && ev.Kind == ir.Damage {
		w.Notices.AddEvent(notice.Damaged, ev, w.Program.Facts)
	} else if w.Notices.Wants(notice.Healed) && ev.Kind == ir.Heal {
		w.Notices.AddEvent(notice.Healed, ev, w.Program.Facts)
	}
}
