extends Area2D
## Flies a shot. On the host, it reports the enemy that it touches, and ends at a wall.

var _velocity := Vector2.ZERO

@onready var _shot: LedgerActor = $LedgerActor


func _ready() -> void:
	var look := _shot.describe(&"archetype", _shot.get_archetype())
	$Look/Sprite.texture = load(look.icon)
	$Look/Trail.visible = "glow" in look.meta
	$Look/Trail.color = Color(look.meta.get("glow", "white"))
	_shot.launched.connect(_on_launched)
	body_entered.connect(_on_body_entered)


func _physics_process(delta: float) -> void:
	position += _velocity * delta


func _on_launched(_archetype: StringName, _source: int, from: Vector3, toward: Vector3) -> void:
	_velocity = Field.flat(toward - from).normalized() * _shot.get_flight().speed
	$Look.rotation = _velocity.angle()


func _on_body_entered(body: Node2D) -> void:
	if _shot.get_world().is_replica():
		return
	if body is not Fighter:
		_shot.destroy()
	elif _shot.is_enemy(body.actor):
		_shot.hit(body.actor)
