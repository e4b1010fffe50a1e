@tool
## An open file. It keeps its text and the disk's in step, and where both have changed it overwrites neither.
extends "code_view.gd"

## Its [member trouble] has changed, or it was saved or read again.
signal state_changed

enum Trouble { NONE, CONFLICT, MISSING, NOT_TEXT, NOT_SAVED }

const SourceFile := preload("source_file.gd")

var file: SourceFile
var trouble := Trouble.NONE
var failure := ""


func _init(analysis: LedgerAnalysis, source: SourceFile) -> void:
	super(analysis, source.path)
	file = source
	text = file.text
	clear_undo_history()
	_analysed_version = -1
	_settle()


func is_unsaved() -> bool:
	return text != file.text


func move_to(new_path: String) -> void:
	_analysis.close(path)
	path = new_path
	file.path = new_path
	_analysed_version = -1
	check_disk()


func check_disk() -> void:
	var on_disk: Variant = file.peek()
	if on_disk == null:
		if trouble != Trouble.NOT_SAVED:
			_set_trouble(Trouble.MISSING)
	elif on_disk == file.bytes:
		if trouble in [Trouble.CONFLICT, Trouble.MISSING]:
			_settle()
	elif not is_unsaved() or _holds(on_disk):
		take_theirs()
	else:
		_set_trouble(Trouble.CONFLICT)


## Loads the disk's text. Undo brings back what was here.
func take_theirs() -> void:
	var on_disk: Variant = file.peek()
	if on_disk != null:
		file.adopt(on_disk)
		replace_text(file.text)
		_settle()


## Returns whether the disk now has the text. It does not write over a change that has not been seen.
func save() -> bool:
	check_disk()
	return not is_unsaved() or (trouble != Trouble.CONFLICT and overwrite())


func overwrite() -> bool:
	failure = file.write(text)
	if failure:
		_set_trouble(Trouble.NOT_SAVED)
		return false
	file.is_text = true
	if path.begins_with("res://") and not path.begins_with("res://../"):
		EditorInterface.get_resource_filesystem().update_file(path)
	_settle()
	return true


func _holds(bytes: PackedByteArray) -> bool:
	var other := SourceFile.new(path)
	other.adopt(bytes)
	return other.text == text


func _settle() -> void:
	editable = file.is_text
	trouble = Trouble.NONE if file.is_text else Trouble.NOT_TEXT
	match_indentation()
	state_changed.emit()


func _set_trouble(now: Trouble) -> void:
	if trouble != now:
		trouble = now
		state_changed.emit()
