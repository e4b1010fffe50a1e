@tool
## Shows why a document differs from its file or cannot be saved, with buttons to resolve that.
extends HBoxContainer

const Document := preload("document.gd")
const EditorTheme := preload("../theme.gd")

const MESSAGES: Dictionary[Document.DiskProblem, String] = {
	Document.DiskProblem.CONFLICT: "This file changed on disk, and has unsaved edits here.",
	Document.DiskProblem.MISSING: "This file is no longer on disk.",
	Document.DiskProblem.NOT_TEXT: "This file is not UTF-8 text, so it cannot be edited here. Save it as UTF-8 in another program.",
}

var _document: Document
var _label := EditorTheme.add_label(self)
var _save_button := EditorTheme.add_button(self, "Save Mine", &"Save", func() -> void: _document.overwrite(), "Write this text to the file.")
var _load_button := EditorTheme.add_button(self, "Load the Disk's", &"Reload", func() -> void: _document.load_from_disk(), "Undo brings your edits back.")


func show_for(document: Document) -> void:
	_document = document
	visible = document != null and document.disk_problem != Document.DiskProblem.NONE
	if visible:
		_label.text = MESSAGES.get(document.disk_problem, document.failure)
		_label.add_theme_color_override(&"font_color", EditorTheme.color(&"warning_color"))
		_save_button.visible = document.disk_problem != Document.DiskProblem.NOT_TEXT
		_load_button.visible = document.disk_problem == Document.DiskProblem.CONFLICT
