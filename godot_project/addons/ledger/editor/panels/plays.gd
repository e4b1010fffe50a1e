@tool
## Runs plays beside the editor, and shows each failure with its receipt.
extends VBoxContainer

const EditorTheme := preload("../theme.gd")
const SourceTree := preload("../source_tree.gd")

var tree := SourceTree.new()

var _analysis: LedgerAnalysis
var _row := EditorTheme.add_row(self)
var _summary := EditorTheme.add_label(_row)
var _stop_button := EditorTheme.add_button(_row, "Stop", &"Stop", _stop, "Stop the plays.")
var _passed := 0
var _failed := 0
var _last_failure: TreeItem


func _init(analysis: LedgerAnalysis) -> void:
	_analysis = analysis
	tree.opens_on_click = true
	add_child(tree)
	_summary.text = "No plays have been run yet."
	_stop_button.hide()


func _ready() -> void:
	set_process(false)


func run(paths: PackedStringArray) -> void:
	tree.empty()
	_passed = 0
	_failed = 0
	_last_failure = null
	_analysis.start_plays(paths)
	_stop_button.show()
	set_process(true)


func _process(_delta: float) -> void:
	# Asked first, so that a result which comes between the two calls is not missed.
	var playing := _analysis.is_playing()
	for result in _analysis.take_play_results():
		_add(result)
	if playing:
		_set_summary("Running: %d passed, %d failed so far" % [_passed, _failed], &"font_color")
	elif _failed:
		_finish("%d of %s failed" % [_failed, EditorTheme.count_text(_passed + _failed, "play")], &"error_color")
	elif _passed:
		_finish("%s, all passing" % EditorTheme.count_text(_passed, "play"), &"success_color")
	else:
		_finish("There are no plays to run. Make a .play file with New.", &"font_color")


func _stop() -> void:
	_analysis.stop_plays()
	_finish("Stopped: %d passed, %d failed" % [_passed, _failed], &"warning_color")


func _finish(text: String, color: StringName) -> void:
	set_process(false)
	_stop_button.hide()
	_set_summary(text, color)


func _set_summary(text: String, color: StringName) -> void:
	_summary.text = text
	_summary.add_theme_color_override(&"font_color", EditorTheme.color(color))


func _add(result: Dictionary) -> void:
	var row := tree.add_row(null, result.title, result)
	row.set_icon(0, EditorTheme.icon(&"StatusError" if result.failures else &"StatusSuccess"))
	if result.failures.is_empty():
		_passed += 1
		return
	_failed += 1
	if _last_failure:
		row.move_after(_last_failure)
	elif row.get_prev():
		row.move_before(tree.get_root().get_first_child())
	_last_failure = row
	for failure: Dictionary in result.failures:
		var step := tree.add_row(row, failure.step, failure) if failure.step else row
		for line: String in failure.message.split("\n", false):
			tree.add_row(step, line, failure).set_custom_color(0, EditorTheme.color(&"error_color"))
		tree.add_receipt_lines(step, Array(failure.receipts).map(JSON.parse_string))
