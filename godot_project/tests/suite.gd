## What every test file extends. A test is a method whose name starts with test_, and it may await.
extends RefCounted

const RULES := "res://tests/rules.ledger"

var tree: SceneTree
## The errors that Godot has logged and the test has not yet claimed.
var logged: Array[String] = []
var failures: Array[String] = []
var checks := 0
var claimed := 0

var _nodes: Array = []


func check(holds: bool, what := "the condition is false") -> void:
	checks += 1
	if not holds:
		var callers := get_stack().filter(func(frame: Dictionary) -> bool: return frame.source.contains("/test_"))
		failures.append("line %s: %s" % [callers[0].line if callers else "?", what])


## Compares types as well as values, at every depth.
func same(got: Variant, want: Variant) -> void:
	check(var_to_str(got) == var_to_str(want), "got %s, want %s" % [var_to_str(got), var_to_str(want)])


## Claims the one error logged since the last claim, which must hold all of the words.
func one_error(...words: Array) -> void:
	check(logged.size() == 1, "want one error, got %s" % [logged])
	for word: String in words:
		check(logged.size() > 0 and logged[0].contains(word), "no \"%s\" in %s" % [word, logged])
	claim_errors()


func claim_errors() -> void:
	claimed += logged.size()
	logged.clear()


## Has a node freed when the test ends.
func own(node: Node) -> Node:
	_nodes.append(node)
	return node


## A world on the tests' rules, outside the tree.
func new_world() -> LedgerWorld:
	var world: LedgerWorld = own(LedgerWorld.new())
	world.auto_advance = false
	world.load_catalog(RULES)
	return world


## A world in the tree, which loads its catalog as it enters.
func add_world(catalog := RULES) -> LedgerWorld:
	var world: LedgerWorld = own(LedgerWorld.new())
	world.auto_advance = false
	world.catalog = catalog
	tree.root.add_child(world)
	return world


## Returns a list that gains [signal, arguments...] each time that one of the signals is sent.
func record(sender: Object, ...signals: Array) -> Array:
	var heard := []
	for name: String in signals:
		sender.connect(name, func(...args: Array) -> void: heard.append([name] + args))
	return heard


func write_file(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func frames(count: int) -> void:
	for i in count:
		await tree.process_frame


func physics_frames(count: int) -> void:
	for i in count:
		await tree.physics_frame


## Waits for a condition, and fails if a generous time passes first.
func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 10000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await tree.process_frame
	check(condition.call(), "the condition never held")


func clean_up() -> void:
	tree.paused = false
	Engine.time_scale = 1.0
	for node: Variant in _nodes:
		if is_instance_valid(node):
			node.free()
