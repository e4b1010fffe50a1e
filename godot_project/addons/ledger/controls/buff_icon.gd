## One effect in a [LedgerBuffBar].
extends Control

const Look := preload("look.gd")
const Source := preload("source.gd")
const Tooltip := preload("tooltip.gd")

const NUMBER_SCALE := 0.75

var effect: StringName
## The effect's entry of [method LedgerActor.get_effects].
var state := {}

var _description := {}
var _look: Look
var _source: Source


func _init(shown: StringName, look: Look, source: Source) -> void:
	name = shown
	effect = shown
	_look = look
	_source = source
	size_flags_vertical = SIZE_SHRINK_BEGIN


func _draw() -> void:
	var slot := _look.box(&"slot")
	var area := Rect2(Vector2.ZERO, size)
	var inside := Rect2(slot.get_offset(), size - slot.get_minimum_size())
	draw_style_box(slot, area)
	var texture := _source.icon(_description)
	if texture:
		draw_texture_rect(texture, inside, false)
	else:
		_look.write(self, _description.title.left(2), inside, Vector2(0.5, 0.5))
	if state.duration > 0.0:
		Look.sweep(self, inside, 0.0, 1.0 - state.remaining / state.duration, _look.color(&"spent_color"))
		_look.write(self, _look.countdown(state.remaining, state.counts), area, Vector2(0.1, 1.1), NUMBER_SCALE)
	if state.stacks > 1:
		_look.write(self, "×%d" % state.stacks, area, Vector2(1.0, -0.1), NUMBER_SCALE)


func _make_custom_tooltip(_for_text: String) -> Object:
	return Tooltip.about(_source.actor, &"effect", effect)


func show_state(held: Dictionary) -> void:
	custom_minimum_size = Vector2.ONE * _look.constant(&"icon_size")
	var description := _source.describe(&"effect", effect)
	if held != state or not is_same(description, _description):
		state = held
		_description = description
		accessibility_name = description.title
		queue_redraw()
