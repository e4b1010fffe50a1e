package main

import (
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A stateChange is a way in which a world's whole state was replaced.
type stateChange = uint32

const (
	noChange stateChange = iota
	rolledBack
	restoredSave
	restoredSaveBeforeKeys
)

// restoreState is what a world remembers of its last restore, for the nodes that come and go after it.
type restoreState struct {
	rebindDue     atomic.Uint32 // a stateChange that the nodes have not been matched to yet
	restoredUntil uint64        // the frame in which the restore stops being recent, or 0

	// settledKeys have been used since the restore. The save has the last word on any other key: its node is put at the
	// saved place, or is told that its actor has died.
	settledKeys   map[string]bool
	keysToSettle  []string // told of a death while the restore was recent, when the level may still be replaced
	sparedAnActor bool
}

// A restore is recent in its own frame and the next, by the end of which Godot has carried out a change of scene.
const recentFrames = 2

var frame uint64

func init() {
	gd.EachFrame(func() {
		frame++
		for _, w := range loadedWorlds.all() {
			if w.restoredUntil == frame {
				w.endRecentRestore()
			}
		}
	})
}

func (w *world) justRestored() bool     { return frame < w.restoredUntil }
func (a *actorNode) justRestored() bool { return frame < a.restoredUntil }

func (w *world) endRecentRestore() {
	for _, key := range w.keysToSettle {
		w.settleKey(key)
	}
	if w.sparedAnActor {
		w.enqueue(message{task: (*world).createScenes}, false)
	}
	w.keysToSettle, w.sparedAnActor = nil, false
}

func (w *world) settleKey(key string) {
	if key == "" {
		return
	}
	if w.settledKeys == nil {
		w.settledKeys = map[string]bool{}
	}
	w.settledKeys[key] = true
}

// diedInSave reports whether a node's key is that of an actor that had died before the last restore, and no node has
// learned that yet. A scene that a script spawns later is a new creature, whatever became of the last one.
func (w *world) diedInSave(node *actorNode) bool {
	return node.key != "" && !w.settledKeys[node.key] && w.engine.KeyDied(node.key) && (!node.hasSpawnedKey() || w.justRestored())
}

func (w *world) settleDeath(key string) {
	if w.justRestored() {
		w.keysToSettle = append(w.keysToSettle, key)
	} else {
		w.settleKey(key)
	}
}

// scheduleRebind has the nodes matched to the actors, once the call that replaced the world's state is over.
func (w *world) scheduleRebind(change stateChange) {
	if change == rolledBack {
		if w.nodeNotices.Load() == 0 {
			return
		}
		change = max(change, w.rebindDue.Load())
	}
	w.rebindDue.Store(change)
	w.afterCall(message{task: (*world).rebindNodes})
}

// rebindNodes gives each node its actor in the state that a restore or a rollback has brought, and gives scenes to the
// actors that have no node. It does nothing if that has been done.
func (w *world) rebindNodes() {
	change := w.rebindDue.Swap(noChange)
	if change == noChange {
		return
	}
	if change != rolledBack {
		w.restoredUntil, w.settledKeys, w.keysToSettle = frame+recentFrames, nil, nil
		for _, node := range w.sortedNodes() {
			if node.isQueued() {
				w.removeNode(node)
			}
		}
	}
	nodes := w.sortedNodes()
	matches := w.matchNodes(nodes, change)
	var gone, unknown []*actorNode
	for i, node := range nodes {
		if matches[i] == 0 {
			switch {
			case node.id == 0 && !node.gone && (node.key == "" || change == rolledBack): // It has released its actor.
			case change != restoredSave || node.scene != 0 || w.diedBeforeSave(node):
				gone = append(gone, node)
			case node.key != "" || !node.gone:
				unknown = append(unknown, node)
			}
		}
		// A node keeps the id of a dead actor, which a rollback may bring back.
		if node.id != matches[i] && (matches[i] != 0 || !w.isDeadID(node.id)) {
			w.unbindNode(node)
		}
	}
	for i, node := range nodes {
		if matches[i] != 0 {
			w.bindNode(node, matches[i])
			node.placeDue = node.placeDue || change != rolledBack
			node.restoredUntil = w.restoredUntil
		}
	}
	for _, node := range unknown {
		w.unbindNode(node)
	}
	w.tellNodes(nodes, gone, unknown, change)
}

// tellNodes is the part of rebindNodes that runs scripts, any of which may free a node or the world.
func (w *world) tellNodes(all, gone, unknown []*actorNode, change stateChange) {
	stillWaiting := func(node *actorNode) bool { return !node.Freed() && !w.Freed() && node.world == w }
	for _, node := range all {
		node.placeBodyIfDue()
	}
	for _, node := range unknown {
		// A node outside the tree gets its actor when it enters.
		if stillWaiting(node) && node.id == 0 && node.InTree() {
			node.logOnce(w.makeActor(node))
		}
	}
	for _, node := range gone {
		if change == restoredSave {
			w.settleDeath(node.key)
		}
		if stillWaiting(node) && !node.gone && w.archetypeOf(node.id) == "" {
			w.notify(node, &engine.Notice{Kind: engine.ActorGone}, &w.main.args)
		}
	}
	w.createScenes()
}

// matchNodes returns the living actor of each node, or 0: the one with its key, or else the one with its id.
func (w *world) matchNodes(nodes []*actorNode, change stateChange) []engine.Actor {
	matches, taken := make([]engine.Actor, len(nodes)), make(map[engine.Actor]bool, len(nodes))
	for i, node := range nodes {
		released := node.id == 0 && !node.gone
		if id := w.actorWithKeyOf(node); id != 0 && !taken[id] && (!released || change != rolledBack) {
			matches[i], taken[id] = id, true
		}
	}
	for i, node := range nodes {
		// Ids follow the order of creation, so an id says nothing of a node that a save would have known by its key.
		byID := change != restoredSave || node.key == "" && w.engine.Key(node.id) == ""
		if matches[i] == 0 && byID && node.id != 0 && !taken[node.id] && node.hasBeen(w.archetypeOf(node.id)) {
			matches[i], taken[node.id] = node.id, true
		}
	}
	return matches
}

func (w *world) diedBeforeSave(node *actorNode) bool {
	if node.key == "" {
		return w.isDeadID(node.id) && w.engine.Key(node.id) == ""
	}
	// A scene that was spawned after the save may have the key of an earlier one, but the save never gave out its id.
	_, unknownID := w.engine.Alive(node.id)
	return w.engine.KeyDied(node.key) && (unknownID == nil || !node.hasSpawnedKey())
}

// isDeadID reports whether the world has given out an id, and its actor has gone.
func (w *world) isDeadID(id engine.Actor) bool {
	alive, err := w.engine.Alive(id)
	return id != 0 && err == nil && !alive
}

// placeBodyIfDue puts the parent that a restored actor follows at the actor's place, or following would undo the save.
func (a *actorNode) placeBodyIfDue() {
	if !a.placeDue || !a.InTree() {
		return
	}
	a.placeDue = false
	a.placeBody()
}

func (a *actorNode) placeBody() {
	if a.following == notFollowing {
		return
	}
	place, placed, _ := a.world.engine.Place(a.id)
	body, at := a.world.parents[a.following], vector(place)
	var position any = at
	if a.world.flat[a.following] {
		position = gd.Vector2{X: at.X, Y: at.Y}
	}
	if !placed || body.Call("get_global_position") == position {
		return
	}
	body.Call("set_global_position", position)
	if !body.Exists() { // A script that was told of the move has freed it.
		return
	}
	body.Call("reset_physics_interpolation")
	// That has moved the bodies below this one too, such as a rider.
	for _, below := range body.Call("find_children", "*", "LedgerActor", true, false).([]any) {
		if node := actorClass.Of(below.(gd.Object)); node != nil && node.restoredUntil != 0 && !node.placeDue && node.Find("get_parent") != body {
			node.placeBody()
		}
	}
}
