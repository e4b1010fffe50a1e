package main

import (
	"cmp"
	"errors"
	"fmt"

	"ledger/engine"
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

var (
	errOutOfTree   = errors.New("it has no actor until it enters the tree")
	errNoWorld     = errors.New("there is no LedgerWorld in the tree: add a world, or set `world_path`")
	errNoArchetype = errors.New("it has no archetype: pick one in the inspector")
	errWorldFreed  = errors.New("its world has been freed")
)

// ensureActor returns an error unless the node has a world to call. It first finds the actor of a node that is still entering.
func (a *actorNode) ensureActor() error {
	if a.entering && !a.hasLivingActor() {
		if err := a.join(); err != nil {
			return err
		}
	}
	switch {
	case a.world == nil:
		return errOutOfTree
	case a.world.Freed():
		return errWorldFreed
	}
	return nil
}

// join finds the world and the actor of a node that has entered the tree.
func (a *actorNode) join() error {
	nearest, err := a.findWorld()
	w := nearest
	// A node keeps a world that it was given, until it enters the tree nearer to another than it was before.
	if own := a.world; own != nil && !own.Freed() && (err != nil || a.nearestWorld == nil || a.nearestWorld == nearest) {
		w, err = own, nil
	}
	switch {
	case err != nil:
		return err
	case w.engine == nil || w.playing:
		return errNoCatalog
	}
	a.locate()
	w.rebindNodes()
	if a.world != nil && a.world != w && w.isClient() {
		a.world.removeNode(a)
	} else if a.world != nil && a.world != w {
		w.moveNodesFrom(a.world)
	}
	if !a.entering || w.Freed() { // A script that has just run has taken the node away, or has finished this.
		return nil
	}
	a.nearestWorld = cmp.Or(nearest, a.nearestWorld)
	switch {
	case a.hasLivingActor():
		a.world.shareKey(a)
	case a.scene != 0: // The scene of a dead actor is only its corpse.
	case w.isClient():
		w.awaitActor(a)
	default:
		if err := w.findActorFor(a); err != nil {
			return err
		}
	}
	a.entering = false
	a.placeBodyIfDue()
	return nil
}

// findActorFor gives a node the actor that has its key, or else a new actor, unless the save says that its actor has died.
func (w *world) findActorFor(node *actorNode) error {
	reused := node.gone
	if node.world != nil {
		node.world.removeNode(node)
	}
	if id := w.claimActor(node); id != 0 {
		fromSave := !w.settledKeys[node.key]
		w.bindNode(node, id)
		if fromSave {
			node.restoredUntil, node.placeDue = w.restoredUntil, true
		} else {
			node.syncPosition()
		}
		return nil
	}
	if !reused && w.diedInSave(node) {
		w.addNode(node)
		w.settleDeath(node.key)
		node.gone = true
		// The scripts above the node connect to it in _ready, which has not run yet.
		node.Call("call_deferred", gd.Name("notification"), notificationDiedInSave)
		return nil
	}
	return w.makeActor(node)
}

// makeActor makes a new actor for a node.
func (w *world) makeActor(node *actorNode) error {
	if node.archetype == "" {
		return errNoArchetype
	}
	w.nodeNotices.Store(uint32(actorNoticeKinds))
	w.setListeners(w.Listeners())
	id, err := node.makeIn(w)
	if err == nil {
		w.bindNode(node, id)
		node.entering = false
	}
	w.updateNodeNotices()
	w.deliver(w.engine.Next(), false)
	return err
}

// makeIn makes the actor at its place from the start, which its `on start` blocks may measure from.
func (a *actorNode) makeIn(w *world) (engine.Actor, error) {
	archetype := engine.NewName(a.archetype)
	parent, flat := a.followedParent()
	if parent == 0 {
		return w.engine.Make(archetype)
	}
	var position [1]gd.Vector3
	gd.Positions([]gd.Object{parent}, []bool{flat}, position[:])
	place, err := point(position[0])
	if err != nil {
		return 0, err
	}
	return w.engine.MakeAt(archetype, place)
}

// spawnOrWait finds the node's actor if possible. Otherwise it adds the node to waitingActors.
func (a *actorNode) spawnOrWait() {
	if a.InTree() && gd.InEditor() {
		a.Call("update_configuration_warnings")
	}
	if !a.entering {
		return
	}
	err := a.join()
	if err == nil || !a.InTree() {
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
		a.logError(err)
	}
}

func (a *actorNode) logError(err error) {
	var node any = nameOf(a.Object)
	if a.InTree() {
		node = a.Call("get_path")
	}
	gd.Error("LedgerActor", fmt.Sprintf("LedgerActor %s: %v", node, err))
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

func (a *actorNode) findWorld() (*world, error) { return findWorldFrom(a.Object, a.worldPath) }

// findWorldFrom returns the world at a node's world_path, or else the one that shares the nearest ancestor with the node.
func findWorldFrom(node gd.Object, path gd.NodePath) (*world, error) {
	if path != "" {
		if w := worldClass.Of(node.Find("get_node_or_null", path)); w != nil {
			return w, nil
		}
		return nil, fmt.Errorf("`world_path` is %q, and no LedgerWorld is there", path)
	}
	worlds := worldsInTree.all()
	if len(worlds) == 1 {
		return worlds[0], nil
	}
	for above := node.Find("get_parent"); above != 0 && len(worlds) > 0; above = above.Find("get_parent") {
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
