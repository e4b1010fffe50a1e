@tool
## Stops Godot from importing a table's .csv file as translations, by setting that file to "Keep File".
## Any other .csv file is left as it is.
extends Node

const ProjectFiles := preload("project_files.gd")

var _analysis := LedgerAnalysis.new()
var _files := EditorInterface.get_resource_filesystem()


func _enter_tree() -> void:
	# The first signal comes just before an import. The second is for a file that was there before a table named it.
	_files.resources_reimporting.connect(keep_sheets.unbind(1))
	_files.filesystem_changed.connect(keep_sheets)


func keep_sheets() -> void:
	_analysis.set_files(ProjectFiles.list())
	for sheet in _analysis.get_sheets():
		if sheet.get_extension().to_lower() == "csv" and ProjectFiles.is_inside(sheet) and _files.get_filesystem_path(sheet.get_base_dir()):
			_keep(sheet)


func _keep(sheet: String) -> void:
	var settings := ConfigFile.new()
	var was_imported := settings.load(sheet + ".import") == OK
	if settings.get_value("remap", "importer", "csv_translation") != "csv_translation":
		return
	var translations := Array(settings.get_value("deps", "files", []))
	var in_use: PackedStringArray = ProjectSettings.get_setting("internationalization/locale/translations", [])
	if Array(in_use).any(func(path: String) -> bool: return ResourceUID.ensure_path(path) in translations):
		return
	settings.clear()
	settings.set_value("remap", "importer", "keep")
	if settings.save(sheet + ".import") != OK:
		return
	# The import made these files, one for each column.
	for path: String in translations:
		if path.get_extension() == "translation":
			DirAccess.remove_absolute(path)
			_files.update_file(path)
	if was_imported:
		_files.update_file(sheet)
