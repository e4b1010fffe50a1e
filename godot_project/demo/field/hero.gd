class_name Hero
extends Fighter
## A hero's body. Its player sets its direction.

const FRIEND := preload("../art/figures/friend.svg")


func _ready() -> void:
	super()
	if actor.get_world().get_actors(&"Hero").find(actor.get_id()) % 2 == 1:
		_sprite.texture = FRIEND
