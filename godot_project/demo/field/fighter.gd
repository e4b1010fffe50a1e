class_name Fighter
extends CharacterBody2D
## The body of a hero or a monster. The host walks it at the Speed that the rules give. A guest's LedgerSync places it.

const TINTS: Dictionary[StringName, Color] = {
	&"Away": Color(1, 1, 1, 0.35), &"Fallen": Color(0.6, 0.6, 0.7), &"Chilled": Color(0.6, 0.85, 1.3), &"Burning": Color(1.3, 0.9, 0.7),
}

## Where it is trying to walk.
var direction := Vector2.ZERO

var _shown_at: Vector2
var _stride := 0.0
var _flash := 0.0

@onready var actor: LedgerActor = $LedgerActor
@onready var _figure: Node2D = $Figure
@onready var _sprite: Sprite2D = $Figure/Sprite


func _ready() -> void:
	$Shape.shape.radius = actor.read(&"Radius")
	$Figure/Shadow.scale *= actor.read(&"Radius") / 16.0
	_sprite.texture = load(actor.describe(&"archetype", actor.get_archetype()).icon)
	_sprite.offset.y = 16.0 - _sprite.texture.get_height() / 2.0
	$Figure/Bars.position.y -= _sprite.texture.get_height() * _sprite.scale.y
	actor.damaged.connect(func(...__: Array) -> void: _flash = 1.0)
	actor.event_raised.connect(_on_event)
	_shown_at = position


func _physics_process(_delta: float) -> void:
	if not actor.get_world().is_replica():
		velocity = direction * actor.read(&"Speed")
		move_and_slide()


# The figure glides after the body, which on a guest moves only when a packet comes.
func _process(delta: float) -> void:
	var step := (position - _shown_at) * (1.0 if _shown_at.distance_to(position) > 100.0 else minf(delta * 20.0, 1.0))
	_shown_at += step
	_figure.position = _shown_at - position
	face(position + step * 20.0)
	_stride = _stride + step.length() * 0.07 if step.length() > 0.2 else 0.0
	_sprite.position.y = -absf(sin(_stride)) * 4.0
	_sprite.rotation = -PI / 2.0 if actor.is_knocked_out() else sin(_stride) * 0.06
	_flash = maxf(_flash - delta * 6.0, 0.0)
	_sprite.modulate = _tint().lerp(Color(3, 3, 3), _flash)
	$Figure/Flames.emitting = actor.has(&"Burning")


func face(place: Vector2) -> void:
	if absf(place.x - position.x) > 8.0:
		_sprite.flip_h = place.x < position.x


func _on_event(event: StringName, _source: int, fields: Dictionary) -> void:
	if event == &"Swept":
		face(Vector2(fields.x, fields.y))


func _tint() -> Color:
	for effect in TINTS:
		if actor.has(effect):
			return TINTS[effect]
	return Color.WHITE
