## Draws an affix that lies on the floor, and the time that it has left.
class_name Drop
extends Node2D

var _age := 0.0

@onready var _actor: LedgerActor = $Actor


func _process(delta: float) -> void:
	_age += delta
	queue_redraw()


func _draw() -> void:
	var affix := _actor.archetype.trim_suffix("Drop")
	var tint := Style.colour(affix)
	Style.glow(self, Vector2.ZERO, 54 + sin(_age * 4) * 6, Color(tint, 0.45))
	draw_circle(Vector2.ZERO, 16, Style.PANEL)
	Icons.paint(self, affix, Vector2(0, sin(_age * 4)), 9, tint)
	for effect in _actor.get_effects():
		draw_arc(Vector2.ZERO, 17, -PI / 2, -PI / 2 + TAU * effect.remaining / effect.duration, 40, tint, 1.5, true)
	Style.write(self, Vector2(0, 35), affix, 12, tint)
