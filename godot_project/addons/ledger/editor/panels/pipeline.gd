@tool
## The rules that a change to a pool meets, in order.
extends VBoxContainer

signal chosen(path: String, line: int, column: int)

const EditorTheme := preload("../theme.gd")

var _analysis: LedgerAnalysis
var _path := ""
var _pools := OptionButton.new()
var _text := RichTextLabel.new()
var _place := RegEx.create_from_string(r"(\w+://[^:\n]+):(\d+)")


func _init(analysis: LedgerAnalysis) -> void:
	_analysis = analysis
	var row := EditorTheme.add_row(self)
	_pools.accessibility_name = "Pool"
	_pools.item_selected.connect(_write.unbind(1))
	row.add_child(_pools)
	EditorTheme.add_label(row).text = "The rules that a change to this pool meets, in order."
	_text.size_flags_vertical = SIZE_EXPAND_FILL
	_text.tab_size = 2
	_text.selection_enabled = true
	_text.meta_clicked.connect(func(place: Array) -> void: chosen.emit(place[0], place[1], 1))
	add_child(_text)
	visibility_changed.connect(func() -> void: show_for(_path))


## Shows the catalog that a file is part of.
func show_for(path: String) -> void:
	_path = path
	if not is_visible_in_tree():
		return
	var picked := _pools.text
	var pools := _analysis.get_pools(path) if path else PackedStringArray()
	# A catalog that is broken for a moment keeps the choice.
	if pools:
		_pools.clear()
		for pool in pools:
			_pools.add_item(pool)
		_pools.select(maxi(pools.find(picked), 0))
	_pools.disabled = pools.is_empty()
	_write()


func _write() -> void:
	_text.clear()
	if _pools.disabled:
		_text.add_text("Open a catalog that has a pool and no errors.")
		return
	for line in _analysis.get_pipeline(_path, _pools.text).split("\n", false):
		# Indented as a paragraph, a long line stays indented where it wraps.
		var depth := line.length() - line.lstrip(" ").length()
		for _level in depth:
			_text.push_indent(1)
		_text.push_color(EditorTheme.dim() if depth > 2 else EditorTheme.color(&"font_color"))
		_write_line(line.substr(depth))
		_text.pop_all()


func _write_line(line: String) -> void:
	var written := 0
	for found in _place.search_all(line):
		_text.add_text(line.substr(written, found.get_start() - written))
		_text.push_meta([found.get_string(1), found.get_string(2).to_int()], RichTextLabel.META_UNDERLINE_ON_HOVER)
		_text.push_color(EditorTheme.color(&"accent_color"))
		_text.add_text(found.get_string().get_file())
		_text.pop()
		_text.pop()
		written = found.get_end()
	_text.add_text(line.substr(written))
