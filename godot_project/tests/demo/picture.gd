## Lets the demo play itself up to a busy moment, points at a monster, and saves the screen to the file that is named.
extends SceneTree

var _game: Game


func _initialize() -> void:
	change_scene_to_file("res://demo/arena.tscn")
	await scene_changed
	_game = current_scene
	_game.add_child(Autopilot.new(_game))
	# Drawing in software is slow, and only the last moment is wanted.
	_show(false)
	while not (_is_busy() and _subject()):
		if _game.phase == Game.Phase.DEFEAT:
			push_error("The hero fell before the arena was busy.")
			quit(1)
			return
		# With mana to spare there is more to see.
		if _game.arena.read(&"Wave") >= 4:
			_game.hero.actor.write(&"Mana", maxf(_game.hero.actor.read(&"Mana"), 64))
		await process_frame
	for frame in 9:
		await process_frame
	var pointer := InputEventMouseMotion.new()
	pointer.position = _subject().get_global_transform_with_canvas().origin
	root.push_input(pointer, true)
	await process_frame
	_show(true)
	await process_frame
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))


func _show(shown: bool) -> void:
	RenderingServer.render_loop_enabled = shown
	_game.visible = shown
	_game.get_node("Hud").visible = shown


func _is_busy() -> bool:
	var meteor := _game.hero.actor.get_abilities()[1]
	var just_landed: bool = is_equal_approx(meteor.cooldown - meteor.remaining, 0.6)
	var near := get_nodes_in_group(&"fighters").filter(
		func(fighter: Fighter) -> bool: return fighter.position.distance_to(_game.hero.position) < 280)
	var in_view := absf(_game.hero.position.y) < 190
	return just_landed and in_view and _game.arena.read(&"Wave") >= 5 and near.size() >= 7


func _subject() -> Fighter:
	for fighter: Fighter in get_nodes_in_group(&"fighters"):
		if fighter.actor.has(&"Monster") and fighter.actor.has(&"Burning"):
			return fighter
	return null
