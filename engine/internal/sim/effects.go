package sim

import (
	"slices"

	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Effects applies effects, and starts and ends their instances.
type Effects struct {
	w *World
	// Given is a stack of scratch lists for the callers of Apply.
	Given []Given
	// untested lists the actors whose instances' conditions may have become false.
	untested store.Heap[state.Ref]
}

// from reports whether an instance came from a source, where nil stands for any.
func (es *Effects) from(in *state.Instance, source *state.Actor) bool {
	return source == nil || es.w.State.Living(in.Source()) == source
}

// stacks returns all of an actor's stacks of an effect.
func (es *Effects) stacks(a *state.Actor, effect ir.EffectID) int64 {
	return es.w.State.Instance(es.w.State.FirstInstance(a, effect)).AllStacks()
}

// ReadStacks returns an actor's stacks of an effect that came from a source, or from any if source is nil.
func (es *Effects) ReadStacks(a *state.Actor, effect ir.EffectID, source *state.Actor, live bool) (stacks int64) {
	w, s := es.w, &es.w.State
	if source == nil {
		return es.stacks(a, effect)
	}
	for walk := s.Walk(a, effect, source); walk.Slot != 0 && (live && w.Stats.Charge(1) || !live && w.Meter.Charge(1)); {
		in := s.Instance(walk.Slot)
		if walk = walk.After(in); es.from(in, source) {
			stacks += in.Stacks()
		} else if live && source.Gone() {
			// This instance will count once its source has gone.
			w.Stats.Watch(s.Living(in.Source()), AliveNode)
		}
	}
	return stacks
}

// Remaining returns the ticks of the instance that has most. An instance that does not count time has none.
func (es *Effects) Remaining(a *state.Actor, effect ir.EffectID, source *state.Actor) (ticks int64) {
	s := &es.w.State
	for walk := s.Walk(a, effect, source); walk.Slot != 0 && es.w.Meter.Charge(1); {
		in := s.Instance(walk.Slot)
		if walk = walk.After(in); in.Timer().Unit() == state.Ticks && es.from(in, source) {
			ticks = max(ticks, s.Left(in.Timer()))
		}
	}
	return ticks
}

// SetKeep writes a keep of an instance.
func (es *Effects) SetKeep(in *state.Instance, index int, value Num) {
	if w := es.w; w.State.Keep(in, index) != value {
		w.State.SetKeep(in, index, value)
		w.Stats.Changed(w.State.Holder(in), &w.Program.Effects[in.Effect()].Change)
	}
}

// TakeKeeps works out the keeps of the frame's instance in order, except those that are given.
func (es *Effects) TakeKeeps(f *Frame, e *Effect, given []Given) {
	if len(e.Keeps) > layout.UsualWords {
		es.w.Meter.Charge(2 * budget.Term * int64(len(e.Keeps)))
	}
	for i, keep := range e.Keeps {
		var value Num
		if at := slices.IndexFunc(given, func(g Given) bool { return g.Index == i }); at >= 0 {
			value = given[at].Value
		} else {
			value = keep(f)
		}
		es.w.State.SetKeep(f.Instance, i, value)
	}
}

// attach makes a draft a new instance, with its modifiers in force and its time running.
func (es *Effects) attach(app *Application, slot int32, in *state.Instance) {
	w, a := es.w, app.Holder
	shape := a.ShapeID()
	w.State.SetFlags(in, app.Flags)
	w.State.Hold(slot, w.State.NextSeq())
	if app.Length.Unit != state.Never {
		w.State.StartTimer(a, in.Timer(), app.Length.Unit, app.Length.Event, app.ticks(app.Length))
		w.State.ScheduleExpiry(slot, in)
	}
	if app.orCount.Unit != state.Never {
		w.State.StartTimer(a, w.State.Count(in), state.Events, app.orCount.Event, app.ticks(app.orCount))
	}
	es.heldChanged(a, app.Effect, shape)
	es.NotifyApplied(in)
}

// heldChanged follows the start or the end of an instance, on an actor that had some shape before.
func (es *Effects) heldChanged(a *state.Actor, e *Effect, shape int32) {
	es.w.Stats.Changed(a, &e.Change)
	if a.ShapeID() != shape {
		es.w.Actors.reshaped(a)
	}
}

// NotifyApplied tells the host of an instance that is new, or has been applied again.
func (es *Effects) NotifyApplied(in *state.Instance) {
	if w := es.w; w.Notices.Wants(notice.EffectApplied) {
		holder := w.State.Holder(in)
		n := w.Notices.Add(notice.EffectApplied, holder, w.State.Living(in.Source()), w.Program.Effects[in.Effect()].Name)
		n.Value, n.Innate = num.FromInt(in.Stacks()), holder.Is(state.Initializing)
	}
}

// OnStarted does what follows once a new instance is in force: it sets its everies going, interrupts what the
// instance blocks, and runs on start.
func (es *Effects) OnStarted(h state.Handle) {
	w := es.w
	if !w.State.Holds(h) {
		return
	}
	in := w.State.Instance(h.Slot)
	a, e := w.State.Holder(in), w.Program.Effects[in.Effect()]
	w.State.PinInstance(in)
	es.StartEveries(w.EnterInstance(h.Slot, in), 0)
	w.Exit()
	if a.Cast() != 0 {
		w.Actions.InterruptIfBlocked(a, w.State.Living(in.Source()))
	}
	if in.Seq() != 0 {
		es.runBlocks(h.Slot, in, e.OnStart, false)
	}
	w.State.UnpinInstance(h.Slot, in)
}

// StartEveries sets the everies of the frame's instance going, from one index on.
func (es *Effects) StartEveries(f *Frame, first int) {
	everies := es.w.Program.Effects[f.Instance.Effect()].Everies
	for i := first; i < len(everies); i++ {
		ticks, carry := TicksWithRemainder(everies[i].Period(f), 0)
		es.w.State.ScheduleEvery(f.Slot, int32(i), ticks, carry)
	}
}

// RunEvery runs an every that is due, and sets its alarm again.
func (es *Effects) RunEvery(alarm *state.Alarm, in *state.Instance) {
	w := es.w
	every := &w.Program.Effects[in.Effect()].Everies[alarm.Part]
	if every.Change != nil && es.repeatEvery(alarm, in, every) {
		return
	}
	w.State.PinInstance(in)
	f := w.EnterInstance(alarm.Slot, in)
	f.Periodic, w.Events.lastResult.Stamp = true, 0
	if every.Body.Run(f); w.Meter.Stopped() {
		// The period is no part of the block that ran away, and must come out right.
		w.Recover()
	}
	if in.Seq() != 0 {
		ticks, carry := every.Ticks, Num(alarm.Carry)
		if ticks == 0 || carry != 0 {
			ticks, carry = TicksWithRemainder(every.Period(f), carry)
		}
		if alarm.Last = w.Events.lastResult; w.Events.lastChange != every.Change || carry != 0 {
			alarm.Last.Stamp = 0
		}
		w.State.RepeatEvery(alarm, ticks, carry)
	}
	w.Exit()
	w.State.UnpinInstance(alarm.Slot, in)
}

// runBlocks runs an instance's on start or on end blocks.
func (es *Effects) runBlocks(slot int32, in *state.Instance, blocks []Body, expired bool) {
	f := es.w.EnterInstance(slot, in)
	f.Expired = expired
	for i, seq := 0, in.Seq(); i < len(blocks) && in.Seq() == seq; i++ {
		blocks[i].Run(f)
	}
	es.w.Exit()
}

// release takes an instance from its holder, with no block and no event.
func (es *Effects) release(slot int32, in *state.Instance) {
	w := es.w
	a, e := w.State.Holder(in), w.Program.Effects[in.Effect()]
	shape := a.ShapeID()
	w.State.Release(slot)
	es.heldChanged(a, e, shape)
	if w.Notices.Wants(notice.EffectRemoved) {
		w.Notices.Add(notice.EffectRemoved, a, w.State.Living(in.Source()), e.Name)
	}
}

// End ends an instance, by expiry or removal.
func (es *Effects) End(slot int32, expired bool) {
	w := es.w
	if !w.Meter.Enter(budget.Events) {
		return
	}
	in := w.State.Instance(slot)
	a, e := w.State.Holder(in), w.Program.Effects[in.Effect()]
	w.State.PinInstance(in)
	es.release(slot, in)
	if len(e.OnEnd) > 0 {
		es.runBlocks(slot, in, e.OnEnd, expired)
	}
	w.Meter.Leave(budget.Events)
	if source := w.State.Living(in.Source()); w.Events.hasNoListeners(ir.Removed, source, a) {
		w.Events.Raised[ir.Removed]++
	} else {
		ev := w.Events.Draft(ir.Removed, e.Cause)
		ev.Effect = e.ID
		w.Events.RaiseAfterOnly(ev, source, a)
	}
	w.State.UnpinInstance(slot, in)
}
