package sim

import (
	"ledger/engine/internal/event"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// This file raises the events that tell of an ability, which rules hear only afterwards.

// RaisePaid raises the Lose of a cost that has been paid, in whole or in part.
func (es *Events) RaisePaid(cause *layout.Cause, user, payer *state.Actor, p *Pool, amount, paid Num) {
	w, ev := es.w, es.Draft(ir.Lose, cause)
	ev.Pool, ev.Landed, ev.Excess = p.ID, paid, amount-paid
	ev.Parts = append(ev.Parts, event.Part{Portion: w.Program.Untyped, Size: amount})
	if !payer.Gone() && es.open(ev, user, payer) {
		if w.Recorder.On() {
			w.Recorder.Landing(ev, p.ID)
		}
		es.after(ev)
		es.close(ev)
	}
}

// RaiseUsed raises the Used of the ability whose frame is given, and which began when the last seq was since.
func (es *Events) RaiseUsed(f *Frame, ability ir.AbilityID, since int64) {
	target := es.w.State.Living(f.Target)
	if es.hasNoListeners(ir.Used, f.Holder, target) {
		es.Raised[ir.Used]++
		return
	}
	ev := es.Draft(ir.Used, es.w.Program.AbilityCauses[ability])
	ev.Ability = ability
	if es.open(ev, f.Holder, target) {
		ev.Since = since
		es.after(ev)
		es.close(ev)
	}
}
