class_name Player
extends Node
## Turns this player's keys and mouse into steps and abilities. The host moves every hero.

const MOUSE_ABILITIES: Dictionary[MouseButton, StringName] = {MOUSE_BUTTON_LEFT: &"Cleave", MOUSE_BUTTON_RIGHT: &"Firebolt"}
## A figure is drawn above its place on the floor.
const AIM_OFFSET := Vector2(0, 20)

@export var world: LedgerWorld
@export var sync: LedgerSync

## The hero that this player controls, or null while it has none.
var hero: LedgerActor:
	get:
		var controlled := sync.get_controlled()
		return world.get_actor_node(controlled[0]) if controlled else null

var _held_button := MOUSE_BUTTON_NONE

## The place on the floor that the mouse points at.
@onready var aim: Marker2D = $Aim


func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		aim.position = event.position + AIM_OFFSET


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index in MOUSE_ABILITIES:
		_held_button = click.button_index


func _physics_process(_delta: float) -> void:
	steer(Input.get_vector(&"left", &"right", &"up", &"down"))
	if _held_button and Input.is_mouse_button_pressed(_held_button):
		use(MOUSE_ABILITIES[_held_button], aim.position)
	else:
		_held_button = MOUSE_BUTTON_NONE


func steer(direction: Vector2) -> void:
	if hero:
		_steer_on_host.rpc_id(1, direction)


## Returns whether the ability was used. On a guest, that is a prediction.
func use(ability: StringName, target: Variant = 0) -> bool:
	return hero and hero.act(ability, target) in [LedgerWorld.DONE, LedgerWorld.STARTED]


@rpc("any_peer", "call_local", "unreliable_ordered")
func _steer_on_host(direction: Vector2) -> void:
	for id in sync.get_controlled(multiplayer.get_remote_sender_id()):
		if direction.is_finite():
			(world.get_actor_node(id).get_parent() as Hero).direction = direction.limit_length()
