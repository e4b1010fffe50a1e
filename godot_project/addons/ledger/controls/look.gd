## The theme items of one kind of control, and the drawing that the controls share.
extends RefCounted

const DEFAULTS := preload("default_theme.tres")

var _control: Control
var _type: StringName


func _init(control: Control, type: StringName) -> void:
	_control = control
	_type = type


## An item comes from the control's own overrides or type variation, or else the theme's type, or else the defaults.
func color(item: StringName) -> Color:
	for type: StringName in [&"", _type]:
		if _control.has_theme_color(item, type):
			return _control.get_theme_color(item, type)
	return DEFAULTS.get_color(item, _type)


func constant(item: StringName) -> int:
	for type: StringName in [&"", _type]:
		if _control.has_theme_constant(item, type):
			return _control.get_theme_constant(item, type)
	return DEFAULTS.get_constant(item, _type)


func box(item: StringName) -> StyleBox:
	for type: StringName in [&"", _type]:
		if _control.has_theme_stylebox(item, type):
			return _control.get_theme_stylebox(item, type)
	return DEFAULTS.get_stylebox(item, _type)


## Writes outlined text in an area. The corner runs from (0, 0) at the top left to (1, 1).
func write(canvas: CanvasItem, text: String, area: Rect2, corner: Vector2, scale := 1.0) -> void:
	var font := _control.get_theme_font(&"font")
	var font_size := roundi(_control.get_theme_font_size(&"font_size") * scale)
	var room := area.size - font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	var at := area.position + room * corner + Vector2(0, font.get_ascent(font_size))
	canvas.draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, 4, color(&"number_outline_color"))
	canvas.draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, color(&"number_color"))


## Covers the part of an area that a clock's hand sweeps from one share of a turn to another.
static func sweep(canvas: CanvasItem, area: Rect2, start: float, end: float, tint: Color) -> void:
	# The hand is measured in eighths of a turn, so that each triangle ends at a corner or at the middle of an edge.
	var from := 8.0 * maxf(start, 0.0)
	var last := 8.0 * minf(end, 1.0)
	while from < last:
		var to := minf(floorf(from) + 1.0, last)
		canvas.draw_primitive([area.get_center(), _edge_at(area, from), _edge_at(area, to)], [tint], [])
		from = to


## Writes a number as `describe` does: to two decimal places, or to two significant digits if that is more.
static func number(value: float) -> String:
	# In whole millionths a half is exact, so it rounds the same way as in the engine.
	var millionths := roundi(value * 1e6)
	var unit := 10_000
	while unit > 1 and absi(millionths) < 10 * unit:
		unit = roundi(unit / 10.0)
	var rounded := roundi(millionths / float(unit)) * unit / 1e6
	return String.num(rounded, 2 if absf(rounded) >= 0.1 else 6).trim_suffix(".0")


## Writes what is left of a timer in a few characters. It rounds up, so that a running timer never shows 0.
func countdown(left: float, counts: StringName) -> String:
	if counts.is_empty() and left > 90.0:
		return tr("%smin") % ceili(left / 60.0)
	return "%.1f" % (ceilf(left * 10.0 - 0.001) / 10.0) if counts.is_empty() and left <= 2.9 else str(ceili(left))


static func _edge_at(area: Rect2, eighths: float) -> Vector2:
	var hand := Vector2.UP.rotated(eighths * TAU / 8.0)
	return area.get_center() + hand / maxf(absf(hand.x), absf(hand.y)) * area.size / 2.0
