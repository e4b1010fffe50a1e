package engine

// KeepReceipts sets the length of the history of receipts, in events. At 0, where it starts, they cost nothing.
// Receipts never change a result.
func (w *World) KeepReceipts(count int) { w.inner().KeepReceipts(count) }

// Receipts returns the receipts that are kept, in the order that their events began. An event raised inside
// another has a Depth above 0, and is also among the lines of the one that raised it.
func (w *World) Receipts() []*Receipt { return w.inner().Receipts() }

// TakeReceipts is Receipts, and forgets them, so that a log sees each once.
func (w *World) TakeReceipts() []*Receipt { return w.inner().TakeReceipts() }

// Explain returns the receipt of a stat or a pool as it is now, whether or not receipts are kept.
func (w *World) Explain(a Actor, name *Name) (*Receipt, error) { return w.inner().Explain(a, name) }

// Preview returns the receipts of the events that Act would raise at once, and changes nothing, draws included.
// It costs a Snapshot and a Rollback.
func (w *World) Preview(a Actor, ability *Name, target Target) ([]*Receipt, error) {
	return w.inner().Preview(a, ability, target)
}
