@tool
## What the suites do with the editor: they press keys and click, and wait for what should come of it.
extends Node

const PATIENCE_MS = 60_000

@onready var root = get_tree().root
@onready var tab = EditorInterface.get_editor_main_screen().get_node("Ledger")
@onready var open_documents = tab.open_documents


func leave():
	get_tree().quit()


func check(holds, what):
	if not holds:
		get_parent().failures += 1
		printerr("FAILED: ", what)


func same(found, expected):
	check(found == expected, "found %s, expected %s" % [var_to_str(found), var_to_str(expected)])


func until(condition, what):
	var end = Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < end and not get_parent().failures:
		await get_tree().process_frame
	check(condition.call(), "waiting for %s" % (what.call() if what is Callable else what))


func frames(count = 3):
	for i in count:
		await get_tree().process_frame


func write(path, content):
	FileAccess.open(path, FileAccess.WRITE).store_buffer(content.to_utf8_buffer() if content is String else content)


func read(path):
	return FileAccess.get_file_as_string(path)


func open(path, content = null):
	if content != null:
		write(path, content)
		EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.edit_resource(load(path))
	await until(func(): return tab.visible and open_documents.current_path() == path, path + " to open")
	await frames()
	return open_documents.current


## Closes a file unsaved, and deletes it.
func drop(path):
	if open_documents.find(path):
		open_documents.close(open_documents.find(path))
	if open_documents.find(path):
		button(open_documents, "Discard").pressed.emit()
	DirAccess.remove_absolute(path)
	EditorInterface.get_resource_filesystem().update_file(path)
	await frames()


func press(key, unicode = 0):
	for down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key & KEY_CODE_MASK
		event.command_or_control_autoremap = key & KEY_MASK_CTRL != 0
		event.shift_pressed = key & KEY_MASK_SHIFT != 0
		event.unicode = unicode
		event.pressed = down
		root.push_input(event)


func type(text):
	for character in text:
		if character == "\n":
			press(KEY_ESCAPE)
			press(KEY_ENTER)
		else:
			press(KEY_NONE, character.unicode_at(0))
	await frames()


func click(control, at = control.size / 2, double = false):
	# A toast would take the clicks meant for what lies under it.
	EditorInterface.get_editor_toaster().get_child(0).hide()
	var place = control.get_global_transform() * at
	var motion = InputEventMouseMotion.new()
	motion.position = place
	root.push_input(motion)
	check(root.gui_get_hovered_control() == control, "%s at %s is under %s" % [control, place, root.gui_get_hovered_control()])
	for down in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = place
		event.pressed = down
		event.double_click = double and down
		root.push_input(event)
	await frames()


func click_row(row, column = 0, double = false):
	var tree = row.get_tree()
	tree.scroll_to_item(row)
	# The dock makes its rows anew at any time, and the other trees scroll as they are next drawn.
	if not EditorInterface.get_file_system_dock().is_ancestor_of(tree):
		await frames()
	await click(tree, tree.get_item_area_rect(row, column).get_center(), double)


func button(under, text):
	for found in under.find_children("*", "Button", true, false):
		if found.text == text and found.is_visible_in_tree():
			return found
	check(false, "no button says " + text)


func dialog(words):
	for found in root.find_children("*", "AcceptDialog", true, false):
		if found.visible and words in found.title + found.dialog_text:
			return found


func rows(item):
	var all = []
	for child in item.get_children():
		all += [child] + rows(child)
	return all


func row_text(row):
	return " | ".join(range(row.get_tree().columns).map(row.get_text))


func find_row(tree, words):
	for row in rows(tree.get_root()):
		if words in row_text(row):
			return row


func row_of(tree, words):
	await until(func(): return find_row(tree, words) != null,
		func(): return "a row with %s among %s" % [words, rows(tree.get_root()).slice(-30).map(row_text)])
	return find_row(tree, words)


func says(under, words):
	return under.find_children("*", "Label", true, false).any(func(label): return label.is_visible_in_tree() and words in label.text)


func caret():
	return [open_documents.current_path(), open_documents.current.get_caret_line() + 1, open_documents.current.get_caret_column() + 1]


func show_debugger():
	var found = root.find_children("Ledger", "VBoxContainer", true, false).filter(func(node): return node != tab)[0]
	found.show()
	var dock = found
	while not dock is EditorDock:
		dock = dock.get_parent()
	dock.make_visible()
	await frames()
	return found
