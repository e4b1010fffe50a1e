package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A change is steady when its amounts and every step of its plan read nothing but cached stats. Its result then holds
// until one of its two actors changes, as a cached stat does. So a poison, or a tower that keeps shooting one enemy,
// follows its plan once. The result is kept by what repeats the change: the alarm of an every, or else the holder.

// stillHolds reports whether a result that was worked out at some stamp can land again with no event in hand.
func (c *PoolChange) stillHolds(w *World, stamp int64, source, target *state.Actor) bool {
	return max(source.Cache.ChangedAt, target.Cache.ChangedAt) <= stamp && !target.Is(state.Dying) &&
		!source.CountsEvents() && !target.CountsEvents() && !w.Notices.Wants(notice.Damaged|notice.Healed) &&
		w.State.RosterLen(layout.Bystanders(c.Kind)) == 0
}

// land moves the target's pool by a signed amount, for a change that nothing hears.
func (c *PoolChange) land(w *World, amount Num, source, target *state.Actor) {
	w.Events.Raised[c.Kind]++
	if !c.Pool.Quiet || w.Notices.Wants(notice.PoolChanged) || !w.State.AddWithin(target, c.Pool.ID, amount) {
		w.Pools.Add(target, c.Pool, amount, source)
	}
}

// signed returns what an amount does to the pool.
func (c *PoolChange) signed(amount Num) Num {
	if amount = c.Pool.Cut(amount); c.Kind == ir.Damage || c.Kind == ir.Lose {
		return -amount
	}
	return amount
}

// repeat lands again the last result of the holder's abilities, and reports whether it could.
func (c *PoolChange) repeat(f *Frame, tags uint64) bool {
	w, last := f.W, &f.Holder.Cache.LastHit
	if last.Change != c.ID || last.Tags != tags || last.Target != f.Target || f.Credit != f.Self {
		return false
	}
	target := w.State.Living(last.Target)
	if target.Gone() || !c.stillHolds(w, last.Stamp, f.Holder, target) || !w.Meter.Ordinary() || w.Meter.Left() < int64(last.Work) {
		return false
	}
	w.Meter.Charge(int64(last.Work))
	c.land(w, last.Amount, f.Holder, target)
	return true
}

// repeatEvery lands again the last result of an every, and reports whether it could.
func (es *Effects) repeatEvery(alarm *state.Alarm, in *state.Instance, every *Every) bool {
	w, last := es.w, &alarm.Last
	source, target := w.State.Living(in.Source()), w.State.Holder(in)
	if last.Stamp == 0 || last.NoSource != source.Gone() || !every.Change.stillHolds(w, last.Stamp, source, target) ||
		w.Recorder.Watching() {
		return false
	}
	w.Meter.Charge(budget.Statement + int64(last.Work))
	every.Change.land(w, last.Amount, source, target)
	w.State.RepeatEvery(alarm, every.Ticks, 0)
	return true
}
