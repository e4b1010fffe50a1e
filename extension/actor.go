package main

import (
	"slices"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// An actorNode is the Go side of a LedgerActor.
type actorNode struct {
	*gd.Instance
	archetype    string
	key          string
	worldPath    gd.NodePath
	followParent bool
	keepScene    bool

	world     *world // nil until it has first had an actor
	id        engine.Actor
	gone      bool
	following int       // its index among the world's followers
	scene     gd.Object // the root of the scene that the world made for it
	waiting   bool      // for a world or a catalog
	lastError string    // the last error logged while waiting

	formerArchetypes []string // that its actor has turned from

	placement
	entering       bool   // it has entered the tree, and has not yet found its world and its actor there
	nearestWorld   *world // what findWorld gave on its last entry
	idInFreedWorld engine.Actor
	restoredUntil  uint64 // as the world's, if the actor came from a save
	awaitsServer   bool   // on a replica, it takes the actor with its key when that comes
	placeDue       bool   // the parent is yet to be put at the saved place
}

const notFollowing = -1

// notificationDiedInSave is sent by a node to itself. Godot uses no number near it.
const notificationDiedInSave = 1_000_001

var actorClass = gd.NewClass("LedgerActor", "Node", `Makes its parent an actor in a [LedgerWorld].

Add it as a child of a [Node2D] or [Node3D], and set [member archetype]. The actor exists from when the node enters the
tree, before its parent is ready, until the node is freed. The actor follows the parent's global position. Its [member key]
finds it again after [method LedgerWorld.restore], and it moves with the node into a level that has another world.

It has the world's methods and signals for its own actor, without the [code]actor[/code] argument. While the game runs, the
remote inspector shows its stats, pools and effects.`,
	func(instance *gd.Instance) *actorNode {
		return &actorNode{Instance: instance, followParent: true, following: notFollowing}
	})

func init() {
	actorClass.Property(`archetype: StringName = &""`, `The archetype that the actor is made from. Once the actor is made, only a [method turn] changes it.`,
		gd.Hint{}, func(a *actorNode) any { return gd.Name(a.presentArchetype()) }, func(a *actorNode, c *gd.Call) {
			if a.id != 0 && c.Text(0) != a.presentArchetype() {
				c.Fail("the actor is already made, as a %s", a.archetype)
				return
			}
			a.archetype = c.Text(0)
			a.spawnOrWait()
		})
	actorClass.Property(`key: String = ""`,
		`Ties the node to its actor across saves and scenes. As the node enters the tree, it takes over the actor that has
		this key and no node. Two living actors cannot share a key.

		When it is empty, the node gets one from the file of its level and its path there. Type a key for a character that
		appears in several levels, or whose node you may rename or move.`,
		gd.Hint{}, func(a *actorNode) any { return a.key }, (*actorNode).setKey)
	actorClass.Property(`world_path: NodePath = ""`, `The world to make the actor in. When empty, it is the nearest in the tree.`,
		gd.HintNode("LedgerWorld"), func(a *actorNode) any { return a.worldPath }, func(a *actorNode, c *gd.Call) {
			a.worldPath = gd.NodePath(c.Text(0))
			a.spawnOrWait()
		})
	actorClass.Property("follow_parent: bool = true",
		`Keeps the actor at the parent's global position: each physics frame, before [method LedgerWorld.advance], and before
		this node uses an ability. Turn it off where the rules move the actor, and read [method get_position].`,
		gd.Hint{}, func(a *actorNode) any { return a.followParent }, func(a *actorNode, c *gd.Call) {
			a.followParent = c.Bool(0)
			a.updateFollowing()
		})
	actorClass.Property("keep_scene: bool = false",
		`In one of [member LedgerWorld.scenes], stops the world from freeing the scene when the actor goes, so that a script can
		play a death first.`,
		gd.Hint{}, func(a *actorNode) any { return a.keepScene }, func(a *actorNode, c *gd.Call) { a.keepScene = c.Bool(0) })

	actorClass.Method("get_id() -> int", `Returns the actor's id in its world, or 0 if it is not made yet.`, func(a *actorNode, c *gd.Call) {
		_ = a.ensureActor() // 0 says that it could not.
		c.ReturnInt(int64(a.id))
	})
	actorClass.Method("get_world() -> LedgerWorld", `Returns the actor's world, or [code]null[/code] if it has none.`, func(a *actorNode, c *gd.Call) {
		if a.ensureActor() == nil {
			c.Return(a.world.Object)
		}
	})
	actorClass.Method("take_over(world: LedgerWorld, id: int) -> bool",
		`Makes this the node of a living actor that has none, such as one from a save, and returns whether it could. Call it
		before the node enters the tree, or an actor of its own is made too, and left in the world.`,
		func(a *actorNode, c *gd.Call) {
			w, id := worldClass.Of(c.Arg(0).Object()), actorAt(c, 1)
			switch {
			case w == nil || w.engine == nil:
				c.Fail("the world must be a LedgerWorld with a catalog")
			case w.archetypeOf(id) == "":
				c.Fail("%d is not a living actor of that world", id)
			case w.nodes[id] != nil && w.nodes[id] != a:
				c.Fail("actor %d has a LedgerActor already", id)
			default:
				if a.world != nil {
					a.world.removeNode(a)
				}
				w.bindNode(a, id)
				c.ReturnBool(true)
			}
		})
	actorClass.Method("release() -> int",
		`Lets go of the actor, which stays in the world when the node is freed, and returns its id. A node with the same
		[member key] takes the actor over on entering the tree. It returns 0 if the node has no living actor.`,
		func(a *actorNode, c *gd.Call) {
			if a.ensureActor() == nil && a.hasLivingActor() {
				c.ReturnInt(int64(a.id))
				a.world.unbindNode(a)
				a.scene, a.awaitsServer = 0, false
			}
		})
}

func (a *actorNode) presentArchetype() string {
	if a.hasLivingActor() && a.world.rebindDue.Load() == noChange {
		a.followArchetype()
	}
	return a.archetype
}

// forwardToActor declares a world's method on LedgerActor too, without its actor argument. It skips methods that have none.
func forwardToActor(declaration, help string, run worldFunc) {
	own, at := withoutActor(declaration)
	// A node has its archetype and its key as properties, and is its own node.
	name, _, _ := strings.Cut(own, "(")
	if at < 0 || slices.Contains([]string{"get_archetype", "get_key", "set_key", "get_actor_node"}, name) {
		return
	}
	hasTarget := strings.Contains(own, "target: Variant")
	actorClass.Method(own, help, func(a *actorNode, c *gd.Call) {
		if err := a.ensureActor(); err != nil {
			c.Fail("%v", err)
			return
		}
		if hasTarget && !c.OnWorker() {
			a.syncPosition()
			actorClass.Of(c.Arg(1).Object()).syncPosition()
		}
		c.Insert(at, int64(a.id))
		a.world.handleCall(c, a.world.Listeners(), run)
	})
}

// Notify handles the node's notifications.
func (a *actorNode) Notify(_ *gd.Call, what int) {
	switch what {
	case gd.NotificationEnterTree, gd.NotificationExitTree:
		a.entering = a.InTree() && !gd.InEditor()
		a.updateFollowing()
		if gd.InEditor() {
			editedActors[a] = true
			if !a.InTree() {
				delete(editedActors, a)
			}
		}
	case gd.NotificationPostEnterTree:
		// ENTER_TREE is too early: a world further down the same scene has not entered by then.
		a.spawnOrWait()
	case notificationDiedInSave:
		if a.gone && a.id == 0 {
			a.Emit(nodeSignal(engine.ActorGone), new(gd.Writer))
		}
	case gd.NotificationPredelete:
		a.leaveWorld()
	}
}

// leaveWorld runs as the node is freed. It destroys the actor, unless that belongs to a save which is still being loaded.
func (a *actorNode) leaveWorld() {
	w, id, living := a.world, a.id, a.hasLivingActor()
	if w == nil {
		return
	}
	w.removeNode(a)
	if !living || w.rebindDue.Load() != noChange {
		return
	}
	if w.sight.asking {
		w.enqueue(message{task: func(w *world) { w.destroyAndForget(id); w.deliver(w.engine.Next(), false) }}, gd.OnWorker())
		return
	}
	levelIsGone := a.levelIsGone()
	if levelIsGone && a.justRestored() {
		delete(w.settledKeys, a.key)
		w.sparedAnActor = true
		return
	}
	w.setListeners(w.Listeners())
	if a.inLevel && !levelIsGone {
		_ = w.engine.Destroy(id) // A save remembers that it is gone, as of a chest that was opened.
	} else {
		w.destroyAndForget(id)
	}
	w.deliver(w.engine.Next(), gd.OnWorker())
}

// followedParent returns the parent if the actor is to follow it, and whether that is a Node2D.
func (a *actorNode) followedParent() (parent gd.Object, flat bool) {
	if !a.followParent || !a.InTree() {
		return 0, false
	}
	parent = a.Find("get_parent")
	if flat = parent.Is("Node2D"); flat || parent.Is("Node3D") {
		return parent, flat
	}
	return 0, false
}

func (a *actorNode) updateFollowing() {
	should := a.id != 0 && !a.gone && a.followParent && a.InTree()
	if is := a.following != notFollowing; is && !should {
		a.world.removeFollower(a)
	} else if should && !is {
		if parent, flat := a.followedParent(); parent != 0 {
			a.world.addFollower(a, parent, flat)
		}
	}
}

// syncPosition moves the actor to its parent now. It may be called on nil.
func (a *actorNode) syncPosition() {
	if a != nil && a.following != notFollowing {
		a.world.syncPositionRange(a.following, a.following+1)
	}
}
