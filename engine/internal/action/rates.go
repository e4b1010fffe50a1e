package action

import (
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// This file keeps the cooldowns that have a rate. A rate is live in the way that a pool's limit is: when what the rate
// reads changes, the actor is settled, and the timer is set again from the cooldown's pace.

// rateOf works out the rate of one of an actor's cooldowns.
func (cs *Cooldowns) rateOf(a *state.Actor, c *state.Cooldown) Num {
	return max(cs.w.Stats.SettledValue(a, cs.w.Program.Cooldowns[c.Key()].Line.Rate), 0)
}

// startPaced is run for a cooldown with a rate.
func (cs *Cooldowns) startPaced(a *state.Actor, c *state.Cooldown, length Num) {
	s, pace := &cs.w.State, state.Pace{Left: length, Whole: length}
	if c.Timer().DueIn(s.Tick()) {
		carried, _ := num.Mul(c.Carry(), s.Pace(c).Rate)
		pace.Left, _ = num.Add(length, carried)
	}
	cs.w.Stats.AddRisk(cs.w.Program.RiskOf(a))
	pace.Rate = cs.rateOf(a, c)
	cs.setPace(a, c, pace)
}

// setPace sets a cooldown's timer for the time that its pace gives.
func (cs *Cooldowns) setPace(a *state.Actor, c *state.Cooldown, pace state.Pace) {
	s, ticks, length, carry := &cs.w.State, state.MaxTicks, state.MaxTicks, Num(0)
	if pace.Left = max(pace.Left, 1); pace.Rate > 0 {
		left, _ := num.Div(pace.Left, pace.Rate)
		whole, _ := num.Div(pace.Whole, pace.Rate)
		if ticks, carry = sim.TicksWithRemainder(left, 0); ticks == state.MaxTicks {
			carry = 0
		}
		length = max(sim.ToTicks(whole), ticks)
	}
	s.ResumeTimer(a, c.Timer(), state.Ticks, ir.None, ticks, length, 0)
	s.SetCarry(c, carry)
	s.SetPace(c, pace)
	a.Cache.AutosSleep = 0
	cs.Schedule(a, c)
}

// runsAtARate reports whether a cooldown is running, at a rate.
func (cs *Cooldowns) runsAtARate(c *state.Cooldown) bool {
	return cs.w.Program.Cooldowns[c.Key()].Line.Rate != nil && cs.w.State.Running(c) && c.Timer().Unit() == state.Ticks
}

// hasRate reports whether any of an actor's cooldowns is running at a rate.
func (cs *Cooldowns) hasRate(a *state.Actor) bool {
	c := cs.w.State.FirstCooldown(a)
	for c != nil && !cs.runsAtARate(c) {
		c = cs.w.State.NextCooldown(c)
	}
	return c != nil
}

// updateRates brings an actor's running cooldowns to their present rates.
func (cs *Cooldowns) updateRates(a *state.Actor) {
	w, s := cs.w, &cs.w.State
	for c := s.FirstCooldown(a); c != nil; c = s.NextCooldown(c) {
		if !cs.runsAtARate(c) {
			continue
		}
		pace := s.Pace(c)
		if pace.Whole == 0 {
			// An edit has given the cooldown its rate.
			pace = state.Pace{Rate: -1, Left: num.FromInt(s.Left(c.Timer())), Whole: num.FromInt(c.Timer().Length())}
		}
		if rate := cs.rateOf(a, c); rate != pace.Rate && w.Meter.ChargeCache(0) {
			pace.Rate = rate
			cs.setPace(a, c, pace)
		}
	}
}

// Progress returns the ticks or events that a cooldown has left, and its whole length.
// One that stands still gives what they would be at a rate of 1.
func (cs *Cooldowns) Progress(c *state.Cooldown) (left, length int64) {
	s := &cs.w.State
	if pace := s.Pace(c); pace.Whole > 0 && pace.Rate == 0 && s.Running(c) {
		return sim.ToTicks(pace.Left), max(sim.ToTicks(pace.Whole), sim.ToTicks(pace.Left))
	}
	return s.Left(c.Timer()), c.Timer().Length()
}

// takeOff takes some ticks or events off a cooldown, as Progress counts them. The cooldown must have that many left.
func (cs *Cooldowns) takeOff(c *state.Cooldown, count int64) {
	s := &cs.w.State
	if pace := s.Pace(c); pace.Whole > 0 {
		done, _ := num.Mul(pace.Rate, num.FromInt(count))
		if left, _ := cs.Progress(c); pace.Rate == 0 && count < left {
			done, count = num.FromInt(count), 0
		} else if pace.Rate == 0 {
			count = s.Left(c.Timer())
		}
		pace.Left = max(pace.Left-done, 1)
		s.SetPace(c, pace)
	}
	s.Shorten(c, count)
}
