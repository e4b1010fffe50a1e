package main

import (
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
)

// A receiptBuffer shares a world's receipts between the game and the debugger, so that the game reads the same ones whether
// or not a debugger is attached.
type receiptBuffer struct {
	kept     []*engine.Receipt // the last keep_receipts receipts, for the game
	unlogged []*engine.Receipt
}

// What one message to the editor may hold. A game that raises more has the older events left out.
const (
	maxLoggedEvents = 200
	maxLoggedBytes  = 1 << 20
)

// loggedReceipts is one more than the number sent, so that we can tell when some were left out.
func loggedReceipts() int {
	if debugAttached() && !debugLogIsOff.Load() {
		return maxLoggedEvents + 1
	}
	return 0
}

func latest[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

func (w *world) updateReceiptLimit() {
	if w.engine != nil {
		w.collectReceipts()
		w.engine.KeepReceipts(max(w.keepReceipts, loggedReceipts()))
	}
}

func (w *world) collectReceipts() {
	fresh := w.engine.TakeReceipts()
	w.receiptBuffer.kept = latest(append(w.receiptBuffer.kept, fresh...), w.keepReceipts)
	w.receiptBuffer.unlogged = latest(append(w.receiptBuffer.unlogged, latest(fresh, loggedReceipts())...), loggedReceipts())
}

// setKeepReceipts does not bring back what the old count would have forgotten.
func (w *world) setKeepReceipts(count int) {
	w.updateReceiptLimit()
	w.keepReceipts = count
	w.updateReceiptLimit()
}

// receipts returns the game's receipts, and clears them if forget is set.
func (w *world) receipts(forget bool) []*engine.Receipt {
	w.collectReceipts()
	kept := w.receiptBuffer.kept
	if forget {
		w.receiptBuffer.kept = nil
	}
	return kept
}

// A debugLog is the events of one message.
type debugLog struct {
	entries []gd.Dict
	bytes   int
	skipped bool
}

func (l *debugLog) add(w *world) {
	w.updateReceiptLimit()
	var entries []gd.Dict
	for _, r := range slices.Backward(w.receiptBuffer.unlogged) {
		if len(entries) == maxLoggedEvents || l.bytes > maxLoggedBytes {
			l.skipped = true
			break
		}
		receipt := ""
		if len(r.Lines) > 0 {
			receipt = receiptJSON(r)
		}
		place := sourceOf(r, ir.Open(w.engine.Catalog()))
		l.bytes += len(receipt) + len(r.Text)
		entries = append(entries, gd.Dict{
			"world", int64(w.Object), "seconds", float64(r.Tick) / float64(w.engine.Rate()), "event", r.Name, "text", r.Text,
			"actor", int64(r.Actor), "source", int64(r.Source), "file", place.File, "line", place.Line, "receipt", receipt,
		})
	}
	slices.Reverse(entries)
	l.entries, w.receiptBuffer.unlogged = append(l.entries, entries...), nil
}

// sourceOf is the statement that raised an event or, where none did, the declaration that the event is about.
func sourceOf(r *engine.Receipt, catalog *ir.Catalog) ir.Pos {
	if r.File != "" {
		return ir.Pos{File: r.File, Line: r.Line}
	}
	switch r.Name {
	case "Used":
		return declaredAt(catalog.Abilities, r.About)
	case "Lose": // a cost
		return declaredAt(catalog.Abilities, r.Cause)
	case "Applied", "Removed":
		return declaredAt(catalog.Effects, r.About)
	}
	return declaredAt(catalog.Events, r.Name)
}

func declaredAt[T interface{ Declared() ir.Decl }](all []T, name string) ir.Pos {
	for _, one := range all {
		if one.Declared().Name == name {
			return one.Declared().Pos
		}
	}
	return ir.Pos{}
}
