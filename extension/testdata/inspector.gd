## Opens a scene in the real editor, and prints what a user would see of its nodes there.
@tool
extends EditorPlugin


func _enter_tree() -> void:
	await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	await get_tree().create_timer(0.5).timeout
	EditorInterface.open_scene_from_path("res://level.tscn")
	await until(func() -> bool: return warning_of("Unpicked") != "")
	for node: String in ["World", "Blank", "Broken", "Good", "Unpicked", "Misspelt", "Astray"]:
		print("warning of %s: %s" % [node, warning_of(node)])
	print("in the level: ", choices(EditorInterface.get_edited_scene_root().find_child("Good")))
	print("running in the editor: ", EditorInterface.get_edited_scene_root().get_node("World").is_loaded())

	FileAccess.open("res://broken.ledger", FileAccess.WRITE).store_string("archetype Mended\n")
	await until(func() -> bool: return warning_of("Broken") == "")
	print("mended: ", warning_of("Broken") == "")

	EditorInterface.open_scene_from_path("res://lone.tscn")
	await until(func() -> bool: return warning_of("Lone") != "")
	print("warning of Lone: ", warning_of("Lone"))
	print("alone: ", choices(EditorInterface.get_edited_scene_root().get_node("Lone")))

	EditorInterface.get_script_editor().goto_help("class_name:LedgerWorld")
	await until(func() -> bool: return help_text() != "")
	print("help: ", help_text())
	get_tree().quit()


func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 30000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame


## The tooltip of the warning sign in the Scene dock.
func warning_of(node: String) -> String:
	for dock in EditorInterface.get_base_control().find_children("*", "SceneTreeEditor", true, false):
		var item: TreeItem = dock.find_children("*", "Tree", false, false)[0].get_root()
		while item:
			for button in item.get_button_count(0) if item.get_text(0) == node else 0:
				if item.get_button_tooltip_text(0, button).contains("warning"):
					return " ".join(item.get_button_tooltip_text(0, button).replace("\n", " ").split(" ", false))
			item = item.get_next_in_tree()
	return ""


func choices(actor: Node) -> String:
	return actor.get_property_list().filter(func(property: Dictionary) -> bool: return property.name == "archetype")[0].hint_string


func help_text() -> String:
	for label: RichTextLabel in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
		if label.get_parsed_text().contains("LedgerWorld"):
			return label.get_parsed_text()
	return ""
