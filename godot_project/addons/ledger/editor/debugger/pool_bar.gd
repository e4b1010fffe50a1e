@tool
## Shows a pool in a cell of a tree, as its figures over a bar.
extends RefCounted

const EditorTheme := preload("../theme.gd")


## A tree draws its selection over the bars, so the selection must be translucent.
static func prepare(tree: Tree) -> void:
	var selection := StyleBoxFlat.new()
	selection.bg_color = Color(0.5, 0.5, 0.5, 0.25)
	selection.set_corner_radius_all(EditorTheme.scaled(3))
	for style: StringName in [&"selected", &"selected_focus", &"hovered_selected", &"hovered_selected_focus"]:
		tree.add_theme_stylebox_override(style, selection)


static func show_pool(row: TreeItem, column: int, pool: Dictionary) -> void:
	if row.get_cell_mode(column) != TreeItem.CELL_MODE_CUSTOM:
		row.set_cell_mode(column, TreeItem.CELL_MODE_CUSTOM)
		row.set_text_alignment(column, HORIZONTAL_ALIGNMENT_RIGHT)
		row.set_custom_draw_callback(column, _draw_bar)
	row.set_text(column, pool.text)
	row.set_tooltip_text(column, "%s %s" % [pool.name, pool.text])
	row.set_meta(&"filled", pool.filled)


static func _draw_bar(row: TreeItem, cell: Rect2) -> void:
	var bar := cell.grow(EditorTheme.scaled(1))
	bar.size.x *= row.get_meta(&"filled")
	row.get_tree().draw_rect(bar, Color(EditorTheme.color(&"accent_color"), 0.28))
