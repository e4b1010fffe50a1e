## A part of the HUD, which draws itself from the living world in each frame.
class_name HudPart
extends Control

## Where the pointer last was, in this part's own space.
var pointer := Vector2.INF

@onready var game: Game = owner


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		pointer = (make_input_local(event) as InputEventMouseMotion).position


func _process(_delta: float) -> void:
	queue_redraw()
