package sim

import "ledger/engine/internal/event"

// Test works out a condition about an event, for a play that is listening. It costs the step nothing, and adds nothing
// to its receipts.
func (w *World) Test(holds BoolExpr, ev *event.Event) bool {
	f, reading, meter := w.Enter(w.State.None()), w.Recorder.Reading, w.Meter
	f.Event, w.Recorder.Reading = ev, nil
	passes := holds(f)
	w.Recorder.Reading, w.Meter = reading, meter
	w.Exit()
	return passes
}
