## Floats a number off whoever is hurt or healed, and the name of each affix that is picked up.
extends TimedDrawings

## Numbers that started above this would rise into the HUD.
const TOP_LIMIT := -215

var _lane := 0


func _ready() -> void:
	world.damaged.connect(_on_damaged)
	world.healed.connect(_on_healed)
	world.effect_applied.connect(_on_applied)


func _on_damaged(actor: int, _source: int, landed: float, portions: Dictionary, tags: PackedStringArray) -> void:
	if landed == 0:
		_float(actor, "blocked", 12, Style.GOLD)
	elif "Crit" in tags:
		_float(actor, "%d!" % ceili(landed), 28, Style.GOLD)
	else:
		var largest: StringName = portions.find_key(portions.values().max())
		var tint := Style.HARM if body(actor) is Hero else Style.colour(largest)
		_float(actor, str(ceili(landed)), 14 if "Periodic" in tags else 19, tint)


func _on_healed(actor: int, _source: int, landed: float) -> void:
	if landed > 0:
		_float(actor, "+%d" % ceili(landed), 16, Style.HEALTH)


func _on_applied(actor: int, effect: StringName, _source: int) -> void:
	for held in world.get_effects(actor):
		if held.effect == effect and "Affix" in held.tags:
			_float(actor, "+ " + effect, 22, Style.colour(effect))


func _float(actor: int, text: String, size: int, tint: Color) -> void:
	if not body(actor):
		return
	# Numbers that start together drift apart, so that each can be read.
	_lane = (_lane + 2) % 5
	var drift := Vector2((_lane - 2) * 18, -42)
	var from := body(actor).position + Vector2(drift.x / 2, -26)
	from.y = maxf(from.y, TOP_LIMIT)
	play(0.9, func(progress: float) -> void:
		Style.write(self, from + drift * ease(progress, 0.4), text, size, Color(tint, 1 - progress ** 4)))
