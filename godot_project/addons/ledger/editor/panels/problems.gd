@tool
## The problems of every file, errors first.
extends "../source_tree.gd"

signal fix_chosen(fix: Dictionary)

const MAX_SHOWN := 500


func _init() -> void:
	super()
	opens_on_click = true
	button_clicked.connect(func(row: TreeItem, _column: int, _id: int, _button: int) -> void: fix_chosen.emit(row.get_metadata(0)))


func show_problems(problems: Array[Dictionary]) -> void:
	empty()
	var errors := problems.filter(func(problem: Dictionary) -> bool: return problem.severity == "error")
	var warnings := problems.filter(func(problem: Dictionary) -> bool: return problem.severity != "error")
	for problem: Dictionary in (errors + warnings).slice(0, MAX_SHOWN):
		var row := add_row(null, "%s  [%s]" % [problem.message, problem.code], problem)
		row.set_icon(0, EditorTheme.icon(&"StatusError" if problem.severity == "error" else &"StatusWarning"))
		if problem.has("fix"):
			row.set_metadata(0, problem.fix)
			row.add_button(0, EditorTheme.icon(&"Edit"), 0, false, "Fix: write \"%s\"" % problem.fix.text)
		for note: Dictionary in problem.notes:
			add_row(row, note.message, note if note.file else problem).set_custom_color(0, EditorTheme.dim())
	if problems.is_empty():
		add_row(null, "No problems.").set_icon(0, EditorTheme.icon(&"StatusSuccess"))
	elif problems.size() > MAX_SHOWN:
		add_row(null, "and %d more" % (problems.size() - MAX_SHOWN))
