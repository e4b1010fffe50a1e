@tool
## Says what stands between a document and its file, and offers the ways out.
extends HBoxContainer

const Document := preload("document.gd")
const Look := preload("../look.gd")

const WORDS: Dictionary[Document.Trouble, String] = {
	Document.Trouble.CONFLICT: "This file changed on disk, and has unsaved edits here.",
	Document.Trouble.MISSING: "This file is no longer on disk.",
	Document.Trouble.NOT_TEXT: "This file is not UTF-8 text, so it cannot be edited here. Save it as UTF-8 in another program.",
}

var _document: Document
var _label := Look.add_label(self)
var _mine := Look.add_button(self, "Save Mine", &"Save", func() -> void: _document.overwrite(), "Write this text to the file.")
var _theirs := Look.add_button(self, "Load the Disk's", &"Reload", func() -> void: _document.take_theirs(), "Undo brings your edits back.")


func show_for(document: Document) -> void:
	_document = document
	visible = document != null and document.trouble != Document.Trouble.NONE
	if visible:
		_label.text = WORDS.get(document.trouble, document.failure)
		_label.add_theme_color_override(&"font_color", Look.color(&"warning_color"))
		_mine.visible = document.trouble != Document.Trouble.NOT_TEXT
		_theirs.visible = document.trouble == Document.Trouble.CONFLICT
