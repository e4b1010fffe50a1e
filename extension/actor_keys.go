package main

import (
	"fmt"
	"regexp"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A placement says where in its scene a node stood when it last entered the tree.
type placement struct {
	// inLevel is set for a node that was placed in a scene with others, and not for the root of a scene that a script spawned.
	inLevel bool
	// home holds the node's body. When home leaves the tree, the node is going with its level, and not on its own.
	home gd.Object
}

// defaultKeyMark stands between the scene's file and the node's path in a key that nobody typed.
const defaultKeyMark = "::"

func (a *actorNode) hasDefaultKey() bool { return strings.Contains(a.key, defaultKeyMark) }

// hasSpawnedKey reports whether the key is only that of a spawned scene, which its next instance will have too.
func (a *actorNode) hasSpawnedKey() bool { return a.hasDefaultKey() && !a.inLevel }

func (a *actorNode) levelIsGone() bool {
	return !a.home.Exists() || a.home.Call("is_inside_tree") == false
}

// isQueued reports whether the node, or a node above it, will be freed at the end of the frame.
func (a *actorNode) isQueued() bool {
	for node := a.Object; node != 0; node = node.Find("get_parent") {
		if node.Call("is_queued_for_deletion") == true {
			return true
		}
	}
	return false
}

// locate finds the node's placement, and gives it its default key if it has never had a key or an actor.
func (a *actorNode) locate() {
	body, current := a.Find("get_parent"), a.Find("get_tree").Find("get_current_scene")
	root := body
	for owner := root.Find("get_owner"); owner != 0; owner = root.Find("get_owner") {
		root = owner
	}
	a.placement = placement{inLevel: root != body || body == current, home: body}
	if body != current {
		a.home = body.Find("get_parent")
	}
	if a.key == "" && a.world == nil {
		a.key = a.defaultKey(body, root, root == current)
	}
}

// unnamedActor matches the names that Godot gives a LedgerActor, some of which differ from run to run.
var unnamedActor = regexp.MustCompile(`^[@_]?LedgerActor([@_]\d+)?$`)

// defaultKey is the file of the outermost scene that holds the node, and the node's path in that scene. It is empty if
// the path has a name that Godot made up.
func (a *actorNode) defaultKey(body, root gd.Object, isCurrentScene bool) string {
	file := root.Call("get_scene_file_path").(string)
	var path []string
	// Two instances of one room differ by their names. Godot renames a room that is added while the old one is still
	// being freed, so a made-up name counts as the scene's own.
	switch name := nameOf(root); {
	case file == "" && root == body:
		path = append(path, name)
	case file != "" && !isCurrentScene && !strings.Contains(name, "@") && name != rootNameIn(file):
		path = append(path, name)
	}
	if root != body {
		path = append(path, string(root.Call("get_path_to", body).(gd.NodePath)))
	}
	if name := nameOf(a.Object); !unnamedActor.MatchString(name) {
		path = append(path, name)
	}
	if joined := strings.Join(path, "/"); !strings.Contains(joined, "@") {
		return file + defaultKeyMark + joined
	}
	return ""
}

func nameOf(node gd.Object) string { return string(node.Call("get_name").(gd.Name)) }

var rootNames = map[string]string{} // by scene file

func rootNameIn(file string) string {
	name, known := rootNames[file]
	if loader := gd.Singleton("ResourceLoader"); !known && loader.Call("exists", file, "PackedScene") == true {
		scene := loader.CallRetained("load", file, "PackedScene")
		defer scene.Release()
		if packed := scene.Value().Object(); packed.Is("PackedScene") {
			state := packed.CallRetained("get_state")
			defer state.Release()
			name = string(state.Call("get_node_name", 0).(gd.Name))
		}
		rootNames[file] = name
	}
	return name
}

func (a *actorNode) setKey(c *gd.Call) {
	if a.hasLivingActor() {
		if err := a.world.engine.SetKey(a.id, c.Text(0)); err != nil {
			c.Fail("%v", err)
			return
		}
		a.world.settleKey(c.Text(0))
	}
	a.key = c.Text(0)
}

// shareKey gives a node its actor's key or, if the actor has none, gives the actor the node's.
func (w *world) shareKey(node *actorNode) {
	if key := w.engine.Key(node.id); key != "" {
		node.key = key
	} else if w.engine.IsReplica() {
		node.key = ""
	} else if node.key != "" && w.archetypeOf(node.id) != "" && w.engine.SetKey(node.id, node.key) != nil {
		if !node.hasDefaultKey() {
			node.logError(fmt.Errorf("another actor has the key %q, so this one has no key", node.key))
		}
		node.key = ""
	}
	w.settleKey(node.key)
}

// actorWithKeyOf returns the living actor that has the node's key, unless that is a spawned scene of another archetype.
func (w *world) actorWithKeyOf(node *actorNode) engine.Actor {
	if node.key == "" {
		return 0
	}
	id := w.engine.FindActor(node.key)
	if node.hasSpawnedKey() && !node.hasBeen(w.archetypeOf(id)) {
		return 0
	}
	return id
}

// claimActor returns the actor that a node takes over as it enters the tree, or 0. Another node may have to give it up.
func (w *world) claimActor(node *actorNode) engine.Actor {
	id := w.actorWithKeyOf(node)
	holder := w.nodes[id]
	switch {
	case holder == nil:
		return id
	case holder.scene != 0:
		if node.hasSpawnedKey() {
			return 0
		}
		// The world made a scene for a restored actor whose own level had not been loaded yet.
		w.removeNode(holder)
		if holder.scene.Exists() {
			holder.scene.Call("queue_free")
		}
	case holder.InTree() && !holder.isQueued():
		return 0
	case holder.justRestored():
		w.removeNode(holder)
	default:
		// The level is starting again. The old actor will go with its node, and the new one gets the key.
		w.engine.ForgetKey(node.key)
		holder.key = ""
		return 0
	}
	if holder.restoredUntil != 0 {
		delete(w.settledKeys, node.key)
	}
	return id
}

func init() {
	readMethod("find_actor(key: String) -> int", `Returns the living actor that has a key, or 0. See [member LedgerActor.key].`,
		func(w *world, c *gd.Call) error {
			c.ReturnInt(int64(w.engine.FindActor(c.Text(0))))
			return nil
		})
	queryMethod("get_key(actor: int) -> String", `Returns the actor's key, which is empty if it has none.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			return w.engine.Key(actorAt(c, 0)), err
		})
	changeMethod("set_key(actor: int, key: String)",
		`Gives the actor a key, by which [method find_actor] finds it in this run and after a [method restore]. Two living actors
		cannot share a key. An empty key takes the actor's away.`,
		func(w *world, c *gd.Call) error {
			id := actorAt(c, 0)
			if err := w.engine.SetKey(id, c.Text(1)); err != nil {
				return err
			}
			w.afterCall(message{task: func(w *world) {
				key := w.engine.Key(id)
				w.settleKey(key)
				if node := w.nodes[id]; node != nil && !node.gone {
					node.key = key
				}
			}})
			return nil
		})
}
