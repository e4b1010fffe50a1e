package main

import (
	"errors"
	"fmt"
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A world is the Go side of a LedgerWorld.
type world struct {
	*gd.Instance
	engine *engine.World // nil until a catalog has loaded

	catalog       string
	seed          int64
	autoAdvance   bool
	hotReload     atomic.Bool
	keepReceipts  int
	receiptBuffer receiptBuffer

	arguments
	loadState
	signalQueues
	actorNodes
	replicaState
	sight         sight
	shots         takenShots
	playing       bool    // run_plays is using the world
	tickRemainder float64 // the part of a tick that physics time has run ahead
}

var worldClass = gd.NewClass("LedgerWorld", "Node", `Runs a game's rules: its actors, with their stats, pools, effects and abilities.

Set [member catalog] to a [code].ledger[/code] file, and the world loads it on entering the tree.

[codeblock]
var knight := world.make(&"Knight")
var wolf := world.make(&"Wolf")
world.act(knight, &"Strike", wolf)
print(world.read(wolf, &"Health"))
[/codeblock]

An actor is an [int], and 0 is none. A bad name, id or argument logs one error, changes nothing, and returns 0,
[code]false[/code] or something empty. An actor that is gone is no error: it reads as one with no bases and no effects.

Signals are sent in order after the rules have finished a call, and before it returns. A handler may call the world: the
signals of that call follow those already waiting. Use each world from one thread at a time. [LedgerActor] ties an actor to a node.`,
	func(instance *gd.Instance) *world {
		w := &world{Instance: instance, seed: 1, autoAdvance: true}
		w.hotReload.Store(true)
		return w
	})

func init() {
	worldClass.Property(`catalog: String = ""`,
		`The [code].ledger[/code] file that the world loads on entering the tree. Setting it while in the tree loads it at once.`,
		gd.HintFile("*.ledger"), func(w *world) any { return w.catalog }, (*world).setCatalog)
	worldClass.Property("seed: int = 1",
		`Where the world's random draws start. Setting it on a living world starts them again.`,
		gd.Hint{}, func(w *world) any { return w.seed }, func(w *world, c *gd.Call) {
			if w.sight.asking {
				c.Fail("%v", engine.ErrInSight)
			} else if w.seed = c.Int(0); w.engine != nil {
				w.engine.Seed(w.seed)
			}
		})
	worldClass.Property("auto_advance: bool = true",
		`Runs the catalog's [code]rate[/code] ticks for each second of physics time, so pause and [member Engine.time_scale]
		apply. Turn it off to call [method advance] yourself, or to use a world that is in the tree from another thread.`,
		gd.Hint{}, func(w *world) any { return w.autoAdvance }, func(w *world, c *gd.Call) { w.autoAdvance = c.Bool(0) })
	worldClass.Property("hot_reload: bool = true",
		`Watches the catalog's files in debug builds, and swaps in the new rules when one is saved, even while the game is paused.
		A file with an error is reported, and the old rules go on.`,
		gd.Hint{}, func(w *world) any { return w.hotReload.Load() }, func(w *world, c *gd.Call) { w.hotReload.Store(c.Bool(0)) })
	worldClass.Property("keep_receipts: int = 0",
		`The length of the history that [method get_receipts] returns, in events. At 0, receipts cost nothing.`,
		gd.HintRange("0,1000,1,or_greater"), func(w *world) any { return w.keepReceipts }, func(w *world, c *gd.Call) {
			if c.Int(0) < 0 {
				c.Fail("the number of receipts to keep cannot be negative, and is %d", c.Int(0))
			} else {
				w.setKeepReceipts(int(c.Int(0)))
			}
		})

	changeMethod("set_limits(actors: int, instances: int)",
		`Sets the most living actors, and the most effect instances and waits together: 1,000,000 and 10,000,000 at first.
		A step that would pass a limit faults. Peers in a networked game must set the same limits.`,
		func(w *world, c *gd.Call) error {
			return w.engine.SetLimits(engine.Limits{Actors: int(c.Int(0)), Instances: int(c.Int(1))})
		})
}

// A worldFunc is the body of a method that needs a catalog. An error means that it changed nothing.
type worldFunc func(*world, *gd.Call) error

var errNoCatalog = errors.New("no catalog is loaded: set `catalog` before the world enters the tree, or call load_catalog")

// noCatalogError tells a script that has set the catalog what it is still waiting for.
func (w *world) noCatalogError() error {
	switch {
	case w.catalogPending:
		return fmt.Errorf("no catalog is loaded: %s loads when the world enters the tree, which it has not yet; load_catalog works anywhere", w.catalog)
	case len(w.problems) > 0:
		return errors.New("no catalog is loaded, as the last load failed: get_problems() says why")
	}
	return errNoCatalog
}

// readMethod declares a method that changes nothing, and changeMethod declares one that may send signals. If the method
// has an actor argument, LedgerActor gets it too.
func readMethod(declaration, help string, run worldFunc) {
	worldClass.Method(declaration, help, func(w *world, c *gd.Call) { w.handleCall(c, 0, run) })
	forwardToActor(declaration, help, run)
}

func changeMethod(declaration, help string, run worldFunc) {
	worldClass.SignalMethod(declaration, help, func(w *world, c *gd.Call) { w.handleCall(c, c.Listeners(), run) })
	forwardToActor(declaration, help, run)
}

func (w *world) handleCall(c *gd.Call, listeners gd.Signals, run worldFunc) {
	if w.engine == nil {
		c.Fail("%v", w.noCatalogError())
		return
	}
	w.setListeners(listeners)
	if err := run(w, c); err != nil {
		c.Fail("%v", err)
	}
	// Even a read can fault.
	if first := w.engine.Next(); first != nil || w.pending() {
		w.deliver(first, c.OnWorker())
	}
}

// Notify handles the node's notifications.
func (w *world) Notify(_ *gd.Call, what int) {
	switch what {
	case gd.NotificationInternalPhysicsProcess:
		w.physicsFrame()
	case gd.NotificationEnterTree:
		worldsInTree.add(w)
		if gd.InEditor() {
			refreshEditor()
			return
		}
		// A script's own _physics_process would replace an override of that name, so time comes by notification.
		w.Call("set_physics_process_internal", true)
		if w.catalogPending {
			w.loadFile(w.catalog, false)
		} else if w.engine != nil {
			loadedWorlds.add(w) // A fork has loaded no file.
		}
	case gd.NotificationPostEnterTree:
		spawnWaitingActors()
	case gd.NotificationExitTree:
		worldsInTree.remove(w)
		if gd.InEditor() {
			refreshEditor()
		}
	case gd.NotificationPredelete:
		w.detachNodes()
	}
}

// Free releases the Godot values that the world holds.
func (w *world) Free() {
	loadedWorlds.remove(w)
	w.names.Clear()
	w.scenes.Release()
	w.sight.callable.Release()
}
