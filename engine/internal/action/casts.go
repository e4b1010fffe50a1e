package action

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/sim"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// startCast starts a cast or a channel. A cast of no time is performed at once.
func (as *Abilities) startCast(f *sim.Frame, ab *Ability, ticks int64) {
	w, s := as.w, &as.w.State
	if w.Notices.Wants(notice.CastStarted) {
		w.Notices.Add(notice.CastStarted, f.Holder, s.Living(f.Target), ab.Name).Value = num.FromInt(ticks)
	}
	if ticks == 0 {
		// The rules that hear the start may test other abilities, which would replace the bill.
		first := len(as.payments)
		as.payments = append(as.payments, as.bill...)
		as.raiseCastEvent(w.Program.CastStarted, ab, f.Holder, s.Living(f.Target))
		as.bill, as.payments = append(as.bill[:0], as.payments[first:]...), as.payments[:first]
		as.notifyEnd(f.Holder, ab, Done)
		as.perform(f, ab)
		return
	}
	info := state.WaitInfo{Kind: state.CastWait, Code: int32(ab.ID), List: state.NoList, Holder: f.Holder.Ref(), Other: f.Target}
	if ab.Cast == nil {
		info.Kind, info.End = state.ChannelWait, s.Tick()+ticks
	}
	if ab.AtPoint {
		s.Pin(f.Target)
	}
	if ab.NamesPaid && info.Kind == state.ChannelWait {
		as.noteBill(f, ab)
	}
	slot, _ := s.AddWait(s.NextSeq(), info, ir.None, ticks, f.Inputs)
	if info.Kind == state.CastWait {
		s.StartWait(slot)
		w.Stats.Changed(f.Holder, &w.Program.CastChange)
	} else {
		w.Stats.Changed(f.Holder, &w.Program.CastChange)
		as.nextPeriod(f, ab, slot)
		as.pay(f, ab)
	}
	as.raiseCastEvent(w.Program.CastStarted, ab, f.Holder, s.Living(f.Target))
}

// raiseCastEvent raises CastStarted or Interrupted. The kind is None if the catalog has an event of its own by that name.
func (as *Abilities) raiseCastEvent(kind ir.EventID, ab *Ability, source, target *state.Actor) {
	switch events := &as.w.Events; {
	case kind == ir.None:
	case !as.w.Blocks.HearsCasts:
		events.Raised[kind]++
	default:
		ev := events.Draft(kind, ab.Cause)
		ev.Ability = ab.ID
		events.RaiseAfterOnly(ev, source, target)
	}
}

func (as *Abilities) notifyEnd(a *state.Actor, ab *Ability, outcome Outcome) {
	if notices := &as.w.Notices; notices.Wants(notice.CastEnded) {
		notices.AddDetail(notices.Add(notice.CastEnded, a, as.w.State.None(), ab.Name), notice.Detail{Outcome: int(outcome)})
	}
}

// nextPeriod sets a channel's timer for the end of its next period, or for its own end if that comes first.
func (as *Abilities) nextPeriod(f *sim.Frame, ab *Ability, slot int32) {
	s := &as.w.State
	channel := s.Wait(slot)
	ticks, carry := sim.TicksWithRemainder(ab.Period(f), channel.Carry())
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
func (as *Abilities) enterCast(a *state.Actor) (*sim.Frame, *Ability) {
	s, ab := &as.w.State, as.Casting(a)
	f, target := as.Enter(a, ab), s.Wait(a.Cast()).Info().Other
	f.Inputs = s.AppendCaptures(f.Inputs, s.Wait(a.Cast()))
	if f.Target = s.Living(target).Ref(); ab.AtPoint {
		f.Target = s.Pin(target)
	}
	return f, ab
}

func (as *Abilities) exitCast(f *sim.Frame, ab *Ability) {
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
	as.w.Stats.Changed(a, &as.w.Program.CastChange)
}

// finishCast tests a cast again as it ends, and performs it if all still holds.
func (as *Abilities) finishCast(a *state.Actor) {
	f, ab := as.enterCast(a)
	as.endCast(a)
	outcome := as.checkUse(f, ab)
	if as.notifyEnd(a, ab, outcome); outcome == Done && as.w.Meter.Enter(budget.Acts) {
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
	aimed := ab.Target == nil || f.Target != 0
	goesOn := channel.Carry() != state.Unknown && aimed
	if goesOn {
		ab.Body.Run(f)
	}
	switch {
	case channel.Seq() != seq:
	case goesOn && channel.Info().End > s.Tick():
		as.nextPeriod(f, ab, slot)
	case aimed || channel.Info().End <= s.Tick() && channel.Carry() == state.Unknown:
		as.stop(a, Done, nil)
	default:
		as.stop(a, BadTarget, nil)
	}
	as.exitCast(f, ab)
}

// Interrupt breaks off an actor's cast or channel, if it has one.
func (as *Abilities) Interrupt(a, by *state.Actor) {
	if a.Cast() != 0 {
		as.stop(a, Interrupted, by)
	}
}

// Delay makes a cast end later, or a channel sooner.
func (as *Abilities) Delay(a *state.Actor, by Num) {
	s, ticks := &as.w.State, sim.ToTicks(by)
	switch info := s.Wait(a.Cast()).Info(); {
	case a.Cast() == 0 || ticks == 0:
	case info.Kind == state.CastWait:
		s.Prolong(a.Cast(), ticks)
	case info.End-ticks > s.Tick():
		s.EndChannelAt(a.Cast(), info.End-ticks)
	default:
		as.stop(a, Done, nil)
	}
}

// stop ends a cast or a channel. A channel has been paid for, so it raises Used however it ends.
func (as *Abilities) stop(a *state.Actor, outcome Outcome, by *state.Actor) {
	cast := as.w.State.Wait(a.Cast())
	kind, seq := cast.Info().Kind, cast.Seq()
	f, ab := as.enterCast(a)
	as.notifyEnd(a, ab, outcome)
	if as.endCast(a); outcome == Interrupted {
		as.raiseCastEvent(as.w.Program.Interrupted, ab, by, a)
	}
	if kind == state.ChannelWait {
		as.w.Events.RaiseUsed(f, ab.ID, seq)
	}
	as.exitCast(f, ab)
}
