## Plays the game through the player's own inputs, and prints each wave. Start the demo with `-- --autoplay`.
class_name Autopilot
extends Node

var _game: Game


func _init(game: Game) -> void:
	_game = game
	game.arena.event_raised.connect(_report)


static func tap(action: StringName) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		Input.parse_input_event(event)


func _physics_process(_delta: float) -> void:
	if _game.phase == Game.Phase.TITLE:
		tap(&"start")
	var here := _game.hero.position
	var heading := -here / Vector2(500, 130)
	var nearest := INF
	for node in _game.world.get_children():
		if node is Drop:
			heading += here.direction_to(node.position) * 1.5
		elif node is Fighter and node.actor.has(&"Monster"):
			var gap := here.distance_to(node.position)
			heading -= here.direction_to(node.position).rotated(0.6) * 60 / maxf(gap, 30)
			if gap < nearest:
				nearest = gap
				_game.hero.aim = node.position
	_hold(&"left", -heading.x)
	_hold(&"right", heading.x)
	_hold(&"up", -heading.y)
	_hold(&"down", heading.y)
	_hold(&"Meteor", float(nearest < 350))
	_hold(&"Nova", float(nearest < 100))
	_hold(&"Ward", float(nearest < 60))
	_hold(&"Dash", float(nearest < 40))


func _exit_tree() -> void:
	for action in InputMap.get_actions():
		Input.action_release(action)


func _hold(action: StringName, strength: float) -> void:
	if strength > 0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)


func _report(event: StringName, _source: int, _fields: Dictionary) -> void:
	print("%s: wave %d, score %d" % [event, _game.arena.read(&"Wave"), _game.arena.read(&"Score")])
