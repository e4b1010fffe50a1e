package main

import (
	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

// replicaState is what a world knows of its server.
type replicaState struct {
	connecting  bool // a LedgerSync has made it a replica, and no packet has come yet
	hasFollowed bool // a packet has come, so the nodes' ids are a server's
}

const actRefusedHelp = `On a client, the server has refused an act that the client had accepted. Its cost, cooldown and cast have been put back.`

var worldActRefused, nodeActRefused gd.Signals

func init() {
	worldActRefused = worldClass.Signal("act_refused(actor: int, ability: StringName, outcome: LedgerWorld.Outcome)", actRefusedHelp)
	nodeActRefused = actorClass.Signal("act_refused(ability: StringName, outcome: LedgerWorld.Outcome)", actRefusedHelp)

	changeMethod("follow(bytes: PackedByteArray) -> bool",
		`Applies a packet from [method LedgerFeed.take], and returns whether it could. A feed's first packet replaces all that
		the world held, and makes it a replica. Bytes that are damaged, out of order or from another catalog change nothing,
		and [method get_problems] says why.`,
		func(w *world, c *gd.Call) error {
			_, err := w.follow(c.Arg(0).Bytes(), c.OnWorker())
			c.ReturnBool(err == nil)
			return err
		})
	worldClass.Method("is_replica() -> bool",
		`Returns whether the world follows a server, or has a [LedgerSync] that is connecting to one. A replica answers reads as
		the server would, and sends the same signals. It runs no rules and refuses changes with an error, except [method act]
		for an actor that the client controls, [method advance], and moves that the server does not send.`,
		func(w *world, c *gd.Call) {
			c.ReturnBool(w.engine != nil && (w.engine.IsReplica() || !c.OnWorker() && w.isClient()))
		})
	queryMethod("take_request() -> PackedByteArray",
		`Returns the oldest of a replica's acts that has not been taken, for the server's [method LedgerFeed.receive], or nothing.
		[LedgerSync] calls it for you.`,
		func(w *world, _ *gd.Call) (any, error) { return w.engine.NextRequest(), nil })
	changeMethod("stop_following()",
		`Makes a replica an ordinary world, which goes on from what the client could see, with its own [member seed].`,
		func(w *world, _ *gd.Call) error { return w.stopFollowing() })
}

// follow applies a packet. The signals go out when the caller delivers them.
func (w *world) follow(packet []byte, onWorker bool) (engine.Update, error) {
	update, err := w.engine.Follow(packet)
	if err != nil {
		w.problems = []lang.Diagnostic{{Severity: lang.SeverityError, Code: "packet", Message: err.Error()}}
		return update, err
	}
	if update.Reloaded {
		w.reloads++
		w.setEngine(w.engine)
	}
	if idsHold := w.hasFollowed; update.First || update.Restored {
		w.hasFollowed, w.connecting, w.problems = true, false, nil
		w.enqueue(message{task: func(w *world) { w.matchNodesToServer(idsHold) }}, onWorker)
	}
	w.afterCall(message{task: func(w *world) { w.updateNodes(&update) }})
	if update.Reloaded && !update.First {
		w.afterCall(message{signal: reloaded, report: gd.Dict{"dropped", []string{}, "gained", []string{}}})
	}
	if update.Restored {
		w.afterCall(message{signal: restored, report: gd.Dict{"losses", []string{}, "dropped", []string{}, "gained", []string{}}})
	}
	return update, nil
}

func (w *world) stopFollowing() error {
	if !w.engine.IsReplica() {
		return nil
	}
	if err := w.engine.StopFollowing(w.seed); err != nil {
		return err
	}
	w.replicaState = replicaState{}
	w.afterCall(message{task: func(w *world) {
		for _, node := range w.sortedNodes() {
			switch {
			case node.Freed() || w.Freed() || node.world != w || node.gone:
			case node.id == 0 && node.awaitsServer && node.InTree():
				node.logOnce(w.makeActor(node))
			case node.id != 0 && w.archetypeOf(node.id) == "": // It was a shot.
				w.notify(node, &engine.Notice{Kind: engine.ActorGone}, &w.main.args)
			}
			node.awaitsServer = false
		}
	}})
	return nil
}

// isClient reports whether the world is a replica. It first makes it one, if its LedgerSync is on a client.
func (w *world) isClient() bool {
	for _, s := range syncsInTree.all() {
		if !w.engine.IsReplica() && s.findWorld() == w && s.connection().role == asClient {
			w.connecting = w.engine.StartFollowing() == nil // A world with a feed of its own stays a server, and its first packet reports that.
		}
	}
	return w.engine.IsReplica()
}

// awaitActor is findActorFor on a replica, where a node makes no actor, and waits for the one with its key.
func (w *world) awaitActor(node *actorNode) {
	if node.world != nil {
		node.world.removeNode(node)
	}
	w.addNode(node)
	node.gone, node.awaitsServer = false, true
	if !w.bindByKey(node) && w.hasDiedOnServer(node) {
		node.gone = true
		// The scripts above the node connect to it in _ready, which has not run yet.
		node.Call("call_deferred", gd.Name("notification"), notificationDiedInSave)
	}
}

// hasDiedOnServer is false for a spawned scene, whose key may be that of an earlier instance.
func (w *world) hasDiedOnServer(node *actorNode) bool {
	return node.key != "" && !node.hasSpawnedKey() && w.engine.KeyDied(node.key)
}

// bindByKey gives a replica's node the actor with its key, unless a node that the game placed has that actor.
func (w *world) bindByKey(node *actorNode) bool {
	id := w.actorWithKeyOf(node)
	holder := w.nodes[id]
	switch {
	case id == 0 || !w.hasFollowed:
		return false
	case holder == nil || holder == node:
	case holder.scene != 0 && node.scene == 0:
		if w.removeNode(holder); holder.scene.Exists() {
			holder.scene.Call("queue_free")
		}
	case holder.InTree() && !holder.isQueued():
		return false
	default:
		w.removeNode(holder)
	}
	w.unbindNode(node)
	w.bindNode(node, id)
	return true
}

// bindArrival finds the node of an actor that a replica has just been shown: the node that had it before it was hidden,
// or the one that waits for its key.
func (w *world) bindArrival(id engine.Actor) {
	if node := w.nodes[id]; node != nil {
		if node.gone && w.archetypeOf(id) != "" {
			w.bindNode(node, id)
		}
		return
	}
	if key := w.engine.Key(id); key != "" {
		for node := range w.members {
			if node.key == key && node.awaitsServer && (node.id == 0 || node.gone) && w.bindByKey(node) {
				return
			}
		}
	}
}

// matchNodesToServer gives each node its actor once a packet has replaced the whole state. A node with no key keeps its
// id if the ids still mean the same.
func (w *world) matchNodesToServer(idsHold bool) {
	nodes := w.sortedNodes()
	var unmatched []*actorNode
	for _, node := range nodes {
		if node.id != 0 && node.scene == 0 {
			node.awaitsServer = true
		}
		if node.id == 0 || idsHold && node.hasBeen(w.archetypeOf(node.id)) && w.engine.Key(node.id) == node.key {
			continue
		}
		if w.unbindNode(node); idsHold || node.scene != 0 {
			unmatched = append(unmatched, node)
		}
	}
	for _, node := range nodes {
		if w.members[node] != 0 && (node.id == 0 && (node.awaitsServer || node.scene != 0) || node.gone) {
			w.bindByKey(node)
		}
	}
	for _, node := range unmatched {
		if !node.Freed() && !w.Freed() && w.members[node] != 0 && node.id == 0 && !node.gone {
			w.notify(node, &engine.Notice{Kind: engine.ActorGone}, &w.main.args)
		}
	}
}

// updateNodes does what a packet means for nodes, beyond its notices. Any script that it runs may free the world.
func (w *world) updateNodes(update *engine.Update) {
	for _, id := range update.Changed {
		if w.Freed() {
			return
		}
		if key := w.engine.Key(id); key != "" && w.archetypeOf(id) == "" && w.nodes[id] == nil {
			w.tellOfDeath(key)
		} else if key != "" || w.nodes[id] != nil {
			w.bindArrival(id)
		}
		if node := w.nodes[id]; node != nil && node.hasLivingActor() {
			if node.followArchetype(); update.Places {
				node.placeBody()
			}
		}
	}
	if update.Restored {
		w.createScenes()
	}
	for _, refused := range update.Refused {
		emitAny(w.Instance, worldActRefused, int64(refused.Actor), gd.Name(refused.Ability), outcomeNumber(refused.Outcome))
		if node := w.nodes[refused.Actor]; node != nil {
			emitAny(node.Instance, nodeActRefused, gd.Name(refused.Ability), outcomeNumber(refused.Outcome))
		}
	}
}

// tellOfDeath sends actor_gone from a node whose actor died before the client could see it.
func (w *world) tellOfDeath(key string) {
	for node := range w.members {
		if node.key == key && node.id == 0 && node.awaitsServer && !node.gone && w.hasDiedOnServer(node) {
			w.notify(node, &engine.Notice{Kind: engine.ActorGone}, &w.main.args)
			return
		}
	}
}

func emitAny(sender *gd.Instance, signal gd.Signals, args ...any) {
	var writer gd.Writer
	for _, arg := range args {
		writer.Any(arg)
	}
	sender.Emit(signal, &writer)
}

// change runs work that may leave notices, from outside a call of the world's own, and then sends them.
func (w *world) change(work func()) {
	w.setListeners(w.Listeners())
	work()
	w.deliver(w.engine.Next(), false)
}
