## A few of the hero's stats. The pointer opens each one's receipt.
class_name StatSheet
extends HudPart

const STATS: Array[StringName] = [&"Power", &"CritChance", &"Haste", &"Speed"]


## The stat under the pointer, or an empty name.
func hovered() -> StringName:
	return STATS[int(pointer.x / size.x * STATS.size())] if Rect2(Vector2.ZERO, size).has_point(pointer) else &""


func _draw() -> void:
	draw_style_box(Style.box(Style.PANEL, Style.EDGE), Rect2(Vector2.ZERO, size))
	for i in STATS.size():
		var middle := size.x * (i + 0.5) / STATS.size()
		var value := Style.number(game.hero.actor.read(STATS[i]))
		Style.write(self, Vector2(middle, 28), value, 18, Style.GOLD if STATS[i] == hovered() else Style.TEXT)
		Style.write(self, Vector2(middle, 46), STATS[i], 11, Style.FAINT)
