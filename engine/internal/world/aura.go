package world

import (
	"cmp"
	"slices"
)

type aura struct {
	effect   *effect
	selector *selector
}

// A cover is an aura finding an actor.
type cover struct {
	effect         *effect
	holder, source ref
}

// updateAuras first sees whom every aura covers, then ends the instances that none covers, and then gives the new
// ones. So no aura's search sees what another did in the same tick.
func (w *World) updateAuras() {
	first, last := w.members(withAuras)
	for i := first; i < last; i++ {
		w.begin()
		w.spread(w.living(w.refs[i]))
		w.end()
	}
	w.refs = w.refs[:first]
	w.endUncovered()
	for _, c := range w.covers {
		app := application{effect: c.effect, holder: w.living(c.holder), source: w.living(c.source), count: 1, flags: fromAura}
		w.begin()
		if _, in := w.oldestWith(&app); in == nil {
			w.apply(&app)
		} else if in.flags&handedOver != 0 {
			in.source, in.flags = app.source.ref, in.flags&^handedOver
			w.changed(app.holder)
		}
		w.end()
	}
	w.covers = w.covers[:0]
}

// spread marks the instances that an actor's auras cover, and lists the covers that call for a change.
func (w *World) spread(source *actor) {
	for held, t := range w.shapeOf(source).held {
		auras := w.effects[t.id()].auras
		if len(auras) == 0 {
			continue
		}
		for slot := w.firstInstance(source, int32(held)); slot != 0; slot = w.instances.At(slot).next {
			f := w.enterInstance(slot, w.instances.At(slot))
			for _, a := range auras {
				first, listed := w.find(f, a.selector, true), len(w.covers)
				for _, c := range w.found[first:] {
					w.markCovered(a.effect, w.living(c.ref), source)
				}
				// Sorting the few that are new costs less than sorting all that were found.
				if a.selector.rank == nil && a.selector.pileOf == nil {
					slices.SortFunc(w.covers[listed:], func(a, b cover) int { return cmp.Compare(a.holder, b.holder) })
				}
				w.found = w.found[:first]
			}
			w.exit()
		}
	}
}

func (w *World) markCovered(e *effect, holder, source *actor) {
	_, in := w.oldestFrom(holder, e, source, fromAura)
	if in != nil && in.flags&covered != 0 {
		return
	}
	if in == nil || in.source != source.ref {
		w.covers = append(w.covers, cover{e, holder.ref, source.ref})
	}
	if in != nil {
		in.flags |= covered
		if in.source != source.ref {
			in.flags |= handedOver
		}
	}
}

func (w *World) endUncovered() {
	first, kept := len(w.handles), w.auraGiven[:0]
	for _, h := range w.auraGiven {
		switch in := w.instances.At(h.slot); {
		case in.seq != h.seq:
		case in.flags&covered != 0:
			in.flags &^= covered
			kept = append(kept, h)
		default:
			w.handles = append(w.handles, h)
		}
	}
	w.auraGiven = kept
	slices.SortFunc(w.handles[first:], func(a, b handle) int {
		x, y := w.instances.At(a.slot), w.instances.At(b.slot)
		return cmp.Or(
			cmp.Compare(w.actors.At(x.holder).ref, w.actors.At(y.holder).ref), cmp.Compare(x.effect, y.effect), cmp.Compare(x.seq, y.seq),
		)
	})
	for i, last := first, len(w.handles); i < last; i++ {
		if h := w.handles[i]; w.lasting(h) {
			w.begin()
			w.endInstance(h.slot, false)
			w.end()
		}
	}
	w.handles = w.handles[:first]
}
