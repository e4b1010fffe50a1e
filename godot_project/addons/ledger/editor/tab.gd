@tool
## The Ledger tab of the main screen. It lays out the documents and panels, and keeps them up with the analysis.
extends VBoxContainer

const FindBar := preload("code/find_bar.gd")
const Look := preload("look.gd")
const Navigator := preload("panels/navigator.gd")
const NewFileDialog := preload("new_file_dialog.gd")
const Pipeline := preload("panels/pipeline.gd")
const Plays := preload("panels/plays.gd")
const Problems := preload("panels/problems.gd")
const ProjectFiles := preload("project_files.gd")
const Shelf := preload("code/shelf.gd")

const SECONDS_TO_SETTLE := 0.25

var analysis := LedgerAnalysis.new()
var shelf := Shelf.new(analysis)
var problems := Problems.new()
var plays := Plays.new(analysis)
var pipeline := Pipeline.new(analysis)
var navigator := Navigator.new()
var find_bar := FindBar.new()

var _panels := TabContainer.new()
var _settle := Timer.new()
var _disk_changed := true


func _init() -> void:
	name = "Ledger"
	size_flags_vertical = SIZE_EXPAND_FILL
	# A stat called "Speed" is not to be shown in the editor's language.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_add_toolbar()
	_add_body()
	_settle.one_shot = true
	_settle.wait_time = SECONDS_TO_SETTLE
	_settle.timeout.connect(_refresh)
	add_child(_settle)
	for source: Object in [problems, plays.tree, pipeline, navigator]:
		source.connect(&"chosen", shelf.go_to)
	navigator.file_chosen.connect(shelf.open)
	problems.fix_chosen.connect(_apply_fix)
	shelf.edited.connect(_refresh_soon)
	shelf.switched.connect(_on_switched)
	visibility_changed.connect(_on_disk_changed)
	theme_changed.connect(_refresh_soon)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_on_disk_changed)


func _add_toolbar() -> void:
	var bar := Look.add_row(self)
	var menu := MenuButton.new()
	menu.text = "New"
	menu.get_popup().add_icon_item(Look.CATALOG_ICON, "Catalog...")
	menu.get_popup().add_icon_item(Look.PLAY_ICON, "Play...")
	menu.get_popup().index_pressed.connect(func(index: int) -> void: _ask_for_file(["ledger", "play"][index]))
	bar.add_child(menu)
	Look.add_button(bar, "Save", &"Save", shelf.save_all, "Save every Ledger file.", KEY_MASK_CTRL | KEY_S)
	Look.add_button(bar, "Close", &"Close", func() -> void: shelf.close(shelf.current), "Close this file.", KEY_MASK_CTRL | KEY_W)
	Look.add_button(bar, "Find", &"Search", find_bar.begin, "Find and replace.", KEY_MASK_CTRL | KEY_F)
	Look.add_button(bar, "Definition", &"ArrowRight", _go_to_definition, "Go to where this name is declared.", KEY_F12)
	Look.add_button(bar, "Format", &"Tools", _format, "Lay this file out in the standard way.", KEY_MASK_SHIFT | KEY_MASK_ALT | KEY_F)
	Look.add_label(bar)
	Look.add_button(bar, "Run File", &"PlayScene", _run_plays.bind(true), "Run the plays of this .play file.")
	Look.add_button(bar, "Run Plays", &"Play", _run_plays.bind(false), "Run every play, with unsaved edits.", KEY_MASK_CTRL | KEY_MASK_SHIFT | KEY_X)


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
	code.add_child(shelf)
	code.add_child(find_bar)
	var titled: Dictionary[String, Control] = {"Problems": problems, "Plays": plays, "Pipeline": pipeline}
	for title in titled:
		titled[title].name = title
		_panels.add_child(titled[title])


func _on_switched() -> void:
	find_bar.attach(shelf.current)
	_refresh_soon()


func _on_disk_changed() -> void:
	_disk_changed = true
	_refresh_soon()


func _refresh_soon() -> void:
	if _settle.is_inside_tree():
		_settle.start()


func _update_analysis() -> void:
	if _disk_changed:
		_disk_changed = false
		shelf.check_disk()
		analysis.set_files(ProjectFiles.list())
	for document in shelf.documents:
		document.analysed()


func _refresh() -> void:
	shelf.keep_drafts()
	if not is_visible_in_tree():
		return
	_update_analysis()
	var found := analysis.get_problems()
	problems.show_problems(found)
	_panels.set_tab_title(problems.get_index(false), "Problems (%d)" % found.size() if found else "Problems")
	navigator.show_files(analysis.get_files(), shelf.current_path(), found)
	pipeline.show_for(shelf.current_path())
	find_bar.recount()
	if shelf.current:
		shelf.current.mark_problems(found)
		navigator.show_outline(analysis.get_symbols(shelf.current.path))
	else:
		navigator.show_outline([])


func _ask_for_file(extension: String) -> void:
	var dialog := NewFileDialog.new()
	dialog.made.connect(shelf.open)
	dialog.ask(shelf.current.path.get_base_dir() if shelf.current else EditorInterface.get_current_directory(), extension)


func _go_to_definition() -> void:
	if shelf.current:
		shelf.current.go_to_definition()


func _format() -> void:
	if shelf.current and shelf.current.editable:
		shelf.current.replace_text(shelf.current.analysed().format(shelf.current.path))
		shelf.current.match_indentation()


func _apply_fix(fix: Dictionary) -> void:
	# A fix's place is of the text as it was checked, which an edit may have moved since.
	_update_analysis()
	if not analysis.get_problems().any(func(problem: Dictionary) -> bool: return problem.get("fix", {}) == fix):
		return
	var document := shelf.open(fix.file)
	if document and document.editable:
		document.show_place(fix.line, fix.column)
		document.select(fix.line - 1, fix.column - 1, fix.end_line - 1, fix.end_column - 1)
		document.insert_text_at_caret(fix.text)


func _run_plays(only_current: bool) -> void:
	_disk_changed = true
	_update_analysis()
	var paths := [shelf.current_path()] if only_current else Array(analysis.get_files())
	plays.show()
	plays.run(paths.filter(func(path: String) -> bool: return path.ends_with(".play")))
