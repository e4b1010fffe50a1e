@tool
## Unsaved text, kept among the editor's own files so that it outlives a crash.
extends RefCounted

var _path := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("ledger_drafts")
var _stored := {}


## Returns, by path, each draft's [code]text[/code] and the [code]base[/code] bytes that it was an edit of.
func read() -> Dictionary:
	var file := FileAccess.open(_path, FileAccess.READ)
	var found: Variant = file.get_var() if file else null
	_stored = found if found is Dictionary else {}
	return _stored


func write(drafts: Dictionary) -> void:
	if drafts == _stored:
		return
	var file := FileAccess.open(_path, FileAccess.WRITE)
	if file and file.store_var(drafts):
		_stored = drafts
