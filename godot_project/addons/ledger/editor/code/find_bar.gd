@tool
## Finds and replaces in one document.
extends HBoxContainer

const EditorTheme := preload("../theme.gd")

var _code: CodeEdit
var _query := EditorTheme.add_field(self, "Find")
var _count := Label.new()
var _match_case := CheckBox.new()
var _replacement: LineEdit


func _init() -> void:
	hide()
	add_child(_count)
	EditorTheme.add_button(self, "", &"MoveUp", _step.bind(true), "Previous match", KEY_MASK_SHIFT | KEY_F3)
	EditorTheme.add_button(self, "", &"MoveDown", _step.bind(false), "Next match", KEY_F3)
	_match_case.text = "Match Case"
	add_child(_match_case)
	_replacement = EditorTheme.add_field(self, "Replace with")
	EditorTheme.add_button(self, "Replace", &"", _replace)
	EditorTheme.add_button(self, "All", &"", _replace_all, "Replace every match")
	EditorTheme.add_button(self, "", &"Close", _close, "Close", KEY_ESCAPE)
	# A field would keep Escape for itself.
	for field: LineEdit in [_query, _replacement]:
		field.gui_input.connect(func(event: InputEvent) -> void:
			if event.is_action_pressed(&"ui_cancel"):
				_close())
	_query.keep_editing_on_text_submit = true
	_query.text_changed.connect(_search_again.unbind(1))
	_query.text_submitted.connect(func(_text: String) -> void: _step(Input.is_key_pressed(KEY_SHIFT)))
	_match_case.toggled.connect(_search_again.unbind(1))


func attach(code: CodeEdit) -> void:
	if is_instance_valid(_code):
		_code.set_search_text("")
	_code = code
	visible = visible and code != null
	recount()


func begin() -> void:
	if _code == null:
		return
	show()
	if _code.has_selection() and "\n" not in _code.get_selected_text():
		_query.text = _code.get_selected_text()
	_query.grab_focus()
	_query.select_all()
	recount()


func recount() -> void:
	if not visible:
		return
	var matches := _code.text.count(_query.text) if _match_case.button_pressed else _code.text.countn(_query.text)
	_count.text = "" if _query.text.is_empty() else "%d %s" % [matches, "match" if matches == 1 else "matches"]
	_code.set_search_text(_query.text)
	_code.set_search_flags(_flags())
	_code.queue_redraw()


func _flags() -> int:
	return TextEdit.SEARCH_MATCH_CASE if _match_case.button_pressed else 0


func _start() -> Vector2i:
	if _code.has_selection(0):
		return Vector2i(_code.get_selection_from_column(), _code.get_selection_from_line())
	return Vector2i(_code.get_caret_column(), _code.get_caret_line())


func _search_again() -> void:
	_select_from(_start(), 0)


func _step(backwards: bool) -> void:
	var from := _start()
	if not backwards:
		from = Vector2i(_code.get_caret_column(), _code.get_caret_line())
	elif from.x > 0:
		from.x -= 1
	else:
		from.y = posmod(from.y - 1, _code.get_line_count())
		from.x = _code.get_line(from.y).length()
	_select_from(from, TextEdit.SEARCH_BACKWARDS if backwards else 0)


func _select_from(from: Vector2i, direction: int) -> void:
	var found := _code.search(_query.text, _flags() | direction, from.y, from.x)
	if found.y >= 0:
		_code.unfold_line(found.y)
		_code.remove_secondary_carets()
		_code.select(found.y, found.x, found.y, found.x + _query.text.length())
		_code.center_viewport_to_caret()
	recount()


func _replace() -> void:
	var selected := _code.get_selected_text(0)
	var is_match := selected == _query.text if _match_case.button_pressed else selected.nocasecmp_to(_query.text) == 0
	if _code.editable and selected and is_match:
		_code.insert_text_at_caret(_replacement.text, 0)
	_step(false)


func _replace_all() -> void:
	if not _code.editable or _query.text.is_empty():
		return
	_code.begin_complex_operation()
	for line in _code.get_line_count():
		var old := _code.get_line(line)
		var replaced := old.replace(_query.text, _replacement.text) if _match_case.button_pressed else old.replacen(_query.text, _replacement.text)
		if replaced != old:
			_code.set_line(line, replaced)
	_code.end_complex_operation()
	recount()


func _close() -> void:
	hide()
	_code.set_search_text("")
	_code.queue_redraw()
	_code.grab_focus()
