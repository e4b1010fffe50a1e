package world

import "ledger/internal/ir"

// endow gives an actor the effects of its archetype, and lists their handles in w.handles. They raise no Applied,
// and it is for the caller to see them begun.
func (w *World) endow(a *actor, effects []ir.EffectID) {
	for _, id := range effects {
		if !w.roomForInstance() || !w.roomForBulk(w.effects[id].bulk()) {
			return
		}
		app := application{effect: w.effects[id], holder: a, source: a, count: 1, flags: innate}
		slot, in := w.draftInstance(app.effect, a, a, innate)
		in.stacks = 1
		f := w.enterInstance(slot, in)
		w.takeKeeps(f, app.effect, app.effect.lateKeeps)
		w.ownLength(f, &app)
		w.exit()
		if app.length.unit != never && app.length.size <= 0 {
			w.freeInstance(slot, in)
			continue
		}
		w.establish(&app, slot, in)
		w.handles = append(w.handles, handle{in.seq, slot})
	}
}

// retake works out the keeps that endow left at 0, once the pools that they read are filled.
func (w *World) retake(handles []handle) {
	for _, h := range handles {
		in := w.instances.At(h.slot)
		e := w.effects[in.effect]
		if len(e.lateKeeps) == 0 {
			continue
		}
		f := w.enterInstance(h.slot, in)
		for _, late := range e.lateKeeps {
			w.setKeep(in, int32(late.index), e.keeps[late.index](f))
		}
		w.exit()
	}
}

// beginEndowed finishes the instances that endow listed from first on.
func (w *World) beginEndowed(first int) {
	w.retake(w.handles[first:])
	for i, last := first, len(w.handles); i < last; i++ {
		w.begun(w.handles[i])
	}
	w.handles = w.handles[:first]
}
