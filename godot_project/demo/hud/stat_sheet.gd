## A few of the hero's stats. The pointer opens each one's receipt.
class_name StatSheet
extends HudPart

const STATS: Array[StringName] = [&"Power", &"CritChance", &"Haste", &"Speed"]


## The stat under the pointer, or an empty name.
func hovered() -> StringName:
	return STATS[int(pointer.x / size.x * STATS.size())] if Rect2(Vector2.ZERO, size).has_point(pointer) else &""


func _draw() -> void:
	draw_style_box(Look.box(Look.PANEL, Look.EDGE), Rect2(Vector2.ZERO, size))
	for i in STATS.size():
		var middle := size.x * (i + 0.5) / STATS.size()
		var value := Look.number(game.hero.actor.read(STATS[i]))
		Look.write(self, Vector2(middle, 28), value, 18, Look.GOLD if STATS[i] == hovered() else Look.TEXT)
		Look.write(self, Vector2(middle, 46), STATS[i], 11, Look.FAINT)
