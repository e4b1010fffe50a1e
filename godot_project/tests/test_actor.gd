## LedgerActor.
extends "suite.gd"


func add_actor(under: Node, archetype: StringName, body: Node = Node2D.new()) -> LedgerActor:
	var actor := LedgerActor.new()
	actor.archetype = archetype
	body.add_child(actor)
	under.add_child(own(body))
	return actor


func wolf_scene() -> PackedScene:
	var body := Node2D.new()
	var actor := LedgerActor.new()
	body.add_child(actor)
	actor.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func test_it_makes_its_actor_and_destroys_it_when_freed() -> void:
	var world := add_world()
	var actor := add_actor(tree.root, &"Fighter")
	var id := actor.get_id()
	same([world.get_archetype(id), actor.get_world() == world, world.get_actor_node(id) == actor], [&"Fighter", true, true])
	actor.get_parent().reparent(world)
	same([actor.get_id(), world.get_actors().size()], [id, 1])
	actor.get_parent().free()
	same([world.is_alive(id), world.get_actor_node(id)], [false, null])


func test_the_world_may_come_later_in_the_scene() -> void:
	var level: Node = own(Node.new())
	var actor := add_actor(level, &"Wolf")
	var health := []
	actor.get_parent().ready.connect(func() -> void: health.append(actor.read(&"Health")))
	var world := LedgerWorld.new()
	world.catalog = RULES
	level.add_child(world)
	tree.root.add_child(level)
	same([health, world.get_actors().size()], [[30.0], 1])


func test_it_waits_for_a_catalog() -> void:
	var world := add_world("")
	var actor := add_actor(world, &"Wolf")
	same(actor.get_id(), 0)
	world.load_catalog(RULES)
	same(actor.read(&"Health"), 30.0)


func test_it_takes_the_nearest_world_or_the_one_named() -> void:
	var first := add_world()
	var second := add_world()
	check(add_actor(second, &"Wolf").get_world() == second)
	var named := LedgerActor.new()
	named.archetype = &"Wolf"
	named.world_path = first.get_path()
	second.add_child(named)
	check(named.get_world() == first)


func test_mistakes_are_named() -> void:
	var lost := add_actor(tree.root, &"Wolf")
	await frames(2)
	one_error("LedgerWorld")
	same(lost.act(&"Strike"), LedgerWorld.ERROR)
	one_error("LedgerActor.act", "world")
	var world := add_world()
	same(lost.is_alive(), true)
	add_actor(world, &"Wlof")
	one_error("Wlof", "Wolf")


func test_it_follows_its_parent() -> void:
	var world := add_world()
	world.auto_advance = true
	var body := Node2D.new()
	body.position = Vector2(1, 2)
	var flat := add_actor(world, &"Wolf", body)
	var solid := add_actor(world, &"Wolf", Node3D.new())
	var nowhere := add_actor(world, &"Wolf", Node.new())
	same(world.get_position(flat.get_id()), Vector3(1, 2, 0))
	body.position = Vector2(5, 6)
	solid.get_parent().position = Vector3(7, 8, 9)
	await physics_frames(2)
	same([flat.get_position(), solid.get_position(), nowhere.has_position()], [Vector3(5, 6, 0), Vector3(7, 8, 9), false])

	world.auto_advance = false
	flat.follow_parent = false
	body.position = Vector2.ZERO
	solid.get_parent().position = Vector3.ONE
	world.advance()
	same([flat.get_position(), solid.get_position()], [Vector3(5, 6, 0), Vector3.ONE])


func test_it_has_the_worlds_methods() -> void:
	var world := add_world()
	var hero := add_actor(world, &"Fighter")
	var wolf := add_actor(world, &"Wolf")
	same([hero.apply(&"Might"), hero.has(&"Might"), hero.read(&"Power")], [true, true, 15.0])
	same([hero.act(&"Strike", wolf), hero.act(&"Strike", wolf.get_id()), wolf.is_alive()], [LedgerWorld.DONE, LedgerWorld.DONE, false])
	same([hero.deal({&"Fire": 10}), hero.heal(2), hero.remove(&"Might"), hero.get_effects().size()], [5.0, 2.0, true, 1])
	same([hero.can_act(&"Strike", wolf).outcome, wolf.read(&"Health")], [LedgerWorld.BAD_TARGET, 0.0])
	hero.read(&"Helth")
	one_error("LedgerActor.read", "Health")


func test_it_lacks_none_of_them() -> void:
	for list: StringName in [&"class_get_method_list", &"class_get_signal_list"]:
		var has: Array = ClassDB.call(list, &"LedgerActor", true).map(func(member: Dictionary) -> String: return member.name)
		for member: Dictionary in ClassDB.call(list, &"LedgerWorld", true):
			if member.args.any(func(arg: Dictionary) -> bool: return arg.name == "actor"):
				check(member.name in has or member.name in ["get_actor_node", "get_archetype"], member.name)


func test_it_sends_its_own_actors_signals() -> void:
	var world := add_world()
	var hero := add_actor(world, &"Fighter")
	var wolf := add_actor(world, &"Wolf")
	var heard := record(wolf, "damaged", "effect_applied", "event_raised", "actor_gone")
	var used := record(hero, "ability_used", "damaged")
	wolf.apply(&"Stun", hero.get_id())
	hero.act(&"Bolt", wolf)
	same(heard, [
		["effect_applied", &"Stun", hero.get_id()],
		["damaged", hero.get_id(), 30.0, {&"Fire": 40.0}, PackedStringArray(["Spell"])],
		["event_raised", &"Died", hero.get_id(), {}],
		["actor_gone"],
	])
	same(used, [["ability_used", &"Bolt", wolf.get_id()]])


func test_a_worlds_handler_frees_the_node() -> void:
	var world := add_world()
	var wolf := add_actor(world, &"Wolf")
	var body := wolf.get_parent()
	var id := wolf.get_id()
	var heard := record(world, "actor_gone")
	world.damaged.connect(func(..._args: Array) -> void: body.free())
	world.deal(1, id)
	same(heard, [["actor_gone", id]])


func test_it_outlives_its_world() -> void:
	var world := add_world()
	var wolf := add_actor(tree.root, &"Wolf")
	world.free()
	same([wolf.get_world(), wolf.read(&"Health")], [null, 0.0])
	one_error("world")


func test_live_values_are_properties() -> void:
	var world := add_world()
	var hero := add_actor(world, &"Fighter")
	var names := hero.get_property_list().map(func(property: Dictionary) -> String: return property.name)
	for name: String in ["stats/Power", "stats/Resist.Fire", "pools/Health", "effects"]:
		check(name in names, name)
	hero.set("pools/Health", 40)
	hero.apply(&"Might")
	same([hero.get("pools/Health"), hero.get("stats/Power"), hero.get("stats/Nothing")], [40.0, 15.0, null])


func test_what_content_creates_gets_a_scene() -> void:
	var world := add_world()
	world.scenes = {&"Wolf": wolf_scene()}
	var hero := world.make(&"Fighter")
	add_actor(tree.root, &"Wolf")
	same(world.get_child_count(), 0)

	var nodes := []
	world.actor_made.connect(func(actor: int, _archetype: StringName) -> void: nodes.append(world.get_actor_node(actor)))
	world.act(hero, &"Summon")
	var wolf: LedgerActor = nodes[0]
	same([world.get_child_count(), world.get_actors().size()], [1, 3])
	same([wolf.archetype, wolf.get_link(&"owner"), wolf.get_parent().position], [&"Wolf", hero, Vector2(3, 4)])
	wolf.deal(99)
	await frames(2)
	same(world.get_child_count(), 0)


func test_scenes_follow_a_rollback() -> void:
	var world := add_world()
	world.scenes = {&"Wolf": wolf_scene()}
	var hero := world.make(&"Fighter")
	var before := world.snapshot()
	world.act(hero, &"Summon")
	var wolf := world.get_actors(&"Wolf")[0]
	var after := world.snapshot()
	world.rollback(before)
	await frames(2)
	same(world.get_child_count(), 0)
	world.rollback(after)
	same([world.get_child_count(), world.get_actor_node(wolf).read(&"Health")], [1, 30.0])


func test_a_summon_made_while_the_level_is_set_up() -> void:
	var world: LedgerWorld = own(LedgerWorld.new())
	world.load_source("archetype Wolf\narchetype Druid\n  has Bond\neffect Bond\n  on start\n    create Wolf at holder\n")
	world.scenes[&"Wolf"] = wolf_scene()
	var den := Node2D.new()
	den.position = Vector2(10, 0)
	world.add_child(den)
	world.scene_parent = world.get_path_to(den)
	var body := Node2D.new()
	body.position = Vector2(1, 2)
	add_actor(den, &"Druid", body)
	tree.root.add_child(world)
	await frames(2)
	same([den.get_child_count(), den.get_child(-1).global_position], [2, Vector2(11, 2)])


func test_a_scene_may_be_kept_for_its_death() -> void:
	var world := add_world()
	world.scenes = {&"Wolf": wolf_scene(), &"Side": "not a scene"}
	var wolf := world.get_actor_node(world.make(&"Wolf"))
	wolf.keep_scene = true
	wolf.destroy()
	await frames(2)
	same([world.get_child_count(), wolf.is_alive()], [1, false])
	world.make(&"Side")
	one_error("Side", "PackedScene")


func test_it_takes_over_an_actor() -> void:
	var world := add_world()
	var id := world.make(&"Wolf")
	var node := LedgerActor.new()
	same(node.take_over(world, id), true)
	world.add_child(node)
	same([node.archetype, node.get_id(), world.get_actors().size()], [&"Wolf", id, 1])
	same((own(LedgerActor.new()) as LedgerActor).take_over(world, id), false)
	one_error("already")
