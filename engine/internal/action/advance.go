package action

import (
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

const (
	// An advance of more than longAdvance ticks may run maxAdvanceSteps. Each tick in which something is due counts as
	// so many steps that longAdvance such ticks are the most.
	longAdvance     = 10_000_000
	maxAdvanceSteps = 100_000_000
)

// A Pause says when an advance stops to ask whether it is done.
type Pause struct {
	// Done, if it is not nil, is asked before each tick that is run, and after the last.
	Done func() bool
	// EachTick is set if Done must be asked in the ticks in which nothing is due, too.
	EachTick bool
}

// Advance moves time on by some ticks. It skips those that could change nothing.
func (w *World) Advance(ticks int64, at ir.Pos, pause Pause) {
	giveUp := func(message string) { w.Notices.AddFault(notice.Fault{Pos: at, Message: message, Limit: true}) }
	if ticks > state.MaxTicks-w.State.Tick() {
		giveUp("past the limit of " + sim.Grouped(state.MaxTicks) + " ticks on the world's clock")
		return
	}
	last, spent, idle := w.State.Tick()+ticks, int64(0), false
	for w.Meter.BeginAdvance(); (pause.Done == nil || !pause.Done()) && w.State.Tick() < last; {
		if w.Meter.GivesUp() {
			giveUp("the advance stopped early, as its steps keep passing limits")
			return
		}
		if spent >= maxAdvanceSteps && ticks > longAdvance {
			giveUp("past the limit on one advance, which is 10,000,000 ticks in which something is due, or 100,000,000 steps")
			return
		}
		if idle && !w.Off[sim.SkippedTicks] {
			w.State.SkipTo(w.nextDue(last))
		}
		w.Misses[sim.SkippedTicks]++
		steps, busy := w.runTick()
		if idle = !busy && !pause.EachTick; !idle || steps > 0 {
			spent += max(steps, maxAdvanceSteps/longAdvance)
		}
	}
}

// nextDue returns the first tick in which an alarm rings or an actor with autos comes off a cooldown, or else last.
func (w *World) nextDue(last int64) int64 {
	s := &w.State
	due := s.NextAlarm(last)
	if due == s.Tick()+1 || s.RosterLen(layout.WithAutos) == 0 {
		return due
	}
	for _, r := range s.Roster(layout.WithAutos) {
		for c := s.FirstCooldown(s.Living(r)); c != nil; c = s.NextCooldown(c) {
			if t := c.Timer(); t.Unit() == state.Ticks && t.Due() > s.Tick() {
				due = min(due, t.Due())
			}
		}
	}
	return due
}
