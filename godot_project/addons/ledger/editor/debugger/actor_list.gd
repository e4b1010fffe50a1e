@tool
## A world's actors, each with its first pool.
extends VBoxContainer

## The filter or the selection has changed.
signal changed

const EditorTheme := preload("../theme.gd")
const PoolBar := preload("pool_bar.gd")

var selected := 0
var tree := Tree.new()

var _filter := EditorTheme.add_field(self, "Filter actors")
var _more := EditorTheme.add_label(self)
var _rows: Dictionary[int, TreeItem] = {}


func _init() -> void:
	tree.columns = 2
	tree.hide_root = true
	tree.hide_folding = true
	tree.select_mode = Tree.SELECT_ROW
	tree.scroll_horizontal_enabled = false
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.add_theme_constant_override(&"v_separation", 0)
	tree.create_item()
	PoolBar.prepare(tree)
	_filter.add_sibling(tree)
	_more.hide()
	_filter.text_changed.connect(changed.emit.unbind(1))
	tree.item_selected.connect(func() -> void:
		selected = tree.get_selected().get_metadata(0)
		changed.emit())


func filter() -> String:
	return _filter.text


func reset() -> void:
	selected = 0
	show_actors([], 0)
	changed.emit()


## Rows are kept from one call to the next, so that a click is not lost between them.
func show_actors(actors: Array, count: int) -> void:
	var gone := _rows.duplicate()
	for i in actors.size():
		var actor: Dictionary = actors[i]
		if not gone.erase(actor.id):
			_rows[actor.id] = tree.get_root().create_child(i)
			_rows[actor.id].set_metadata(0, actor.id)
			_rows[actor.id].set_text(0, actor.label)
		if actor.has("pool"):
			PoolBar.show_pool(_rows[actor.id], 1, actor.pool)
	for id: int in gone:
		_rows[id].free()
		_rows.erase(id)
	_more.visible = count > actors.size()
	_more.text = "The first %d of %d" % [actors.size(), count]
	if selected == 0 and actors:
		_rows[actors[0].id].select(0)
