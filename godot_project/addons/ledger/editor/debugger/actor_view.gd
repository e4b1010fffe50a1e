@tool
## One actor's pools, effects, slots and stats, as they change. A selected stat opens into its receipt.
extends "../source_tree.gd"

## [member explained] has changed.
signal changed

const PoolBar := preload("pool_bar.gd")

var explained := ""

var _title: TreeItem
var _sections: Dictionary[String, TreeItem] = {}


func _init() -> void:
	super()
	set_column_custom_minimum_width(PLACE_COLUMN, 0)
	set_column_expand(PLACE_COLUMN, true)
	add_theme_constant_override(&"item_margin", EditorTheme.scaled(10))
	PoolBar.prepare(self)
	_title = add_row(null, "")
	for title: String in ["Pools", "Effects", "Slots", "Stats"]:
		_sections[title] = add_row(null, title)
	item_selected.connect(_on_selected)
	show_actor({})


func show_actor(actor: Dictionary) -> void:
	_title.set_text(0, actor.get("label", "No actor is selected."))
	_title.set_icon(0, EditorTheme.ACTOR_ICON if actor.has("stats") else null)
	for title in _sections:
		var section := _sections[title]
		var entries: Array = actor.get(title.to_lower(), [])
		section.visible = not entries.is_empty()
		section.set_custom_color(0, EditorTheme.dim())
		while section.get_child_count() > entries.size():
			section.get_child(-1).free()
		for i in entries.size():
			_write(section.get_child(i) if i < section.get_child_count() else section.create_child(), entries[i])


func _write(row: TreeItem, entry: Dictionary) -> void:
	row.set_text(0, entry.name)
	row.set_tooltip_text(0, entry.get("about", ""))
	if entry.has("filled"):
		PoolBar.show_pool(row, 1, entry)
	else:
		row.set_text(1, entry.text)
		row.set_text_alignment(1, HORIZONTAL_ALIGNMENT_RIGHT)
	var receipt: String = entry.get("receipt", "")
	if receipt != row.get_meta(&"shown", ""):
		row.set_meta(&"shown", receipt)
		for child in row.get_children():
			child.free()
		if receipt:
			add_receipt_lines(row, JSON.parse_string(receipt).get("lines", []))


func _on_selected() -> void:
	if get_selected().get_parent() == _sections.Stats:
		explained = get_selected().get_text(0)
		changed.emit()
