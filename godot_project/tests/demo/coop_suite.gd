## What test_host.gd and test_guest.gd share. They run at the same time in two processes, with one user:// folder.
extends "game_suite.gd"

const PORT_FILE := "user://port"
const SPEED := 5


## Carries what one process says to the other.
class Line extends Node:
	var heard := {}

	@rpc("any_peer", "reliable")
	func tell(point: String, what: Variant) -> void:
		heard[point] = what


var _line := Line.new()
var _told_view := {}


func start() -> void:
	await super()
	_line.name = "Line"
	game.add_child(_line)
	Engine.time_scale = SPEED
	Engine.physics_ticks_per_second = 60 * SPEED
	game.sync.send_rate *= SPEED


## Waits until the other process has come to the same point.
func meet(point: String) -> void:
	_line.tell.rpc(point, true)
	await until(func() -> bool: return point in _line.heard)


## A fight takes longer than the usual wait. After one failure, the rest of the test does not wait.
func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + (0 if failures else 80000)
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await tree.process_frame
	check(condition.call(), "the condition never held")


## What a player sees of a game in which nothing moves: the room, and each scene with its actor.
func view() -> Array:
	var seen := [game.field.room.name, game.field.dungeon.has(&"Cleared")]
	for actor in world.get_actors():
		var node := world.get_actor_node(actor)
		if node and node.get_parent() is Node2D:
			seen.append([actor, node.get_archetype(), node.get_stats(), node.read(&"Health"), node.get_pile(&"Worn"), node.get_pile(&"Bag")])
			if not world.get_flight(actor):  # A guest's shots fly on by themselves.
				seen.append(body_of(actor).position.round())
	return seen


## Stops the host's game until the guest sees the same. An act that is on its way may still change what the host sees.
func compare_views(point: String) -> void:
	if world.is_replica():
		await until(func() -> bool: return view() == _line.heard.get(point))
		same(view(), _line.heard.get(point))
	else:
		await physics_frames(2)
		game.process_mode = Node.PROCESS_MODE_DISABLED
		await until(func() -> bool:
			if view() != _told_view.get(point):
				_told_view[point] = view()
				_line.tell.rpc(point, view())
			return point + " agreed" in _line.heard)
	await meet(point + " agreed")
	game.process_mode = Node.PROCESS_MODE_INHERIT


func clear_room() -> void:
	var autopilot := Autopilot.new(game)
	autopilot.leaves = false
	game.add_child(autopilot)
	await until(func() -> bool: return game.field.dungeon.has(&"Cleared"))
	autopilot.free()
