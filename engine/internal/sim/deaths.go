package sim

import (
	"ledger/engine/internal/budget"
	"ledger/engine/internal/layout"
	"ledger/engine/internal/notice"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// A pendingDeath is an actor that goes as the step ends: by a death, or because it was destroyed if death is nil.
type pendingDeath struct {
	actor, killer state.Ref
	death         *layout.Death
}

// onPoolEmpty makes an actor dying if it dies of a pool that is at its min. Where two lines name the pool, one that
// leaves an effect comes first, because that line is there to replace the other. The caller settles.
func (as *Actors) onPoolEmpty(a *state.Actor, p *Pool, killer *state.Actor) {
	if a.Is(state.Dying | state.Initializing) {
		return
	}
	var found *layout.Death
	deaths := as.w.State.Shape(a).Deaths
	for i := range deaths {
		if d := &deaths[i]; d.Pool == p.ID && (found == nil || found.Leaving == ir.None && d.Leaving != ir.None) {
			found = d
		}
	}
	if found != nil {
		as.w.State.Mark(a, state.Dying)
		as.w.Stats.invalidate(a, &as.w.Program.DyingChange)
		as.pending, as.unfinished = append(as.pending, pendingDeath{a.Ref(), killer.Ref(), found}), true
	}
}

// Destroy makes an actor go as the step ends, raising nothing.
func (as *Actors) Destroy(a *state.Actor) {
	if !a.Gone() && !a.Is(state.Destroyed) {
		as.w.State.Mark(a, state.Destroyed)
		as.pending, as.unfinished = append(as.pending, pendingDeath{actor: a.Ref()}), true
	}
}

// processDeaths removes or knocks out the actors that died in this step, in the order that they died.
// Before each, and after the last, it ends the instances whose conditions have become false.
func (as *Actors) processDeaths() {
	w := as.w
	for i := 0; ; i++ {
		// A condition may hold only until an actor falls, or until it goes. An end or a death may add to the list.
		if w.Effects.endLapsed(); i == len(as.pending) {
			break
		}
		pending := as.pending[i]
		a, d := w.State.Living(pending.actor), pending.death
		if a.Gone() {
			continue
		}
		// One death may bring on another without end, each for a statement or two.
		if d != nil && d.Raising != ir.None && w.Meter.Charge(budget.Death) {
			w.Events.Raise(w.Events.Draft(d.Raising, w.Program.Effects[d.Effect].Cause), w.State.Living(pending.killer), a)
		}
		if d == nil || d.Leaving == ir.None || a.Is(state.Destroyed) || w.Meter.Stopped() {
			as.leave(a)
		} else {
			as.knockOut(a, w.Program.Effects[d.Leaving], w.State.Living(pending.killer))
		}
	}
	as.pending = as.pending[:0]
}

func (as *Actors) knockOut(a *state.Actor, e *Effect, killer *state.Actor) {
	w := as.w
	w.Actions.Interrupt(a, killer)
	w.State.KnockOut(a, e.ID)
	w.Effects.Apply(&Application{Effect: e, Holder: a, Source: killer, Count: 1, forced: true})
	switch {
	case !a.Is(state.KnockedOut) || w.State.FirstInstance(a, e.ID) != 0:
	case w.Meter.Stopped():
		as.leave(a)
	default:
		// The effect lasted no time.
		w.State.Unmark(a, state.KnockedOut|state.Dying)
		w.Stats.Changed(a, &w.Program.DyingChange)
	}
}

// leave removes an actor, and ends the instances that would wait for its events for ever.
func (as *Actors) leave(a *state.Actor) {
	w, first := as.w, len(as.w.handles)
	if a.Is(state.Followed) {
		w.Events.listAwaiting(a)
	}
	as.remove(a)
	for i, last := first, len(w.handles); i < last; i++ {
		// An earlier end may have given the instance a new source.
		if h := w.handles[i]; w.State.Holds(h) && w.State.Living(w.State.Instance(h.Slot).Source()).Gone() {
			w.Effects.End(h.Slot, true)
		}
	}
	w.handles = w.handles[:first]
}

// remove takes an actor out of the world.
func (as *Actors) remove(a *state.Actor) {
	w := as.w
	if a.HasLists() {
		w.Waits.dropAll(a)
		for pile := range ir.PileID(len(w.Program.Piles)) {
			for !w.State.FirstInPile(a, pile).Gone() {
				as.takeOut(w.State.FirstInPile(a, pile))
			}
		}
	}
	w.Actions.ActorGoing(a)
	as.Take(a)
	if w.Notices.Wants(notice.ActorGone) {
		w.Notices.Add(notice.ActorGone, a, w.State.None(), w.State.ArchetypeName(a))
	}
	if w.Notices.KeepRemains(a); a.Cache.Observed {
		w.Observers.note(a)
	}
	if a.Is(state.Team) {
		w.Space.Invalidate()
	}
	w.Stats.actorGoing(a)
	w.State.RemoveActor(a)
	w.Stats.Settle()
}
