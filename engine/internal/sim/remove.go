package sim

import (
	"cmp"
	"slices"

	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// All is a count of stacks or of waits that stands for all of them.
const All = 1 << 62

// Remove takes up to count stacks, oldest first, from the instances that answer to a name and came from a source,
// or from any if source is nil. It reports whether there were any.
func (es *Effects) Remove(a *state.Actor, name *ir.Name, count int64, source *state.Actor) bool {
	w := es.w
	first := len(w.handles)
	if name.Tag == ir.None && source == nil {
		// One instance needs no list.
		if slot := w.State.FirstInstance(a, name.Effect); slot == 0 || w.State.Instance(slot).Next() == 0 {
			return slot != 0 && es.TakeStacks(w.State.HandleOf(slot), count) > 0
		}
	}
	if name.Tag == ir.None {
		es.listInstances(a, name.Effect, count, source)
	} else {
		w.Meter.Charge(int64(a.HeldCount()))
		for i := range a.HeldCount() {
			if effect, _ := w.State.HeldAt(a, i); w.Program.Effects[effect].Answers(name) {
				es.listInstances(a, effect, count, source)
			}
		}
		sortBySeq(w.handles[first:])
	}
	last := len(w.handles)
	for i := first; i < last && count > 0 && !w.Meter.Stopped(); i++ {
		count -= es.TakeStacks(w.handles[i], count)
	}
	w.handles = w.handles[:first]
	return last > first
}

func sortBySeq(handles []state.Handle) {
	slices.SortFunc(handles, func(a, b state.Handle) int { return cmp.Compare(a.Seq, b.Seq) })
}

func (es *Effects) listInstances(a *state.Actor, effect ir.EffectID, most int64, source *state.Actor) {
	w := es.w
	for walk := w.State.Walk(a, effect, source); walk.Slot != 0 && most > 0 && w.Meter.Charge(1); {
		in := w.State.Instance(walk.Slot)
		if es.from(in, source) {
			w.handles = append(w.handles, state.Handle{Seq: in.Seq(), Slot: walk.Slot})
			most--
		}
		walk = walk.After(in)
	}
}

// TakeStacks takes up to count stacks from an instance, and returns how many it took.
func (es *Effects) TakeStacks(h state.Handle, count int64) int64 {
	w := es.w
	if !w.State.Holds(h) || count < 1 || w.Meter.Stopped() {
		return 0
	}
	in := w.State.Instance(h.Slot)
	if stacks := in.Stacks(); stacks <= count {
		es.End(h.Slot, false)
		return stacks
	}
	w.State.SetStacks(in, in.Stacks()-count)
	w.Stats.Changed(w.State.Holder(in), &w.Program.Effects[in.Effect()].Change)
	return count
}
