@tool
## Holds back a run of the game while a catalog has an error, once.
extends ConfirmationDialog

signal chosen(path: String, line: int, column: int)

const Look := preload("look.gd")
const ProjectFiles := preload("project_files.gd")

const MOST_SHOWN := 5

var _told: Array[Dictionary] = []


func _init() -> void:
	title = "A Ledger catalog has errors"
	ok_button_text = "Show the First"
	cancel_button_text = "Close"
	dialog_autowrap = true
	exclusive = false
	get_label().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	confirmed.connect(func() -> void: chosen.emit(_told[0].file, _told[0].line, _told[0].column))


## The broken file may be one that the game never loads, so asking again with the same errors goes through.
func allows_run() -> bool:
	var errors := ProjectFiles.saved_errors()
	hide()
	if errors.is_empty() or errors == _told:
		_told = []
		return true
	_told = errors
	dialog_text = "The game was not started, because of %s:\n\n%s\n\nRun it again to start it anyway." % [
		Look.counted(errors.size(), "error"), "\n".join(errors.slice(0, MOST_SHOWN).map(ProjectFiles.describe))]
	popup_centered(Vector2i(Look.scaled(640), 0))
	return false
