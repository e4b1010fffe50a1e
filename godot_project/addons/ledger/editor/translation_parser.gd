@tool
## Puts a catalog's titles and texts into Godot's translation template, with those of the files and sheets that it uses.
extends EditorTranslationParserPlugin

const ProjectFiles := preload("project_files.gd")


func _get_recognized_extensions() -> PackedStringArray:
	return ["ledger"]


func _parse_file(path: String) -> Array[PackedStringArray]:
	var analysis := LedgerAnalysis.new()
	analysis.set_files(ProjectFiles.list() + PackedStringArray([path]))
	var entries: Array[PackedStringArray] = []
	for message in analysis.get_messages(path):
		var comment: String = message.about + (" Keep each {name} as it is: a number goes there." if "{" in message.text else "")
		# Godot takes each line to be of the file that it asked about.
		entries.append(PackedStringArray([message.text, "", "", comment, str(message.line if message.file == path else 0)]))
	return entries
