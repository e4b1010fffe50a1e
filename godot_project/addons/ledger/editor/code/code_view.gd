@tool
## A code editor over the analysis: colours, marked problems, completion, hover and going to a definition.
extends CodeEdit

signal chosen(path: String, line: int, column: int)

const Highlighter := preload("highlighter.gd")
const EditorTheme := preload("../theme.gd")
const TokenKinds := preload("token_kinds.gd")

## The script editor's settings that hold here too, by the property that each one sets.
const SETTINGS: Dictionary[StringName, String] = {
	&"caret_type": "appearance/caret/type",
	&"caret_blink": "appearance/caret/caret_blink",
	&"highlight_current_line": "appearance/caret/highlight_current_line",
	&"highlight_all_occurrences": "appearance/caret/highlight_all_occurrences",
	&"gutters_draw_line_numbers": "appearance/gutters/show_line_numbers",
	&"line_folding": "appearance/lines/code_folding",
	&"gutters_draw_fold_gutter": "appearance/lines/code_folding",
	&"draw_tabs": "appearance/whitespace/draw_tabs",
	&"scroll_smooth": "behavior/navigation/smooth_scrolling",
	&"scroll_past_end_of_file": "behavior/navigation/scroll_past_end_of_file",
	&"auto_brace_completion_enabled": "completion/auto_brace_complete",
}
## The icon for each style of name, and for each other kind of completion.
const COMPLETION_ICONS: Dictionary[String, StringName] = {
	"keyword": &"KeyValue", "builtin": &"KeyValue", "file": &"File", "constant": &"MemberConstant", "event": &"MemberSignal",
	"function": &"MemberMethod", "type": &"Object", "label": &"MemberAnnotation",
}

var path: String

var _analysis: LedgerAnalysis
var _analysed_version := -1
var _problems: Array[Dictionary] = []
var _marked: Array[int] = []


func _init(analysis: LedgerAnalysis, at: String) -> void:
	_analysis = analysis
	path = at
	var highlighter := Highlighter.new()
	highlighter.tokens_of = func(line: int) -> Array[Dictionary]: return synced_analysis().get_tokens(path, line)
	syntax_highlighter = highlighter
	size_flags_vertical = SIZE_EXPAND_FILL
	delimiter_comments = ["#"]
	delimiter_strings = ['" "']
	auto_brace_completion_pairs = {"(": ")", '"': '"'}
	auto_brace_completion_highlight_matching = true
	code_completion_enabled = true
	code_completion_prefixes = ["."]
	symbol_lookup_on_click = true
	deselect_on_focus_loss_enabled = false
	text_changed.connect(_on_text_changed)
	code_completion_requested.connect(_complete)
	symbol_validate.connect(_validate_symbol.unbind(1))
	symbol_lookup.connect(func(_symbol: String, line: int, column: int) -> void: go_to_definition(line, column))
	EditorInterface.get_editor_settings().settings_changed.connect(_apply_settings)
	_apply_settings()


## Gives the analysis the current text, and returns the analysis.
func synced_analysis() -> LedgerAnalysis:
	if _analysed_version != get_version():
		_analysed_version = get_version()
		_analysis.edit(path, text)
	return _analysis


## Replaces the text as one edit that can be undone, and stays at the same place in it.
func replace_text(new_text: String) -> void:
	if new_text == text:
		return
	var caret := Vector2i(get_caret_column(), get_caret_line())
	var scroll := scroll_vertical
	remove_secondary_carets()
	deselect()
	begin_complex_operation()
	remove_text(0, 0, get_line_count() - 1, get_line(get_line_count() - 1).length())
	insert_text(new_text, 0, 0)
	end_complex_operation()
	set_caret_line(caret.y, false)
	set_caret_column(caret.x, false)
	scroll_vertical = scroll


## Puts the text of each edit at its place, as one edit that can be undone. The last place in the file must come first.
func apply_edits(edits: Array) -> void:
	begin_complex_operation()
	for edit: Dictionary in edits:
		remove_text(edit.line - 1, edit.column - 1, edit.end_line - 1, edit.end_column - 1)
		insert_text(edit.text, edit.line - 1, edit.column - 1)
	end_complex_operation()


## Indents as the text already does, since a block may not mix tabs and spaces.
func match_indentation() -> void:
	var first := RegEx.create_from_string(r"(?m)^([ \t]+)[^\s#]").search(text)
	var indent := first.get_string(1) if first else "  "
	indent_use_spaces = indent[0] == " "
	indent_size = indent.length() if indent_use_spaces else EditorTheme.setting("text_editor/behavior/indent/size")


## Lines and columns count from 1, as the analysis's do.
func show_place(line: int, column: int) -> void:
	line = clampi(line - 1, 0, get_line_count() - 1)
	unfold_line(line)
	remove_secondary_carets()
	deselect()
	set_caret_line(line)
	set_caret_column(maxi(column - 1, 0))
	# A view that has just been shown has no size yet.
	center_viewport_to_caret.call_deferred()


func go_to_definition(line: int = get_caret_line(), column: int = get_caret_column()) -> void:
	var places := synced_analysis().get_definition(path, line + 1, column + 1)
	if places:
		chosen.emit(places[0].file, places[0].line, places[0].column)


func mark_problems(problems: Array[Dictionary]) -> void:
	# A line's colour moves with the line, so after an edit it may be on any of them.
	if _marked:
		for line in get_line_count():
			set_line_background_color(line, Color.TRANSPARENT)
	_marked.clear()
	_problems = problems.filter(func(problem: Dictionary) -> bool:
		return problem.file == path and problem.line >= 1 and problem.line <= get_line_count())
	for problem in _problems:
		if problem.severity == "error":
			_marked.append(problem.line - 1)
			set_line_background_color(problem.line - 1, Color(EditorTheme.color(&"error_color"), 0.14))
	# An edit to another file can change what this one's names mean.
	_recolor()


func _apply_settings() -> void:
	for property in SETTINGS:
		set(property, EditorTheme.setting("text_editor/" + SETTINGS[property]))
	_recolor()


func _recolor() -> void:
	syntax_highlighter.clear_highlighting_cache()
	queue_redraw()


func _on_text_changed() -> void:
	_problems = []
	_recolor()


func _gui_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and key.unicode > KEY_SPACE and EditorTheme.setting("text_editor/completion/code_complete_enabled"):
		# The character goes in after this.
		request_code_completion.call_deferred()


func _complete() -> void:
	for found in synced_analysis().complete(path, get_caret_line() + 1, get_caret_column() + 1):
		var icon := EditorTheme.icon(COMPLETION_ICONS.get(TokenKinds.STYLES.get(found.kind, found.kind), &"MemberProperty"))
		add_code_completion_option(KIND_PLAIN_TEXT, found.label, found.label, Highlighter.color_of(found.kind), icon)
	update_code_completion_options(false)


func _validate_symbol() -> void:
	var at := get_line_column_at_pos(get_local_mouse_position())
	set_symbol_lookup_word_as_valid(not synced_analysis().get_definition(path, at.y + 1, at.x + 1).is_empty())


func _get_tooltip(at_position: Vector2) -> String:
	var at := get_line_column_at_pos(at_position, false, false)
	if at.y < 0:
		return ""
	var parts := PackedStringArray()
	for problem in _problems:
		if problem.line == at.y + 1:
			parts.append("%s %s: %s" % [problem.severity, problem.code, problem.message])
	var hover := synced_analysis().hover(path, at.y + 1, at.x + 1)
	for part: String in ["code", "comment", "details"]:
		if hover.get(part):
			parts.append(hover[part].strip_edges(false))
	return "\n\n".join(parts)


func _make_custom_tooltip(for_text: String) -> Object:
	if for_text.is_empty():
		return null
	var label := Label.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.text = for_text
	label.max_lines_visible = 30
	label.add_theme_font_override(&"font", EditorTheme.code_font())
	return label


func _draw() -> void:
	for problem in _problems:
		var line: int = problem.line - 1
		if line < get_first_visible_line() or line > get_last_full_visible_line() or line >= get_line_count():
			continue
		var length := get_line(line).length()
		var last: int = mini(problem.end_column - 1, length) if problem.end_line == problem.line else length
		# The rectangle at a column is that of the character before it.
		var from := get_rect_at_line_column(line, mini(problem.column, length))
		var to := get_rect_at_line_column(line, mini(maxi(last, problem.column), length))
		if from.position.x >= 0 and to.position.x >= 0:
			_underline(from.position.x, to.end.x, from.end.y - EditorTheme.scaled(2), EditorTheme.color(problem.severity + "_color"))


func _underline(left: float, right: float, y: float, color: Color) -> void:
	var step := EditorTheme.scaled(2)
	var wave := PackedVector2Array()
	for i in maxi(int((right - left) / step), 3) + 1:
		wave.append(Vector2(left + i * step, y - (i % 2) * step))
	draw_polyline(wave, color, 1.0, true)
