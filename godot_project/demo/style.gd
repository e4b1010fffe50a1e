## The demo's palette, and how each name of the catalog is shown.
class_name Style

const NIGHT := Color("080b14")
const FLOOR := Color("111829")
const PANEL := Color("0d1322ee")
const EDGE := Color("2b3757")
const TEXT := Color("e9eefb")
const FAINT := Color("8896ba")
const HERO := Color("5fe0ff")
const HEALTH := Color("5be39b")
const MANA := Color("6c8dff")
const FIRE := Color("ff9447")
const FROST := Color("b4e9ff")
const GOLD := Color("ffd76a")
const HARM := Color("ff5677")
const VIOLET := Color("bd8cff")

const COLOURS: Dictionary[StringName, Color] = {
	&"Hero": HERO, &"Medic": HEALTH, &"Grunt": HARM, &"Runner": Color("ff8ad0"), &"Spitter": FIRE, &"Brute": VIOLET,
	&"Spark": HERO, &"Meteor": FIRE, &"Crater": FIRE, &"Nova": FROST, &"Ward": GOLD, &"Dash": HEALTH,
	&"Burning": FIRE, &"Warded": GOLD, &"Mending": HEALTH, &"Fire": FIRE, &"Frost": FROST, &"Shock": HERO,
	&"Ember": FIRE, &"Storm": VIOLET, &"Keen": GOLD, &"Swift": HERO, &"Leech": HARM,
}

static var halo := _make_halo()
static var bold := _make_bold()


static func colour(thing: StringName) -> Color:
	return COLOURS.get(thing, TEXT)


static func number(value: float) -> String:
	return String.num(value, 2).trim_suffix(".0")


## The corners of a regular polygon, the first of them at [param turn].
static func corners(sides: int, radius: float, turn := 0.0) -> PackedVector2Array:
	var points := PackedVector2Array()
	for i in sides:
		points.append(Vector2.from_angle(turn + TAU * i / sides) * radius)
	return points


static func glow(on: CanvasItem, at: Vector2, radius: float, tint: Color) -> void:
	on.draw_texture_rect(halo, Rect2(at, Vector2.ZERO).grow(radius), false, tint)


static func shape(on: CanvasItem, points: PackedVector2Array, fill: Color, line: Color, width := 2.0) -> void:
	on.draw_colored_polygon(points, fill)
	on.draw_polyline(points + points.slice(0, 2), line, width, true)


static func box(fill: Color, line := Color.TRANSPARENT, corner := 8) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = fill
	style.border_color = line
	style.set_border_width_all(1 if line.a > 0 else 0)
	style.set_corner_radius_all(corner)
	return style


static func bar(on: CanvasItem, area: Rect2, fraction: float, tint: Color) -> void:
	on.draw_style_box(box(Color(tint.darkened(0.8), 0.9), Color.TRANSPARENT, 4), area)
	area.size.x *= clampf(fraction, 0, 1)
	if area.size.x >= 1:
		on.draw_style_box(box(tint, Color.TRANSPARENT, 4), area)


## Writes on the baseline at [param at]. An [param anchor] of 0 starts there, 0.5 centres, and 1 ends there.
static func write(on: CanvasItem, at: Vector2, text: String, size: int, tint := TEXT, anchor := 0.5) -> void:
	at.x -= bold.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x * anchor
	on.draw_string_outline(bold, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, 4, Color(NIGHT, tint.a * 0.8))
	on.draw_string(bold, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, tint)


static func _make_halo() -> Texture2D:
	var texture := GradientTexture2D.new()
	texture.gradient = Gradient.new()
	texture.gradient.offsets = [0.0, 0.25, 0.55, 1.0]
	texture.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0.5), Color(1, 1, 1, 0.13), Color(1, 1, 1, 0)]
	texture.fill = GradientTexture2D.FILL_RADIAL
	texture.fill_from = Vector2(0.5, 0.5)
	texture.fill_to = Vector2(1, 0.5)
	return texture


static func _make_bold() -> Font:
	var font := FontVariation.new()
	font.variation_embolden = 0.25
	return font
