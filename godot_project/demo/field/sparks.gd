extends Node2D
## Draws what the world's signals tell of: swings, blasts and floating numbers. It also marks where a cast will land.

const GLOW := preload("../art/glow.tres")
const THEME := preload("../hud/theme.tres")
const COLORS: Dictionary[StringName, Color] = {&"Fire": Color("ffb347"), &"Frost": Color("8fdcff")}
const DANGER := Color("ff5a4d")
const HEALING := Color("7dea8b")
## Numbers take these places in turn, so that those of one moment do not overlap.
const WORD_OFFSETS: Array[Vector2] = [Vector2(-26, -40), Vector2(0, -68), Vector2(26, -34)]

@export var world: LedgerWorld


class Spark:
	## Draws the spark, given how much of its life has passed, from 0 to 1.
	var paint: Callable
	var seconds: float
	var age := 0.0


var _sparks: Array[Spark] = []
var _words_shown := 0


func _ready() -> void:
	world.event_raised.connect(_on_event)
	world.damaged.connect(_on_damaged)
	world.healed.connect(_on_healed)
	world.cast_ended.connect(_on_cast_ended)


func _process(delta: float) -> void:
	for spark in _sparks:
		spark.age += delta / spark.seconds
	_sparks = _sparks.filter(func(spark: Spark) -> bool: return spark.age < 1.0)
	queue_redraw()


func _draw() -> void:
	for fighter in world.get_actors(&"Fighter"):
		for ability in world.get_abilities(fighter):
			if ability.cast > 0.0:
				_draw_warning(fighter, ability)
	for spark in _sparks:
		spark.paint.call(spark.age)


func _on_event(event: StringName, actor: int, _source: int, fields: Dictionary) -> void:
	match event:
		&"Swept":
			var from := _place_of(actor)
			var angle := from.angle_to_point(Vector2(fields.x, fields.y))
			_add(0.25, _draw_swing.bind(from, angle, fields.reach, deg_to_rad(fields.arc), _color_of(actor, Color("dcecff"))))
		&"Burst":
			_add(0.5, _draw_blast.bind(Vector2(fields.x, fields.y), fields.radius, _color_of(actor, COLORS.Fire)))
		&"Died":
			_add(0.4, _draw_blast.bind(_place_of(actor), 34.0, Color("b9a8ff")))


func _on_damaged(actor: int, _source: int, landed: float, portions: Dictionary, tags: PackedStringArray) -> void:
	var color: Color = DANGER if world.has(actor, &"Player") else COLORS.get(portions.keys()[0], Color.WHITE)
	var critical := "Crit" in tags
	_float_words(actor, "%d%s" % [ceili(landed), "!" if critical else ""], color, 30 if critical else 14 if landed < 10.0 else 20)


func _on_healed(actor: int, _source: int, landed: float) -> void:
	if landed >= 1.0:
		_float_words(actor, "+%d" % landed, HEALING, 18)


func _on_cast_ended(actor: int, _ability: StringName, outcome: LedgerWorld.Outcome) -> void:
	if outcome == LedgerWorld.INTERRUPTED:
		_float_words(actor, tr("Interrupted"), Color("ffe27a"), 16)


func _float_words(actor: int, words: String, color: Color, font_size: int) -> void:
	_words_shown += 1
	var offset := WORD_OFFSETS[_words_shown % WORD_OFFSETS.size()]
	_add(0.9, _draw_words.bind(_place_of(actor) + offset, words, color, font_size))


func _add(seconds: float, paint: Callable) -> void:
	var spark := Spark.new()
	spark.seconds = seconds
	spark.paint = paint
	_sparks.append(spark)


func _draw_warning(caster: int, cast: Dictionary) -> void:
	var radius: float = world.describe(&"ability", cast.ability, caster).shows.get("radius", 0.0)
	if radius > 0.0:
		var center := _place_of(caster) if cast.cast_at is not Vector3 else Field.flat(cast.cast_at)
		var color := _color_of(caster, COLORS.Fire)
		draw_circle(center, radius * (1.0 - cast.cast_remaining / cast.cast), Color(color, 0.16))
		draw_circle(center, radius, Color(color, 0.7), false, 2.0, true)


func _draw_swing(age: float, from: Vector2, angle: float, reach: float, arc: float, color: Color) -> void:
	const STEPS := 20
	var center := from + Vector2(0, -14)
	for step in STEPS:
		var corners := PackedVector2Array()
		for corner: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)]:
			var along := float(step + corner.x) / STEPS
			var width := 0.5 * sin(along * along * PI)
			corners.append(center + Vector2.from_angle(angle + arc * (along * minf(0.4 + age * 3.0, 1.0) - 0.5)) * reach * (1.0 - width * corner.y))
		var edge := Color(color, 1.0 - age * age)
		draw_primitive(corners, [edge, edge, Color(color, 0), Color(color, 0)], [])


func _draw_blast(age: float, center: Vector2, radius: float, color: Color) -> void:
	var reach := radius * ease(age, 0.25)
	draw_texture_rect(GLOW, Rect2(center, Vector2.ZERO).grow(radius * 1.5), false, Color(color, 1.0 - age))
	draw_circle(center, reach, Color(color.lightened(0.4), 1.0 - age), false, 1.0 + radius * 0.06 * (1.0 - age), true)
	for ember in 16:
		var way := Vector2.from_angle(ember * 2.4) * reach * (0.6 + ember % 4 * 0.2)
		draw_line(center + way * 0.82, center + way, Color(color.lightened(0.6), 1.0 - age), 2.0, true)


func _draw_words(age: float, from: Vector2, words: String, color: Color, font_size: int) -> void:
	var font := THEME.get_font(&"font", &"Title")
	var at := from + Vector2(-100, -36.0 * ease(age, 0.4))
	var alpha := minf(3.0 * (1.0 - age), 1.0)
	draw_string_outline(font, at, words, HORIZONTAL_ALIGNMENT_CENTER, 200, font_size, 6, Color(0, 0, 0, alpha))
	draw_string(font, at, words, HORIZONTAL_ALIGNMENT_CENTER, 200, font_size, Color(color, alpha))


func _place_of(actor: int) -> Vector2:
	return Field.flat(world.get_position(actor))


func _color_of(actor: int, friendly: Color) -> Color:
	return friendly if world.has(actor, &"Player") else DANGER
