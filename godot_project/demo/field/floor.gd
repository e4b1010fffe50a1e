## Draws the arena, at the size that the rules give it.
extends Node2D

const CELL := 48

@onready var _actor: LedgerActor = $Actor


func _ready() -> void:
	_actor.get_world().reloaded.connect(queue_redraw.unbind(1))


func _draw() -> void:
	var half := Vector2(_actor.read(&"HalfWidth"), _actor.read(&"HalfHeight"))
	var area := Rect2(-half, half * 2).grow(20)
	var ground := Style.box(Style.FLOOR, Style.EDGE, 22)
	ground.set_border_width_all(2)
	ground.shadow_color = Color(Style.MANA, 0.1)
	ground.shadow_size = 26
	draw_style_box(ground, area)
	draw_texture_rect(Style.halo, area, false, Color(Style.MANA, 0.2))

	var line := Color(Style.MANA, 0.06)
	for x in range(-int(half.x / CELL) * CELL, int(half.x) + 1, CELL):
		draw_line(Vector2(x, area.position.y), Vector2(x, area.end.y), line)
	for y in range(-int(half.y / CELL) * CELL, int(half.y) + 1, CELL):
		draw_line(Vector2(area.position.x, y), Vector2(area.end.x, y), line)

	var rune := Color(Style.MANA, 0.13)
	for radius: float in [72, 144, 152]:
		draw_circle(Vector2.ZERO, radius, rune, false, 1, true)
	Style.shape(self, Style.corners(8, 144), Color(rune, 0.02), rune, 1)
	for way in Style.corners(8, 1):
		draw_line(way * 72, way * 144, Color(rune, 0.07), 1, true)

	for side: float in [area.position.x, area.end.x]:
		draw_texture_rect(Style.halo, Rect2(side - 70, -half.y - 30, 140, half.y * 2 + 60), false, Color(Style.HARM, 0.22))
		draw_line(Vector2(side, -half.y + 20), Vector2(side, half.y - 20), Color(Style.HARM, 0.7), 2, true)
