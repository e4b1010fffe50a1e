## The affixes, buffs and debuffs that the hero holds, with their stacks and the time that they have left.
extends HudPart

const SLOT := 38
const STEP := 52


## An effect with no tags, such as Plating, is internal to the game, and is not shown.
func shown() -> Array[Dictionary]:
	return game.hero.actor.get_effects().filter(func(held: Dictionary) -> bool: return not held.tags.is_empty())


func _draw() -> void:
	var area := Rect2(0, 0, SLOT, SLOT)
	for held in shown():
		var tint := Style.colour(held.effect)
		draw_style_box(Style.box(Style.PANEL, Style.HARM if "Debuff" in held.tags else Style.EDGE), area)
		Icons.paint(self, held.effect, area.get_center(), 10, tint)
		if held.duration > 0:
			Style.bar(self, Rect2(area.position.x + 5, SLOT - 6, SLOT - 10, 3), held.remaining / held.duration, tint)
		if held.stacks > 1:
			Style.write(self, Vector2(area.end.x + 2, 10), str(held.stacks), 13, Style.TEXT, 1)
		Style.write(self, Vector2(area.get_center().x, SLOT + 13), held.effect, 10, Style.FAINT)
		area.position.x += STEP
