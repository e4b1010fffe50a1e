package world

import (
	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// The phases of a tick that timers belong to, in order. Charges come back before anything can spend them.
const (
	rechargePhase int64 = iota
	everyPhase
	waitPhase
	expiryPhase

	phaseShift = 56
)

// maxTicks is the most that a timer can be given, and small enough to add to.
const maxTicks = int64(num.Max / num.One)

func rankOf(phase int64, owner ref) int64 { return phase<<phaseShift | owner.ID() }

// toTicks rounds a duration, or a count of events, to the nearest whole one: nothing positive becomes 0.
func toTicks(length Num) int64 {
	if length <= 0 {
		return 0
	}
	return min(max(int64((uint64(length)+uint64(num.One/2))/uint64(num.One)), 1), maxTicks)
}

// carrying returns the ticks of a timer that starts again as it ends, and what rounding leaves for the next.
func carrying(length, carry Num) (int64, Num) {
	exact, _ := num.Add(length, carry)
	if exact < num.One/2 {
		return 1, 0
	}
	ticks := toTicks(exact)
	return ticks, exact - num.FromInt(ticks)
}

// A length is a span that has been worked out. The zero length is "until removed".
type length struct {
	unit  timerUnit
	event ir.EventID
	size  Num
}

func (s *span) in(f *frame) length {
	switch {
	case s == nil:
		return length{}
	case s.event == ir.None:
		return length{inTicks, ir.None, s.length(f)}
	}
	return length{inEvents, s.event, s.length(f)}
}

// start sets one of an actor's timers going for n ticks or events, whatever it was doing.
func (w *World) start(a *actor, t *timer, unit timerUnit, event ir.EventID, n int64) {
	w.halt(a, t)
	switch unit {
	case inTicks:
		*t = timer{unit: unit, due: w.tick + n, length: n}
	case inEvents:
		*t = timer{unit: unit, event: event, due: n, length: n, since: w.nextSeq()}
		a.counting++
	}
}

func (w *World) halt(a *actor, t *timer) {
	if t.unit == inEvents {
		a.counting--
	}
	*t = timer{}
}

// left returns the ticks or events that a timer has still to run.
func (w *World) left(t *timer) int64 {
	if t.unit == inTicks {
		return max(t.due-w.tick, 0)
	}
	return t.due
}

func (w *World) schedule(t wheel.Timer) {
	w.timers.Add(w.tick, &t)
	if w.timers.Crowded() {
		w.timers.Sweep(func(t wheel.Timer) bool { return !w.stands(&t) })
	}
}

// stands reports whether a timer in the wheel still stands for something.
func (w *World) stands(t *wheel.Timer) bool {
	switch t.Rank >> phaseShift {
	case everyPhase:
		return w.instances.At(t.Slot).seq == t.Seq
	case waitPhase:
		pending := w.waits.At(t.Slot)
		return pending.seq == t.Seq && pending.dueIn(t.Due)
	case expiryPhase:
		in := w.instances.At(t.Slot)
		return in.seq == t.Seq && in.dueIn(t.Due)
	}
	a := w.actors.At(t.Slot)
	if a.ref.ID() != t.Rank {
		return false
	}
	c := w.cooldownOf(a, t.Effect)
	return c != nil && c.dueIn(t.Due) && c.length > 0
}

func (t *timer) dueIn(tick int64) bool { return t.unit == inTicks && t.due == tick }

// counts counts an event down, if the timer is waiting for it, and reports whether that was the last.
func (t *timer) counts(ev *event) bool {
	if !t.awaits(ev) {
		return false
	}
	t.due = max(t.due-1, 0)
	return t.due == 0
}

func (t *timer) awaits(ev *event) bool {
	return t.unit == inEvents && t.event == ev.kind && t.since <= ev.since
}

// countEvent counts an event for its source's and its target's timers. Those that run out go in the order of a tick:
// charges, waits, expiries.
func (w *World) countEvent(ev *event) {
	first := len(w.handles)
	if ev.source.counting > 0 && ev.source != ev.target {
		w.countInstances(ev, ev.source)
	}
	if ev.target.counting > 0 {
		w.countInstances(ev, ev.target)
		w.countCooldowns(ev)
		w.countWaits(ev)
	}
	for i, last := first, len(w.handles); i < last; i++ {
		// It may have been applied again since it was counted.
		if h := w.handles[i]; w.lasting(h) {
			if in := w.instances.At(h.slot); in.unit == inEvents && in.due == 0 {
				w.endInstance(h.slot, true)
			}
		}
	}
	w.handles = w.handles[:first]
}

// countInstances lists in w.handles the instances for which an event was the last.
func (w *World) countInstances(ev *event, a *actor) {
	for held := range w.shapeOf(a).held {
		for slot := w.firstInstance(a, int32(held)); slot != 0 && w.spend(1); slot = w.instances.At(slot).next {
			if in := w.instances.At(slot); in.awaits(ev) && w.countsFor(slot, in, ev) && in.counts(ev) {
				w.handles = append(w.handles, w.handleOf(slot))
			}
		}
	}
}

func (w *World) countsFor(slot int32, in *instance, ev *event) bool {
	holder, e := w.actors.At(in.holder), w.effects[in.effect]
	switch {
	case in.flags&ownCount == 0:
		return holder == ev.target
	case e.Lasts.By && holder != ev.source, !e.Lasts.By && holder != ev.target:
		return false
	case e.counts != nil && !e.counts.passesAny(ev):
		return false
	case e.countsWhen == nil:
		return true
	}
	f := w.enterInstance(slot, in)
	f.event = ev
	holds := e.countsWhen(f)
	w.exit()
	return holds
}
