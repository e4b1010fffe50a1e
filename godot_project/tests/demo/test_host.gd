## The host's half of a game for two. See test_guest.gd for the other half.
extends "coop_suite.gd"


func test_two_play_save_change_rooms_and_load() -> void:
	await start()
	hero.write(&"MaxHealth", 10000)
	world.apply(&"Stunned", hero.get_id(), 0, {}, {duration = 1000.0})
	# Nobody must pass the door by accident, as the last monster dies.
	var door := body_of(world.get_actors(&"Door")[0])
	door.position.y -= 1000
	game.session.host(0, "127.0.0.1")
	write_file(PORT_FILE + ".new", str(game.multiplayer.multiplayer_peer.host.get_local_port()))
	game.process_mode = Node.PROCESS_MODE_DISABLED
	DirAccess.rename_absolute(PORT_FILE + ".new", PORT_FILE)
	await until(func() -> bool: return world.get_actors(&"Hero").size() == 2)
	var friend := world.get_actors(&"Hero")[-1]
	world.write(friend, &"MaxHealth", 10000)
	await compare_views("joined")

	await until(func() -> bool: return world.get_actors(&"Monster").size() < 8)
	hero.remove(&"Stunned")
	await clear_room()
	await meet("cleared")
	for each in world.get_actors(&"Hero"):
		body_of(each).position = game.field.entrance_for(each)
	for item in world.get_actors(&"Item"):
		world.destroy(item)
	var axe := world.make(&"Axe")
	world.put(axe, friend, &"Bag")
	await meet("given")
	await until(func() -> bool: return world.read(friend, &"Power") == 35.0)
	door.position.y += 1000
	await choose("Save")
	await compare_views("saved")

	await until(func() -> bool: return game.field.room_name == &"Forge")
	world.destroy(axe)
	await meet("passed")
	same(world.get_actors(&"Ogre").size(), 1)
	await compare_views("in the forge")

	await choose("Load")
	same([game.field.room_name, world.get_actors(&"Monster").size(), world.read(friend, &"Power")], [&"Crypt", 0, 35.0])
	await compare_views("loaded")
	await until(func() -> bool: return axe in world.get_pile(friend, &"Bag"))

	await meet("done")
	await until(func() -> bool: return world.has(friend, &"Away"))
	await meet_again()
	same([world.get_actors(&"Hero").size(), world.has(friend, &"Away")], [2, false])
	await choose("Leave")
	same([world.has(friend, &"Away"), hero.has(&"Away")], [true, false])


func meet_again() -> void:
	write_file("user://away", "")
	await until(func() -> bool: return not game.multiplayer.get_peers().is_empty())
	await meet("back")
