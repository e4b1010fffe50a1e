package main

import (
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
)

// A receiptTap shares a world's receipts between the game and the debugger, so that the game reads the same ones whether
// or not a debugger is attached.
type receiptTap struct {
	kept     []*engine.Receipt // the game's: the last keep_receipts
	unlogged []*engine.Receipt
}

// What one message to the editor may hold. A game that raises more has the older events left out.
const (
	mostLoggedEvents = 200
	mostLoggedBytes  = 1 << 20
)

// loggedReceipts is one more than are sent, which tells that some were left out.
func loggedReceipts() int {
	if debugAttached() && !debugLogIsOff.Load() {
		return mostLoggedEvents + 1
	}
	return 0
}

func latest[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

func (w *world) keepEnoughReceipts() {
	if w.engine != nil {
		w.tapReceipts()
		w.engine.KeepReceipts(max(w.keepReceipts, loggedReceipts()))
	}
}

func (w *world) tapReceipts() {
	fresh := w.engine.TakeReceipts()
	w.tap.kept = latest(append(w.tap.kept, fresh...), w.keepReceipts)
	w.tap.unlogged = latest(append(w.tap.unlogged, latest(fresh, loggedReceipts())...), loggedReceipts())
}

// setKeepReceipts does not bring back what the old count would have forgotten.
func (w *world) setKeepReceipts(count int) {
	w.keepEnoughReceipts()
	w.keepReceipts = count
	w.keepEnoughReceipts()
}

// receipts returns the game's receipts, and with forget does so for the last time.
func (w *world) receipts(forget bool) []*engine.Receipt {
	w.tapReceipts()
	kept := w.tap.kept
	if forget {
		w.tap.kept = nil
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
	w.keepEnoughReceipts()
	var entries []gd.Dict
	for _, r := range slices.Backward(w.tap.unlogged) {
		if len(entries) == mostLoggedEvents || l.bytes > mostLoggedBytes {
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
	l.entries, w.tap.unlogged = append(l.entries, entries...), nil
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
