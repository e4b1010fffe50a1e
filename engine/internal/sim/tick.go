package sim

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// MaxAdvance is the most ticks that one advance may run.
const MaxAdvance = 10_000_000

// Advance runs ticks. If done is not nil, it is asked before each tick and after the last, and may end the advance.
func (w *World) Advance(ticks int64, at ir.Pos, done func() bool) {
	if ticks > MaxAdvance {
		w.Notices.AddFault(notice.Fault{Pos: at, Message: "past the limit of 10,000,000 ticks in one advance", Limit: true})
		return
	}
	for w.Meter.BeginAdvance(); (done == nil || !done()) && ticks > 0; ticks-- {
		if w.Meter.GivesUp() {
			w.Notices.AddFault(notice.Fault{Pos: at, Message: "the advance stopped early, as its steps keep passing limits", Limit: true})
			return
		}
		w.runTick()
	}
}

// runTick runs one tick. Each thing in a tick is an outermost step.
func (w *World) runTick() {
	w.Meter.BeginTick()
	w.RunAlarms()
	if w.State.RosterLen(layout.WithAuras) > 0 || w.State.HasAuraInstances() {
		w.Auras.update()
	}
	if w.State.RosterLen(layout.WithAutos) > 0 {
		w.Abilities.runAutos()
	}
	w.Meter.EndTick()
	w.Waits.spawned = 0
}

// RunAlarms starts the next tick, and does what is due in it. It leaves auras and autos alone.
func (w *World) RunAlarms() {
	alarms := w.State.NextTick()
	for i := range alarms {
		w.Begin()
		if alarm := &alarms[i]; state.PhaseOf(alarm) == state.EveryPhase {
			if in := w.State.Instance(alarm.Slot); in.Seq() == alarm.Seq {
				w.Effects.runEvery(alarm, in)
			}
		} else if w.State.Valid(alarm) {
			w.ring(alarm)
		}
		w.End()
	}
}

// ring does what a valid alarm stands for, other than an every.
func (w *World) ring(alarm *state.Alarm) {
	if phase := state.PhaseOf(alarm); phase == state.RechargePhase {
		w.Cooldowns.onEnded(w.State.Recharging(alarm))
		return
	} else if phase == state.ExpiryPhase {
		w.Effects.end(alarm.Slot, true)
		return
	}
	switch info := w.State.Wait(alarm.Slot).Info(); info.Kind {
	case state.BlockWait:
		were := w.State.WaitCount()
		w.Waits.resume(alarm.Slot)
		w.Waits.spawned += w.State.WaitCount() - were
	case state.ShotWait:
		w.Shots.onDue(w.State.FlightOf(w.State.Wait(alarm.Slot)))
	case state.CastWait:
		w.Abilities.finishCast(w.State.Living(info.Holder))
	case state.ChannelWait:
		w.Abilities.continueChannel(w.State.Living(info.Holder))
	}
}
