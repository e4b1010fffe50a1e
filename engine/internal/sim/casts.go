package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// startCast starts a cast or a channel.
func (as *Abilities) startCast(f *Frame, ab *Ability, ticks int64) {
	s := &as.w.State
	info := state.WaitInfo{Kind: state.CastWait, Code: int32(ab.ID), List: state.NoList, Holder: f.Holder.Ref(), Other: f.Target}
	if ab.Cast == nil {
		info.Kind, info.End = state.ChannelWait, s.Tick()+ticks
	}
	if ab.AtPoint {
		s.Pin(f.Target)
	}
	slot, _ := s.AddWait(s.NextSeq(), info, ir.None, ticks, nil)
	if info.Kind == state.CastWait {
		s.StartWait(slot)
		return
	}
	as.nextPeriod(f, ab, slot)
	as.pay(f, ab)
}

// nextPeriod sets a channel's timer for the end of its next period, or for its own end if that comes first.
func (as *Abilities) nextPeriod(f *Frame, ab *Ability, slot int32) {
	s := &as.w.State
	channel := s.Wait(slot)
	ticks, carry := ticksWithRemainder(ab.Period(f), channel.Carry())
	if left := channel.Info().End - s.Tick(); ticks > left {
		ticks, carry = left, state.Unknown
	}
	s.NextPeriod(slot, ticks, carry)
}

// Casting returns the ability that an actor is casting or channelling, or nil.
func (as *Abilities) Casting(a *state.Actor) *Ability {
	if a.Cast() == 0 {
		return nil
	}
	return as.w.Program.Abilities[as.w.State.Wait(a.Cast()).Info().Code]
}

// enterCast returns a frame for an actor's cast or channel. It needs an exitCast.
func (as *Abilities) enterCast(a *state.Actor) (*Frame, *Ability) {
	s, ab := &as.w.State, as.Casting(a)
	f, target := as.Enter(a, ab), s.Wait(a.Cast()).Info().Other
	if f.Target = s.Living(target).Ref(); ab.AtPoint {
		f.Target = s.Pin(target)
	}
	return f, ab
}

func (as *Abilities) exitCast(f *Frame, ab *Ability) {
	if ab.AtPoint {
		as.w.State.Unpin(f.Target)
	}
	as.w.Exit()
}

func (as *Abilities) endCast(a *state.Actor) {
	s := &as.w.State
	if as.Casting(a).AtPoint {
		s.Unpin(s.Wait(a.Cast()).Info().Other)
	}
	s.RemoveWait(a.Cast())
}

// finishCast tests a cast again as it ends, and performs it if all still holds.
func (as *Abilities) finishCast(a *state.Actor) {
	f, ab := as.enterCast(a)
	as.endCast(a)
	if as.checkUse(f, ab) == Done && as.w.Meter.Enter(budget.Acts) {
		as.perform(f, ab)
		as.w.Meter.Leave(budget.Acts)
	}
	as.exitCast(f, ab)
}

// continueChannel runs a channel's body if a period ends now. A channel whose target has gone ends.
func (as *Abilities) continueChannel(a *state.Actor) {
	s, slot := &as.w.State, a.Cast()
	channel := s.Wait(slot)
	seq := channel.Seq()
	f, ab := as.enterCast(a)
	goesOn := channel.Carry() != state.Unknown && (ab.Target == nil || f.Target != 0)
	if goesOn {
		ab.Body.Run(f)
	}
	switch {
	case channel.Seq() != seq:
	case goesOn && channel.Info().End > s.Tick():
		as.nextPeriod(f, ab, slot)
	default:
		as.Interrupt(a)
	}
	as.exitCast(f, ab)
}

// Interrupt ends a cast or a channel. A channel has been paid for, so it raises Used however it ends.
func (as *Abilities) Interrupt(a *state.Actor) {
	if a.Cast() == 0 {
		return
	}
	cast := as.w.State.Wait(a.Cast())
	kind, seq := cast.Info().Kind, cast.Seq()
	f, ab := as.enterCast(a)
	if as.endCast(a); kind == state.ChannelWait {
		as.raiseUsed(f, ab, seq)
	}
	as.exitCast(f, ab)
}

func (as *Abilities) interruptIfBlocked(a *state.Actor) {
	if ab := as.Casting(a); ab != nil && as.blocked(a, ab) {
		as.Interrupt(a)
	}
}
