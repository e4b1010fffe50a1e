## The icons of abilities and effects.
class_name Icons

## Each is strokes of x, y pairs, within 10 of the centre. A stroke that ends where it began is filled.
const STROKES: Dictionary[StringName, Array] = {
	&"Spark": [[0, -10, 2.5, -2.5, 10, 0, 2.5, 2.5, 0, 10, -2.5, 2.5, -10, 0, -2.5, -2.5, 0, -10]],
	&"Meteor": [[-4, -1, 0, 0, 1, 4, -1, 8, -5, 9, -8, 8, -9, 5, -8, 1, -4, -1], [2, -2, 9, -9], [-2, -4, 3, -9], [4, 2, 9, -3]],
	&"Nova": [[0, -10, 0, 10], [-9, -5, 9, 5], [-9, 5, 9, -5], [-3, -8, 0, -5, 3, -8], [-3, 8, 0, 5, 3, 8]],
	&"Ward": [[0, -10, 8, -7, 8, 1, 5, 6.5, 0, 10, -5, 6.5, -8, 1, -8, -7, 0, -10]],
	&"Dash": [[-8, -8, -1, 0, -8, 8], [1, -8, 8, 0, 1, 8]],
	&"Ember": [[1, -10, 7, 0, 7, 5, 3, 9, -3, 9, -7, 5, -7, 0, -4, -5, -2, -1, 1, -10]],
	&"Storm": [[3, -10, -7, 2, -1, 2, -3, 10, 7, -2, 1, -2, 3, -10]],
	&"Keen": [[0, -7, 7, 0, 0, 7, -7, 0, 0, -7], [0, -10, 0, -3], [0, 10, 0, 3], [-10, 0, -3, 0], [10, 0, 3, 0]],
	&"Leech": [[0, -4, 4, -8, 8, -7, 9, -2, 0, 9, -9, -2, -8, -7, -4, -8, 0, -4]],
	&"Mending": [[-3, -9, 3, -9, 3, -3, 9, -3, 9, 3, 3, 3, 3, 9, -3, 9, -3, 3, -9, 3, -9, -3, -3, -3, -3, -9]],
}
const SHARED_ICONS: Dictionary[StringName, StringName] = {&"Warded": &"Ward", &"Burning": &"Ember", &"Swift": &"Dash"}


## Something that a designer has just added has no icon yet, and gets its first letter.
static func paint(on: CanvasItem, thing: StringName, at: Vector2, radius: float, tint: Color) -> void:
	var strokes: Array = STROKES.get(SHARED_ICONS.get(thing, thing), [])
	if strokes.is_empty():
		Style.write(on, at + Vector2(0, radius * 0.7), thing.left(1), int(radius * 2), tint)
	for stroke: Array in strokes:
		var points := PackedVector2Array()
		for i in range(0, stroke.size(), 2):
			points.append(at + Vector2(stroke[i], stroke[i + 1]) * radius / 10)
		if points[0] == points[-1]:
			on.draw_colored_polygon(points.slice(1), Color(tint, tint.a * 0.35))
		on.draw_polyline(points, tint, radius / 9, true)
