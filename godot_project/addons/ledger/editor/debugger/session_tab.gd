@tool
## The debugger's tab for one running game: its worlds, their actors, and a combat log.
extends VBoxContainer

signal chosen(path: String, line: int, column: int)
## What [method watch] returns has changed.
signal watch_changed

const ActorList := preload("actor_list.gd")
const ActorView := preload("actor_view.gd")
const CombatLog := preload("combat_log.gd")
const EditorTheme := preload("../theme.gd")
const Problems := preload("../panels/problems.gd")

const MAX_ERROR_ROWS := 3

var running := false
var actors := ActorList.new()
var actor := ActorView.new()
var combat_log := CombatLog.new()
var reload_errors := Problems.new()

var _worlds := OptionButton.new()
var _status: Label
var _world := 0
var _listed: Array = []
var _errors: Array[Dictionary] = []


func _init() -> void:
	name = "Ledger"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var row := EditorTheme.add_row(self)
	row.add_child(_worlds)
	_worlds.hide()
	_worlds.accessibility_name = "World"
	_worlds.item_selected.connect(func(index: int) -> void: _pick_world(_listed[index][0]))
	_status = EditorTheme.add_label(row)
	_status.text = "Run a game that has a LedgerWorld to see it here."
	reload_errors.hide()
	reload_errors.size_flags_vertical = SIZE_FILL
	add_child(reload_errors)
	var columns := HSplitContainer.new()
	columns.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(columns)
	for column: Control in [actors, actor, combat_log]:
		column.size_flags_horizontal = SIZE_EXPAND_FILL
		columns.add_child(column)
	actors.size_flags_stretch_ratio = 0.7
	actor.custom_minimum_size.x = EditorTheme.scaled(220)
	combat_log.size_flags_stretch_ratio = 2.5
	for source: Object in [reload_errors, actor, combat_log.tree]:
		source.connect(&"chosen", chosen.emit)
	for changed: Signal in [visibility_changed, actors.changed, actor.changed, combat_log.recording_changed]:
		changed.connect(watch_changed.emit)
	actors.changed.connect(func() -> void: combat_log.select(_world, actors.selected))


## What the game's agent is to send, in the order that it reads. A hidden tab asks for no actors.
func watch() -> Array:
	return [combat_log.is_recording(), is_visible_in_tree(), _world, actors.filter(), actors.selected, actor.explained]


func begin() -> void:
	running = true
	combat_log.clear()
	_show_errors([])
	_pick_world(0)


## What was last seen stays, to be read after the game has gone.
func end() -> void:
	if running:
		_status.text = "The game has stopped. " + _status.text
	running = false


func show_state(state: Dictionary) -> void:
	combat_log.add(state.log, state.skipped)
	_list_worlds(state.worlds)
	var errors: Array[Dictionary] = []
	for world: Dictionary in state.worlds:
		# Nothing is read from a world while a thread of the game is using it.
		if not world.has("tick"):
			continue
		errors.append_array(world.errors.filter(func(error: Dictionary) -> bool: return error not in errors))
		if world.id == _world:
			_describe(world)
	_show_errors(errors)
	if state.get("world") == _world:
		actors.show_actors(state.actors, state.actor_count)
		actor.show_actor(state.actor)


func _list_worlds(worlds: Array) -> void:
	var listed := worlds.map(func(world: Dictionary) -> Array: return [world.id, str(world.name) if world.name else "LedgerWorld"])
	if listed == _listed and (_world or listed.is_empty()):
		return
	_listed = listed
	_worlds.clear()
	_worlds.visible = not listed.is_empty()
	for world: Array in listed:
		_worlds.add_item(world[1])
	var index := listed.find_custom(func(world: Array) -> bool: return world[0] == _world)
	if listed.is_empty():
		_status.text = "The game has no LedgerWorld now."
	elif index < 0:
		_pick_world(listed[0][0])
	else:
		_worlds.select(index)


func _pick_world(id: int) -> void:
	_world = id
	actor.show_actor({})
	actors.reset()


func _describe(world: Dictionary) -> void:
	var parts := PackedStringArray([world.catalog, "tick %d" % world.tick])
	if world.reloads:
		parts.append("reloaded %s" % EditorTheme.count_text(world.reloads, "time"))
	if world.errors:
		parts.append("the last load failed, and the old rules are still running" if world.loaded else "the catalog did not load")
	_status.text = "  ·  ".join(parts)
	_status.add_theme_color_override(&"font_color", EditorTheme.color(&"error_color" if world.errors else &"font_color"))


func _show_errors(errors: Array[Dictionary]) -> void:
	if errors != _errors:
		_errors = errors
		reload_errors.show_problems(errors)
		reload_errors.visible = not errors.is_empty()
		var rows: int = errors.reduce(func(count: int, error: Dictionary) -> int: return count + 1 + error.notes.size(), 0)
		reload_errors.custom_minimum_size.y = EditorTheme.scaled(16 + 26 * mini(rows, MAX_ERROR_ROWS))
