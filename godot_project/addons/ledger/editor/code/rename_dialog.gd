@tool
## Asks for a new name for the one at the caret, and puts it in every file that holds the name. The edits are left unsaved.
extends ConfirmationDialog

const EditorTheme := preload("../theme.gd")
const OpenDocuments := preload("open_documents.gd")

var _open_documents: OpenDocuments
## Takes the new name and whether to write its `was`, and returns what [method LedgerAnalysis.rename] does.
var _plan: Callable
var _field: LineEdit
var _write_was := CheckBox.new()
var _status: Label


## [param current_analysis] returns an analysis that is up to date with the disk and the open documents.
func ask(open_documents: OpenDocuments, current_analysis: Callable) -> void:
	var document := open_documents.current
	var cursor := [document.path, document.get_caret_line() + 1, document.get_caret_column() + 1]
	var old := document.get_word_under_caret()
	_open_documents = open_documents
	_plan = func(new_name: String, write_was: bool) -> Dictionary:
		return current_analysis.call().rename(cursor[0], cursor[1], cursor[2], new_name, write_was)
	title = "Rename"
	ok_button_text = "Rename"
	dialog_hide_on_ok = false
	var column := VBoxContainer.new()
	column.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(column)
	_field = EditorTheme.add_field(column, "New name")
	_field.text = old
	register_text_enter(_field)
	_write_was.text = "Write \"was %s\", so that old saves open whole" % old
	_write_was.button_pressed = true
	_write_was.visible = _plan.call(old + "_", false).is_saved
	column.add_child(_write_was)
	_status = EditorTheme.add_label(column)
	_status.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_status.custom_minimum_size.x = EditorTheme.scaled(520)
	_status.text = "Scripts and scenes that use the name are not changed."
	confirmed.connect(_rename)
	canceled.connect(queue_free)
	EditorInterface.popup_dialog_centered(self)
	_field.grab_focus()
	_field.select_all()


func _rename() -> void:
	var plan: Dictionary = _plan.call(_field.text.strip_edges(), _write_was.button_pressed)
	if plan.refusal:
		_status.text = plan.refusal
		_status.add_theme_color_override(&"font_color", EditorTheme.color(&"error_color"))
		return
	hide()
	var start := _open_documents.current_path()
	var by_file: Dictionary[String, Array] = {}
	for edit: Dictionary in plan.edits:
		by_file.get_or_add(edit.file, []).append(edit)
	if by_file.keys().all(func(path: String) -> bool: return _open_documents.open(path) != null):
		for path in by_file:
			_open_documents.find(path).apply_edits(by_file[path])
	_open_documents.open(start)
	queue_free()
