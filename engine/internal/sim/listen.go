package sim

import "ledger/engine/internal/event"

// Test works out a condition about an event, for a play that is listening. It leaves no trace in the step or its receipts.
func (w *World) Test(holds BoolExpr, ev *event.Event) (passes bool) {
	f, reading := w.Enter(w.State.None()), w.Recorder.Reading
	f.Event, w.Recorder.Reading = ev, nil
	w.Stats.withoutTrace(func() { passes = holds(f) })
	w.Recorder.Reading = reading
	w.Exit()
	return passes
}
