package state

import (
	"iter"

	"ledger/engine/internal/layout"
	"ledger/engine/internal/store"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A Wait is a pending wait block, cast, channel or shot.
type Wait struct {
	seq      int64
	info     WaitInfo
	inList   neighbours
	captures store.Span
	carry    num.Num
	timer    Timer
	flight   int32
}

// WaitInfo is what a wait is, apart from its timer.
type WaitInfo struct {
	Kind     WaitKind
	Periodic bool
	Code     int32 // indexes the wait blocks, or the abilities
	List     List  // the holder's list that the wait is in
	Cause    int32 // indexes Facts.Causes
	Frozen   int32 // the frozen copy that its block sees, or 0
	Holder   Ref
	Other    Ref // whom its events are credited to, or the target of a cast
	Instance Handle
	End      int64 // a channel's last tick
}

// A WaitKind is a kind of Wait.
type WaitKind uint8

// The kinds.
const (
	BlockWait WaitKind = iota
	ShotWait
	CastWait
	ChannelWait
)

// Seq returns the wait's number, which is 0 once the wait has ended.
func (w *Wait) Seq() int64 { return w.seq }

// Info returns what the wait is.
func (w *Wait) Info() WaitInfo { return w.info }

// Timer returns the wait's timer. Until the wait starts, its timer holds only a length and perhaps an event.
func (w *Wait) Timer() *Timer { return &w.timer }

// Carry returns what rounding left for a channel's next period. It is Unknown when no period is left.
func (w *Wait) Carry() num.Num { return w.carry }

// Prev returns the slot of the wait before this one in its list, or 0.
func (w *Wait) Prev() int32 { return w.inList.prev }

// Next returns the slot of the wait after this one in its list, or 0.
func (w *Wait) Next() int32 { return w.inList.next }

// Cast returns the slot of the actor's cast or channel, or 0.
func (a *Actor) Cast() int32 { return a.cast }

// Wait returns the wait in a slot.
func (s *State) Wait(slot int32) *Wait { return s.waits.At(slot) }

// Waits yields the pending waits, in no order.
func (s *State) Waits() iter.Seq[*Wait] {
	return func(yield func(*Wait) bool) {
		for slot := range s.waits.Last() + 1 {
			if w := s.waits.At(slot); w.seq != 0 && !yield(w) {
				return
			}
		}
	}
}

func (s *State) aroundInList(slot int32) *neighbours { return &s.waits.At(slot).inList }

// AddWait adds a wait that has not started, and will last some ticks, or some events if event is not None.
// The caller pins the actors that the wait names.
func (s *State) AddWait(seq int64, info WaitInfo, event ir.EventID, length int64, captures []num.Num) (int32, *Wait) {
	slot, w := s.waits.New()
	w.seq, w.info, w.timer.event, w.timer.length = seq, info, event, length
	s.arena.Resize(&w.captures, int32(len(captures)))
	copy(s.arena.Of(w.captures), captures)
	s.extraWords += layout.ExtraWords(len(captures))
	if info.List != NoList {
		s.link(s.Living(info.Holder), info.List, slot, false, s.aroundInList)
	}
	if info.Kind >= CastWait {
		s.Living(info.Holder).cast = slot
	}
	return slot, w
}

// AppendCaptures appends the values of the names that a wait took with it.
func (s *State) AppendCaptures(values []num.Num, w *Wait) []num.Num {
	return append(values, s.arena.Of(w.captures)...)
}

// StartWait starts a wait for the length that it was added with.
func (s *State) StartWait(slot int32) {
	w, unit := s.waits.At(slot), Ticks
	if w.timer.event != ir.None {
		unit = Events
	}
	s.StartTimer(s.Living(w.info.Holder), &w.timer, unit, w.timer.event, w.timer.length)
	s.ScheduleWait(slot)
}

// NextPeriod makes a channel due again in some ticks.
func (s *State) NextPeriod(slot int32, ticks int64, carry num.Num) {
	w := s.waits.At(slot)
	w.timer.unit, w.timer.due, w.carry = Ticks, s.tick+ticks, carry
	s.ScheduleWait(slot)
}

// Prolong makes a cast end some ticks later.
func (s *State) Prolong(slot int32, ticks int64) {
	t := &s.waits.At(slot).timer
	if ticks = min(ticks, MaxTicks-t.length); ticks > 0 {
		t.due, t.length = t.due+ticks, t.length+ticks
		s.ScheduleWait(slot)
	}
}

// EndChannelAt brings a channel's last tick forward to one that is still to come.
func (s *State) EndChannelAt(slot int32, tick int64) {
	w := s.waits.At(slot)
	s.Written(s.Living(w.info.Holder))
	if w.info.End = tick; w.timer.due > tick {
		s.NextPeriod(slot, tick-s.tick, Unknown)
	}
}

// ScheduleWait sets an alarm for a wait, if the wait is counting ticks.
func (s *State) ScheduleWait(slot int32) {
	if w := s.waits.At(slot); w.timer.unit == Ticks {
		if w.info.Kind >= CastWait {
			s.Written(s.Living(w.info.Holder))
		}
		s.schedule(Alarm{Rank: rankOf(WaitPhase, w.info.Holder), Seq: w.seq, Due: w.timer.due, Slot: slot})
	}
}

// RemoveWait takes a wait out of the world, and starts the next in its queue. The caller unpins what it named.
func (s *State) RemoveWait(slot int32) {
	w := s.waits.At(slot)
	holder := s.Living(w.info.Holder)
	s.StopTimer(holder, &w.timer)
	if w.info.List != NoList {
		s.unlink(holder, w.info.List, w.inList, s.aroundInList)
		if next := w.inList.next; w.inList.prev == 0 && next != 0 && s.waits.At(next).timer.unit == Never {
			s.StartWait(next)
		}
	}
	if w.info.Kind >= CastWait {
		holder.cast = 0
	}
	s.extraWords -= layout.ExtraWords(int(w.captures.Len))
	s.arena.Free(&w.captures)
	s.waits.Free(slot)
}
