## Nodes and saves: keys, and what a restore does to the nodes of a level.
extends "levels.gd"

const BODIES: Array[String] = ["Hero Fighter", "Grey Wolf", "Black Wolf"]


## Leaves the hero at 60 health and at (5, 6), the grey wolf at 20, and the black wolf dead.
func play(level: Node) -> void:
	actor_of(level, "Hero").deal(40)
	actor_of(level, "Grey").deal(10)
	actor_of(level, "Black").deal(99)
	level.get_node("Hero").position = Vector2(5, 6)
	actor_of(level, "Hero").get_world().advance()


func check_played(level: Node) -> void:
	var world := actor_of(level, "Hero").get_world()
	world.advance()
	same(health_of(level, "Hero", "Grey", "Black"), [60.0, 20.0, 0.0])
	same([level.get_node("Hero").position, actor_of(level, "Hero").get_position()], [Vector2(5, 6), Vector3(5, 6, 0)])


## The save of an earlier run of the game.
func earlier_save() -> PackedByteArray:
	var world := add_world()
	var level := add_scene(write_level(BODIES))
	play(level)
	var bytes := world.save()
	level.free()
	world.free()
	return bytes


func test_a_level_that_was_edited() -> void:
	var bytes := earlier_save()
	var world := add_world()
	var level := add_scene(write_level(["Chest Side", "New Wolf", "Black Wolf", "Grey Wolf", "Hero Fighter"]))
	var gone := []
	for body in level.get_children():
		actor_of(body).actor_gone.connect(gone.append.bind(body.name))
	same(world.restore(bytes), true)
	check_played(level)
	same([gone, health_of(level, "New"), actor_of(level, "Chest").is_alive(), world.get_actors().size()], [[&"Black"], [30.0], true, 4])


func test_restored_is_sent_once_the_nodes_are_bound() -> void:
	var bytes := earlier_save()
	var world := add_world()
	var level := add_scene(write_level(["Grey Wolf", "Hero Fighter"]))
	var seen := []
	world.restored.connect(func(report: Dictionary) -> void: seen.append([report.losses, health_of(level, "Hero")]))
	world.restore(bytes)
	world.restore(bytes.slice(1))
	one_error("restore")
	same(seen, [[PackedStringArray(), [60.0]]])


func test_a_room_that_is_being_freed_takes_no_restored_actor() -> void:
	var scene := write_level(BODIES)
	for order: String in ["free restore add", "free add restore", "restore free add", "free restore wait add"]:
		var world := add_world()
		var room := add_scene(scene)
		play(room)
		var bytes := world.save()
		actor_of(room, "Hero").deal(1)
		var next: Node
		for step in order.split(" "):
			match step:
				"free": room.queue_free()
				"restore": world.restore(bytes)
				"add": next = add_scene(scene)
				"wait": await frames(4)
		await frames(4)
		check_played(next)
		check(world.get_actors().size() == 2, order)
		next.free()
		same(world.get_actors().size(), 0)
		world.free()


func test_changing_scene_before_or_after_a_restore() -> void:
	var bytes := earlier_save()
	var scene := write_level(BODIES)
	var world := add_world()
	for first: PackedScene in [write_level([], "user://menu.tscn"), scene]:
		for order: String in ["restore change", "change restore", "change wait restore", "restore later"]:
			await change_scene(first)
			await frames(3)
			for step in order.split(" "):
				match step:
					"restore": world.restore(bytes)
					"change": tree.change_scene_to_packed(scene)
					"later": tree.change_scene_to_packed.call_deferred(scene)
					"wait": await tree.scene_changed
			await frames(4)
			check_played(own(tree.current_scene))
			check(world.get_actors().size() == 2, order)


func test_a_node_that_enters_later_learns_of_its_death() -> void:
	var bytes := earlier_save()
	var world := add_world()
	world.restore(bytes)
	await frames(4)
	var level := own(write_level(BODIES).instantiate())
	var black := level.get_node("Black")
	black.ready.connect(func() -> void:
		actor_of(black).actor_gone.connect(black.queue_free)
		# What a monster does as it starts is no mistake, even in one that is dead.
		actor_of(black).set_link(&"owner", actor_of(level, "Hero").get_id())
		actor_of(black).write(&"Power", 3)
		actor_of(black).apply(&"Might")
		actor_of(black).act(&"Strike", actor_of(level, "Hero"))
	)
	tree.root.add_child(level)
	await frames(2)
	same([is_instance_valid(black), world.get_actors().size()], [false, 2])

	bytes = world.save()
	level.free()
	world.restore(bytes)
	check_played(add_scene(write_level(BODIES)))


func test_a_level_that_starts_again_without_a_restore_is_fresh() -> void:
	var world := add_world()
	var scene := write_level(BODIES)
	world.restore(earlier_save_beside(world))
	var level := await change_scene(scene)
	check_played(level)
	await frames(3)
	actor_of(level, "Hero").deal(99)
	level = await change_scene(scene)
	same([health_of(level, "Hero", "Grey", "Black"), world.get_actors().size()], [[100.0, 30.0, 30.0], 3])

	actor_of(level, "Hero").deal(1)
	level.queue_free()
	level = add_scene(scene)
	await frames(2)
	same([health_of(level, "Hero"), world.get_actors().size()], [[100.0], 3])
	same(world.find_actor(LEVEL + "::Hero"), actor_of(level, "Hero").get_id())


func earlier_save_beside(world: LedgerWorld) -> PackedByteArray:
	tree.root.remove_child(world)
	var bytes := earlier_save()
	tree.root.add_child(world)
	return bytes


func test_a_freed_node_stays_gone_but_an_unloaded_level_does_not() -> void:
	var world := add_world()
	var scene := write_level(["Chest Side", "Grey Wolf"])
	var level := add_scene(scene)
	world.restore(world.save())
	level.get_node("Chest").free()
	same(world.get_actors().size(), 1)
	await frames(3)
	level.free()
	world.restore(world.save())
	level = add_scene(scene)
	same([actor_of(level, "Chest").is_alive(), actor_of(level, "Grey").is_alive()], [false, true])


func test_default_keys() -> void:
	add_world()
	var room := write_level(["Grey Wolf", "Grey/Cub Wolf"])
	var first := add_scene(room)
	var second := own(room.instantiate())
	second.name = "Cellar"
	tree.root.add_child(second)
	var spawned: Array[Node] = [add_scene(write_creature()), add_scene(write_creature())]
	var nodes: Array[LedgerActor] = [actor_of(first, "Grey/Cub"), actor_of(second, "Grey"), actor_of(spawned[0]), actor_of(spawned[1])]
	var want := [LEVEL + "::Grey/Cub", LEVEL + "::Cellar/Grey", CREATURE + "::", ""]
	same(nodes.map(func(node: LedgerActor) -> String: return node.key), want)
	same(nodes.map(func(node: LedgerActor) -> String: return node.get_world().get_key(node.get_id())), want)

	var copy := first.get_node("Grey").duplicate()
	first.add_child(copy)
	same([actor_of(copy).is_alive(), actor_of(copy).key], [true, ""])


func test_a_level_built_by_a_script() -> void:
	var bytes: PackedByteArray
	for names: Array in [["Grey", "Black"], ["New", "Black", "Grey"]]:
		var world := add_world()
		for name: String in names:
			var body := Node3D.new()
			body.name = name
			body.add_child(LedgerActor.new(), true)
			actor_of(body).archetype = &"Wolf"
			world.add_child(body)
		if bytes:
			world.restore(bytes)
			same([health_of(world, "New", "Black", "Grey"), world.get_node("Grey").position], [[30.0, 30.0, 20.0], Vector3(1, 2, 3)])
		else:
			actor_of(world, "Grey").deal(10)
			world.get_node("Grey").position = Vector3(1, 2, 3)
			bytes = world.save()
		world.free()


func test_spawned_nodes() -> void:
	var world := add_world()
	var scene := write_creature()
	var wolves: Array[Node] = [add_scene(scene), add_scene(scene), add_scene(scene)]
	actor_of(wolves[0]).deal(99)
	actor_of(wolves[1]).deal(10)
	actor_of(wolves[2]).deal(99)
	var bytes := world.save()
	wolves.append(add_scene(scene))
	for wolf in wolves:
		if actor_of(wolf).is_alive():
			actor_of(wolf).deal(1)
	world.restore(bytes)
	same(wolves.map(func(wolf: Node) -> float: return actor_of(wolf).read(&"Health")), [0.0, 20.0, 0.0, 30.0])
	wolves[0].free()
	await frames(3)
	world.restore(bytes)
	await frames(3)
	same(actor_of(add_scene(scene)).is_alive(), true)


func test_a_rider_and_its_mount_are_both_put_back() -> void:
	var world := add_world()
	var scene := write_level(["Mount Wolf", "Mount/Rider Fighter"])
	var level := add_scene(scene)
	level.get_node("Mount").position = Vector2(10, 0)
	level.get_node("Mount/Rider").position = Vector2(0, 1)
	var bytes := world.save()
	level.free()
	world.restore(bytes)
	level = own(scene.instantiate())
	level.get_node("Mount").move_child(level.get_node("Mount/Rider"), 0)
	tree.root.add_child(level)
	same([level.get_node("Mount").position, level.get_node("Mount/Rider").position], [Vector2(10, 0), Vector2(0, 1)])


func test_a_pooled_node_gets_a_new_actor() -> void:
	var world := add_world()
	var level := add_scene(write_level(["Grey Wolf"]))
	var body := level.get_node("Grey")
	var heard := record(actor_of(body), "actor_gone")
	for life in 3:
		same([actor_of(body).read(&"Health"), world.find_actor(LEVEL + "::Grey")], [30.0, actor_of(body).get_id()])
		actor_of(body).deal(99)
		level.remove_child(body)
		if life == 1:
			world.restore(world.save())
		level.add_child(body)
	await frames(1)
	same(heard.size(), 3)


func test_a_restore_from_inside_a_handler() -> void:
	var world := add_world()
	var scene := write_level(BODIES)
	var rooms: Array[Node] = [add_scene(scene)]
	play(rooms[0])
	var bytes := world.save()
	var load_game := func() -> void:
		rooms[0].queue_free()
		world.restore(bytes)
		rooms.append(add_scene(scene))
	actor_of(rooms[0], "Hero").actor_gone.connect(load_game, CONNECT_ONE_SHOT)
	actor_of(rooms[0], "Hero").deal(99)
	await frames(3)
	check_played(rooms[1])


func test_a_levels_node_replaces_the_scene_that_the_world_made() -> void:
	var bytes := earlier_save()
	var world := add_world()
	world.scenes = {&"Wolf": write_creature()}
	world.restore(bytes)
	same(world.get_child_count(), 1)
	var level := add_scene(write_level(BODIES))
	await frames(3)
	check_played(level)
	same(world.get_child_count(), 0)


func test_a_save_from_before_keys_binds_by_order() -> void:
	var world := add_world()
	var level := add_scene(write_level(["Hero Fighter", "Grey Wolf", "Black Wolf", "New Wolf"]))
	var heard := record(actor_of(level, "Black"), "actor_gone")
	var unknown := record(actor_of(level, "New"), "actor_gone")
	# The first release wrote this after play().
	same(world.restore(FileAccess.get_file_as_bytes("res://tests/before_keys.save")), true)
	check_played(level)
	same([heard.size(), unknown.size(), world.find_actor(LEVEL + "::Grey")], [1, 1, actor_of(level, "Grey").get_id()])


func test_each_loss_is_logged() -> void:
	var old: LedgerWorld = own(LedgerWorld.new())
	old.load_source("archetype Mage\neffect Cursed\n  lasts 5s\n")
	old.apply(&"Cursed", old.make(&"Mage"))
	var world: LedgerWorld = own(LedgerWorld.new())
	world.load_source("archetype Mage\n")
	var heard := record(world, "restored")
	same(world.restore(old.save()), true)
	one_error("LedgerWorld.restore", "Cursed")
	same(heard[0][1].losses, PackedStringArray([world.get_problems()[0].message]))
	same(world.import_actors(old.export_actors(old.get_actors())).size(), 1)
	one_error("LedgerWorld.import_actors", "Cursed")


func test_nodes_follow_a_renamed_archetype() -> void:
	var world := add_world("")
	world.load_source("pool Health max 30\narchetype Wolf\n  full Health\n")
	var scene := write_creature()
	var wolves: Array[LedgerActor] = [actor_of(add_scene(scene)), actor_of(add_scene(scene))]
	wolves[0].write(&"Health", 7)
	wolves[1].write(&"Health", 8)
	var bytes := world.save()
	world.load_source("pool Life was Health max 30\narchetype Hound was Wolf\n  full Life\n")
	world.restore(bytes)
	same(wolves.map(func(node: LedgerActor) -> Array: return [node.archetype, node.read(&"Life")]), [[&"Hound", 7.0], [&"Hound", 8.0]])


func test_keys_without_nodes() -> void:
	var world := new_world()
	var boss := world.make(&"Wolf")
	var other := world.make(&"Wolf")
	world.set_key(boss, "boss")
	world.set_key(other, "boss")
	one_error("set_key", "boss")
	var loaded := new_world()
	loaded.restore(world.save())
	same([loaded.find_actor("boss"), loaded.get_key(boss), loaded.get_key(other), loaded.find_actor("")], [boss, "boss", "", 0])
	world.destroy(boss)
	same(world.find_actor("boss"), 0)
	world.set_key(other, "boss")
	same(world.find_actor("boss"), other)


func test_a_node_and_its_actor_share_one_key() -> void:
	var world := add_world()
	var level := add_scene(write_level(["Grey Wolf pet", "Black Wolf pet"]))
	one_error("Black", "pet")
	var black := actor_of(level, "Black")
	black.key = "pet"
	one_error("pet")
	black.key = "stray"
	same(world.find_actor("stray"), black.get_id())
	world.set_key(black.get_id(), "tame")
	same([black.key, world.find_actor("pet")], ["tame", actor_of(level, "Grey").get_id()])


## Whatever a game does, in any order, a node and its actor agree, and nothing is logged.
func test_random_games() -> void:
	var scenes: Array[PackedScene] = [write_level(BODIES), write_creature()]
	var dice := RandomNumberGenerator.new()
	for game in 40:
		dice.seed = game
		var world := add_world()
		if game % 2:
			world.scenes = {&"Wolf": scenes[1]}
		var bytes := world.save()
		var snapshot := world.snapshot()
		var roots := []
		for step in 60:
			roots = roots.filter(is_instance_valid)
			var root: Node = roots[dice.randi() % roots.size()] if roots else add_scene(scenes[0])
			var nodes := root.find_children("*", "LedgerActor", true, false)
			var node: LedgerActor = nodes[dice.randi() % nodes.size()]
			if not roots:
				roots.append(root)
			match dice.randi() % 13:
				0, 1: roots.append(add_scene(scenes[dice.randi() % 2]))
				2: root.free()
				3: root.queue_free()
				4: bytes = world.save()
				5, 6: world.restore(bytes)
				7: world.snapshot(snapshot)
				8: world.rollback(snapshot)
				9: node.deal(99)
				10: node.release()
				11: tree.root.call("remove_child" if root.is_inside_tree() else "add_child", root)
				12: await frames(1)
			for other: LedgerActor in tree.root.find_children("*", "LedgerActor", true, false):
				if other.is_alive():
					var got := [world.get_actor_node(other.get_id()) == other, world.get_key(other.get_id()), world.get_archetype(other.get_id())]
					check(got == [true, other.key, other.archetype], "game %d, step %d: %s for \"%s\"" % [game, step, got, other.key])
		for root: Node in roots.filter(is_instance_valid):
			root.free()
		world.free()
