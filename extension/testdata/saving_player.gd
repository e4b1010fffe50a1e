## Plays the game of docs/saving-a-game.md, and prints what it sees.
extends Node

const CharacterFile := preload("res://character_file.gd")
const Planner := preload("res://planner.gd")


func _ready() -> void:
	await get_tree().process_frame
	if "first" in OS.get_cmdline_user_args():
		await play_and_save()
	Game.load_game()
	await report("loaded")
	if "second" in OS.get_cmdline_user_args():
		var friend := LedgerWorld.new()
		friend.load_catalog(Game.world.catalog)
		friend.make(&"Wolf")
		print("visitor: %d" % friend.read(CharacterFile.read("user://hero", friend), &"Health"))
		friend.free()
	get_tree().quit()


func play_and_save() -> void:
	actor("Hero").deal(40)
	Game.go_to("res://cave.tscn", actor("Hero"))
	await report("in the cave")
	var would_kill := func(ability: StringName) -> bool:
		return Planner.would_kill(Game.world, actor("Hero").get_id(), ability, actor("Grey").get_id())
	print("would kill: ", [&"Strike", &"Bolt"].map(would_kill))
	actor("Hero").act(&"Strike", actor("Grey"))
	actor("Hero").act(&"Bolt", actor("Black"))
	actor("Hero").get_parent().position = Vector2(5, 6)
	Game.save_game()
	CharacterFile.write("user://hero", Game.world, actor("Hero").get_id())
	await report("saved")
	actor("Hero").deal(99)


func actor(body: String) -> LedgerActor:
	return get_tree().current_scene.get_node(body + "/LedgerActor")


func report(title: String) -> void:
	for frame in 4:
		await get_tree().process_frame
	var describe := func(body: Node2D) -> String:
		return "%s %d %s" % [body.name, actor(body.name).read(&"Health"), Vector2i(body.position)]
	print(title, ": ", ", ".join(get_tree().current_scene.get_children().map(describe)))
