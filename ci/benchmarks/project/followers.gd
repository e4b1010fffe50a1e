## 1,000 nodes that move each physics frame, whose actors follow them. The figure is what the following adds to a frame.
extends Node

const COUNT := 1000
const FRAMES := 60

var _bodies: Array[Node2D] = []
var _actors := PackedInt64Array()
var _world := LedgerWorld.new()
var _by_hand := false
var _began := 0
var _took := PackedFloat64Array()


## Marks the end of the frame, after the world and every LedgerActor have had their turn.
class Last extends Node:
	signal reached

	func _physics_process(_delta: float) -> void:
		reached.emit()


## Returns the median microseconds of a frame: with LedgerActor nodes, or with a script that moves each actor.
func follow(by_hand: bool) -> float:
	_by_hand = by_hand
	process_physics_priority = -1_000_000
	_world.catalog = "res://skirmish.ledger"
	add_child(_world)
	for index in COUNT:
		var body := Node2D.new()
		if by_hand:
			_actors.push_back(_world.make(&"Duelist"))
		else:
			var actor := LedgerActor.new()
			actor.archetype = &"Duelist"
			body.add_child(actor)
		add_child(body)
		_bodies.push_back(body)
	var last := Last.new()
	last.process_physics_priority = 1_000_000
	add_child(last)
	while _took.size() < FRAMES:
		await last.reached
		if _began > 0:
			_took.push_back(Time.get_ticks_usec() - _began)
	_took.sort()
	return _took[FRAMES >> 1]


func _physics_process(_delta: float) -> void:
	for body in _bodies:
		body.position.x += 1.0
	_began = Time.get_ticks_usec()
	if _by_hand:
		for index in COUNT:
			var at := _bodies[index].global_position
			_world.move(_actors[index], Vector3(at.x, at.y, 0.0))
