package main

import (
	"maps"
	"slices"
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// actorNodes holds a world's LedgerActors, and the scenes that the world makes for actors. It belongs to the main thread.
type actorNodes struct {
	nodes       map[engine.Actor]*actorNode
	nodeNotices atomic.Uint32 // the kinds of notice that nodes and scenes need
	rebindDue   bool

	// The nodes that follow their parents, in slices that one call into C can read.
	followers []*actorNode
	parents   []gd.Object
	flat      []bool
	positions []gd.Vector3

	scenes        *gd.Retained
	sceneParent   gd.NodePath
	pendingScenes []gd.Object // scenes whose parent was still being set up
}

func init() {
	queryMethod("get_actor_node(actor: int) -> LedgerActor", `Returns the [LedgerActor] of an actor, or [code]null[/code] if it has none.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			if node := w.nodes[actorAt(c, 0)]; node != nil {
				return node.Object, err
			}
			return gd.Object(0), err
		})
}

func (w *world) updateNodeNotices() {
	var kinds engine.NoticeKind
	switch {
	case len(w.nodes) > 0 || w.scenes != nil && w.scenes.Value().Len() > 0:
		kinds = actorNoticeKinds
	case w.scenes != nil: // A script may still add entries to the Dictionary.
		kinds = engine.ActorMade
	}
	w.nodeNotices.Store(uint32(kinds))
}

// bindNode ties a node to an actor.
func (w *world) bindNode(node *actorNode, id engine.Actor) {
	if w.nodes == nil {
		w.nodes = map[engine.Actor]*actorNode{}
	}
	node.world, node.id, node.gone, w.nodes[id] = w, id, false, node
	node.archetype = w.archetypeOf(id)
	node.updateFollowing()
	w.updateNodeNotices()
}

// unbindNode leaves a node in the world with no actor.
func (w *world) unbindNode(node *actorNode) {
	if node.id != 0 {
		delete(w.nodes, node.id)
		node.id = 0
	}
	node.updateFollowing()
	w.updateNodeNotices()
}

// detachNodes runs as the world is freed.
func (w *world) detachNodes() {
	for _, node := range w.nodes {
		w.unbindNode(node)
	}
	for _, scene := range w.pendingScenes {
		if scene.Exists() {
			scene.Call("free")
		}
	}
	w.pendingScenes = nil
}

// nodesWant reports whether a notice may matter to a node, or to a scene that is yet to be made.
func (w *world) nodesWant(n *engine.Notice) bool {
	if node := w.nodes[n.Actor]; node != nil {
		return n.Kind == engine.ActorGone || node.Listeners()&gd.Signals(n.Kind) != 0
	}
	// A scene is made as the first of these messages is sent, and none is waiting in most calls.
	return w.scenes != nil && (n.Kind == engine.ActorMade || len(w.main.messages) > 0)
}

func (w *world) notifyNode(n *engine.Notice, args *gd.Writer) {
	node := w.nodes[n.Actor]
	if node == nil {
		return
	}
	if n.Kind == engine.ActorGone {
		node.gone = true
		node.updateFollowing()
	}
	if node.Listeners()&gd.Signals(n.Kind) != 0 {
		emit(node.Instance, n, false, args)
	}
	if n.Kind == engine.ActorGone && !node.keepScene && node.scene.Exists() {
		w.unbindNode(node)
		node.scene.Call("queue_free")
	}
}

// scheduleRebind has the nodes matched to the actors, once the call that replaced the world's state is over.
func (w *world) scheduleRebind() { w.rebindDue = w.nodeNotices.Load() != 0 }

// rebindNodes tells each node whose actor a restore or a rollback took away, and gives scenes to the actors that it brought.
func (w *world) rebindNodes() {
	for _, id := range slices.Sorted(maps.Keys(w.nodes)) {
		node := w.nodes[id]
		if node == nil { // A handler freed it.
			continue
		}
		archetype, unknown := w.engine.Archetype(id)
		if archetype == node.archetype {
			node.gone = false
			node.updateFollowing()
			continue
		}
		if !node.gone {
			w.notifyNode(&engine.Notice{Kind: engine.ActorGone, Actor: id}, &w.main.args)
		}
		if unknown != nil || archetype != "" { // The id is, or will be, another actor's.
			w.unbindNode(node)
		}
	}
	if w.scenes != nil {
		for _, id := range w.engine.Actors() {
			w.createScene(id, w.archetypeOf(id))
		}
	}
}

func (w *world) addFollower(node *actorNode, parent gd.Object, flat bool) {
	node.following = len(w.followers)
	w.followers, w.parents = append(w.followers, node), append(w.parents, parent)
	w.flat, w.positions = append(w.flat, flat), append(w.positions, gd.Vector3{})
}

func (w *world) removeFollower(node *actorNode) {
	i, last := node.following, len(w.followers)-1
	w.followers[last].following = i
	w.followers[i], w.parents[i], w.flat[i] = w.followers[last], w.parents[last], w.flat[last]
	w.followers, w.parents, w.flat, w.positions = w.followers[:last], w.parents[:last], w.flat[:last], w.positions[:last]
	node.following = notFollowing
}

// syncPositions moves each following actor to its node's parent.
func (w *world) syncPositions() {
	if len(w.followers) > 0 {
		w.syncPositionRange(0, len(w.followers))
	}
}

func (w *world) syncPositionRange(from, to int) {
	gd.Positions(w.parents[from:to], w.flat[from:to], w.positions[from:to])
	for i := from; i < to; i++ {
		// The actor stays where it is if the parent's position is not finite, or if a rollback has not rebound the nodes yet.
		if place, err := point(w.positions[i]); err == nil {
			_ = w.engine.Move(w.followers[i].id, place)
		}
	}
}
