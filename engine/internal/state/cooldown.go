package state

import "ledger/internal/num"

// A Cooldown is one cooldown of one actor. It stays in the actor's list when it has ended.
type Cooldown struct {
	key     int32 // which of the catalog's cooldowns it is
	next    int32
	charges int64 // those in hand while it runs
	carry   num.Num
	timer   Timer
	pace    Pace
	pacedAt int64 // the tick at which pace.Left was true
}

// A Pace is the progress of a cooldown with a rate, whose timer holds only what the present rate makes of that.
type Pace struct {
	Rate num.Num // 0 while the cooldown stands still
	// Left and Whole are durations at a rate of 1. Whole is 0 for a cooldown that has no rate.
	Left, Whole num.Num
}

// Pace returns the progress of a cooldown as it is now.
func (s *State) Pace(c *Cooldown) Pace {
	pace := c.pace
	done, _ := num.Mul(pace.Rate, num.FromInt(s.tick-c.pacedAt))
	pace.Left = max(pace.Left-done, 1)
	return pace
}

// SetPace writes the progress of a cooldown.
func (s *State) SetPace(c *Cooldown, pace Pace) { c.pace, c.pacedAt = pace, s.tick }

// Key returns which of the catalog's cooldowns this is.
func (c *Cooldown) Key() int32 { return c.key }

// Charges returns the charges that are in hand while the cooldown runs.
func (c *Cooldown) Charges() int64 { return c.charges }

// Carry returns what rounding left for the next time that the cooldown starts.
func (c *Cooldown) Carry() num.Num { return c.carry }

// Timer returns the cooldown's timer.
func (c *Cooldown) Timer() *Timer { return &c.timer }

func (s *State) cooldownAt(slot int32) *Cooldown {
	if slot == 0 {
		return nil
	}
	return s.cooldowns.At(slot)
}

// FirstCooldown returns the first of an actor's cooldowns, or nil.
func (s *State) FirstCooldown(a *Actor) *Cooldown { return s.cooldownAt(a.cooldowns) }

// NextCooldown returns the next of an actor's cooldowns, or nil.
func (s *State) NextCooldown(c *Cooldown) *Cooldown { return s.cooldownAt(c.next) }

// Cooldown returns an actor's cooldown, or nil if it has never run.
func (s *State) Cooldown(a *Actor, key int32) *Cooldown {
	c := s.FirstCooldown(a)
	for c != nil && c.key != key {
		c = s.NextCooldown(c)
	}
	return c
}

// CooldownFor returns an actor's cooldown, and adds the cooldown if the actor lacks it.
func (s *State) CooldownFor(a *Actor, key int32) *Cooldown {
	c := s.Cooldown(a, key)
	if s.Written(a); c == nil {
		var slot int32
		slot, c = s.cooldowns.New()
		c.key, c.next, a.cooldowns = key, a.cooldowns, slot
	}
	return c
}

// Running reports whether a cooldown, which may be nil, has still to run.
func (s *State) Running(c *Cooldown) bool { return c != nil && s.Left(&c.timer) > 0 }

// SetCharges writes the charges in hand.
func (s *State) SetCharges(c *Cooldown, charges int64) { c.charges = charges }

// SetCarry writes what rounding has left.
func (s *State) SetCarry(c *Cooldown, carry num.Num) { c.carry = carry }

// Shorten takes some ticks or events off a cooldown.
func (s *State) Shorten(c *Cooldown, by int64) { c.timer.due -= by }

// EndCooldown notes that a cooldown has run out, so that no alarm ends it again.
func (s *State) EndCooldown(a *Actor, c *Cooldown) {
	if s.Written(a); c.timer.unit == Events {
		s.StopTimer(a, &c.timer)
	}
	c.timer.length = 0
}

// ScheduleRecharge sets an alarm for the end of a cooldown, if the cooldown is counting ticks.
func (s *State) ScheduleRecharge(a *Actor, c *Cooldown) {
	if c.timer.unit == Ticks && c.timer.due > s.tick {
		s.schedule(Alarm{Rank: rankOf(RechargePhase, a.ref), Effect: c.key, Due: c.timer.due, Slot: a.ref.Slot()})
	}
}

// Recharging returns the actor and the cooldown of an alarm in the RechargePhase.
func (s *State) Recharging(alarm *Alarm) (*Actor, *Cooldown) {
	a := s.actors.At(alarm.Slot)
	return a, s.Cooldown(a, alarm.Effect)
}
