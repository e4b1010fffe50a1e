package state

import (
	"iter"

	"ledger/engine/internal/wheel"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// MaxTicks is the most that a timer can be given, and is small enough to add to.
const MaxTicks = int64(num.Max / num.One)

// A Unit is what a timer counts.
type Unit uint8

// The units.
const (
	Never Unit = iota
	Ticks
	Events
)

// A Timer runs out in a tick, or after a count of events.
type Timer struct {
	unit   Unit
	event  ir.EventID
	due    int64 // the tick, or the events left
	length int64 // the whole of it, in ticks or events
	since  int64 // an event that began before this seq does not count
}

// Unit returns what the timer counts, which is Never unless it has been started.
func (t *Timer) Unit() Unit { return t.unit }

// Event returns the event that the timer counts.
func (t *Timer) Event() ir.EventID { return t.event }

// Due returns the tick in which the timer runs out, or the events that are left.
func (t *Timer) Due() int64 { return t.due }

// Length returns the whole length of the timer.
func (t *Timer) Length() int64 { return t.length }

// Since returns the seq at which the timer began to count events.
func (t *Timer) Since() int64 { return t.since }

// DueIn reports whether the timer runs out in a tick.
func (t *Timer) DueIn(tick int64) bool { return t.unit == Ticks && t.due == tick }

// Awaits reports whether the timer counts an event of a kind that began when the last seq was since.
func (t *Timer) Awaits(kind ir.EventID, since int64) bool {
	return t.unit == Events && t.event == kind && t.since <= since
}

// Left returns the ticks or events that a timer has still to run.
func (s *State) Left(t *Timer) int64 {
	if t.unit == Ticks {
		return max(t.due-s.tick, 0)
	}
	return t.due
}

// StartTimer sets one of an actor's timers going for n ticks or events, whatever the timer was doing.
func (s *State) StartTimer(a *Actor, t *Timer, unit Unit, event ir.EventID, n int64) {
	var since int64
	if unit == Events {
		since = s.NextSeq()
	}
	s.ResumeTimer(a, t, unit, event, n, n, since)
}

// ResumeTimer is StartTimer for a timer that has run part of its length.
func (s *State) ResumeTimer(a *Actor, t *Timer, unit Unit, event ir.EventID, left, length, since int64) {
	s.StopTimer(a, t)
	switch unit {
	case Ticks:
		t.unit, t.due, t.length = unit, s.tick+left, length
	case Events:
		*t = Timer{unit, event, left, length, since}
		a.counting++
	case Never:
	}
}

// StopTimer stops one of an actor's timers.
func (s *State) StopTimer(a *Actor, t *Timer) {
	if s.Written(a); t.unit == Events {
		a.counting--
	}
	*t = Timer{}
}

// CountDown counts one event for a timer that awaits it, and reports whether that was the last.
func (s *State) CountDown(t *Timer) bool {
	t.due = max(t.due-1, 0)
	return t.due == 0
}

// An Alarm is an entry in the wheel: something that is due in a tick, unless it has changed since.
type Alarm = wheel.Timer

// A Phase is a kind of Alarm.
type Phase int64

// The phases of a tick, in order. Charges come back before anything can spend them.
const (
	RechargePhase Phase = iota
	EveryPhase
	WaitPhase
	ExpiryPhase
)

const phaseShift = 56

// PhaseOf returns an alarm's phase.
func PhaseOf(alarm *Alarm) Phase { return Phase(alarm.Rank >> phaseShift) }

func rankOf(phase Phase, owner Ref) int64 { return int64(phase)<<phaseShift | owner.ID() }

// NextTick starts the next tick, and returns its alarms in order. They are good until the next call.
func (s *State) NextTick() []Alarm {
	s.tick++
	return s.timers.Take(s.tick)
}

// NextAlarm returns the first tick that has an alarm, or last if that is sooner.
func (s *State) NextAlarm(last int64) int64 {
	if due, found := s.timers.First(s.tick); found {
		return min(due, last)
	}
	return last
}

// SkipTo makes a tick the next one. No alarm may come before it.
func (s *State) SkipTo(tick int64) { s.tick = tick - 1 }

// DropAlarms leaves every timer as it is, with nothing to ring it.
func (s *State) DropAlarms() { s.timers.Sweep(func(Alarm) bool { return true }) }

func (s *State) schedule(alarm Alarm) {
	s.timers.Add(s.tick, &alarm)
	if s.timers.Crowded() {
		s.timers.Sweep(func(alarm Alarm) bool { return !s.Valid(&alarm) })
	}
}

// Valid reports whether an alarm still stands for something.
func (s *State) Valid(alarm *Alarm) bool {
	switch PhaseOf(alarm) {
	case EveryPhase:
		return s.instances.At(alarm.Slot).seq == alarm.Seq
	case WaitPhase:
		pending := s.waits.At(alarm.Slot)
		return pending.seq == alarm.Seq && pending.timer.DueIn(alarm.Due)
	case ExpiryPhase:
		in := s.instances.At(alarm.Slot)
		return in.seq == alarm.Seq && in.timer.DueIn(alarm.Due)
	case RechargePhase:
	}
	a, c := s.Recharging(alarm)
	return a.ID() == alarm.Rank && c != nil && c.timer.DueIn(alarm.Due) && c.timer.length > 0
}

// ScheduleExpiry sets an alarm for the end of an instance, if the instance counts ticks.
func (s *State) ScheduleExpiry(slot int32, in *Instance) {
	if in.timer.unit == Ticks {
		rank := rankOf(ExpiryPhase, s.Holder(in).ref)
		s.schedule(Alarm{Rank: rank, Effect: int32(in.effect), Seq: in.seq, Due: in.timer.due, Slot: slot})
	}
}

// ScheduleEvery sets an alarm for one of an instance's everies. The alarm is the only record of when that is due.
func (s *State) ScheduleEvery(slot, index int32, ticks int64, carry num.Num) {
	in := s.instances.At(slot)
	s.schedule(Alarm{
		Rank: rankOf(EveryPhase, s.Holder(in).ref), Effect: int32(in.effect), Seq: in.seq, Part: index,
		Due: s.tick + ticks, Slot: slot, Carry: int32(carry),
	})
}

// RepeatEvery sets again the alarm of an every that has just run.
func (s *State) RepeatEvery(alarm *Alarm, ticks int64, carry num.Num) {
	alarm.Due, alarm.Carry = s.tick+ticks, int32(carry)
	// One alarm has left the wheel for this one, so the wheel is no more crowded than it was.
	s.timers.Add(s.tick, alarm)
}

// Everies yields the alarms of all everies, in no order.
func (s *State) Everies() iter.Seq[Alarm] {
	return func(yield func(Alarm) bool) {
		for alarm := range s.timers.All() {
			if PhaseOf(&alarm) == EveryPhase && s.Valid(&alarm) && !yield(alarm) {
				return
			}
		}
	}
}
