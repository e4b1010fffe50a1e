## Turns the player's input into steps and abilities. An input action named after an ability uses it.
class_name Hero
extends Fighter

## Where abilities that take a point are aimed.
var aim := Vector2.ZERO


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		aim = get_canvas_transform().affine_inverse() * (event as InputEventMouseMotion).position


func _physics_process(delta: float) -> void:
	super(delta)
	for slot in actor.get_abilities():
		if InputMap.has_action(slot.ability) and Input.is_action_pressed(slot.ability):
			actor.act(slot.ability, Vector3(aim.x, aim.y, 0))


func _heading() -> Vector2:
	return Input.get_vector(&"left", &"right", &"up", &"down")


func _make_room() -> void:
	pass
