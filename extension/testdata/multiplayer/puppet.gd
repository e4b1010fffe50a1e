## Runs the game of docs/multiplayer.md. It works out each line of its input as an expression, and prints the answer.
extends SceneTree

const SIGNALS: Array[String] = ["actor_made", "actor_gone", "ability_used", "pool_changed", "effect_applied", "act_refused"]

var game: Node
var world: LedgerWorld
var sync: LedgerSync
var fog: GDScript = load("res://fog.gd")
var gate: GDScript = load("res://gate.gd")
## The name of each signal that said that the whole world has changed.
var changes: Array[String] = []
var _heard: Array[String] = []
var _reader := Thread.new()


func _initialize() -> void:
	Engine.max_fps = 60
	change_scene_to_file("res://main.tscn")
	await scene_changed
	game = current_scene
	world = game.world
	sync = game.sync
	for name in SIGNALS:
		world.connect(name, func(...args: Array) -> void: _heard.append(" ".join([name] + args)))
	for whole: Signal in [sync.synced, world.restored, world.reloaded]:
		whole.connect(func(..._args: Array) -> void: changes.append(whole.get_name()))
	_reader.start(_read_lines)


func _finalize() -> void:
	_reader.wait_to_finish()


func _read_lines() -> void:
	var line := ""
	while line != "quit()":
		line = OS.read_string_from_stdin().strip_edges()
		line = line if line else "quit()"
		_answer.call_deferred(line)


func _answer(line: String) -> void:
	var expression := Expression.new()
	expression.parse(line)
	var value: Variant = expression.execute([], self)
	print("= ", expression.get_error_text() if expression.has_execute_failed() else value)


## Returns the signals since it was last called.
func heard() -> String:
	var text := ", ".join(_heard)
	_heard.clear()
	return text


## Returns all that a peer can read of its actors, apart from the times that are left.
func everything() -> Array:
	return Array(world.get_actors()).map(func(actor: int) -> Array: return [
		actor, world.get_archetype(actor), world.get_pools(actor), world.read(actor, &"Power"),
		world.get_effects(actor).map(func(effect: Dictionary) -> Array: return [effect.effect, effect.source]),
	])


func character(power: float) -> PackedByteArray:
	var home := LedgerWorld.new()
	home.load_catalog("res://rules.ledger")
	var bytes := home.export_actors([home.make(&"Knight", {&"Power": power})])
	home.free()
	return bytes


func save(path: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(world.save())


func restore(path: String) -> void:
	world.restore(FileAccess.get_file_as_bytes(path))


func add_to_rules(line: String) -> bool:
	return world.load_source(FileAccess.get_file_as_string("res://rules.ledger") + line)
