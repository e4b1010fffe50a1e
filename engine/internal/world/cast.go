package world

import "ledger/internal/ir"

func (w *World) newCast(f *frame, ab *ability, kind waitKind) (int32, *wait) {
	slot, cast := w.waits.New()
	cast.seq, cast.kind, cast.code = w.nextSeq(), kind, int32(ab.id)
	cast.holder, cast.other, f.holder.cast = f.holder.ref, f.target, slot
	if ab.AtPoint {
		w.pinActor(f.target)
	}
	return slot, cast
}

func (w *World) startCast(f *frame, ab *ability, ticks int64) {
	slot, cast := w.newCast(f, ab, castWait)
	w.start(f.holder, &cast.timer, inTicks, ir.None, ticks)
	w.scheduleWait(slot, cast)
}

func (w *World) startChannel(f *frame, ab *ability, ticks int64) {
	slot, channel := w.newCast(f, ab, channelWait)
	channel.end, channel.length = w.tick+ticks, ticks
	w.nextPeriod(f, ab, slot, channel)
	w.pay(f, ab)
}

// nextPeriod sets a channel's timer for the end of its next period, or for its own end if that comes first.
// The carry is unknown when no period ends then.
func (w *World) nextPeriod(f *frame, ab *ability, slot int32, channel *wait) {
	ticks, carry := carrying(ab.period(f), channel.carry)
	if w.tick+ticks > channel.end {
		ticks, carry = channel.end-w.tick, unknown
	}
	channel.unit, channel.due, channel.carry = inTicks, w.tick+ticks, carry
	w.scheduleWait(slot, channel)
}

// enterCast returns a frame for an actor's cast or channel. It needs an exitCast.
func (w *World) enterCast(a *actor) (*frame, *ability) {
	cast := w.waits.At(a.cast)
	ab := w.abilities[cast.code]
	f := w.enterAbility(a, ab)
	if f.target = w.living(cast.other).ref; ab.AtPoint {
		f.target = w.pinActor(cast.other)
	}
	return f, ab
}

func (w *World) exitCast(f *frame, ab *ability) {
	if ab.AtPoint {
		w.unpinActor(f.target)
	}
	w.exit()
}

func (w *World) endCast(a *actor) {
	if cast := w.waits.At(a.cast); w.abilities[cast.code].AtPoint {
		w.unpinActor(cast.other)
	}
	w.waits.Free(a.cast)
	a.cast = 0
}

// finishCast tests a cast again as it ends, and performs it if all still holds.
func (w *World) finishCast(a *actor) {
	f, ab := w.enterCast(a)
	w.endCast(a)
	if w.allows(f, ab) == Done && w.deeper(&w.acting) {
		w.perform(f, ab)
		w.acting--
	}
	w.exitCast(f, ab)
}

// channelOn runs a channel's body if a period ends now. A channel whose target has gone ends.
func (w *World) channelOn(a *actor) {
	slot := a.cast
	channel := w.waits.At(slot)
	seq := channel.seq
	f, ab := w.enterCast(a)
	goesOn := channel.carry != unknown && (ab.target == nil || f.target != 0)
	if goesOn {
		ab.body.run(f)
	}
	switch {
	case channel.seq != seq:
	case goesOn && channel.end > w.tick:
		w.nextPeriod(f, ab, slot, channel)
	default:
		w.interrupt(a)
	}
	w.exitCast(f, ab)
}

// interrupt ends a cast or a channel. A channel has been paid for, so however it ends it is heard as Used.
func (w *World) interrupt(a *actor) {
	if a.cast == 0 {
		return
	}
	cast := *w.waits.At(a.cast)
	f, ab := w.enterCast(a)
	w.endCast(a)
	if cast.kind == channelWait {
		w.used(f, ab, cast.seq)
	}
	w.exitCast(f, ab)
}
