package sim

import (
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// AddInnate gives an actor effects of its archetype, and appends their handles. The effects raise no Applied.
// The caller finishes each with TakeLateKeeps and OnStarted.
func (es *Effects) AddInnate(handles []state.Handle, a *state.Actor, effects []ir.EffectID) []state.Handle {
	w := es.w
	for _, id := range effects {
		if !w.RoomFor(w.Program.EffectFacts[id].ExtraWords) {
			break
		}
		app := Application{Effect: w.Program.Effects[id], Holder: a, Source: a, Count: 1, Flags: state.Innate}
		slot, in := w.State.Draft(id, a, a.Ref(), state.Innate)
		w.State.SetStacks(in, 1)
		f := w.EnterInstance(slot, in)
		es.TakeKeeps(f, app.Effect, app.Effect.LateKeeps)
		app.takeOwnLength(f)
		w.Exit()
		if app.lastsNoTime() {
			w.State.FreeInstance(slot)
			continue
		}
		es.attach(&app, slot, in)
		handles = append(handles, w.State.HandleOf(slot))
	}
	return handles
}

// TakeLateKeeps works out the keeps that AddInnate left at 0, once the pools that they read are filled.
func (es *Effects) TakeLateKeeps(h state.Handle) {
	w := es.w
	in := w.State.Instance(h.Slot)
	e := w.Program.Effects[in.Effect()]
	for _, late := range e.LateKeeps {
		es.SetKeep(in, late.Index, e.Keeps[late.Index](w.EnterInstance(h.Slot, in)))
		w.Exit()
	}
}

// startInnate finishes the instances that are listed in w.handles from first on, and takes them off that list.
func (es *Effects) startInnate(first int) {
	w := es.w
	for _, h := range w.handles[first:] {
		es.TakeLateKeeps(h)
	}
	for i, last := first, len(w.handles); i < last; i++ {
		es.OnStarted(w.handles[i])
	}
	w.handles = w.handles[:first]
}
