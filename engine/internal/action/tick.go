package action

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
)

// runTick runs one tick. Each thing in a tick is an outermost step. It returns how many steps that was, and
// whether auras or autos could do something in the next tick.
func (w *World) runTick() (steps int64, busy bool) {
	w.Meter.BeginTick()
	steps = w.RunAlarms()
	auras := w.State.RosterLen(layout.WithAuras) > 0 || w.State.HasAuraInstances()
	if auras {
		w.Auras.update()
	}
	if w.State.RosterLen(layout.WithAutos) > 0 {
		busy = w.Abilities.runAutos()
	}
	if busy = busy || auras && !w.Auras.settled(); busy {
		steps += int64(w.State.RosterLen(layout.WithAuras) + w.State.RosterLen(layout.WithAutos))
	}
	w.Meter.EndTick()
	w.Waits.EndTick()
	return steps, busy
}

// RunAlarms starts the next tick, and does what is due in it. It leaves auras and autos alone.
// It returns how many alarms rang.
func (w *World) RunAlarms() (steps int64) {
	alarms := w.State.NextTick()
	for i := range alarms {
		w.Begin()
		if alarm := &alarms[i]; state.PhaseOf(alarm) == state.EveryPhase {
			if in := w.State.Instance(alarm.Slot); in.Seq() == alarm.Seq {
				w.Effects.RunEvery(alarm, in)
				steps++
			}
		} else if w.State.Valid(alarm) {
			w.ring(alarm)
			steps++
		}
		w.End()
	}
	return steps
}

// ring does what a valid alarm stands for, other than an every.
func (w *World) ring(alarm *state.Alarm) {
	if phase := state.PhaseOf(alarm); phase == state.RechargePhase {
		w.Cooldowns.onEnded(w.State.Recharging(alarm))
		return
	} else if phase == state.ExpiryPhase {
		w.Effects.End(alarm.Slot, true)
		return
	}
	switch info := w.State.Wait(alarm.Slot).Info(); info.Kind {
	case state.BlockWait:
		w.Waits.OnDue(alarm.Slot)
	case state.ShotWait:
		w.Shots.onDue(w.State.FlightOf(w.State.Wait(alarm.Slot)))
	case state.CastWait:
		w.Abilities.finishCast(w.State.Living(info.Holder))
	case state.ChannelWait:
		w.Abilities.continueChannel(w.State.Living(info.Holder))
	}
}
