package replica

import (
	"maps"
	"slices"

	"ledger/engine/internal/savefile"
	"ledger/engine/internal/state"
)

// Advance runs the timers down. Charges come back, and all else that a timer brings waits for the server's word.
func (r *Replica) Advance(ticks int64) {
	s := &r.w.State
	end := s.Tick() + min(ticks, savefile.MaxTick-s.Tick())
	for _, id := range slices.Sorted(maps.Keys(r.charging)) {
		a := s.ByID(id)
		// An ability may have any number of charges, and a packet will soon say how many it has.
		const mostAtOnce = 100
		for range mostAtOnce {
			c := r.nextCharge(a)
			if c == nil {
				delete(r.charging, id)
			}
			if c == nil || c.Timer().Due() > end {
				break
			}
			r.guessed[id] = true
			s.SetTick(c.Timer().Due())
			r.w.Begin()
			r.w.Cooldowns.Recharge(a, c)
			r.w.Recover()
		}
	}
	s.SetTick(end)
}

// nextCharge returns the cooldown that next gives an actor a charge, or nil.
func (r *Replica) nextCharge(a *state.Actor) (next *state.Cooldown) {
	s := &r.w.State
	for c := s.FirstCooldown(a); c != nil; c = s.NextCooldown(c) {
		t := c.Timer()
		if r.w.Program.Cooldowns[c.Key()].Line.Charged && t.Unit() == state.Ticks && t.Length() > 0 && (next == nil || t.Due() < next.Timer().Due()) {
			next = c
		}
	}
	return next
}

func (r *Replica) watchCharges(a *state.Actor) {
	if r.nextCharge(a) != nil {
		r.charging[a.ID()] = true
	}
}
