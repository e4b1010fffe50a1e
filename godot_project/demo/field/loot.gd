extends Node2D
## Shows an item while it lies on the floor.

@onready var _item: LedgerActor = $LedgerActor
@onready var _field: Field = get_parent()


func _ready() -> void:
	$Sprite.texture = load(_item.describe(&"archetype", _item.get_archetype()).icon)
	$Glow.modulate = ItemCard.color_of(_item)


func _process(_delta: float) -> void:
	visible = _item.get_id() in _field.dungeon.get_pile(&"Floor")
	$Sprite.position.y = -12.0 + sin(Time.get_ticks_msec() * 0.004 + position.x) * 3.0
