package main

import (
	"fmt"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/internal/ir"
)

func init() {
	worldClass.Property("scenes: Dictionary = {}",
		`A [PackedScene] for each of some archetypes. An actor of one that no [LedgerActor] made, such as a summon, gets an
		instance of it at its place. The first [LedgerActor] in the scene takes the actor over, and one is added if there is
		none. The scene is freed when the actor goes, unless [member LedgerActor.keep_scene] is set.

		An entry for a shot's archetype also does what [method take_over_shots] does. A shot with no entry of its own gets the
		scene of its nearest ancestor.`,
		gd.HintResources("PackedScene"), func(w *world) any {
			if w.scenes == nil {
				w.scenes = gd.Retain(gd.Dict{}) // A script may add entries to the Dictionary that it gets.
				w.updateNodeNotices()
			}
			return w.scenes
		}, func(w *world, c *gd.Call) {
			old := w.scenes
			w.scenes = c.Arg(0).Retain()
			old.Release()
			w.updateNodeNotices()
		})
	worldClass.Property("inherit_scenes: bool = false",
		`Gives any actor with no entry in [member scenes] the scene of its nearest ancestor. One entry then serves all the
		archetypes that a table's rows make.`,
		gd.Hint{}, func(w *world) any { return w.inheritScenes }, func(w *world, c *gd.Call) { w.inheritScenes = c.Bool(0) })
	worldClass.Property(`scene_parent: NodePath = ""`, `The node that the instances of [member scenes] are added to. When empty, it is the world.`,
		gd.HintNode("Node"), func(w *world) any { return w.sceneParent }, func(w *world, c *gd.Call) { w.sceneParent = gd.NodePath(c.Text(0)) })
}

// createScenes gives a scene to each actor that has no node.
func (w *world) createScenes() {
	if w.scenes != nil && !w.Freed() {
		for _, id := range w.engine.Actors() {
			w.createScene(id)
		}
	}
}

// createScene gives an actor with no node the scene of its archetype, if there is one.
func (w *world) createScene(id engine.Actor) {
	if w.scenes == nil || w.Freed() || w.nodes[id] != nil || w.scenes.Value().Len() == 0 {
		return
	}
	archetype := w.archetypeOf(id)
	if archetype == "" {
		return
	}
	entry := w.scenes.Call("get", gd.Name(archetype))
	if entry == nil {
		entry = w.inheritedScene(id, archetype)
	}
	if entry == nil {
		return
	}
	packed, _ := entry.(gd.Object)
	if !packed.Is("PackedScene") {
		gd.Error("LedgerWorld.scenes", fmt.Sprintf("LedgerWorld.scenes: the entry for %s is not a PackedScene", archetype))
		return
	}
	scene := packed.Find("instantiate")
	if scene == 0 {
		return // Godot has logged the error.
	}
	node := actorIn(scene)
	if node == nil {
		var object *gd.Retained
		node, object = actorClass.New()
		scene.Call("add_child", object)
		object.Release()
	}
	node.scene = scene
	w.bindNode(node, id)
	node.restoredUntil = w.restoredUntil
	w.pendingScenes = append(w.pendingScenes, scene)
	w.addScenes()
}

// inheritedScene returns the entry of an archetype's nearest ancestor in `scenes`. A shot always inherits, since that entry
// keeps the shot from landing.
func (w *world) inheritedScene(id engine.Actor, archetype string) any {
	if _, flying := w.engine.Flight(id); !flying && !w.inheritScenes {
		return nil
	}
	all := ir.Open(w.engine.Catalog()).Archetypes
	own := slices.IndexFunc(all, func(a *ir.Archetype) bool { return a.Name == archetype })
	if own < 0 { // A reload has dropped the archetype of an actor that has just gone.
		return nil
	}
	for above := all[own].Parent; above != ir.None; above = all[above].Parent {
		if entry := w.scenes.Call("get", gd.Name(all[above].Name)); entry != nil {
			return entry
		}
	}
	return nil
}

// actorIn returns the first LedgerActor of a scene, from its root down.
func actorIn(node gd.Object) *actorNode {
	if found := actorClass.Of(node); found != nil {
		return found
	}
	for _, child := range node.Call("get_children").([]any) {
		if found := actorIn(child.(gd.Object)); found != nil {
			return found
		}
	}
	return nil
}

// addScenes puts the new scenes in the tree, unless Godot would refuse: while their parent is still readying its children,
// or for a scene with a collision shape, inside a signal of the physics such as body_entered.
func (w *world) addScenes() {
	for len(w.pendingScenes) > 0 {
		parent := w.Object
		if w.sceneParent != "" {
			parent = w.Find("get_node_or_null", w.sceneParent)
		}
		if parent == 0 {
			gd.Error("LedgerWorld.scene_parent", fmt.Sprintf("LedgerWorld.scene_parent: there is no node at %q", w.sceneParent))
			parent = w.Object
		}
		if parent.Call("is_inside_tree") == true && parent.Call("is_node_ready") == false {
			return
		}
		scene := w.pendingScenes[0]
		if scene.Exists() && inPhysicsSignal(parent) && hasCollisionObject(scene) {
			return
		}
		w.pendingScenes = w.pendingScenes[1:]
		if scene.Exists() {
			node := actorIn(scene)
			w.place(node, scene, parent)
			parent.Call("add_child", scene)
			w.tellOfLaunch(node)
		}
	}
}

// inPhysicsSignal reports whether the physics server is sending its signals. Godot has no call for this, but it sends
// them after the engine has counted a physics frame, and before the tree has.
func inPhysicsSignal(node gd.Object) bool {
	godot := gd.Singleton("Engine")
	return godot.Call("is_in_physics_frame") == true && node.Call("is_inside_tree") == true &&
		godot.Call("get_physics_frames") != node.Find("get_tree").Call("get_frame")
}

func hasCollisionObject(scene gd.Object) bool {
	return slices.ContainsFunc([]string{"CollisionObject2D", "CollisionObject3D"}, func(class string) bool {
		return scene.Is(class) || len(scene.Call("find_children", "*", class, true, false).([]any)) > 0
	})
}

// place puts a scene at its actor's place before it enters the tree, so that its _ready finds it there.
func (w *world) place(node *actorNode, scene, parent gd.Object) {
	if node == nil {
		return
	}
	place, placed, _ := w.engine.Place(node.id)
	if !placed {
		return
	}
	at := vector(place)
	for class, position := range map[string]any{"Node2D": gd.Vector2{X: at.X, Y: at.Y}, "Node3D": at} {
		if scene.Is(class) {
			if parent.Is(class) && parent.Call("is_inside_tree") == true {
				position = parent.Call("to_local", position)
			}
			scene.Call("set_position", position)
		}
	}
}
