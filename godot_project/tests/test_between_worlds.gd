## Actors that go to the next level or another world, and forks.
extends "levels.gd"


## Leaves the fighter hurt, buffed, cooling down, and with a wolf in its bag.
func equip(world: LedgerWorld, hero: int) -> void:
	world.put(world.make(&"Wolf"), hero, &"Bag")
	world.move(hero, Vector3.ZERO)
	world.act(hero, &"Bolt", hero)
	world.apply(&"Might", hero)
	world.advance(5)


func check_equipped(world: LedgerWorld, hero: int) -> void:
	same([world.read(hero, &"Health"), world.read(hero, &"Power"), world.get_effects(hero)[-1].remaining], [80.0, 15.0, 2.5])
	same([world.get_abilities(hero)[1].remaining, world.get_archetype(world.get_pile(hero, &"Bag")[0])], [1.5, &"Wolf"])


func test_export_and_import() -> void:
	var home := new_world()
	var hero := home.make(&"Fighter", {&"team": home.make(&"Side"), &"owner": home.make(&"Side")})
	home.set_key(home.get_link(hero, &"team"), "red")
	equip(home, hero)
	var bytes := home.export_actors([hero])

	var away := new_world()
	away.scenes = {&"Wolf": write_creature()}
	away.make(&"Fighter")
	var red := away.make(&"Side")
	away.set_key(red, "red")
	away.advance(100)
	var ids := away.import_actors(bytes)
	check_equipped(away, ids[hero])
	same([ids.size(), away.get_actors().size(), away.get_links(ids[hero])], [2, 4, {&"team": red, &"owner": 0}])
	same([home.is_alive(hero), away.get_child_count()], [true, 1])


func test_an_import_whose_keys_are_taken() -> void:
	var world := add_world()
	var level := add_scene(write_level(["Hero Fighter hero", "Grey Wolf"]))
	var grey := actor_of(level, "Grey").get_id()
	var twin: int = world.import_actors(world.export_actors([grey]))[grey]
	same([world.get_key(twin), world.find_actor(LEVEL + "::Grey")], ["", grey])

	var hero := actor_of(level, "Hero")
	equip(world, hero.get_id())
	var bytes := world.export_actors([grey, hero.get_id()])
	var before := world.save()
	same(world.import_actors(bytes), {})
	one_error("import_actors", "hero")
	same(world.save(), before)
	hero.destroy()
	world.import_actors(bytes)
	check_equipped(world, hero.get_id())


func test_bad_bytes_change_nothing() -> void:
	var world := new_world()
	var good := world.export_actors([world.make(&"Fighter")])
	var altered := good.duplicate()
	altered[-6] ^= 1
	var before := world.state_hash()
	for bad: PackedByteArray in [PackedByteArray(), good.slice(0, -3), altered]:
		same(world.import_actors(bad), {})
		one_error("import_actors")
		same([world.state_hash(), world.get_problems()[0].severity], [before, "error"])
	same(world.export_actors([99]), PackedByteArray())
	one_error("export_actors", "99")


func test_a_released_actor_goes_to_the_next_level() -> void:
	var world := add_world()
	var level := await change_scene(write_level(["Grey Wolf", "Hero Fighter hero"]))
	var hero := actor_of(level, "Hero").get_id()
	equip(world, hero)
	level.get_node("Hero").position = Vector2(5, 6)
	world.advance(0)
	same([actor_of(level, "Hero").release(), actor_of(level, "Hero").release(), world.get_actor_node(hero)], [hero, 0, null])
	level = await change_scene(write_level(["Player Fighter hero"], "user://second.tscn"))
	same([actor_of(level, "Player").get_id(), world.get_actors().size()], [hero, 2])
	same([level.get_node("Player").position, world.get_position(hero)], [Vector2.ZERO, Vector3.ZERO])
	check_equipped(world, hero)


func test_a_node_takes_its_actor_into_another_levels_world() -> void:
	for frees_first: bool in [false, true]:
		var first := add_scene(write_level(["Hero Fighter", "Hero/Pet Wolf", "Grey Wolf"], LEVEL, RULES))
		var old: LedgerWorld = first.get_node("World")
		var body := first.get_node("Hero")
		equip(old, actor_of(body).get_id())
		actor_of(body, "Pet").set_link(&"owner", actor_of(body).get_id())
		var heard := record(actor_of(body), "actor_gone", "damaged")
		first.remove_child(body)
		if frees_first:
			first.free()
		var second := add_scene(write_level(["Black Wolf"], "user://second.tscn", RULES))
		body.owner = null
		second.add_child(body)
		var world: LedgerWorld = second.get_node("World")
		check(actor_of(body).get_world() == world and actor_of(body, "Pet").get_world() == world)
		check_equipped(world, actor_of(body).get_id())
		same([actor_of(body, "Pet").get_link(&"owner"), world.get_actors().size()], [actor_of(body).get_id(), 4])
		same([actor_of(second, "Black").act(&"Strike", actor_of(body)), heard], [LedgerWorld.NOT_GRANTED, []])
		actor_of(body).deal(1)
		same(heard.size(), 1)
		if not frees_first:
			same(old.get_actors().size(), 1)
			first.free()
		second.free()


func test_an_actor_that_cannot_move_stays_whole() -> void:
	write_file("user://other.ledger", "archetype Ghost\n")
	var first := add_scene(write_level(["Hero Fighter"], LEVEL, RULES))
	var second := add_scene(write_level([], "user://second.tscn", "user://other.ledger"))
	var hero := actor_of(first, "Hero")
	equip(hero.get_world(), hero.get_id())
	hero.get_parent().reparent(second)
	one_error("cannot move", "Fighter")
	check_equipped(first.get_node("World"), hero.get_id())


func test_a_fork_touches_nothing() -> void:
	var world := add_world()
	world.scenes = {&"Wolf": write_creature()}
	var level := add_scene(write_level(["Hero Fighter hero", "Grey Wolf"]))
	var hero := actor_of(level, "Hero").get_id()
	var grey := actor_of(level, "Grey")
	var heard := record(world, "damaged", "actor_gone")
	var heard_by_node := record(grey, "actor_gone")
	var before := world.state_hash()

	var fork: LedgerWorld = own(world.fork())
	same([fork.state_hash(), fork.is_inside_tree(), fork.find_actor("hero"), fork.get_stats(hero)], [before, false, hero, world.get_stats(hero)])
	fork.act(hero, &"Bolt", grey.get_id())
	fork.act(hero, &"Summon")
	fork.act(hero, &"Gamble", hero)
	await frames(2)
	same([fork.is_alive(grey.get_id()), fork.get_child_count(), fork.get_actor_node(hero)], [false, 0, null])
	same([world.state_hash(), heard, heard_by_node, grey.is_alive()], [before, [], [], true])
	world.act(hero, &"Gamble", hero)
	same(world.read(hero, &"Health"), fork.read(hero, &"Health"))
