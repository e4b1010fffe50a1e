package action

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/event"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// Cooldowns starts and ends cooldowns, and gives back charges.
type Cooldowns struct{ w *World }

// Charges returns the charges that the frame's holder has in hand, and the most that it can have.
func (cs *Cooldowns) Charges(f *sim.Frame, ab *Ability) (have, most int64) {
	most = max(num.Int(ab.Charges(f)), 0)
	if c := cs.w.State.Cooldown(f.Holder, ab.OwnCooldowns[0].Key); cs.w.State.Running(c) {
		return min(c.Charges(), most), most
	}
	return most, most
}

// refuse reports whether one of an ability's cooldown lines refuses it.
func (cs *Cooldowns) refuse(f *sim.Frame, ab *Ability) bool {
	for _, line := range ab.Cooldowns {
		if line.Charged {
			if have, _ := cs.Charges(f, ab); have < 1 {
				return true
			}
		} else if cs.w.State.Running(cs.w.State.Cooldown(f.Holder, line.Key)) {
			return true
		}
	}
	return false
}

// runsUntil returns a tick before which an ability is sure to be on cooldown.
func (cs *Cooldowns) runsUntil(a *state.Actor, ab *Ability) (tick int64) {
	for _, line := range ab.Cooldowns {
		if c := cs.w.State.Cooldown(a, line.Key); c != nil && c.Timer().Unit() == state.Ticks && !line.Charged {
			tick = max(tick, c.Timer().Due())
		}
	}
	return tick
}

// start starts an ability's shared cooldowns, or its own.
func (cs *Cooldowns) start(f *sim.Frame, ab *Ability, shared bool) {
	s := &cs.w.State
	for _, line := range ab.Cooldowns {
		if line.Shared != shared {
			continue
		}
		c := s.CooldownFor(f.Holder, line.Key)
		if line.Charged {
			have, _ := cs.Charges(f, ab)
			if s.SetCharges(c, max(have-1, 0)); s.Running(c) {
				continue
			}
		}
		cs.run(f, line, c)
	}
}

// run sets a cooldown going. One of no length ends at once, with all its charges.
func (cs *Cooldowns) run(f *sim.Frame, line *CooldownLine, c *state.Cooldown) {
	s, length := &cs.w.State, line.In(f)
	ticks, carry := sim.ToTicks(length.Size), Num(0)
	if line.Rate != nil {
		if ticks > 0 {
			cs.startPaced(f.Holder, c, length.Size)
			return
		}
		s.SetPace(c, state.Pace{})
	}
	if length.Unit == state.Ticks && ticks > 0 {
		if c.Timer().DueIn(s.Tick()) {
			carry = c.Carry()
		}
		ticks, carry = sim.TicksWithRemainder(length.Size, carry)
	}
	if ticks == 0 {
		length.Unit = state.Never
	}
	s.StartTimer(f.Holder, c.Timer(), length.Unit, length.Event, ticks)
	s.SetCarry(c, carry)
	cs.Schedule(f.Holder, c)
}

// Schedule sets an alarm for a cooldown that gives back a charge. Any other cooldown runs out with no alarm.
func (cs *Cooldowns) Schedule(a *state.Actor, c *state.Cooldown) {
	line := cs.w.Program.Cooldowns[c.Key()].Line
	if line.Charged {
		cs.w.State.ScheduleRecharge(a, c)
	}
	if line.Rate != nil && !a.Is(state.Paced) {
		cs.w.State.Mark(a, state.Paced)
	}
}

// onEnded does what follows when a cooldown has run out: it gives back a charge, and starts on the next.
func (cs *Cooldowns) onEnded(a *state.Actor, c *state.Cooldown) {
	w := cs.w
	w.State.EndCooldown(a, c)
	key := &w.Program.Cooldowns[c.Key()]
	if !key.Line.Charged {
		return
	}
	f := w.Enter(a)
	if w.State.SetCharges(c, c.Charges()+1); c.Charges() < num.Int(key.Ability.Charges(f)) {
		cs.run(f, key.Line, c)
	}
	w.Exit()
}

func (cs *Cooldowns) count(ev *event.Event) {
	s := &cs.w.State
	for c := s.FirstCooldown(ev.Target); c != nil; c = s.NextCooldown(c) {
		if !c.Timer().Awaits(ev.Kind, ev.Since) {
			continue
		}
		if s.Written(ev.Target); s.CountDown(c.Timer()) {
			cs.onEnded(ev.Target, c)
		}
	}
}

// Left returns the ticks until an ability's own cooldowns next end or give back a charge.
func (cs *Cooldowns) Left(a *state.Actor, ab *Ability) (ticks int64) {
	for _, line := range ab.OwnCooldowns {
		if c := cs.w.State.Cooldown(a, line.Key); c != nil && c.Timer().Unit() == state.Ticks {
			left, _ := cs.Progress(c)
			ticks = max(ticks, left)
		}
	}
	return ticks
}

// Reset ends the own cooldowns of the abilities that answer to a name, or takes some length off those that count
// the same as that length does.
func (cs *Cooldowns) Reset(a *state.Actor, name *ir.Name, by sim.Length) {
	w := cs.w
	// Only an ability that has been used has a cooldown to reset, whether or not it is still granted.
	for c := w.State.FirstCooldown(a); c != nil && !w.Meter.Stopped(); c = w.State.NextCooldown(c) {
		if ab := w.Program.Cooldowns[c.Key()].Ability; ab != nil && ab.Answers(name) {
			cs.shorten(a, c, by)
		}
	}
}

func (cs *Cooldowns) shorten(a *state.Actor, c *state.Cooldown, by sim.Length) {
	s, t := &cs.w.State, c.Timer()
	a.Cache.AutosSleep = 0
	s.Written(a)
	if by.Unit == state.Never && s.Running(c) {
		s.StopTimer(a, t)
	}
	off := sim.ToTicks(by.Size)
	for off > 0 && s.Running(c) && t.Unit() == by.Unit && (by.Unit == state.Ticks || t.Event() == by.Event) && cs.w.Meter.Charge(budget.Statement) {
		left, _ := cs.Progress(c)
		taken := min(off, left)
		off -= taken
		if cs.takeOff(c, taken); s.Running(c) {
			cs.Schedule(a, c)
		} else {
			s.SetCarry(c, 0)
			cs.onEnded(a, c)
		}
	}
}
