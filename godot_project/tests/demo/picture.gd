## Stages a fight for two in the forge, points at an item in the bag, and saves the screen to the file that is named.
extends SceneTree

const ITEMS: Array[Array] = [
	[&"Worn", &"Sword", &"Swift"], [&"Worn", &"Helm", &"Stout", &"Keen"], [&"Worn", &"Mail", &"Plated"],
	[&"Bag", &"Ring", &"Keen", &"Brutal", &"Swift"], [&"Bag", &"Helm", &"Fierce"], [&"Bag", &"Mail"], [&"Bag", &"Sword"],
	[&"Bag", &"Axe", &"Thirsty", &"Keen"],
]

var _game: Game


func _initialize() -> void:
	seed(1)
	change_scene_to_file("res://demo/dungeon.tscn")
	await scene_changed
	_game = current_scene
	# Drawing in software is slow, and only the last moments are wanted.
	RenderingServer.render_loop_enabled = false
	_game.get_node("Hud/Screen/Menu").hide()
	_game.get_node("Hud/Screen/Bag").show()
	await _stage_fight()
	await RenderingServer.frame_post_draw
	var picture := root.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	quit(picture.save_png(OS.get_cmdline_user_args()[0]))


func _stage_fight() -> void:
	var world := _game.world
	var hero := _game.player.hero
	for monster in world.get_actors(&"Monster"):
		world.destroy(monster)
	_game.field.dungeon.set_slot(&"Room", &"Forge")
	_game.field.enter_room()
	hero.get_parent().position = Vector2(560, 440)
	var friend := world.make(&"Hero", {}, Vector2(210, 400))
	for row in ITEMS:
		var item := world.make(row[1])
		world.put(item, hero.get_id(), row[0])
		for affix: StringName in row.slice(2):
			world.apply(affix, item)
	world.deal(999, world.get_actors(&"Skeleton")[1])
	world.make(&"Slime", {}, Vector2(720, 540))
	await _wait(30)
	world.act(friend, &"Firebolt", world.get_actors(&"Archer")[0])
	await _wait(18)
	world.act(friend, &"Meteor", world.get_actors(&"Cultist")[0])
	var pointer := InputEventMouseMotion.new()
	pointer.position = (_game.get_node("Hud").get_node("%Carried").get_child(4) as Control).get_global_rect().end - Vector2(6, 6)
	root.warp_mouse(pointer.position)
	root.push_input(pointer, true)
	await _wait(30)
	RenderingServer.render_loop_enabled = true
	hero.act(&"Firebolt", world.get_actors(&"Cultist")[1])
	await _wait(18)
	hero.act(&"Cleave", world.get_actors(&"Skeleton")[0])
	await _wait(5)


func _wait(frames: int) -> void:
	for frame in frames:
		await process_frame
