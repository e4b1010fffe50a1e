package main

import (
	"errors"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// An actorNode is the Go side of a LedgerActor.
type actorNode struct {
	*gd.Instance
	archetype    string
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
}

const notFollowing = -1

var actorClass = gd.NewClass("LedgerActor", "Node", `Makes its parent an actor in a [LedgerWorld].

Add it as a child of a [Node2D] or [Node3D], and set [member archetype]. The actor exists from when the node enters the
tree, before its parent is ready, until the node is freed. The actor follows the parent's global position.

It has the world's methods and signals for its own actor, without the [code]actor[/code] argument. While the game runs, the
remote inspector shows its stats, pools and effects.`,
	func(instance *gd.Instance) *actorNode {
		return &actorNode{Instance: instance, followParent: true, following: notFollowing}
	})

func init() {
	actorClass.Property(`archetype: StringName = &""`, `The archetype that the actor is made from. It cannot change once the actor is made.`,
		gd.Hint{}, func(a *actorNode) any { return gd.Name(a.archetype) }, func(a *actorNode, c *gd.Call) {
			if a.id != 0 && c.Text(0) != a.archetype {
				c.Fail("the actor is already made, as a %s", a.archetype)
				return
			}
			a.archetype = c.Text(0)
			a.spawnOrWait()
		})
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
					a.world.unbindNode(a)
				}
				w.bindNode(a, id)
				c.ReturnBool(true)
			}
		})
}

// forwardToActor declares a world's method on LedgerActor too, without its actor argument. It skips methods that have none.
func forwardToActor(declaration, help string, run worldFunc) {
	own, at := withoutActor(declaration)
	// A node has its archetype as a property, and is its own node.
	if at < 0 || strings.HasPrefix(own, "get_archetype(") || strings.HasPrefix(own, "get_actor_node(") {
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
	case gd.NotificationPredelete:
		if w, id := a.world, a.id; id != 0 {
			w.unbindNode(a)
			w.setListeners(w.Listeners())
			_ = w.engine.Destroy(id) // The id is bad only after a rollback to before it, when there is nothing to destroy.
			w.deliver(w.engine.Next(), gd.OnWorker())
		}
	}
}

var (
	errOutOfTree   = errors.New("it has no actor until it enters the tree")
	errNoWorld     = errors.New("there is no LedgerWorld in the tree: add a world, or set `world_path`")
	errNoArchetype = errors.New("it has no archetype: pick one in the inspector")
	errWorldFreed  = errors.New("its world has been freed")
)

// ensureActor makes the node's actor, unless it has had one.
func (a *actorNode) ensureActor() error {
	switch {
	case a.world != nil && a.world.Freed():
		return errWorldFreed
	case a.world != nil:
		return nil
	case !a.InTree() || gd.InEditor():
		return errOutOfTree
	}
	w, err := a.findWorld()
	switch {
	case err != nil:
		return err
	case w.engine == nil || w.playing:
		return errNoCatalog
	case a.archetype == "":
		return errNoArchetype
	}
	w.nodeNotices.Store(uint32(actorNoticeKinds))
	w.setListeners(w.Listeners())
	id, err := a.makeIn(w)
	if err == nil {
		archetype := a.archetype
		w.bindNode(a, id)
		a.archetype = archetype // It may have died as it was made.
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
