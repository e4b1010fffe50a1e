@tool
## Asks for a name, and writes a catalog or a play file that is ready to be added to. It never replaces a file.
extends ConfirmationDialog

signal made(path: String)

const EditorTheme := preload("theme.gd")
const SourceFile := preload("code/source_file.gd")

const CATALOG := """stat MaxHealth default 100
pool Health max MaxHealth
damage Health

archetype Hero
  full Health
"""
const PLAY := """catalog "%s"

play "a tick passes"
  advance 1 tick
  expect now > 0s
"""

var _folder: String
var _extension: String
var _field: LineEdit
var _status: Label


func ask(folder: String, extension: String) -> void:
	_folder = folder
	_extension = extension
	title = "New Ledger Play" if extension == "play" else "New Ledger Catalog"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	var column := VBoxContainer.new()
	column.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(column)
	_field = EditorTheme.add_field(column, "Name")
	_field.text = "rules." + extension
	_field.text_changed.connect(_validate.unbind(1))
	register_text_enter(_field)
	_status = EditorTheme.add_label(column)
	confirmed.connect(_create)
	canceled.connect(queue_free)
	EditorInterface.popup_dialog_centered(self, Vector2i(EditorTheme.scaled(440), 0))
	_validate()
	_field.grab_focus()
	_field.select(0, "rules".length())


func _path() -> String:
	return _folder.path_join(_field.text.strip_edges().trim_suffix("." + _extension) + "." + _extension)


func _validate() -> bool:
	var written := _field.text.strip_edges()
	if not written.is_valid_filename() or written.begins_with("."):
		return _refuse("That is not a valid file name.")
	if FileAccess.file_exists(_path()) or DirAccess.dir_exists_absolute(_path()):
		return _refuse("%s already exists." % _path())
	get_ok_button().disabled = false
	_status.text = _path()
	_status.add_theme_color_override(&"font_color", EditorTheme.color(&"success_color"))
	return true


func _refuse(why: String) -> bool:
	get_ok_button().disabled = true
	_status.text = why
	_status.add_theme_color_override(&"font_color", EditorTheme.color(&"error_color"))
	return false


func _create() -> void:
	if not _validate():
		return
	var failure := SourceFile.new(_path()).write(PLAY % _nearest_catalog() if _extension == "play" else CATALOG)
	if failure:
		_refuse(failure)
		return
	EditorInterface.get_resource_filesystem().update_file(_path())
	hide()
	made.emit(_path())
	queue_free()


## The catalog of the same name, or else the folder's first.
func _nearest_catalog() -> String:
	var same_name := _path().get_file().get_basename() + ".ledger"
	var beside := Array(DirAccess.get_files_at(_folder)).filter(func(file: String) -> bool: return file.ends_with(".ledger"))
	return same_name if same_name in beside or beside.is_empty() else beside[0]
