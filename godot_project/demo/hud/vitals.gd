## The hero's health and mana.
extends HudPart


func _draw() -> void:
	_draw_pool(&"Health", &"MaxHealth", 14, Style.HEALTH)
	_draw_pool(&"Mana", &"MaxMana", 50, Style.MANA)


func _draw_pool(pool: StringName, limit: StringName, top: float, tint: Color) -> void:
	var amount := game.hero.actor.read(pool)
	var most := game.hero.actor.read(limit)
	Style.write(self, Vector2(0, top), pool.to_upper(), 12, Style.FAINT, 0)
	Style.write(self, Vector2(size.x, top), "%d / %d" % [ceili(amount), most], 13, Style.TEXT, 1)
	Style.bar(self, Rect2(0, top + 6, size.x, 11), amount / most, tint)
