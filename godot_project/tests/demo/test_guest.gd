## The guest's half of a game for two. See test_host.gd for the other half.
extends "coop_suite.gd"


func join() -> void:
	game.session.join("127.0.0.1", FileAccess.get_file_as_string(PORT_FILE).to_int())
	await until(func() -> bool: return world.is_replica() and hero != null)


func test_two_play_save_change_rooms_and_load() -> void:
	await start()
	await until(func() -> bool: return FileAccess.file_exists(PORT_FILE))
	await join()
	var own_hero := hero.get_id()
	same(world.get_actors(&"Hero").find(own_hero), 1)
	await compare_views("joined")

	# The host's hero stands still until this one has made a kill.
	var launches := record(world, "launched")
	await clear_room()
	check(launches.any(func(launch: Array) -> bool: return launch[3] == own_hero), "no firebolt was launched")
	game.player.steer(Vector2.ZERO)
	await meet("cleared")
	await meet("given")
	await until(func() -> bool: return hero.get_pile(&"Bag").size() == 1 and world.get_actors(&"Item").size() == 1)
	var axe := world.get_actor_node(hero.get_pile(&"Bag")[0])
	# The hero may still be casting a meteor.
	await until(func() -> bool: return hero.can_act(&"Equip", axe).outcome == LedgerWorld.DONE)
	same(ItemCard.compare(hero, &"Equip", axe).get(&"Power"), Vector2(0, 35))
	await press(KEY_TAB)
	await frames(2)
	await click(hud.get_node("%Carried").get_child(0))
	await compare_views("saved")

	var autopilot := Autopilot.new(game)
	game.add_child(autopilot)
	await until(func() -> bool: return game.field.room_name == &"Forge")
	autopilot.free()
	await meet("passed")
	await compare_views("in the forge")

	await compare_views("loaded")
	same([game.field.room_name, hero.get_id(), hero.read(&"Power")], [&"Crypt", own_hero, 35.0])
	await frames(2)
	await click(hud.get_node("%Worn").get_child(0))

	await meet("done")
	await choose("Leave")
	same([world.is_replica(), world.get_actors(&"Hero").size(), world.get_actors(&"Monster").size()], [false, 1, 8])
	await until(func() -> bool: return FileAccess.file_exists("user://away"))
	await join()
	same([hero.get_id(), hero.get_pile(&"Bag").size()], [own_hero, 1])
	await meet("back")
	await until(func() -> bool: return not world.is_replica())
	same(hud.get_node("%Reason").text, "The host has left")
