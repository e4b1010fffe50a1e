package main

import (
	"errors"
	"fmt"

	"ledger/extension/internal/gd"
)

// waitingActors are in the tree with no actor yet, in the order that they entered. They belong to the main thread.
var (
	waitingActors []*actorNode
	worldMissing  bool // a waiting node found no world, and that is not logged yet
)

func init() {
	// A world may be added just after its actors, so a missing one is an error only once the frame is over.
	gd.EachFrame(func() {
		if worldMissing {
			worldMissing = false
			for _, a := range waitingActors {
				if a.InTree() {
					_, err := a.findWorld()
					a.logOnce(err)
				}
			}
		}
	})
}

// spawnOrWait makes the node's actor if possible. Otherwise it adds the node to waitingActors.
func (a *actorNode) spawnOrWait() {
	switch {
	case !a.InTree() || a.world != nil:
		return
	case gd.InEditor():
		a.Call("update_configuration_warnings")
		return
	}
	err := a.ensureActor()
	if err == nil {
		return
	}
	if !a.waiting {
		a.waiting, waitingActors = true, append(waitingActors, a)
	}
	if _, notFound := a.findWorld(); notFound != nil {
		worldMissing = true
	} else if !errors.Is(err, errNoCatalog) { // The world reports that error, and a script may be about to load a catalog.
		a.logOnce(err)
	}
}

func (a *actorNode) logOnce(err error) {
	if err != nil && err.Error() != a.lastError && a.InTree() {
		a.lastError = err.Error()
		gd.Error("LedgerActor", fmt.Sprintf("LedgerActor %s: %v", a.Call("get_path"), err))
	}
}

// spawnWaitingActors runs when a world enters the tree or loads a catalog.
func spawnWaitingActors() {
	waited := waitingActors
	waitingActors = nil
	for _, a := range waited {
		a.waiting = false
		a.spawnOrWait()
	}
}

func spawnWaitingTask(*world) { spawnWaitingActors() }

// findWorld returns the world at world_path, or else the one that shares the nearest ancestor with the node.
func (a *actorNode) findWorld() (*world, error) {
	if a.worldPath != "" {
		if w := worldClass.Of(a.Find("get_node_or_null", a.worldPath)); w != nil {
			return w, nil
		}
		return nil, fmt.Errorf("`world_path` is %q, and no LedgerWorld is there", a.worldPath)
	}
	worlds := worldsInTree.all()
	if len(worlds) == 1 {
		return worlds[0], nil
	}
	for above := a.Find("get_parent"); above != 0 && len(worlds) > 0; above = above.Find("get_parent") {
		if w := worldClass.Of(above); w != nil {
			return w, nil
		}
		for _, w := range worlds {
			if above.Call("is_ancestor_of", w.Object) == true {
				return w, nil
			}
		}
	}
	return nil, errNoWorld
}
