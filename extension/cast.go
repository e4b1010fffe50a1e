package main

import (
	"maps"
	"slices"
	"sync/atomic"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// cast is a world's LedgerActors, and the scenes that it gives to actors. It belongs to the main thread.
type cast struct {
	nodes     map[engine.Actor]*actorNode
	castHears atomic.Uint32 // the kinds of notice that nodes and scenes need
	recastDue bool

	// Those that follow their parents, in slices that one crossing can read.
	followers []*actorNode
	parents   []gd.Object
	flat      []bool
	positions []gd.Vector3

	scenes      *gd.Held
	sceneParent gd.NodePath
	unadded     []gd.Object // scenes whose parent was still being set up
}

func init() {
	asking("get_actor_node(actor: int) -> LedgerActor", `Returns the [LedgerActor] of an actor, or [code]null[/code] if it has none.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			if node := w.nodes[actorAt(c, 0)]; node != nil {
				return node.Object, err
			}
			return gd.Object(0), err
		})
}

func (w *world) updateCastHears() {
	var hears engine.NoticeKind
	switch {
	case len(w.nodes) > 0 || w.scenes != nil && w.scenes.Value().Len() > 0:
		hears = aboutActors
	case w.scenes != nil: // A script may yet fill it in.
		hears = engine.ActorMade
	}
	w.castHears.Store(uint32(hears))
}

// seat makes a node an actor's.
func (w *world) seat(node *actorNode, id engine.Actor) {
	if w.nodes == nil {
		w.nodes = map[engine.Actor]*actorNode{}
	}
	node.world, node.id, node.gone, w.nodes[id] = w, id, false, node
	node.archetype = w.archetypeOf(id)
	node.updateFollowing()
	w.updateCastHears()
}

// unseat leaves a node in the world with no actor.
func (w *world) unseat(node *actorNode) {
	if node.id != 0 {
		delete(w.nodes, node.id)
		node.id = 0
	}
	node.updateFollowing()
	w.updateCastHears()
}

// dismissCast runs as the world is freed.
func (w *world) dismissCast() {
	for _, node := range w.nodes {
		w.unseat(node)
	}
	for _, scene := range w.unadded {
		if scene.Exists() {
			scene.Call("free")
		}
	}
	w.unadded = nil
}

// castWants reports whether a notice may matter to a node, or to a scene that is yet to be made.
func (w *world) castWants(n *engine.Notice) bool {
	if node := w.nodes[n.Actor]; node != nil {
		return n.Kind == engine.ActorGone || node.Listeners()&gd.Signals(n.Kind) != 0
	}
	// A scene is made as the first of these messages is sent, and none is waiting in most calls.
	return w.scenes != nil && (n.Kind == engine.ActorMade || len(w.main.messages) > 0)
}

func (w *world) tellNode(n *engine.Notice, args *gd.Writer) {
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
		w.unseat(node)
		node.scene.Call("queue_free")
	}
}

// recast has the nodes matched to the actors, once the call that replaced the world's state is over.
func (w *world) recast() { w.recastDue = w.castHears.Load() != 0 }

// matchCast tells each node whose actor a restore or a rollback took away, and gives scenes to the actors that it brought.
func (w *world) matchCast() {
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
			w.tellNode(&engine.Notice{Kind: engine.ActorGone, Actor: id}, &w.main.args)
		}
		if unknown != nil || archetype != "" { // The id is, or will be, another actor's.
			w.unseat(node)
		}
	}
	if w.scenes != nil {
		for _, id := range w.engine.Actors() {
			w.giveScene(id, w.archetypeOf(id))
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

// follow moves each following actor to its node's parent.
func (w *world) follow() {
	if len(w.followers) > 0 {
		w.followRange(0, len(w.followers))
	}
}

func (w *world) followRange(from, to int) {
	gd.Positions(w.parents[from:to], w.flat[from:to], w.positions[from:to])
	for i := from; i < to; i++ {
		// A parent at no real place leaves its actor where it was, and so does a rollback whose nodes are not yet matched.
		if place, err := point(w.positions[i]); err == nil {
			_ = w.engine.Move(w.followers[i].id, place)
		}
	}
}
