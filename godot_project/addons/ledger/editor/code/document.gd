@tool
## An open file. It keeps its text in sync with the disk. If both have changed, it overwrites neither.
extends "code_view.gd"

## Its [member disk_problem] has changed, or it was saved or read again.
signal state_changed

enum DiskProblem { NONE, CONFLICT, MISSING, NOT_TEXT, NOT_SAVED }

const SourceFile := preload("source_file.gd")

var file: SourceFile
var disk_problem := DiskProblem.NONE
var failure := ""


func _init(analysis: LedgerAnalysis, source: SourceFile) -> void:
	super(analysis, source.path)
	file = source
	text = file.text
	clear_undo_history()
	_analysed_version = -1
	_mark_in_sync()


func is_unsaved() -> bool:
	return text != file.text


func move_to(new_path: String) -> void:
	_analysis.close(path)
	path = new_path
	file.path = new_path
	_analysed_version = -1
	check_disk()


func check_disk() -> void:
	var on_disk: Variant = file.read_disk()
	if on_disk == null:
		if disk_problem != DiskProblem.NOT_SAVED:
			_set_disk_problem(DiskProblem.MISSING)
	elif on_disk == file.bytes:
		if disk_problem in [DiskProblem.CONFLICT, DiskProblem.MISSING]:
			_mark_in_sync()
	elif not is_unsaved() or _has_same_text(on_disk):
		load_from_disk()
	else:
		_set_disk_problem(DiskProblem.CONFLICT)


## Loads the disk's text. Undo brings back what was here.
func load_from_disk() -> void:
	var on_disk: Variant = file.read_disk()
	if on_disk != null:
		file.set_bytes(on_disk)
		replace_text(file.text)
		_mark_in_sync()


## Returns whether the disk now has the text. It does not write over a change that has not been seen.
func save() -> bool:
	check_disk()
	return not is_unsaved() or (disk_problem != DiskProblem.CONFLICT and overwrite())


func overwrite() -> bool:
	failure = file.write(text)
	if failure:
		_set_disk_problem(DiskProblem.NOT_SAVED)
		return false
	file.is_text = true
	if path.begins_with("res://") and not path.begins_with("res://../"):
		EditorInterface.get_resource_filesystem().update_file(path)
	_mark_in_sync()
	return true


func _has_same_text(bytes: PackedByteArray) -> bool:
	var other := SourceFile.new(path)
	other.set_bytes(bytes)
	return other.text == text


func _mark_in_sync() -> void:
	editable = file.is_text
	disk_problem = DiskProblem.NONE if file.is_text else DiskProblem.NOT_TEXT
	match_indentation()
	state_changed.emit()


func _set_disk_problem(now: DiskProblem) -> void:
	if disk_problem != now:
		disk_problem = now
		state_changed.emit()
