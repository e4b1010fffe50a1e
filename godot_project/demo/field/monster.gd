extends Fighter
## A monster's body. It walks toward the goal that the rules choose, until it is near enough and can see that goal.

@onready var _field: Field = get_parent()


func _physics_process(delta: float) -> void:
	direction = Vector2.ZERO
	var goal := actor.get_link(&"goal")
	if goal:
		var place := Field.flat(actor.get_world().get_position(goal))
		face(place)
		if position.distance_to(place) > actor.read(&"Standoff") or not _field.room.is_clear(position, place):
			direction = _field.room.direction(position, place)
	super(delta)
