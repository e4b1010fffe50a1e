class_name LedgerAbilityButton
extends Button
## Uses an actor's ability when pressed, and shows its icon, cooldown, charges, cast and [LedgerTooltip].
##
## Give it a [member BaseButton.shortcut] for a key. It shows the ability's icon, or else its title, unless you set
## [member Button.icon] or [member Button.text]. It is themed as a [Button]. The theme type [code]LedgerAbilityButton[/code]
## adds the constant [code]cast_height[/code], and the colours [code]cooldown_color[/code], [code]refused_color[/code],
## [code]cast_color[/code], [code]number_color[/code] and [code]number_outline_color[/code].

## The button has called [method LedgerActor.act], which gave this answer.
signal acted(outcome: LedgerWorld.Outcome)

const Look := preload("look.gd")
const Source := preload("source.gd")
const Tooltip := preload("tooltip.gd")

const CORNER_SCALE := 0.75

## The actor that has the ability. When empty, it is the nearest [LedgerActor] above this node.
@export var actor: LedgerActor
## The ability to show and use.
@export var ability: StringName
## What to aim at: a [LedgerActor] or its parent, or for an ability that takes a point, any [Node2D] or [Node3D].
## When empty, [method LedgerActor.find_target] picks an actor, and a point is where the mouse is in a 2D game.
@export var target: Node
## Turn this off to use the ability from your own handler of [signal BaseButton.pressed].
@export var acts := true

## The ability's entry of [method LedgerActor.get_abilities]. It is empty while the actor lacks the ability.
var state := {}
## What [method LedgerActor.act] would answer.
var outcome := LedgerWorld.NOT_GRANTED

var _look := Look.new(self, &"LedgerAbilityButton")
var _source := Source.new(self)
var _description := {}
var _shown_icon: Texture2D
var _shown_text := ""


func _init() -> void:
	expand_icon = true
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	custom_minimum_size = Vector2(56, 56)
	# With focus, the key that jumps or confirms would use the ability again.
	focus_mode = FOCUS_ACCESSIBILITY


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		refresh()


func _pressed() -> void:
	refresh()
	if acts and _description:
		acted.emit(_source.actor.act(ability, _aim()))


func _draw() -> void:
	var area := Rect2(Vector2.ZERO, size)
	var casting: bool = state.get("cast", 0.0) > 0.0
	if outcome not in [LedgerWorld.DONE, LedgerWorld.STARTED, LedgerWorld.COOLDOWN] and not casting:
		draw_rect(area, _look.color(&"refused_color"))
	if state.get("remaining", 0.0) > 0.0:
		Look.sweep(self, area, 1.0 - state.remaining / state.cooldown, 1.0, _look.color(&"cooldown_color"))
		if outcome == LedgerWorld.COOLDOWN:
			_look.write(self, _look.countdown(state.remaining, state.counts), area, Vector2(0.5, 0.5))
	if casting:
		var left: float = state.cast_remaining / state.cast
		var bar := Vector2(size.x * (left if _description.channel else 1.0 - left), _look.constant(&"cast_height"))
		draw_rect(Rect2(Vector2(0, size.y - bar.y), bar), _look.color(&"cast_color"))
	if state.get("max_charges", 1) > 1:
		_look.write(self, "×%d" % state.charges, area.grow(-2), Vector2.ONE, CORNER_SCALE)
	if shortcut and shortcut.has_valid_event():
		_look.write(self, shortcut.get_as_text().get_slice(" ", 0), area.grow(-2), Vector2.ZERO, CORNER_SCALE)


func _make_custom_tooltip(_for_text: String) -> Object:
	return Tooltip.about(_source.actor, &"ability", ability) if _description else null


## Reads the actor now. The button does this in each frame.
func refresh() -> void:
	var description := _source.describe(&"ability", ability) if _source.follow(actor) and ability else {}
	if not is_same(description, _description):
		_show_description(description)
	var new_state := {}
	var new_outcome := LedgerWorld.NOT_GRANTED
	if description:
		for granted in _source.actor.get_abilities():
			if granted.ability == ability:
				new_state = granted
				new_outcome = _source.actor.can_act(ability, _aim()).outcome
	if new_state != state or new_outcome != outcome:
		state = new_state
		outcome = new_outcome
		queue_redraw()


func _show_description(description: Dictionary) -> void:
	_description = description
	if icon == _shown_icon:
		_shown_icon = _source.icon(description)
		icon = _shown_icon
	if text == _shown_text:
		_shown_text = "" if icon else description.get("title", "")
		text = _shown_text
	accessibility_name = description.get("title", "")


func _aim() -> Variant:
	var aimed_at := Source.actor_of(target) if is_instance_valid(target) else null
	if _description.target == "actor":
		return aimed_at.get_id() if aimed_at else _source.actor.find_target(ability)
	if _description.target == "none":
		return 0
	if is_instance_valid(target) and (target is Node2D or target is Node3D):
		return target.global_position
	if aimed_at:
		return aimed_at.get_position()
	var body := _source.actor.get_parent() as Node2D
	if body and body.is_inside_tree():
		return body.get_global_mouse_position()
	return 0
