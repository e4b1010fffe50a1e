@tool
## Puts catalogs, and every file that they use, into an exported game. Leaves plays and editor code out.
extends EditorExportPlugin

const ProjectFiles := preload("project_files.gd")

var _editor_folder: String = get_script().resource_path.get_base_dir()
var _addon := _editor_folder.get_base_dir()
var _exported: Dictionary[String, bool] = {}
var _has_extension := false


func _get_name() -> String:
	# Exporters run in the order of their names, and "GDScript" packs a script before a later one can skip it.
	return "Addon Ledger"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_exported.clear()
	_has_extension = false
	# A script may load any catalog by its path, so each goes in unless the preset leaves it out.
	var analysis := LedgerAnalysis.new()
	analysis.set_files(Array(ProjectFiles.list()).filter(_is_wanted))
	for path in analysis.get_files():
		if path.begins_with("res://") and not path.begins_with("res://../"):
			_exported[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)
		else:
			_warn("A catalog uses %s, which is outside the project and cannot be exported. Move it in." % path)
	for error in ProjectFiles.saved_errors():
		if error.file in _exported:
			_warn("The game will not be able to load this catalog: " + ProjectFiles.describe(error))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path == _addon.path_join("ledger.gdextension"):
		_has_extension = true
	elif path in _exported or path.get_extension() in ["ledger", "play"]:
		skip()
	elif path.begins_with(_editor_folder + "/") or path == _addon.path_join("play.gd"):
		skip()


func _export_end() -> void:
	if not _has_extension and not _exported.is_empty():
		_warn("The preset leaves out %s. Add it to the preset's filter of files to export." % _addon.path_join("ledger.gdextension"))


func _is_wanted(path: String) -> bool:
	if not path.ends_with(".ledger"):
		return false
	var preset := get_export_preset()
	for filter in preset.get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return false
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES:
			return not preset.has_export_file(path)
		EditorExportPreset.EXPORT_CUSTOMIZED:
			var mode := preset.get_file_export_mode("res://")
			var parts := path.trim_prefix("res://").split("/")
			for depth in range(1, parts.size()):
				mode = preset.get_file_export_mode("res://%s/" % "/".join(parts.slice(0, depth)), mode)
			return preset.get_file_export_mode(path, mode) != EditorExportPreset.MODE_FILE_REMOVE
	return true


func _warn(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Ledger", message)
