package main

import (
	"fmt"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// sight holds the script's answer to `seen`. It is the one place where the engine calls a script in the middle of a step.
type sight struct {
	callable *gd.Retained // or nil
	asking   bool
	logged   bool // a bad answer has been reported, as one search may ask a thousand times
}

func init() {
	worldClass.Property("sight: Callable = Callable()",
		`Answers a selector's [code]seen[/code]: [code]func(viewer: int, other: int) -> bool[/code]. It is asked last, for the actors
		that have passed every other test. When it is empty, everyone is seen.

		It runs in the middle of a call, on that call's thread. It may read the world, and a change from inside it is refused
		with an error. Peers in a networked game must get the same answers.`,
		gd.Hint{}, func(w *world) any {
			if w.sight.callable == nil {
				return gd.NoCallable{}
			}
			return w.sight.callable
		}, func(w *world, c *gd.Call) {
			if w.sight.asking {
				c.Fail("%v", engine.ErrInSight)
			} else {
				w.setSight(c.Arg(0))
			}
		})
}

func (w *world) setSight(callable *gd.Value) {
	defer w.sight.callable.Release()
	if w.sight = (sight{callable: callable.Retain()}); w.sight.callable.Call("is_null") == true {
		w.sight.callable.Release()
		w.sight.callable = nil
	}
	w.connectSight()
}

func (w *world) connectSight() {
	switch {
	case w.engine == nil:
	case w.sight.callable == nil:
		w.engine.SetSight(nil)
	default:
		w.engine.SetSight(w.sees)
	}
}

func (w *world) sees(viewer, other engine.Actor) bool {
	if w.Freed() { // An earlier answer has freed it.
		return true
	}
	w.sight.asking = true
	defer func() { w.sight.asking = false }()
	answer, called := w.sight.callable.Invoke(int64(viewer), int64(other))
	seen, isBool := answer.(bool)
	if !isBool && !w.sight.logged {
		w.sight.logged = true
		cause := "did not return a bool"
		if !called {
			cause = "could not be called with two ids, or its object has been freed"
		}
		gd.Error("LedgerWorld.sight", fmt.Sprintf("LedgerWorld.sight: the Callable %s, so actors count as seen", cause))
	}
	return seen || !isBool
}
