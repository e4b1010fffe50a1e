@tool
## Puts catalogs into an exported game, with the files, sheets and icons that they use. Leaves plays and editor code out.
extends EditorExportPlugin

const ProjectFiles := preload("project_files.gd")

var _editor_folder: String = get_script().resource_path.get_base_dir()
var _addon := _editor_folder.get_base_dir()
var _exported: Dictionary[String, bool] = {}
var _visited: Dictionary[String, bool] = {}
var _has_extension := false


func _get_name() -> String:
	# Exporters run in the order of their names, and "GDScript" packs a script before a later one can skip it.
	return "Addon Ledger"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_exported.clear()
	_visited.clear()
	_has_extension = false
	# A script may load any catalog by its path, so each goes in unless the preset leaves it out.
	var analysis := LedgerAnalysis.new()
	analysis.set_files(Array(ProjectFiles.list()).filter(func(path: String) -> bool: return path.ends_with(".ledger") and not _is_excluded(path)))
	for path in analysis.get_files() + analysis.get_sheets():
		if ProjectFiles.is_inside(path):
			_add_as_it_is(path)
		else:
			_warn("A catalog uses %s, which is outside the project and cannot be exported. Move it in." % path)
	for error in ProjectFiles.saved_errors():
		if error.file in _exported:
			_warn("The game will not be able to load this catalog: " + ProjectFiles.describe(error))
	for icon in analysis.get_icons():
		_add_icon(icon)
	# Godot does not follow the preloads of a script.
	if _exports_only_selected():
		for file in ResourceLoader.list_directory(_addon.path_join("controls")):
			_add_resource(_addon.path_join("controls").path_join(file))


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


func _add_icon(icon: String) -> void:
	var path := ResourceUID.ensure_path(icon) if ":" in icon else "res://" + icon
	if not ProjectFiles.is_inside(path) or path.get_extension().is_empty():
		return
	if ResourceLoader.exists(path):
		_add_resource(path)
	else:
		_warn("A catalog names the icon %s, which the project does not have." % path)


## Adds a resource and all that it depends on, except what Godot is sure to export itself.
func _add_resource(path: String) -> void:
	if path in _visited or not FileAccess.file_exists(path):
		return
	_visited[path] = true
	for dependency in ResourceLoader.get_dependencies(path):
		_add_resource(ResourceUID.ensure_path(dependency.get_slice("::", 0)))
	if not _exports_only_selected() and not _is_excluded(path):
		return
	var settings := ConfigFile.new()
	if settings.load(path + ".import") != OK:
		_add_as_it_is(path)
		return
	# A game loads what the import made, which it finds through the import's settings.
	for key in settings.get_section_keys("remap"):
		if key.get_slice(".", 0) == "path":
			_add_as_it_is(settings.get_value("remap", key))
	_add_as_it_is(path + ".import")
	_exported[path] = true


func _add_as_it_is(path: String) -> void:
	_exported[path] = true
	add_file(path, FileAccess.get_file_as_bytes(path), false)


func _exports_only_selected() -> bool:
	return get_export_preset().get_export_filter() in [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]


func _is_excluded(path: String) -> bool:
	var preset := get_export_preset()
	for filter in preset.get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES:
			return preset.has_export_file(path)
		EditorExportPreset.EXPORT_CUSTOMIZED:
			var mode := preset.get_file_export_mode("res://")
			var parts := path.trim_prefix("res://").split("/")
			for depth in range(1, parts.size()):
				mode = preset.get_file_export_mode("res://%s/" % "/".join(parts.slice(0, depth)), mode)
			return preset.get_file_export_mode(path, mode) == EditorExportPreset.MODE_FILE_REMOVE
	return false


func _warn(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Ledger", message)
