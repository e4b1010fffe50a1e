package world

import (
	"cmp"
	"slices"

	"ledger/internal/ir"
)

// remove takes up to count stacks, oldest first, from the instances that answer to a name and came from a source
// (nil for any). It reports whether there were any.
func (w *World) remove(a *actor, name *ir.Name, count int64, source *actor) bool {
	first, s := len(w.handles), w.shapeOf(a)
	if name.Tag == ir.None {
		held, found := s.holding(name.Effect)
		if !found {
			return false
		}
		if s.held[held]&several == 0 && source == nil {
			return w.takeStacks(w.handleOf(w.firstInstance(a, held)), count) > 0
		}
		w.listInstances(a, name.Effect, count, source)
	} else {
		for _, t := range s.held {
			if e := w.effects[t.id()]; e.answers(name) {
				w.listInstances(a, e.id, count, source)
			}
		}
		slices.SortFunc(w.handles[first:], func(a, b handle) int { return cmp.Compare(a.seq, b.seq) })
	}
	last := len(w.handles)
	for i := first; i < last && count > 0 && !w.stopped(); i++ {
		count -= w.takeStacks(w.handles[i], count)
	}
	w.handles = w.handles[:first]
	return last > first
}

func (w *World) listInstances(a *actor, e ir.EffectID, most int64, source *actor) {
	for slot := w.instanceAfter(a, e, 0); slot != 0 && most > 0 && w.spend(1); slot = w.instances.At(slot).next {
		if in := w.instances.At(slot); w.from(in, source) {
			w.handles = append(w.handles, handle{in.seq, slot})
			most--
		}
	}
}

// takeStacks takes up to count stacks from an instance, and returns how many it took.
func (w *World) takeStacks(h handle, count int64) int64 {
	if !w.lasting(h) || count < 1 || w.stopped() {
		return 0
	}
	in := w.instances.At(h.slot)
	if stacks := in.stacks; stacks <= count {
		w.endInstance(h.slot, false)
		return stacks
	}
	w.setStacks(in, in.stacks-count)
	w.changed(w.actors.At(in.holder))
	return count
}
