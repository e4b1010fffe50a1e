@tool
## Asks for a name, and writes a catalog or a play file that is ready to be added to. It never replaces a file.
extends ConfirmationDialog

signal made(path: String)

const Look := preload("look.gd")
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
var _verdict: Label


func ask(folder: String, extension: String) -> void:
	_folder = folder
	_extension = extension
	title = "New Ledger Play" if extension == "play" else "New Ledger Catalog"
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	var column := VBoxContainer.new()
	column.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(column)
	_field = Look.add_field(column, "Name")
	_field.text = "rules." + extension
	_field.text_changed.connect(_judge.unbind(1))
	register_text_enter(_field)
	_verdict = Look.add_label(column)
	confirmed.connect(_create)
	canceled.connect(queue_free)
	EditorInterface.popup_dialog_centered(self, Vector2i(Look.scaled(440), 0))
	_judge()
	_field.grab_focus()
	_field.select(0, "rules".length())


func _path() -> String:
	return _folder.path_join(_field.text.strip_edges().trim_suffix("." + _extension) + "." + _extension)


func _judge() -> bool:
	var written := _field.text.strip_edges()
	if not written.is_valid_filename() or written.begins_with("."):
		return _refuse("That is not a name that a file can have.")
	if FileAccess.file_exists(_path()) or DirAccess.dir_exists_absolute(_path()):
		return _refuse("%s already exists." % _path())
	get_ok_button().disabled = false
	_verdict.text = _path()
	_verdict.add_theme_color_override(&"font_color", Look.color(&"success_color"))
	return true


func _refuse(why: String) -> bool:
	get_ok_button().disabled = true
	_verdict.text = why
	_verdict.add_theme_color_override(&"font_color", Look.color(&"error_color"))
	return false


func _create() -> void:
	if not _judge():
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
	var namesake := _path().get_file().get_basename() + ".ledger"
	var beside := Array(DirAccess.get_files_at(_folder)).filter(func(file: String) -> bool: return file.ends_with(".ledger"))
	return namesake if namesake in beside or beside.is_empty() else beside[0]
