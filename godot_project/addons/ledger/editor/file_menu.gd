@tool
## Makes .ledger and .play files from the FileSystem dock.
extends EditorContextMenuPlugin

signal made(path: String)

const EditorTheme := preload("theme.gd")
const NewFileDialog := preload("new_file_dialog.gd")


func _popup_menu(_paths: PackedStringArray) -> void:
	add_context_menu_item("Ledger Catalog...", _ask.bind("ledger"), EditorTheme.CATALOG_ICON)
	add_context_menu_item("Ledger Play...", _ask.bind("play"), EditorTheme.PLAY_ICON)


func _ask(paths: Array, extension: String) -> void:
	var folder: String = paths[0] if paths else EditorInterface.get_current_directory()
	var dialog := NewFileDialog.new()
	dialog.made.connect(made.emit)
	dialog.ask(folder, extension)
