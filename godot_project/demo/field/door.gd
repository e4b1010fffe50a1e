extends Node2D
## Shows the door, which is open once the rules say that the room is cleared.

@onready var _field: Field = get_parent()


func _process(_delta: float) -> void:
	var open := _field.dungeon.has(&"Cleared")
	$Doorway/Gate.visible = not open
	$Glow.visible = open
