## Runs the tests of the Godot API: godot --headless -s tests/run.gd -- [FILES]
## An error that a test does not claim fails it, and so does checking nothing.
extends SceneTree

const Suite := preload("suite.gd")


class ErrorLog extends Logger:
	var lines: Array[String] = []
	var _lock := Mutex.new()

	func _log_error(
		_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, _type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_lock.lock()
		lines.append("%s%s (%s:%d)" % [code, rationale, file, line])
		_lock.unlock()


var _errors := ErrorLog.new()
var _passed := 0
var _failed := 0
var _claimed := 0


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	var files := OS.get_cmdline_user_args()
	for file in files if files else DirAccess.get_files_at("res://tests"):
		if file.get_file().begins_with("test_") and file.ends_with(".gd"):
			await _run_file(file)
	OS.remove_logger(_errors)
	print("%d passed, %d failed, %d errors claimed" % [_passed, _failed, _claimed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run_file(file: String) -> void:
	var script: GDScript = load("res://tests/" + file)
	if not script or not script.can_instantiate():
		_failed += 1
		return
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			await _run_test(script.new(), file, method.name)


func _run_test(suite: Suite, file: String, test: String) -> void:
	suite.tree = self
	suite.logged = _errors.lines
	await suite.call(test)
	suite.clean_up()
	var failures := suite.failures + _errors.lines
	if suite.checks == 0:
		failures.append("it checks nothing")
	_errors.lines.clear()
	_claimed += suite.claimed
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
		print("FAIL %s %s\n  %s" % [file, test, "\n  ".join(failures)])
