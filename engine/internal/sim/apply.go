package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An Application is one request to give an effect.
type Application struct {
	Effect         *Effect
	Holder, Source *state.Actor
	Frozen         *state.Actor // the frozen copy of the source, or nil
	Count          int64
	Length         Length // the effect's own, when this is zero
	// orCount is the count of events of an effect that also lasts a time, which Length then is.
	orCount Length
	Keeps   []Given
	Flags   state.InstanceFlags
	// forced is for the effect that a death leaves, which nothing can refuse.
	forced bool
}

// A Given is the value of a keep or a field, by its index.
type Given struct {
	Index int
	Value Num
}

// Apply gives an effect, and reports whether the effect took.
func (es *Effects) Apply(app *Application) bool {
	w, e, a := es.w, app.Effect, app.Holder
	if a.Gone() || app.Count < 1 || !app.forced && a.Is(state.Dying) {
		return false
	}
	if !app.forced && es.Immune(a, e) {
		// An aura tries again in every tick, and its receipts would crowd out all others.
		if w.Recorder.On() && app.Flags&state.FromAura == 0 {
			w.Recorder.Immune(e.Name, a, app.Source)
		}
		return false
	}
	slot, in := w.State.Draft(e.ID, a, app.Source.Ref(), app.Flags)
	existing := es.Existing(app)
	limit := es.prepare(app, slot, in, existing)
	if limit < 1 || app.lastsNoTime() {
		w.State.FreeInstance(slot)
		return false
	}
	if app.needsEvent(w) || !w.Events.hasNoListeners(ir.Applied, app.Source, a) {
		return es.applyAsEvent(app, slot, existing, limit)
	}
	took := es.commit(app, slot, existing, limit)
	if took {
		w.Events.Raised[ir.Applied]++
	}
	return took
}

// needsEvent reports whether an application's event must be in hand even if nothing hears it yet. An on start, an
// interruption and making room run blocks inside the event, and the new instance may make its holder or its source a listener.
func (app *Application) needsEvent(w *World) bool {
	return len(app.Effect.OnStart) > 0 || app.Holder.Cast() != 0 || app.Effect.Stacking.Mode == ir.Each || app.Frozen != nil ||
		app.Length.Unit == state.Events || app.Effect.OrCount != nil || w.Program.EffectFacts[app.Effect.ID].FollowsSource ||
		w.Program.HasRules[ir.Applied] && w.Program.EffectFacts[app.Effect.ID].HasRules
}

func (es *Effects) applyAsEvent(app *Application, slot, existing int32, limit int64) bool {
	w := es.w
	ev := w.Events.Draft(ir.Applied, app.Effect.Cause)
	ev.Frozen = app.Frozen
	ev.Effect, ev.Stacks, ev.Unit = app.Effect.ID, num.FromInt(app.Count), app.Length.Unit
	ev.Parts = append(ev.Parts, event.Part{Portion: w.Program.Untyped, Size: app.Length.Size})
	if !w.Events.open(ev, app.Source, app.Holder) {
		w.State.FreeInstance(slot)
		return false
	}
	was := w.State.HandleOf(existing)
	took := app.forced || w.Events.before(ev) && ev.Parts[0].Size > 0 && !app.Holder.Is(state.Dying)
	if took {
		// The rules may have ended the instance that this one adds to, or made one.
		if !w.State.Holds(was) && (existing != 0 || w.State.Seq() != ev.Since) {
			existing = es.Existing(app)
		}
		app.Length.Size = ev.Parts[0].Size
		took = es.commit(app, slot, existing, limit)
	} else {
		w.State.FreeInstance(slot)
	}
	if took {
		w.Events.after(ev)
	}
	ev.Cancelled = !took
	w.Events.close(ev)
	return took
}

// prepare works out a draft's keeps, and then the application's length, which may read them. It returns the limit
// on stacks.
func (es *Effects) prepare(app *Application, slot int32, in *state.Instance, existing int32) (limit int64) {
	w, e := es.w, app.Effect
	if limit = 1; e.Stacking.Mode != ir.Single || len(e.Keeps) > 0 || e.Lasts != nil {
		f := w.EnterInstance(slot, in)
		w.Freezer.Source = app.Frozen
		limit = e.StackLimit(f)
		w.State.SetStacks(in, es.stacksAfter(app, existing, limit))
		es.TakeKeeps(f, e, app.Keeps)
		app.takeOwnLength(f)
		w.Freezer.Source = nil
		w.Exit()
	}
	// A before rule scales the length as it would a portion. With no length to scale, all that matters is whether
	// anything is left.
	if app.Length.Unit == state.Never {
		app.Length.Size = num.One
	}
	return limit
}

func (es *Effects) Immune(a *state.Actor, e *Effect) bool {
	names := es.w.State.Shape(a).Immune
	for i := range names {
		if e.Answers(&names[i]) {
			return true
		}
	}
	return false
}

// StackLimit works out the limit on an effect's stacks.
func (e *Effect) StackLimit(f *Frame) int64 {
	switch {
	case e.Stacking.Mode == ir.Single:
		return 1
	case e.Limit == nil:
		return state.MaxTicks
	}
	return num.Int(e.Limit(f))
}

// takeOwnLength gives an application its effect's duration, unless it has one. An aura's lasts as long as the aura.
func (app *Application) takeOwnLength(f *Frame) {
	e := app.Effect
	switch {
	case app.Flags&state.FromAura != 0:
		return
	case e.OrCount == nil:
	case app.Length.Unit == state.Events:
		app.orCount, app.Length = app.Length, Length{}
	default:
		app.orCount = e.OrCount.In(f)
		app.Flags |= state.OwnCount
	}
	if app.Length.Unit == state.Never {
		if app.Length = e.Lasts.In(f); app.Length.Unit == state.Events {
			app.Flags |= state.OwnCount
		}
	}
}

// lastsNoTime reports whether an application has a time or a count, of nothing.
func (app *Application) lastsNoTime() bool {
	return app.Length.Unit != state.Never && app.Length.Size <= 0 || app.orCount.Unit != state.Never && app.orCount.Size <= 0
}

// walkWith starts a walk that meets at least the instances that count with an application.
func (es *Effects) walkWith(app *Application) state.InstanceWalk {
	return es.w.State.Walk(app.Holder, app.Effect.ID, app.Source)
}

// countsWith reports whether an instance counts with an application. An aura's instances are apart from the rest.
func (es *Effects) countsWith(app *Application, in *state.Instance) bool {
	return (in.Flags()^app.Flags)&state.FromAura == 0 &&
		(!app.Effect.Stacking.BySource || es.w.State.Living(in.Source()) == app.Source)
}

// OldestWith returns the slot of the oldest instance that counts with an application, or 0.
func (es *Effects) OldestWith(app *Application) int32 {
	for walk := es.walkWith(app); walk.Slot != 0; es.w.Meter.Charge(1) {
		in := es.w.State.Instance(walk.Slot)
		if es.countsWith(app, in) {
			return walk.Slot
		}
		walk = walk.After(in)
	}
	return 0
}

// StacksWith returns the stacks of the instances that count with an application.
func (es *Effects) StacksWith(app *Application) (stacks int64) {
	w := es.w
	if !app.Effect.Stacking.BySource && !w.Program.EffectFacts[app.Effect.ID].AuraGives {
		return es.stacks(app.Holder, app.Effect.ID)
	}
	for walk := es.walkWith(app); walk.Slot != 0 && w.Meter.Charge(1); {
		in := w.State.Instance(walk.Slot)
		if walk = walk.After(in); es.countsWith(app, in) {
			stacks += in.Stacks()
		}
	}
	return stacks
}

// Existing returns the slot of the instance that an application adds to, or 0 if the application makes its own.
func (es *Effects) Existing(app *Application) int32 {
	if app.Effect.Stacking.Mode == ir.Each {
		return 0
	}
	return es.OldestWith(app)
}

func (es *Effects) stacksAfter(app *Application, existing int32, limit int64) int64 {
	if app.Effect.Stacking.Mode == ir.Each {
		return 1
	}
	// Slot 0 holds an instance with no stacks.
	return min(es.w.State.Instance(existing).Stacks()+app.Count, limit)
}

// commit turns a draft into new instances, or into more of an existing one, and reports whether anything took.
func (es *Effects) commit(app *Application, slot, existing int32, limit int64) bool {
	w, e := es.w, app.Effect
	if existing != 0 {
		old := w.State.Instance(existing)
		w.State.SetStacks(old, es.stacksAfter(app, existing, limit))
		w.State.Absorb(existing, slot)
		es.retime(app, existing, old)
		w.Stats.Changed(app.Holder, &e.Change)
		es.NotifyApplied(old)
		return true
	}
	in := w.State.Instance(slot)
	w.State.SetStacks(in, es.stacksAfter(app, 0, limit))
	for done := int64(0); ; done++ {
		if e.Stacking.Mode == ir.Each {
			es.makeRoom(app, limit)
		}
		// The draft is among the instances that the world counts.
		if w.State.InstanceCount()+w.State.WaitCount() > w.Limits.Instances {
			w.Meter.Stop(budget.Instances)
		} else if w.State.ExtraWords() > MaxExtraWords && w.Program.EffectFacts[e.ID].ExtraWords > 0 {
			w.Meter.Stop(budget.Memory)
		}
		if w.Meter.Stopped() {
			w.State.FreeInstance(slot)
			return done > 0
		}
		es.attach(app, slot, in)
		if app.Holder.Cast() != 0 || len(e.Everies)+len(e.OnStart) > 0 {
			es.OnStarted(w.State.HandleOf(slot))
		}
		if e.Stacking.Mode != ir.Each || done+1 == app.Count || !w.Meter.Charge(budget.Statement) {
			return true
		}
		slot, in = w.State.Draft(e.ID, app.Holder, app.Source.Ref(), app.Flags)
		w.State.SetStacks(in, 1)
		w.Freezer.Source = app.Frozen
		es.TakeKeeps(w.EnterInstance(slot, in), e, app.Keeps)
		w.Freezer.Source = nil
		w.Exit()
	}
}

// makeRoom removes the oldest instances of an effect that stacks each, until there is room for one more.
func (es *Effects) makeRoom(app *Application, limit int64) {
	for es.stacks(app.Holder, app.Effect.ID) >= limit && es.w.Meter.Charge(budget.Statement) && es.StacksWith(app) >= limit {
		es.End(es.OldestWith(app), false)
	}
}

// ticks returns the time, or the count of events, that all of an application brings to one instance.
func (app *Application) ticks(length Length) int64 {
	ticks := ToTicks(length.Size)
	if app.Effect.Stacking.Mode == ir.Extend {
		return min(min(app.Count, state.MaxTicks/ticks+1)*ticks, state.MaxTicks)
	}
	return ticks
}

// retime treats an instance's time as applying its effect again does. "Until removed" is longer than any time.
// Where time meets a count of events, or counts of two events meet, the newer one stands.
func (es *Effects) retime(app *Application, slot int32, in *state.Instance) {
	s := &es.w.State
	if app.Effect.Stacking.Mode == ir.Fixed || in.Timer().Unit() == state.Never && s.Count(in).Unit() == state.Never {
		return
	}
	restarted := es.restart(app, in.Timer(), app.Length)
	if restarted {
		s.ScheduleExpiry(slot, in)
	}
	if app.orCount.Unit != state.Never {
		restarted = es.restart(app, s.Count(in), app.orCount)
	}
	if restarted {
		s.SetFlags(in, in.Flags()&^state.OwnCount|app.Flags&state.OwnCount)
	}
}

// restart gives one of an instance's timers an application's length, and reports whether the timer changed.
func (es *Effects) restart(app *Application, t *state.Timer, length Length) bool {
	s, mode, ticks := &es.w.State, app.Effect.Stacking.Mode, app.ticks(length)
	if t.Unit() == length.Unit && (t.Unit() == state.Ticks || t.Event() == length.Event) {
		switch left := s.Left(t); {
		case mode == ir.Extend:
			ticks = min(left+ticks, state.MaxTicks)
		case left > ticks || left == ticks && t.Unit() == state.Ticks:
			return false
		}
	}
	s.StartTimer(app.Holder, t, length.Unit, length.Event, ticks)
	return true
}
