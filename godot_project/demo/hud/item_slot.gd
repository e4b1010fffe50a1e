class_name ItemSlot
extends Button
## One place in the bag, or on the hero. A click uses an ability on its item, and a right click discards the item.

var _player: Player
var _ability: StringName
var _item: LedgerActor


func _init(player: Player, ability: StringName, item: LedgerActor) -> void:
	_player = player
	_ability = ability
	_item = item
	custom_minimum_size = Vector2(54, 54)
	theme_type_variation = &"Slot"
	focus_mode = FOCUS_ACCESSIBILITY
	expand_icon = true
	disabled = not item
	if item:
		var look := item.describe(&"archetype", item.get_archetype())
		icon = load(look.icon)
		accessibility_name = look.title
		var frame: StyleBoxFlat = preload("theme.tres").get_stylebox(&"normal", &"Slot").duplicate()
		frame.border_color = ItemCard.color_of(item)
		frame.bg_color = frame.border_color.darkened(0.72)
		add_theme_stylebox_override(&"normal", frame)


func _pressed() -> void:
	_player.use(_ability, _item)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if _item and click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_player.use(&"Discard", _item)


func _make_custom_tooltip(_for_text: String) -> Object:
	return ItemCard.new(_player.hero, _ability, _item) if _item and _player.hero else null
