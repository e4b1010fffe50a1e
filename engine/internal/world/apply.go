package world

import (
	"ledger/internal/ir"
	"ledger/internal/num"
)

// An application is one request to give an effect.
type application struct {
	effect         *effect
	holder, source *actor
	count          int64
	length         length // the effect's own, when this is zero
	keeps          []givenValue
	flags          instanceFlags
	// forced is for the effect that a death leaves, which nothing can refuse.
	forced bool
}

type givenValue struct {
	index int
	value Num
}

// apply gives an effect, and reports whether it took.
func (w *World) apply(app *application) bool {
	e, a := app.effect, app.holder
	if a == w.none || app.count < 1 || !app.forced && a.flags&dying != 0 {
		return false
	}
	if !app.forced && w.immune(a, e) {
		// An aura tries again in every tick, which would crowd out all else.
		if w.trace != nil && app.flags&fromAura == 0 {
			w.noteImmune(app)
		}
		return false
	}
	slot, in := w.draftInstance(e, a, app.source, app.flags)
	limit := w.prepare(app, slot, in)
	if limit < 1 || app.length.size <= 0 {
		w.freeInstance(slot, in)
		return false
	}
	// An on start, an interruption or making room would run blocks inside the event, which then has to be in hand.
	if len(e.onStart) == 0 && a.cast == 0 && e.Stacking.Mode != ir.Each && w.unheard(ir.Applied, beforeOnly|afterOnly, app.source, a) {
		took := w.commit(app, slot, in, limit)
		if took {
			w.raised[ir.Applied]++
		}
		return took
	}
	ev := w.draft(ir.Applied, &e.cause)
	ev.about.Effect, ev.stacks, ev.unit = e.id, num.FromInt(app.count), app.length.unit
	ev.parts = append(ev.parts, part{portion: w.untyped, size: app.length.size})
	if !w.open(ev, app.source, a) {
		w.freeInstance(slot, in)
		return false
	}
	took := app.forced || w.before(ev) && ev.parts[0].size > 0 && a.flags&dying == 0
	if took {
		app.length.size = ev.parts[0].size
		took = w.commit(app, slot, in, limit)
	} else {
		w.freeInstance(slot, in)
	}
	if took {
		w.after(ev)
	}
	ev.cancelled = !took
	w.close(ev)
	return took
}

// prepare works out a draft's keeps, and then the application's length, which may read them. It returns the limit
// on stacks.
func (w *World) prepare(app *application, slot int32, in *instance) (limit int64) {
	e := app.effect
	if limit = 1; e.Stacking.Mode != ir.Single || len(e.keeps) > 0 || e.lasts != nil {
		f := w.enterInstance(slot, in)
		limit = w.stackLimit(f, e)
		_, old := w.again(app)
		in.stacks = stacksAfter(app, old, limit)
		w.takeKeeps(f, e, app.keeps)
		w.ownLength(f, app)
		w.exit()
	}
	// A before rule scales the length as it would a portion. With none to scale, all that matters is whether
	// anything is left.
	if app.length.unit == never {
		app.length.size = num.One
	}
	return limit
}

func (w *World) immune(a *actor, e *effect) bool {
	names := w.shapeOf(a).immune
	for i := range names {
		if e.answers(&names[i]) {
			return true
		}
	}
	return false
}

func (w *World) stackLimit(f *frame, e *effect) int64 {
	switch {
	case e.Stacking.Mode == ir.Single:
		return 1
	case e.limit == nil:
		return maxTicks
	}
	return num.Int(e.limit(f))
}

// ownLength gives an application its effect's duration, unless it has one. An aura's lasts as long as the aura.
func (w *World) ownLength(f *frame, app *application) {
	if app.length.unit == never && app.flags&fromAura == 0 {
		if app.length = app.effect.lasts.in(f); app.length.unit == inEvents {
			app.flags |= ownCount
		}
	}
}

// stacksWith reports whether an instance counts with an application: an aura's are apart from the rest.
func (w *World) stacksWith(e *effect, source *actor, flags instanceFlags, in *instance) bool {
	return (in.flags^flags)&fromAura == 0 && (!e.Stacking.BySource || w.living(in.source) == source)
}

// oldestWith returns the oldest instance that counts with an application, or nil.
func (w *World) oldestWith(app *application) (int32, *instance) {
	return w.oldestFrom(app.holder, app.effect, app.source, app.flags)
}

func (w *World) oldestFrom(holder *actor, e *effect, source *actor, flags instanceFlags) (int32, *instance) {
	for slot := w.instanceAfter(holder, e.id, 0); slot != 0; slot = w.instances.At(slot).next {
		if in := w.instances.At(slot); w.stacksWith(e, source, flags, in) {
			return slot, in
		}
		w.spend(1)
	}
	return 0, nil
}

// again returns the instance that an application adds to, or nil if it makes its own.
func (w *World) again(app *application) (int32, *instance) {
	if app.effect.Stacking.Mode == ir.Each || !w.shapeOf(app.holder).holds(app.effect.id) {
		return 0, nil
	}
	return w.oldestWith(app)
}

func stacksAfter(app *application, old *instance, limit int64) int64 {
	switch {
	case app.effect.Stacking.Mode == ir.Each:
		return 1
	case old == nil:
		return min(app.count, limit)
	}
	return min(old.stacks+app.count, limit)
}

// commit turns a draft into new instances, or into more of an old one, and reports whether anything took.
func (w *World) commit(app *application, slot int32, in *instance, limit int64) bool {
	if oldSlot, old := w.again(app); old != nil {
		w.setStacks(old, stacksAfter(app, old, limit))
		old.source, old.keeps, in.keeps = in.source, in.keeps, old.keeps
		w.freeInstance(slot, in)
		w.retime(app, oldSlot, old)
		w.changed(app.holder)
		w.tellApplied(old)
		return true
	}
	in.stacks = stacksAfter(app, nil, limit)
	for done := int64(0); ; done++ {
		if app.effect.Stacking.Mode == ir.Each {
			w.makeRoom(app, limit)
		}
		// The draft is among the instances that the world counts.
		if w.instances.Len()+w.waits.Len() > w.limits.Instances {
			w.stop(tooManyInstances)
		} else if w.bulk > maxBulk && app.effect.bulk() > 0 {
			w.stop(tooBulky)
		}
		if w.stopped() {
			w.freeInstance(slot, in)
			return done > 0
		}
		w.establish(app, slot, in)
		if app.holder.cast != 0 || len(app.effect.everies)+len(app.effect.onStart) > 0 {
			w.begun(handle{in.seq, slot})
		}
		if app.effect.Stacking.Mode != ir.Each || done+1 == app.count || !w.burn() {
			return true
		}
		slot, in = w.draftInstance(app.effect, app.holder, app.source, app.flags)
		in.stacks = 1
		w.takeKeeps(w.enterInstance(slot, in), app.effect, app.keeps)
		w.exit()
	}
}

// makeRoom removes the oldest instances of an effect that stacks each, until there is room for one more.
func (w *World) makeRoom(app *application, limit int64) {
	for w.stacksOf(app.holder, app.effect.id, nil) >= limit && w.burn() {
		if w.countWith(app) < limit {
			return
		}
		oldest, _ := w.oldestWith(app)
		w.endInstance(oldest, false)
	}
}

func (w *World) countWith(app *application) (stacks int64) {
	if !app.effect.Stacking.BySource && !app.effect.auraGives {
		return w.stacksOf(app.holder, app.effect.id, nil)
	}
	for slot := w.instanceAfter(app.holder, app.effect.id, 0); slot != 0 && w.spend(1); slot = w.instances.At(slot).next {
		if in := w.instances.At(slot); w.stacksWith(app.effect, app.source, app.flags, in) {
			stacks += in.stacks
		}
	}
	return stacks
}

// establish makes a draft a new instance, with its modifiers in force and its time running.
func (w *World) establish(app *application, slot int32, in *instance) {
	in.flags = app.flags
	w.hold(slot, in, w.nextSeq())
	if app.length.unit != never {
		w.start(app.holder, &in.timer, app.length.unit, app.length.event, app.ticks())
		w.scheduleExpiry(slot, in)
	}
	w.changed(app.holder)
	w.tellApplied(in)
}

// begun does what follows once a new instance is in force: it interrupts, sets its everies going, and runs on start.
func (w *World) begun(h handle) {
	if !w.lasting(h) {
		return
	}
	in := w.instances.At(h.slot)
	a, e := w.actors.At(in.holder), w.effects[in.effect]
	in.pins++
	f := w.enterInstance(h.slot, in)
	for i := range e.everies {
		w.beat(f, int32(i), 0)
	}
	w.exit()
	if a.cast != 0 && w.blocks(a, w.abilities[w.waits.At(a.cast).code]) {
		w.interrupt(a)
	}
	if in.seq != 0 {
		w.runBlocks(h.slot, in, e.onStart, false)
	}
	w.unpin(h.slot, in)
}

// ticks returns the time, or count of events, that all of an application brings to one instance.
func (app *application) ticks() int64 {
	ticks := toTicks(app.length.size)
	if app.effect.Stacking.Mode == ir.Extend {
		return min(min(app.count, maxTicks/ticks+1)*ticks, maxTicks)
	}
	return ticks
}

// retime treats an instance's time as applying it again does. "Until removed" is longer than any time, and where
// time meets a count of events, or counts of two events meet, the newer stands.
func (w *World) retime(app *application, slot int32, in *instance) {
	mode, ticks := app.effect.Stacking.Mode, app.ticks()
	if mode == ir.Fixed || in.unit == never {
		return
	}
	if in.unit == app.length.unit && (in.unit == inTicks || in.event == app.length.event) {
		switch left := w.left(&in.timer); {
		case mode == ir.Extend:
			ticks = min(left+ticks, maxTicks)
		case left > ticks || left == ticks && in.unit == inTicks:
			return
		}
	}
	in.flags = in.flags&^ownCount | app.flags&ownCount
	w.start(app.holder, &in.timer, app.length.unit, app.length.event, ticks)
	w.scheduleExpiry(slot, in)
}
