package world

import "ledger/internal/ir"

type death struct {
	ir.Death
	effect *effect
}

// A fall is an actor that goes as the step ends: by a death, or destroyed when that is nil.
type fall struct {
	actor, killer ref
	death         *death
}

// emptied makes an actor dying if a pool that it dies of is at its min. Where two lines name the pool, one that
// leaves an effect comes first, as it is there to stand in for the other.
func (w *World) emptied(a *actor, p *pool, killer *actor) {
	if a.flags&(dying|forming) != 0 {
		return
	}
	var found *death
	for _, d := range w.shapeOf(a).deaths {
		if d.Pool == p.id && (found == nil || found.Leaving == ir.None && d.Leaving != ir.None) {
			found = d
		}
	}
	if found != nil {
		a.flags |= dying
		w.fallen = append(w.fallen, fall{a.ref, killer.ref, found})
	}
}

func (w *World) destroy(a *actor) {
	if a != w.none && a.flags&doomed == 0 {
		a.flags |= doomed
		w.fallen = append(w.fallen, fall{actor: a.ref})
	}
}

// bury sees off the fallen, in the order that they fell.
func (w *World) bury() {
	for i := 0; i < len(w.fallen); i++ { //nolint:intrange // a death may add to the list
		f := w.fallen[i]
		a, d := w.living(f.actor), f.death
		if a == w.none {
			continue
		}
		// One death may bring on another without end, each for a statement or two.
		if d != nil && d.Raising != ir.None && w.labour(deathWork) {
			w.raise(w.draft(d.Raising, &d.effect.cause), w.living(f.killer), a)
		}
		if d == nil || d.Leaving == ir.None || a.flags&doomed != 0 || w.stopped() {
			w.dismiss(a)
		} else {
			w.knockOut(a, w.effects[d.Leaving], w.living(f.killer))
		}
	}
	w.fallen = w.fallen[:0]
}

func (w *World) knockOut(a *actor, e *effect, killer *actor) {
	w.interrupt(a)
	a.flags, a.down = a.flags|knockedOut, e.id
	w.apply(&application{effect: e, holder: a, source: killer, count: 1, forced: true})
	switch {
	case a.flags&knockedOut == 0 || w.shapeOf(a).holds(e.id):
	case w.stopped():
		w.dismiss(a)
	default:
		// The effect lasted no time.
		a.flags &^= knockedOut | dying
	}
}

// dismiss takes an actor out of the world.
func (w *World) dismiss(a *actor) {
	w.emptyLists(a)
	if a.cast != 0 {
		w.endCast(a)
	}
	w.take(a)
	for held := range w.shapeOf(a).held {
		for slot := w.firstInstance(a, int32(held)); slot != 0; {
			in := w.instances.At(slot)
			next := in.next
			w.freeInstance(slot, in)
			slot = next
		}
	}
	for slot := a.cooldowns; slot != 0; {
		next := w.cooldowns.At(slot).next
		w.cooldowns.Free(slot)
		slot = next
	}
	if w.listening&ActorGone != 0 {
		w.tell(ActorGone, a, w.none, w.shapeOf(a).archetype.Name)
	}
	if a.flags&aSide != 0 {
		w.space.stale = true
	}
	w.bulk -= w.bulkOfActor(w.shapeOf(a).archetype)
	gone, side := a.ref, w.sideOf(a)
	a.ref = 0
	w.reshape(a, w.none.shape)
	w.index.Delete(gone)
	w.leave(everyone)
	w.touch(a)
	w.arena.Free(&a.words)
	w.arena.Free(&a.cells)
	w.arena.Free(&a.lists)
	if a.pins > 0 {
		*a = actor{ghost: gone, pins: a.pins, place: a.place, flags: a.flags & placed, lastSide: side}
	} else {
		w.actors.Free(gone.Slot())
	}
	w.settle()
}
