@tool
## The project's files, above an outline of the open one.
extends VSplitContainer

signal file_chosen(path: String)
signal chosen(path: String, line: int, column: int)

const Highlighter := preload("../code/highlighter.gd")
const EditorTheme := preload("../theme.gd")

var _files := _add_list("Files")
var _outline := _add_list("Outline")


func _init() -> void:
	custom_minimum_size.x = EditorTheme.scaled(170)
	_outline.size_flags_stretch_ratio = 2.0
	_files.item_selected.connect(func(index: int) -> void: file_chosen.emit(_files.get_item_metadata(index)))
	_outline.item_selected.connect(func(index: int) -> void:
		var symbol: Dictionary = _outline.get_item_metadata(index)
		chosen.emit(symbol.file, symbol.line, symbol.column))


func show_files(paths: PackedStringArray, current: String, problems: Array[Dictionary]) -> void:
	var broken: Dictionary[String, bool] = {}
	for problem in problems:
		if problem.severity == "error":
			broken[problem.file] = true
	var name_counts: Dictionary[String, int] = {}
	for path in paths:
		name_counts[path.get_file()] = name_counts.get(path.get_file(), 0) + 1
	_files.clear()
	for path in paths:
		var folder := "  (%s)" % path.get_base_dir().get_file() if name_counts[path.get_file()] > 1 else ""
		var index := _files.add_item(path.get_file() + folder, EditorTheme.file_icon(path))
		_files.set_item_tooltip(index, path)
		_files.set_item_metadata(index, path)
		if path in broken:
			_files.set_item_custom_fg_color(index, EditorTheme.color(&"error_color"))
		if path == current:
			_files.select(index)


func show_outline(symbols: Array[Dictionary]) -> void:
	_outline.clear()
	for symbol in symbols:
		# One line declares several of these, so they would crowd out the rest.
		if symbol.kind in ["tag", "portion", "stage"]:
			continue
		var index := _outline.add_item(symbol.name)
		_outline.set_item_metadata(index, symbol)
		_outline.set_item_tooltip(index, "%s %s" % [symbol.kind, symbol.name])
		_outline.set_item_custom_fg_color(index, Highlighter.color_of(symbol.kind))


func _add_list(title: String) -> ItemList:
	var list := ItemList.new()
	list.accessibility_name = title
	list.theme_type_variation = &"ItemListSecondary"
	list.allow_reselect = true
	list.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(list)
	return list
