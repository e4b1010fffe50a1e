extends Area2D

var velocity := Vector2.ZERO
var caster := 0

@onready var shot: LedgerActor = $LedgerActor


func _ready() -> void:
	shot.launched.connect(func(_archetype: StringName, source: int, from: Vector3, toward: Vector3) -> void:
		caster = source
		velocity = Vector2(toward.x - from.x, toward.y - from.y).normalized() * shot.get_flight().speed)
	body_entered.connect(func(body: Node) -> void:
		if body.get_node("LedgerActor").get_id() != caster:
			shot.hit(body.get_node("LedgerActor")))


func _physics_process(delta: float) -> void:
	position += velocity * delta
