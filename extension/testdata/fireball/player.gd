## Plays the game of docs/fireball.md with the mouse, and prints what it sees. Its argument, if any, is a picture to write.
extends SceneTree


func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	await scene_changed
	root.size = Vector2i(640, 400)
	var mage: LedgerActor = current_scene.get_node("Mage/LedgerActor")
	var ogre: LedgerActor = current_scene.get_node("Ogre/LedgerActor")
	var button: LedgerAbilityButton = current_scene.get_node("Button")
	print(load("res://shop.gd").offer(mage, &"RubyRing"))

	await _click(button)
	await ogre.damaged
	await create_timer(0.1).timeout
	print("after the hit: ", current_scene.get_node("Ogre/Health").caption, ", ", current_scene.get_node("Mana").caption)
	print("effects: ", current_scene.get_node("Ogre/Buffs").get_children().map(func(icon: Node) -> String: return icon.name))

	await create_timer(1.0).timeout
	await _click(button)
	await mage.cast_ended
	# The ogre steps aside, so the second flame misses.
	ogre.get_parent().position.y += 60
	await create_timer(0.1).timeout
	_move_mouse(button, Vector2(20, 20))
	await create_timer(0.7).timeout
	for tooltip in button.find_children("*", "RichTextLabel", true, false):
		print(tooltip.get_parsed_text().strip_edges())
	for path in OS.get_cmdline_user_args():
		root.get_texture().get_image().save_png(path)
	await create_timer(3.0).timeout
	print("after the miss: ", ogre.read(&"Health"), ", ", mage.get_world().get_child_count(), " flames")
	quit()


func _click(button: Button) -> void:
	await process_frame
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = button.get_global_rect().get_center()
		root.push_input(event, true)


func _move_mouse(button: Button, offset: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = button.get_global_rect().get_center() + offset
	root.push_input(event, true)
