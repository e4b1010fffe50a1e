@tool
## Joins Ledger's tools to the editor. The extension starts it, so it needs no tick in Project Settings.
extends EditorPlugin

const Debugger := preload("debugger/debugger.gd")
const Exporter := preload("exporter.gd")
const FileMenu := preload("file_menu.gd")
const EditorTheme := preload("theme.gd")
const RunGuard := preload("run_guard.gd")
const SheetKeeper := preload("sheet_keeper.gd")
const Tab := preload("tab.gd")
const TranslationParser := preload("translation_parser.gd")

const NAME := "Ledger"

var _tab: Tab
var _guard: RunGuard
var _exporter := Exporter.new()
var _debugger := Debugger.new()
var _file_menu := FileMenu.new()
var _translation_parser := TranslationParser.new()


func _enter_tree() -> void:
	EditorTheme.fit_icons()
	EditorInterface.get_base_control().theme_changed.connect(EditorTheme.fit_icons)
	_tab = Tab.new()
	_tab.hide()
	EditorInterface.get_editor_main_screen().add_child(_tab)
	_tab.open_documents.opened_or_closed.connect(queue_save_layout)
	_guard = RunGuard.new()
	_guard.chosen.connect(_show_line)
	add_child(_guard)
	_debugger.chosen.connect(_show_line)
	_file_menu.made.connect(_show_line.bind(1))
	add_child(SheetKeeper.new())
	add_translation_parser_plugin(_translation_parser)
	add_export_plugin(_exporter)
	add_debugger_plugin(_debugger)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM_CREATE, _file_menu)
	# Unzipped into an open project, the addon comes after the scan that skipped its file types.
	if not EditorInterface.get_resource_filesystem().is_scanning():
		EditorInterface.get_resource_filesystem().scan()


func _exit_tree() -> void:
	EditorInterface.get_base_control().theme_changed.disconnect(EditorTheme.fit_icons)
	remove_context_menu_plugin(_file_menu)
	remove_debugger_plugin(_debugger)
	remove_export_plugin(_exporter)
	remove_translation_parser_plugin(_translation_parser)
	if is_instance_valid(_tab):
		_tab.queue_free()


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return NAME


func _get_plugin_icon() -> Texture2D:
	return EditorTheme.TAB_ICON


func _make_visible(visible: bool) -> void:
	_tab.visible = visible


func _handles(object: Object) -> bool:
	return object is LedgerFile or object is LedgerPlayFile


func _edit(object: Object) -> void:
	if _handles(object):
		_tab.open_documents.open((object as Resource).resource_path)


func _get_unsaved_status(for_scene: String) -> String:
	return _tab.open_documents.warn_before_quitting() if for_scene.is_empty() else ""


func _save_external_data() -> void:
	# The editor calls this once more as it shuts down, even after "Don't Save".
	if is_inside_tree():
		_tab.open_documents.save_all()


func _build() -> bool:
	return _guard.allows_run()


func _get_window_layout(layout: ConfigFile) -> void:
	layout.set_value(NAME, "open", _tab.open_documents.open_paths())
	layout.set_value(NAME, "current", _tab.open_documents.current_path())


func _set_window_layout(layout: ConfigFile) -> void:
	for path: String in layout.get_value(NAME, "open", []) + [layout.get_value(NAME, "current", "")]:
		if FileAccess.file_exists(path):
			_tab.open_documents.open(path)


func _show_line(path: String, line: int, column: int = 1) -> void:
	EditorInterface.set_main_screen_editor(NAME)
	_tab.open_documents.go_to(path, line, column)
