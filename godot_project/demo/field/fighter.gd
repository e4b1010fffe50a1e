## Walks a fighter about. The rules decide its speed, its goal and how near it goes.
class_name Fighter
extends Node2D

var facing := 0.0
var radius := 0.0

@onready var actor: LedgerActor = $Actor
@onready var _world := actor.get_world()
@onready var _arena := _world.get_actors(&"Arena")[0]


func _physics_process(delta: float) -> void:
	radius = actor.read(&"Radius")
	var heading := _heading()
	if heading:
		facing = lerp_angle(facing, heading.angle(), minf(14 * delta, 1))
	position += heading * actor.read(&"Speed") * delta
	_make_room()
	var half := Vector2(_world.read(_arena, &"HalfWidth"), _world.read(_arena, &"HalfHeight"))
	position = position.clamp(-half, half)


func _heading() -> Vector2:
	var goal := _world.get_actor_node(actor.get_link(&"goal"))
	if not goal:
		return Vector2.ZERO
	var way := (goal.get_parent() as Node2D).position - position
	return way.normalized() if way.length() > actor.read(&"Standoff") else Vector2.ZERO


func _make_room() -> void:
	for other: Fighter in get_tree().get_nodes_in_group(&"fighters"):
		var overlap := radius + other.radius - position.distance_to(other.position)
		if overlap > 0:
			position += other.position.direction_to(position) * overlap / 2
