## Draws where a meteor will land, and the meteor on its way.
extends Node2D

const SKY := Vector2(220, -440)

@onready var _actor: LedgerActor = $Actor


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var radius := _actor.read(&"Radius")
	for effect in _actor.get_effects():
		var left: float = effect.remaining / effect.duration
		draw_circle(Vector2.ZERO, radius * (1 - left), Color(Style.FIRE, 0.1))
		draw_circle(Vector2.ZERO, radius, Color(Style.FIRE, 0.6), false, 1.5, true)
		for i in range(24, -1, -1):
			Style.glow(self, SKY * (left + i * 0.012), 42 - i * 1.4, Color(Style.GOLD.lerp(Style.HARM, i / 24.0), 0.5 - i * 0.018))
		draw_circle(SKY * left, 9, Color.WHITE, true, -1, true)
