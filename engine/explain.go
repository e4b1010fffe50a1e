package engine

import (
	"errors"
	"slices"

	"ledger/engine/internal/names"
	"ledger/engine/internal/receipt"
	"ledger/engine/internal/state"
	"ledger/internal/ir"
)

// KeepReceipts sets the length of the history of receipts, in events. At 0, where it starts, they cost nothing.
// Receipts never change a result.
func (w *World) KeepReceipts(count int) { w.sim.Recorder.Keep(count) }

// Receipts returns the receipts that are kept, in the order that their events began. An event that was raised inside
// another has a Depth above 0, and is also among the lines of the one that raised it.
func (w *World) Receipts() []*Receipt { return receiptsOf(w.sim.Recorder.Latest()) }

// TakeReceipts is Receipts, and forgets them, so that a log sees each once.
func (w *World) TakeReceipts() []*Receipt {
	receipts := w.Receipts()
	w.sim.Recorder.Forget()
	return receipts
}

// Explain returns the receipt of a stat or a pool as it is now, whether or not receipts are kept.
func (w *World) Explain(a Actor, name *Name) (*Receipt, error) {
	s, r := &w.sim, w.resolve(name)
	if err := w.check(r, names.Number, a); err != nil {
		return nil, err
	}
	root := &receipt.Line{}
	err := w.read(a, func(a *state.Actor) {
		if s.Recorder.Reading = root; r.Member.Stat != ir.None {
			stat := s.Program.Stats[r.Member.Stat]
			s.Stats.Read(a, stat, stat.MemberOf(r.Member.Portion))
		} else {
			s.Pools.Explain(a, s.Program.Pools[r.Pool])
		}
		s.Recorder.Reading = nil
	})
	return receiptsOf(root.Lines)[0], err
}

// Preview returns the receipts of the events that Act would raise at once, and changes nothing, draws included.
// It costs a Snapshot and a Rollback.
func (w *World) Preview(a Actor, ability *Name, target Target) ([]*Receipt, error) {
	return w.PreviewWith(a, ability, target)
}

// PreviewWith is Preview for [World.ActWith].
func (w *World) PreviewWith(a Actor, ability *Name, target Target, with ...Value) ([]*Receipt, error) {
	if w.InSight() {
		return nil, ErrInSight
	}
	if answer, err := w.CanActWith(a, ability, target, with...); err != nil || answer.Refused() {
		return nil, err
	}
	if w.previewSnapshot == nil {
		w.previewSnapshot = new(Snapshot)
	}
	w.Snapshot(w.previewSnapshot)
	s := &w.sim
	defer w.asIfAlone()()
	recorder, wanted, raised := s.Recorder, s.Notices.Wanted, slices.Clone(s.Events.Raised)
	s.Recorder, s.Notices.Wanted = recorder.Apart(), 0
	_, err := w.ActWith(a, ability, target, with...)
	receipts := w.Receipts()
	s.Recorder, s.Notices.Wanted, s.Events.Raised = recorder, wanted, raised
	return receipts, errors.Join(err, w.Rollback(w.previewSnapshot))
}
