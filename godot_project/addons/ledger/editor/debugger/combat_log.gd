@tool
## The latest events of a running game, each of which opens into its receipt.
extends VBoxContainer

signal recording_changed

const EditorTheme := preload("../theme.gd")
const SourceTree := preload("../source_tree.gd")

const MAX_KEPT := 2000
const MAX_SHOWN := 300

var tree := SourceTree.new()

var _entries: Array[Dictionary] = []
var _pending: Array[Dictionary] = []
var _world := 0
var _actor := 0
var _row := EditorTheme.add_row(self)
var _filter := EditorTheme.add_field(_row, "Filter the log")
var _only_actor := _add_toggle("Selected", "Show only the events of the selected actor.", false)
var _follow := _add_toggle("Follow", "Show new events as they come. Opening a receipt or scrolling back holds the log still.", true)
var _record := _add_toggle("Record", "Keep receipts in the game. Turn it off to measure the game's speed.", true)


func _init() -> void:
	EditorTheme.add_button(_row, "", &"Clear", clear, "Clear the log.")
	add_child(tree)
	_record.button_pressed = EditorInterface.get_editor_settings().get_project_metadata("ledger", "record", true)
	_record.toggled.connect(func(on: bool) -> void:
		EditorInterface.get_editor_settings().set_project_metadata("ledger", "record", on)
		recording_changed.emit())
	_filter.text_changed.connect(_rebuild.unbind(1))
	_only_actor.pressed.connect(_rebuild)
	_follow.pressed.connect(_show_new)
	theme_changed.connect(_rebuild)
	visibility_changed.connect(_show_new)
	tree.gui_input.connect(_stop_following)
	tree.item_collapsed.connect(func(row: TreeItem) -> void: _follow.button_pressed = _follow.button_pressed and row.collapsed)


func is_recording() -> bool:
	return _record.button_pressed


func select(world: int, actor: int) -> void:
	var differs := world != _world or (actor != _actor and _only_actor.button_pressed)
	_world = world
	_actor = actor
	if differs:
		_rebuild()


func clear() -> void:
	_entries.clear()
	_follow.button_pressed = true
	_rebuild()


## With [param skipped], more happened before these entries than the game would send.
func add(entries: Array, skipped: bool) -> void:
	if skipped:
		entries.push_front({text = "Some events are left out here: they came too fast to send."})
	_entries.append_array(entries)
	if _entries.size() > MAX_KEPT:
		_entries = _entries.slice(-MAX_KEPT)
	_pending.append_array(entries.filter(_matches_filter))
	if _pending.size() > MAX_SHOWN:
		_pending = _pending.slice(-MAX_SHOWN)
	_show_new()


func _matches_filter(entry: Dictionary) -> bool:
	if not entry.has("world"):
		return true
	if entry.world != _world or (_only_actor.button_pressed and _actor not in [entry.actor, entry.source]):
		return false
	return _filter.text.is_empty() or entry.text.containsn(_filter.text)


func _rebuild() -> void:
	tree.empty()
	_pending = _entries.filter(_matches_filter).slice(-MAX_SHOWN)
	_add_rows()


func _show_new() -> void:
	if _follow.button_pressed and is_visible_in_tree():
		_add_rows()


func _add_rows() -> void:
	if _pending.is_empty():
		return
	var root := tree.get_root()
	for entry in _pending:
		var row := tree.add_row(null, "%.2fs   %s" % [entry.seconds, entry.text] if entry.has("seconds") else entry.text, entry)
		match entry.get("event"):
			"Damage":
				pass
			"Heal":
				row.set_custom_color(0, EditorTheme.color(&"success_color"))
			_:
				row.set_custom_color(0, EditorTheme.dim())
		if entry.get("receipt"):
			tree.attach_receipt(row, entry.receipt)
	_pending.clear()
	for _extra in root.get_child_count() - MAX_SHOWN:
		root.get_first_child().free()
	tree.scroll_to_item(root.get_child(-1))


func _stop_following(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_WHEEL_UP]:
		_follow.button_pressed = false


func _add_toggle(text: String, tip: String, on: bool) -> CheckBox:
	var toggle := CheckBox.new()
	toggle.text = text
	toggle.tooltip_text = tip
	toggle.button_pressed = on
	_row.add_child(toggle)
	return toggle
