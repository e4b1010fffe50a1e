package world

import (
	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
)

// advance runs ticks, and stops early when done, if given, says so before one.
func (w *World) advance(ticks int64, at ir.Pos, done func() bool) {
	if ticks > maxAdvance {
		w.fault(at, tooManyTicks)
		return
	}
	for w.trouble = 0; (done == nil || !done()) && ticks > 0; ticks-- {
		if w.trouble >= maxTrouble {
			w.fault(at, tooMuchTrouble)
			return
		}
		w.runTick()
	}
}

// runTick runs one tick. Each thing in it is an outermost step.
func (w *World) runTick() {
	w.tick++
	w.ticking = true
	due := w.timers.Take(w.tick)
	for i := range due {
		w.begin()
		if t := &due[i]; t.Rank>>phaseShift == everyPhase {
			if in := w.instances.At(t.Slot); in.seq == t.Seq {
				w.runEvery(t, in)
			}
		} else if w.stands(t) {
			w.fire(t)
		}
		w.end()
	}
	if !w.rosters[withAuras].Empty() || len(w.auraGiven) > 0 {
		w.updateAuras()
	}
	if !w.rosters[withAutos].Empty() {
		w.runAutos()
	}
	w.tickState = tickState{}
}

func (w *World) fire(t *wheel.Timer) {
	switch t.Rank >> phaseShift {
	case rechargePhase:
		a := w.actors.At(t.Slot)
		w.cooled(a, w.cooldownOf(a, t.Effect))
	case expiryPhase:
		w.endInstance(t.Slot, true)
	default:
		switch pending := w.waits.At(t.Slot); pending.kind {
		case blockWait:
			were := w.waits.Len()
			w.resumeWait(t.Slot)
			w.bred += w.waits.Len() - were
		case castWait:
			w.finishCast(w.living(pending.holder))
		case channelWait:
			w.channelOn(w.living(pending.holder))
		}
	}
}

func (w *World) runEvery(t *wheel.Timer, in *instance) {
	e := w.effects[in.effect]
	every := &e.everies[t.Part]
	// In each case one timer has left the wheel for the one that is added, so it is no more crowded.
	if every.deal != nil && t.Carry == 0 && w.beatUnheard(every.deal, e, in) {
		t.Due += every.ticks
		w.timers.Add(w.tick, t)
		return
	}
	in.pins++
	f := w.enterInstance(t.Slot, in)
	f.periodic = true
	if every.body.run(f); w.stopped() {
		// The period is no part of the block that ran away, and must come out right.
		w.resume()
	}
	if in.seq != 0 {
		ticks, carry := carrying(every.period(f), Num(t.Carry))
		t.Due, t.Carry = w.tick+ticks, int32(carry)
		w.timers.Add(w.tick, t)
	}
	w.exit()
	w.unpin(t.Slot, in)
}

// members returns a copy of a roster at the end of w.refs, so that the world may change while it is read.
func (w *World) members(roster int32) (first, last int) {
	first = len(w.refs)
	w.refs = append(w.refs, w.roster(roster)...)
	return first, len(w.refs)
}
