package main

import (
	"errors"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

var snapshotClass = gd.NewClass("LedgerSnapshot", "RefCounted", `A [LedgerWorld]'s state, held in memory.

[method LedgerWorld.snapshot] fills one, and [method LedgerWorld.rollback] returns to it any number of times. It serves
only the world and the catalog that it was taken under: to cross either, use [method LedgerWorld.save].`,
	func(*gd.Instance) *engine.Snapshot { return new(engine.Snapshot) })

var errNotSnapshot = errors.New("the snapshot must be a LedgerSnapshot, from snapshot()")

// The methods for receipts.
func init() {
	queryMethod("explain(actor: int, stat: StringName) -> Dictionary",
		`Returns the receipt of a stat or a pool as it is now: its [code]value[/code], its [code]text[/code] ready to show, and
		[code]lines[/code] for its base and each modifier. It works whether or not receipts are kept.`,
		func(w *world, c *gd.Call) (any, error) {
			receipt, err := w.engine.Explain(actorAt(c, 0), w.name(c.Arg(1)))
			if err != nil {
				return nil, err
			}
			return receiptDict(receipt), nil
		})
	queryMethod("get_receipts() -> Array[Dictionary]",
		`Returns the receipts that [member keep_receipts] has kept, oldest first. Each has its [code]event[/code],
		[code]actor[/code], [code]source[/code], what [code]landed[/code], its [code]text[/code] ready to show, and
		[code]lines[/code] for the rules that it met.`,
		func(w *world, _ *gd.Call) (any, error) { return mapSlice(w.receipts(false), receiptDict), nil })
	queryMethod("take_receipts() -> Array[Dictionary]", `Returns what [method get_receipts] does and forgets it, so that a log sees each receipt once.`,
		func(w *world, _ *gd.Call) (any, error) { return mapSlice(w.receipts(true), receiptDict), nil })
}

// The methods that keep a world's state, and go back to it.
func init() {
	queryMethod("save() -> PackedByteArray", `Returns all that decides the world's future, as bytes that [method restore] opens under this catalog or a later one.`,
		func(w *world, c *gd.Call) (any, error) {
			if !c.OnWorker() {
				w.syncPositions() // A body may have moved since the last physics frame.
				w.followArchetypes()
			}
			return w.engine.Save(), nil
		})
	changeMethod("restore(bytes: PackedByteArray) -> bool",
		`Replaces the world's state with a save's, and returns whether it could. A cut, altered, foreign or newer save leaves
		the world as it was, and [method get_problems] says why. What a change of catalog loses is logged as a warning.

		Each [LedgerActor] then gets the actor that has its [member LedgerActor.key], and [signal restored] is sent.`,
		func(w *world, c *gd.Call) error {
			report, err := w.engine.Restore(c.Arg(0).Bytes())
			if w.recordLosses("LedgerWorld.restore", report, err); err != nil {
				return err
			}
			w.forgetControllers()
			if report.BeforeKeys {
				w.scheduleRebind(restoredSaveBeforeKeys)
			} else {
				w.scheduleRebind(restoredSave)
			}
			w.afterCall(message{signal: restored, report: gd.Dict{"losses", report.Losses, "dropped", report.Dropped, "gained", report.Gained}})
			c.ReturnBool(true)
			return nil
		})
	readMethod("fork() -> LedgerWorld",
		`Returns a copy of the world for asking "what if". It is outside the tree, and has no nodes, scenes or connections, so
		nothing that happens in it reaches the game. Its actors have the same ids, and it asks the same [member sight]. Free it when you are done.`,
		func(w *world, c *gd.Call) error {
			_, object := w.fork()
			defer object.Release()
			c.Return(object)
			return nil
		})
	readMethod("state_hash() -> int", `Returns a hash of all that [method save] would store. Two worlds with the same hash have the same future.`,
		func(w *world, c *gd.Call) error {
			c.ReturnInt(int64(w.engine.Hash()))
			return nil
		})
	readMethod("snapshot(into: LedgerSnapshot = null) -> LedgerSnapshot",
		`Copies the world's state in memory, far faster than [method save]. Pass an old snapshot as [param into] to use its memory again.`,
		func(w *world, c *gd.Call) error {
			object := c.Arg(0).Object()
			if object == 0 {
				_, made := snapshotClass.New()
				defer made.Release()
				object = made.Value().Object()
			}
			snapshot := snapshotClass.Of(object)
			if snapshot == nil {
				return errNotSnapshot
			}
			if !c.OnWorker() {
				w.followArchetypes()
			}
			w.engine.Snapshot(snapshot)
			c.Return(object)
			return nil
		})
	changeMethod("rollback(snapshot: LedgerSnapshot) -> bool",
		`Puts the world back as it was at one of its own snapshots, and returns whether it could. The world sends no signal for what that changes.`,
		func(w *world, c *gd.Call) error {
			snapshot := snapshotClass.Of(c.Arg(0).Object())
			if snapshot == nil {
				return errNotSnapshot
			}
			if err := w.engine.Rollback(snapshot); err != nil {
				return err
			}
			w.scheduleRebind(rolledBack)
			c.ReturnBool(true)
			return nil
		})
}

// fork returns a copy of the world, and its object for the caller to release.
func (w *world) fork() (*world, *gd.Retained) {
	fork, object := worldClass.New()
	fork.catalog, fork.seed, fork.autoAdvance, fork.keepReceipts = w.catalog, w.seed, w.autoAdvance, w.keepReceipts
	fork.engine, fork.links, fork.slots, fork.stats = w.engine.Fork(), w.links, w.slots, w.stats
	fork.updateReceiptLimit()
	if w.sight.callable != nil {
		fork.setSight(w.sight.callable.Value())
	}
	return fork, object
}

// recordLosses keeps how opening a save went for get_problems, and logs each loss.
func (w *world) recordLosses(where string, report engine.Report, err error) {
	if err != nil {
		w.problems = []lang.Diagnostic{{Severity: lang.SeverityError, Code: "save", Message: err.Error()}}
		return
	}
	w.problems = nil
	for _, loss := range report.Losses {
		w.problems = append(w.problems, lang.Diagnostic{Severity: lang.SeverityWarning, Code: "dropped", Message: loss})
		gd.Warning(where, where+": "+loss)
	}
}
