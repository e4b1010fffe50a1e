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
	nodeNotices atomic.Uint32      // the kinds of notice that nodes and scenes need
	members     map[*actorNode]int // every node, even one with no actor, with its place in the order that they came
	nextMember  int
	restoreState

	// The nodes that follow their parents, in slices that one call into C can read.
	followers []*actorNode
	parents   []gd.Object
	flat      []bool
	positions []gd.Vector3

	scenes        *gd.Retained
	sceneParent   gd.NodePath
	inheritScenes bool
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
	case len(w.members) > 0 || w.scenes != nil && w.scenes.Value().Len() > 0:
		kinds = actorNoticeKinds
	case w.scenes != nil: // A script may still add entries to the Dictionary.
		kinds = engine.ActorMade
	}
	w.nodeNotices.Store(uint32(kinds))
}

// addNode makes a node one of the world's, with no actor yet.
func (w *world) addNode(node *actorNode) {
	if w.members == nil {
		w.members, w.nodes = map[*actorNode]int{}, map[engine.Actor]*actorNode{}
	}
	w.nextMember++
	node.world, w.members[node] = w, w.nextMember
	w.updateNodeNotices()
}

func (w *world) removeNode(node *actorNode) {
	w.unbindNode(node)
	delete(w.members, node)
	node.idInFreedWorld = 0
	if !w.Freed() {
		w.updateNodeNotices()
	}
}

func (w *world) sortedNodes() []*actorNode {
	return slices.SortedFunc(maps.Keys(w.members), func(a, b *actorNode) int { return w.members[a] - w.members[b] })
}

// bindNode ties a node that has no other actor to an actor.
func (w *world) bindNode(node *actorNode, id engine.Actor) {
	if w.members[node] == 0 {
		w.addNode(node)
	}
	node.id, node.gone, w.nodes[id] = id, false, node
	node.followArchetype()
	w.shareKey(node)
	node.updateFollowing()
}

// unbindNode leaves a node in the world with no actor.
func (w *world) unbindNode(node *actorNode) {
	delete(w.nodes, node.id)
	node.id, node.placeDue = 0, false
	node.updateFollowing()
}

// followArchetypes has each node follow a `turn`, or a `was` in rules that were just reloaded. It runs before a save or a
// snapshot, so that a node knows its actor in any state that may come back.
func (w *world) followArchetypes() {
	if w.rebindDue.Load() != noChange { // The nodes' ids are those of the state that was replaced.
		return
	}
	for _, node := range w.nodes {
		node.followArchetype()
	}
}

func (a *actorNode) followArchetype() {
	now := a.world.archetypeOf(a.id)
	if now == "" || now == a.archetype {
		return
	}
	if a.archetype != "" && !slices.Contains(a.formerArchetypes, a.archetype) {
		a.formerArchetypes = append(a.formerArchetypes, a.archetype)
	}
	a.archetype = now
}

func (a *actorNode) hasBeen(archetype string) bool {
	return archetype == a.archetype || slices.Contains(a.formerArchetypes, archetype)
}

// detachNodes runs as the world is freed. A node that outlives it can still take its actor to another world.
func (w *world) detachNodes() {
	for id, node := range w.nodes {
		w.unbindNode(node)
		node.idInFreedWorld = id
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
	if w.hasFollowed { // A packet may give any node another actor before its notices are sent.
		return w.nodeNotices.Load() != 0
	}
	if node := w.nodes[n.Actor]; node != nil {
		return node.Listeners()&nodeSignal(n.Kind) != 0
	}
	// A scene is made as the first of these messages is sent, and none is waiting in most calls.
	return w.scenes != nil && (n.Kind == engine.ActorMade || len(w.main.messages) > 0)
}

func (w *world) notifyNode(n *engine.Notice, args *gd.Writer) {
	// A scene is told of its launch as it enters the tree.
	if node := w.nodes[n.Actor]; node != nil && (n.Kind != engine.Launched || node.scene == 0) {
		w.notify(node, n, args)
	}
}

func (w *world) notify(node *actorNode, n *engine.Notice, args *gd.Writer) {
	if n.Kind == engine.ActorGone {
		node.gone = true
		node.updateFollowing()
	}
	if node.Listeners()&nodeSignal(n.Kind) != 0 {
		w.emit(node.Instance, n, args)
	}
	if n.Kind == engine.ActorGone && !node.keepScene && node.scene.Exists() {
		w.removeNode(node)
		node.scene.Call("queue_free")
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
	if w.rebindDue.Load() != noChange { // The followers' ids are those of the state that was replaced.
		return
	}
	gd.Positions(w.parents[from:to], w.flat[from:to], w.positions[from:to])
	for i := from; i < to; i++ {
		// The actor stays where it is if the parent's position is not finite.
		if place, err := point(w.positions[i]); err == nil {
			_ = w.engine.Move(w.followers[i].id, place)
		}
	}
}
