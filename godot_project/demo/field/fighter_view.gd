## Draws the fighter that is its parent: its shape, a flash when it is hit, its health and its effects.
extends Node2D

const SIDES: Dictionary[StringName, int] = {&"Grunt": 4, &"Runner": 3, &"Spitter": 5, &"Brute": 6}

var _age := 0.0
var _flash := 0.0
var _trail: Array[Vector2] = []

@onready var _fighter: Fighter = get_parent()
@onready var _actor: LedgerActor = $"../Actor"


func _ready() -> void:
	_actor.damaged.connect(func(..._hit: Array) -> void: _flash = 1.0)


func _process(delta: float) -> void:
	_age += delta
	_flash = move_toward(_flash, 0, delta * 6)
	scale = Vector2.ONE * (ease(minf(_age * 3, 1), 0.4) + _flash * 0.15)
	_trail.push_front(global_position)
	_trail.resize(mini(_trail.size(), 12))
	queue_redraw()


func _draw() -> void:
	var radius := _fighter.radius
	var health := _actor.read(&"Health") / _actor.read(&"MaxHealth")
	if radius == 0:
		return
	var tint := Style.colour(_actor.archetype)
	if _actor.has(&"Chilled"):
		tint = tint.lerp(Style.FROST, 0.75)
	if health == 0:
		tint = Style.FAINT.darkened(0.3)
	for i in _trail.size():
		Style.glow(self, _trail[i] - global_position, radius * (1.2 - i * 0.07), Color(tint, 0.14))
	Style.glow(self, Vector2.ZERO, radius * 3.6, Color(tint, 0.34 + _flash * 0.4))
	_draw_body(radius, tint.darkened(0.68).lerp(Color.WHITE, _flash), tint.lerp(Color.WHITE, _flash))
	_draw_effects(radius)
	if health > 0 and health < 1:
		var width := maxf(radius * 2, 28)
		Style.bar(self, Rect2(-width / 2, -radius - 15, width, 4), health, Style.HARM if _actor.has(&"Monster") else Style.HEALTH)


func _draw_body(radius: float, fill: Color, line: Color) -> void:
	var turn := _fighter.facing
	if _actor.archetype in SIDES:
		var sides := SIDES[_actor.archetype]
		Style.shape(self, Style.corners(sides, radius * 1.1, turn), fill, line)
		draw_colored_polygon(Style.corners(sides, radius * 0.42, turn), line)
		return
	draw_circle(Vector2.ZERO, radius, fill)
	draw_circle(Vector2.ZERO, radius, line, false, 2, true)
	if _actor.has(&"Player"):
		var arrow := PackedVector2Array([Vector2(0.65, 0), Vector2(-0.45, 0.5), Vector2(-0.2, 0), Vector2(-0.45, -0.5)])
		Style.shape(self, Transform2D(turn, Vector2.ONE * radius, 0, Vector2.ZERO) * arrow, Style.TEXT, Style.TEXT, 1)
	else:
		Icons.paint(self, &"Mending", Vector2.ZERO, radius * 0.6, line)


func _draw_effects(radius: float) -> void:
	if _actor.has(&"Warded"):
		Style.shape(self, Style.corners(6, radius + 14, _age), Color(Style.GOLD, 0.1), Color(Style.GOLD, 0.85), 1.5)
	if _actor.has(&"Burning"):
		for i in 5:
			var rise := fmod(_age * 1.4 + i * 0.37, 1)
			var at := Vector2(sin(i * 2.4) * radius * 0.8, -rise * radius * 1.8)
			Style.glow(self, at, 10 * (1.2 - rise), Color(Style.FIRE.lerp(Style.GOLD, rise), 1 - rise))
