## Draws what the rules announce: missiles, bursts, lightning, healing and deaths.
extends TimedDrawings


func _ready() -> void:
	world.event_raised.connect(_on_event)
	world.ability_used.connect(_on_ability)
	world.damaged.connect(_on_damaged)


func _on_event(event: StringName, actor: int, source: int, fields: Dictionary) -> void:
	var target := body(actor)
	if not target:
		return
	match event:
		&"Shot" when body(source):
			play(fields.seconds, _missile.bind(body(source).position, target.position, actor, _colour(source)))
		&"Burst":
			var tint := Style.FROST if target is Hero else Style.FIRE
			play(0.5, _ring.bind(target.position, fields.radius, tint))
			play(0.6, _shards.bind(target.position, fields.radius * 1.1, 26, tint))
		&"Arc" when body(source):
			play(0.2, _lightning.bind(body(source).position, target.position))
		&"Died":
			play(0.35, _ring.bind(target.position, 36, _colour(actor)))
			play(0.55, _shards.bind(target.position, 70, 12, _colour(actor)))


func _on_ability(actor: int, ability: StringName, target: int) -> void:
	if ability == &"Mend" and body(target):
		play(0.6, _beam.bind(actor, target))


func _on_damaged(actor: int, _source: int, _landed: float, _portions: Dictionary, _tags: PackedStringArray) -> void:
	if body(actor):
		play(0.25, _shards.bind(body(actor).position, 34, 5, Style.TEXT))


func _colour(actor: int) -> Color:
	return Style.colour(world.get_actor_node(actor).archetype)


func _missile(progress: float, from: Vector2, to: Vector2, target: int, tint: Color) -> void:
	if body(target):
		to = body(target).position
	var at := from.lerp(to, progress)
	for i in 10:
		Style.glow(self, at.move_toward(from, i * 5), 17 - i * 1.2, Color(tint, 0.7 - i * 0.06))
	draw_circle(at, 3, Color.WHITE, true, -1, true)


func _ring(progress: float, at: Vector2, radius: float, tint: Color) -> void:
	var reach := radius * ease(progress, 0.25)
	Style.glow(self, at, radius * 1.5, Color(tint, 0.55 * (1 - progress) ** 2))
	draw_circle(at, reach, Color(tint, 0.08 * (1 - progress)))
	draw_circle(at, reach, Color(tint, 1 - progress), false, 1 + 4 * (1 - progress), true)


func _shards(progress: float, at: Vector2, reach: float, shards: int, tint: Color) -> void:
	for i in shards:
		var way := Vector2.from_angle(i * 2.4 + at.x) * reach * (0.55 + 0.45 * fmod(i * 0.618, 1))
		var out := ease(progress, 0.35)
		draw_line(at + way * out, at + way * (out - 0.16 * (1 - progress)), Color(tint, 1 - progress), 1.5, true)


func _lightning(progress: float, from: Vector2, to: Vector2) -> void:
	var points := PackedVector2Array()
	for i in 9:
		points.append(from.lerp(to, i / 8.0) + from.direction_to(to).orthogonal() * randf_range(-12, 12) * sin(PI * i / 8))
	draw_polyline(points, Color(Style.VIOLET, 0.4 * (1 - progress)), 6, true)
	draw_polyline(points, Color(Color.WHITE, 1 - progress), 1.5, true)


func _beam(progress: float, from: int, to: int) -> void:
	if body(from) and body(to):
		draw_line(body(from).position, body(to).position, Color(Style.HEALTH, 0.6 * (1 - progress)), 3, true)
		Style.glow(self, body(from).position.lerp(body(to).position, progress), 22, Style.HEALTH)
