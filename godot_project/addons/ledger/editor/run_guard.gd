@tool
## Stops the first attempt to run the game while a catalog has an error.
extends ConfirmationDialog

signal chosen(path: String, line: int, column: int)

const EditorTheme := preload("theme.gd")
const ProjectFiles := preload("project_files.gd")

const MAX_SHOWN := 5

var _reported_errors: Array[Dictionary] = []


func _init() -> void:
	title = "A Ledger catalog has errors"
	ok_button_text = "Show the First"
	cancel_button_text = "Close"
	dialog_autowrap = true
	exclusive = false
	get_label().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	confirmed.connect(func() -> void: chosen.emit(_reported_errors[0].file, _reported_errors[0].line, _reported_errors[0].column))


## The broken file may be one that the game never loads, so asking again with the same errors goes through.
func allows_run() -> bool:
	var errors := ProjectFiles.saved_errors()
	hide()
	if errors.is_empty() or errors == _reported_errors:
		_reported_errors = []
		return true
	_reported_errors = errors
	dialog_text = "The game was not started, because of %s:\n\n%s\n\nRun it again to start it anyway." % [
		EditorTheme.count_text(errors.size(), "error"), "\n".join(errors.slice(0, MAX_SHOWN).map(ProjectFiles.describe))]
	popup_centered(Vector2i(EditorTheme.scaled(640), 0))
	return false
