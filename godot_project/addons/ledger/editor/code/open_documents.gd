@tool
## The open documents: opening, closing and saving them, and asking before any edit is dropped.
extends VBoxContainer

## A document's text or state has changed.
signal edited
signal opened_or_closed
signal switched

const DiskNotice := preload("disk_notice.gd")
const Document := preload("document.gd")
const Drafts := preload("drafts.gd")
const EditorTheme := preload("../theme.gd")
const SourceFile := preload("source_file.gd")

const SECONDS_BETWEEN_DISK_CHECKS := 1.0
const SHEET_EXTENSIONS: Array[String] = ["csv", "tsv", "xlsx"]

## In the order of their tabs.
var documents: Array[Document] = []
var current: Document

var _analysis: LedgerAnalysis
var _drafts := Drafts.new()
var _tabs := TabBar.new()
var _notice := DiskNotice.new()
var _empty := Label.new()
var _close_dialog := ConfirmationDialog.new()
var _closing: Document
var _warned_of_quitting := false


func _init(analysis: LedgerAnalysis) -> void:
	_analysis = analysis
	size_flags_vertical = SIZE_EXPAND_FILL
	add_theme_constant_override(&"separation", 0)
	_tabs.tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	_tabs.tab_changed.connect(func(index: int) -> void: _switch_to(documents[index] if index >= 0 else null))
	_tabs.tab_close_pressed.connect(func(index: int) -> void: close(documents[index]))
	_empty.text = "Open a .ledger or .play file, or make one with New."
	_empty.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_empty.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_CENTER
	_empty.clip_text = true
	_close_dialog.title = "Unsaved Edits"
	_close_dialog.ok_button_text = "Save"
	_close_dialog.add_button("Discard", true, "discard")
	_close_dialog.confirmed.connect(_save_and_close)
	_close_dialog.custom_action.connect(_discard_and_close.unbind(1))
	var timer := Timer.new()
	timer.wait_time = SECONDS_BETWEEN_DISK_CHECKS
	timer.autostart = true
	timer.timeout.connect(check_disk)
	for child: Node in [_tabs, _notice, _empty, _close_dialog, timer]:
		add_child(child)
	_notice.hide()


func _ready() -> void:
	var dock := EditorInterface.get_file_system_dock()
	dock.files_moved.connect(_follow_move)
	var drafts := _drafts.read()
	for path: String in drafts:
		var file := SourceFile.new(path)
		file.set_bytes(drafts[path].base)
		_add(file).replace_text(drafts[path].text)
	check_disk()


func _exit_tree() -> void:
	keep_drafts(_warned_of_quitting)


## Returns null, and says why, if the file cannot be read.
func open(path: String) -> Document:
	var document := find(path)
	if document == null:
		var file := SourceFile.new(path)
		var bytes: Variant = file.read_disk()
		if bytes == null:
			EditorInterface.get_editor_toaster().push_toast(
				"%s cannot be opened: it is missing, unreadable or larger than 16 MiB." % path, EditorToaster.SEVERITY_WARNING)
			return null
		file.set_bytes(bytes)
		document = _add(file)
	_switch_to(document)
	if document.is_visible_in_tree():
		document.grab_focus()
	return document


func go_to(path: String, line: int, column: int = 1) -> void:
	# The analysis would take an open sheet for a file of rules.
	if path.get_extension().to_lower() in SHEET_EXTENSIONS:
		EditorInterface.get_editor_toaster().push_toast("That is in row %d of %s. Open it in your spreadsheet program." % [line, path])
	elif open(path):
		current.show_place(line, column)


func find(path: String) -> Document:
	var index := open_paths().find(path)
	return documents[index] if index >= 0 else null


func open_paths() -> Array:
	return documents.map(func(document: Document) -> String: return document.path)


func current_path() -> String:
	return current.path if current else ""


func close(document: Document) -> void:
	if document == null:
		return
	_closing = document
	# The text of a file that has gone from the disk is its last copy.
	if document.is_unsaved() or document.file.read_disk() == null:
		_close_dialog.dialog_text = "Save %s before closing it?" % document.path
		_close_dialog.popup_centered()
	else:
		_discard_and_close()


func save_all() -> void:
	_warned_of_quitting = false
	for document in _unsaved():
		if not document.save():
			_switch_to(document)
			EditorInterface.get_editor_toaster().push_toast(
				"%s was not saved: see the Ledger tab." % document.path, EditorToaster.SEVERITY_WARNING)
	keep_drafts()


func check_disk() -> void:
	for document in documents:
		document.check_disk()


## Returns the question that the editor asks before it quits, or nothing if all is saved.
func warn_before_quitting() -> String:
	var lines := _unsaved().map(func(document: Document) -> String:
		return document.path + (" (cannot be saved as it is: its edits will be kept for next time)" if _cannot_save(document) else ""))
	_warned_of_quitting = not lines.is_empty()
	return "Save the edits to these Ledger files?\n\n" + "\n".join(lines) if lines else ""


## With [param declined], the user has chosen not to save. A document that could not be saved still keeps its draft.
func keep_drafts(declined := false) -> void:
	var drafts := {}
	for document in _unsaved():
		if not declined or _cannot_save(document):
			drafts[document.path] = {text = document.text, base = document.file.bytes}
	_drafts.write(drafts)


func _cannot_save(document: Document) -> bool:
	return document.disk_problem in [Document.DiskProblem.CONFLICT, Document.DiskProblem.NOT_SAVED]


func _unsaved() -> Array[Document]:
	return documents.filter(func(document: Document) -> bool: return document.is_unsaved())


func _add(file: SourceFile) -> Document:
	var document := Document.new(_analysis, file)
	document.hide()
	document.chosen.connect(go_to)
	document.text_changed.connect(_on_edited.bind(document))
	document.state_changed.connect(_on_edited.bind(document))
	documents.append(document)
	add_child(document)
	_tabs.add_tab()
	_on_edited(document)
	_switch_to(document)
	opened_or_closed.emit()
	return document


func _save_and_close() -> void:
	_closing.check_disk()
	if _closing.overwrite() if _closing.disk_problem == Document.DiskProblem.MISSING else _closing.save():
		_discard_and_close()
	else:
		_switch_to(_closing)


func _discard_and_close() -> void:
	_close_dialog.hide()
	var index := documents.find(_closing)
	documents.remove_at(index)
	_tabs.remove_tab(index)
	_switch_to(documents[_tabs.current_tab] if documents else null)
	_analysis.close(_closing.path)
	remove_child(_closing)
	_closing.queue_free()
	keep_drafts()
	opened_or_closed.emit()
	edited.emit()


func _switch_to(document: Document) -> void:
	if current == document:
		return
	if current:
		current.hide()
	current = document
	_empty.visible = document == null
	if document:
		document.show()
		_tabs.current_tab = documents.find(document)
	_notice.show_for(document)
	switched.emit()


func _on_edited(document: Document) -> void:
	var index := documents.find(document)
	if index < 0:
		return
	_warned_of_quitting = false
	_tabs.set_tab_title(index, document.path.get_file() + ("(*)" if document.is_unsaved() else ""))
	_tabs.set_tab_tooltip(index, document.path)
	_tabs.set_tab_icon(index, EditorTheme.icon(&"NodeWarning") if document.disk_problem else EditorTheme.file_icon(document.path))
	_notice.show_for(current)
	edited.emit()


## When the dock moves a folder, it reports each file in the folder.
func _follow_move(from: String, to: String) -> void:
	var document := find(from)
	if document and not find(to):
		document.move_to(to)
		_on_edited(document)
		opened_or_closed.emit()
