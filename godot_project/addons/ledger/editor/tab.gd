@tool
## The Ledger tab of the main screen. It lays out the documents and panels, and keeps them up with the analysis.
extends VBoxContainer

const FindBar := preload("code/find_bar.gd")
const EditorTheme := preload("theme.gd")
const Navigator := preload("panels/navigator.gd")
const NewFileDialog := preload("new_file_dialog.gd")
const Pipeline := preload("panels/pipeline.gd")
const Plays := preload("panels/plays.gd")
const Problems := preload("panels/problems.gd")
const ProjectFiles := preload("project_files.gd")
const RenameDialog := preload("code/rename_dialog.gd")
const OpenDocuments := preload("code/open_documents.gd")

const DEBOUNCE_SECONDS := 0.25

var analysis := LedgerAnalysis.new()
var open_documents := OpenDocuments.new(analysis)
var problems := Problems.new()
var plays := Plays.new(analysis)
var pipeline := Pipeline.new(analysis)
var navigator := Navigator.new()
var find_bar := FindBar.new()

var _panels := TabContainer.new()
var _debounce := Timer.new()
var _disk_changed := true


func _init() -> void:
	name = "Ledger"
	size_flags_vertical = SIZE_EXPAND_FILL
	# A stat called "Speed" is not to be shown in the editor's language.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_add_toolbar()
	_add_body()
	_debounce.one_shot = true
	_debounce.wait_time = DEBOUNCE_SECONDS
	_debounce.timeout.connect(_refresh)
	add_child(_debounce)
	for source: Object in [problems, plays.tree, pipeline, navigator]:
		source.connect(&"chosen", open_documents.go_to)
	navigator.file_chosen.connect(open_documents.open)
	problems.fix_chosen.connect(_apply_fix)
	open_documents.edited.connect(_refresh_soon)
	open_documents.switched.connect(_on_switched)
	visibility_changed.connect(_on_disk_changed)
	theme_changed.connect(_refresh_soon)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_on_disk_changed)


func _notification(what: int) -> void:
	# Godot does not watch .tsv and .xlsx files, which are saved in another program.
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_on_disk_changed()


func _add_toolbar() -> void:
	var bar := EditorTheme.add_row(self)
	var menu := MenuButton.new()
	menu.text = "New"
	menu.get_popup().add_icon_item(EditorTheme.CATALOG_ICON, "Catalog...")
	menu.get_popup().add_icon_item(EditorTheme.PLAY_ICON, "Play...")
	menu.get_popup().index_pressed.connect(func(index: int) -> void: _ask_for_file(["ledger", "play"][index]))
	bar.add_child(menu)
	EditorTheme.add_button(bar, "Save", &"Save", open_documents.save_all, "Save every Ledger file.", KEY_MASK_CTRL | KEY_S)
	EditorTheme.add_button(bar, "Close", &"Close", func() -> void: open_documents.close(open_documents.current), "Close this file.", KEY_MASK_CTRL | KEY_W)
	EditorTheme.add_button(bar, "Find", &"Search", find_bar.begin, "Find and replace.", KEY_MASK_CTRL | KEY_F)
	EditorTheme.add_button(bar, "Definition", &"ArrowRight", _go_to_definition, "Go to where this name is declared.", KEY_F12)
	EditorTheme.add_button(bar, "Rename", &"Rename", _rename, "Change this name in every Ledger file.", KEY_F2)
	EditorTheme.add_button(bar, "Format", &"Tools", _format, "Lay this file out in the standard way.", KEY_MASK_SHIFT | KEY_MASK_ALT | KEY_F)
	EditorTheme.add_label(bar)
	EditorTheme.add_button(bar, "Run File", &"PlayScene", _run_plays.bind(true), "Run the plays of this .play file.")
	EditorTheme.add_button(bar, "Run Plays", &"Play", _run_plays.bind(false), "Run every play, with unsaved edits.", KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_X)


func _add_body() -> void:
	var across := HSplitContainer.new()
	var down := VSplitContainer.new()
	var code := VBoxContainer.new()
	across.size_flags_vertical = SIZE_EXPAND_FILL
	down.size_flags_horizontal = SIZE_EXPAND_FILL
	code.size_flags_vertical = SIZE_EXPAND_FILL
	code.size_flags_stretch_ratio = 1.7
	_panels.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(across)
	across.add_child(navigator)
	across.add_child(down)
	down.add_child(code)
	down.add_child(_panels)
	code.add_child(open_documents)
	code.add_child(find_bar)
	var titled: Dictionary[String, Control] = {"Problems": problems, "Plays": plays, "Pipeline": pipeline}
	for title in titled:
		titled[title].name = title
		_panels.add_child(titled[title])


func _on_switched() -> void:
	find_bar.attach(open_documents.current)
	_refresh_soon()


func _on_disk_changed() -> void:
	_disk_changed = true
	_refresh_soon()


func _refresh_soon() -> void:
	if _debounce.is_inside_tree():
		_debounce.start()


func _update_analysis() -> void:
	if _disk_changed:
		_disk_changed = false
		open_documents.check_disk()
		analysis.set_files(ProjectFiles.list())
	for document in open_documents.documents:
		document.synced_analysis()


func _current_analysis() -> LedgerAnalysis:
	_disk_changed = true
	_update_analysis()
	return analysis


func _refresh() -> void:
	open_documents.keep_drafts()
	if not is_visible_in_tree():
		return
	_update_analysis()
	var found := analysis.get_problems()
	problems.show_problems(found)
	_panels.set_tab_title(problems.get_index(false), "Problems (%d)" % found.size() if found else "Problems")
	navigator.show_files(analysis.get_files(), open_documents.current_path(), found)
	pipeline.show_for(open_documents.current_path())
	find_bar.recount()
	if open_documents.current:
		open_documents.current.mark_problems(found)
		navigator.show_outline(analysis.get_symbols(open_documents.current.path))
	else:
		navigator.show_outline([])


func _ask_for_file(extension: String) -> void:
	var dialog := NewFileDialog.new()
	dialog.made.connect(open_documents.open)
	dialog.ask(open_documents.current.path.get_base_dir() if open_documents.current else EditorInterface.get_current_directory(), extension)


func _go_to_definition() -> void:
	if open_documents.current:
		open_documents.current.go_to_definition()


func _rename() -> void:
	if open_documents.current:
		RenameDialog.new().ask(open_documents, _current_analysis)


func _format() -> void:
	if open_documents.current and open_documents.current.editable:
		open_documents.current.replace_text(open_documents.current.synced_analysis().format(open_documents.current.path))
		open_documents.current.match_indentation()


func _apply_fix(fix: Dictionary) -> void:
	# An edit since the last check may have moved the place of the fix.
	_update_analysis()
	if not analysis.get_problems().any(func(problem: Dictionary) -> bool: return problem.get("fix", {}) == fix):
		return
	var document := open_documents.open(fix.file)
	if document and document.editable:
		document.show_place(fix.line, fix.column)
		document.select(fix.line - 1, fix.column - 1, fix.end_line - 1, fix.end_column - 1)
		document.insert_text_at_caret(fix.text)


func _run_plays(only_current: bool) -> void:
	var files := _current_analysis().get_files()
	var paths := [open_documents.current_path()] if only_current else Array(files)
	plays.show()
	plays.run(paths.filter(func(path: String) -> bool: return path.ends_with(".play")))
