## What the tests of scenes extend: it writes levels as the editor would, and loads them.
extends "suite.gd"

const LEVEL := "user://level.tscn"
const CREATURE := "user://creature.tscn"


## Writes a level of bodies. Each is "NAME ARCHETYPE", or that and a key. A name with a slash lies under another body.
func write_level(bodies: Array[String], path := LEVEL, world_rules := "") -> PackedScene:
	var text := '[gd_scene format=3]\n[node name="Level" type="Node2D"]\n'
	for body in bodies:
		var words := body.split(" ")
		var parent := words[0].get_base_dir() if "/" in words[0] else "."
		text += '[node name="%s" type="Node2D" parent="%s"]\n' % [words[0].get_file(), parent]
		text += '[node name="LedgerActor" type="LedgerActor" parent="%s"]\narchetype = &"%s"\n' % [words[0], words[1]]
		if words.size() > 2:
			text += 'key = "%s"\n' % words[2]
	if world_rules:
		text += '[node name="World" type="LedgerWorld" parent="."]\ncatalog = "%s"\nauto_advance = false\n' % world_rules
	return write_scene(path, text)


## Writes the scene of one wolf, for a script to spawn.
func write_creature() -> PackedScene:
	return write_scene(CREATURE, """[gd_scene format=3]
[node name="Creature" type="Node2D"]
[node name="LedgerActor" type="LedgerActor" parent="."]
archetype = &"Wolf"
""")


func write_scene(path: String, text: String) -> PackedScene:
	write_file(path, text)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


func add_scene(scene: PackedScene, under: Node = tree.root) -> Node:
	var instance := own(scene.instantiate())
	under.add_child(instance)
	return instance


func change_scene(scene: PackedScene) -> Node:
	tree.change_scene_to_packed(scene)
	await tree.scene_changed
	return own(tree.current_scene)


func actor_of(level: Node, body := ".") -> LedgerActor:
	return level.get_node(body + "/LedgerActor")


func health_of(level: Node, ...bodies: Array) -> Array:
	return bodies.map(func(body: String) -> float: return actor_of(level, body).read(&"Health"))
