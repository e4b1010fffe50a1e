@tool
## A tree whose rows lead to lines of source, and open into receipts. A click on a row's place, a double click on the row
## or Enter goes there. A tree shows its text as it is, so nothing that a user wrote can turn into markup.
extends Tree

signal chosen(path: String, line: int, column: int)

const EditorTheme := preload("theme.gd")

const PLACE_COLUMN := 1

## Whether one click anywhere on a row goes to its place.
var opens_on_click := false

var _clicked_column := -1


func _init() -> void:
	columns = 2
	hide_root = true
	select_mode = SELECT_ROW
	allow_reselect = true
	scroll_horizontal_enabled = false
	size_flags_vertical = SIZE_EXPAND_FILL
	size_flags_horizontal = SIZE_EXPAND_FILL
	set_column_clip_content(0, true)
	set_column_expand(PLACE_COLUMN, false)
	set_column_clip_content(PLACE_COLUMN, true)
	set_column_custom_minimum_width(PLACE_COLUMN, EditorTheme.scaled(150))
	add_theme_constant_override(&"v_separation", 0)
	item_mouse_selected.connect(_on_clicked)
	item_activated.connect(_open_selected)
	item_collapsed.connect(_fill)
	create_item()


func empty() -> void:
	clear()
	create_item()


## [param place] may have a file, a line and a column.
func add_row(parent: TreeItem, text: String, place := {}) -> TreeItem:
	var row := (parent if parent else get_root()).create_child()
	write_row(row, text, place)
	return row


func write_row(row: TreeItem, text: String, place: Dictionary) -> void:
	row.set_text(0, text)
	var path: String = place.get("file", "")
	var line: int = place.get("line", 0)
	row.set_metadata(PLACE_COLUMN, [path, line, place.get("column", 1)] as Variant if path else null)
	row.set_text(PLACE_COLUMN, "%s:%d" % [path.get_file(), line] if line else path.get_file())
	row.set_tooltip_text(PLACE_COLUMN, path)
	row.set_text_alignment(PLACE_COLUMN, HORIZONTAL_ALIGNMENT_RIGHT)
	row.set_custom_color(PLACE_COLUMN, EditorTheme.color(&"accent_color"))


## Gives a row the lines of a receipt, which is JSON. They are made only if the row is opened.
func attach_receipt(row: TreeItem, receipt: String) -> void:
	row.create_child()
	row.collapsed = true
	row.set_meta(&"receipt", receipt)


## Two kinds of line start folded: a stat that a rule read, and a rule that was skipped.
func add_receipt_lines(parent: TreeItem, lines: Array, in_rule := false) -> void:
	for line: Dictionary in lines:
		var row := add_row(parent, line.text, line)
		if line.has("reason"):
			row.set_custom_color(0, EditorTheme.dim())
		elif line.kind == "landed":
			row.set_custom_color(0, EditorTheme.color(&"success_color"))
		add_receipt_lines(row, line.get("lines", []), line.kind == "rule")
		row.collapsed = (in_rule and line.kind == "stat") or (line.kind == "rule" and line.has("reason"))


func _fill(row: TreeItem) -> void:
	if not row.collapsed and row.has_meta(&"receipt"):
		var receipt: Dictionary = JSON.parse_string(row.get_meta(&"receipt"))
		row.remove_meta(&"receipt")
		# A tree takes no new rows while it handles a click.
		_replace_children.call_deferred(row.get_instance_id(), receipt.get("lines", []))


func _replace_children(row_id: int, lines: Array) -> void:
	var row := instance_from_id(row_id) as TreeItem
	if row:
		row.get_first_child().free()
		add_receipt_lines(row, lines)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_clicked_column = get_column_at_position(event.position)


func _on_clicked(_at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_LEFT and (opens_on_click or _clicked_column == PLACE_COLUMN):
		_open_selected()


func _open_selected() -> void:
	var place: Variant = get_selected().get_metadata(PLACE_COLUMN) if get_selected() else null
	if place:
		# A handler may rebuild the tree.
		chosen.emit.call_deferred(place[0], place[1], place[2])
