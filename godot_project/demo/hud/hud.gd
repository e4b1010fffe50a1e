extends CanvasLayer
## Points the addon's controls at this player's hero, names the room, and describes the monster under the mouse.

const ABILITY_KEYS: Dictionary[StringName, Key] = {
	&"Cleave": KEY_1, &"Firebolt": KEY_2, &"Bash": KEY_3, &"Meteor": KEY_4, &"Mend": KEY_5,
}

var _notice_fade: Tween

@onready var _game: Game = owner
@onready var _hero_controls: Array[Control] = [%Health, %Mana, %Effects]


func _ready() -> void:
	for ability in ABILITY_KEYS:
		_add_button(ability)
	_game.announced.connect(_show_notice)
	%BagButton.pressed.connect(func() -> void: %Bag.visible = not %Bag.visible)
	%MenuButton.pressed.connect(%Menu.open)


func _process(_delta: float) -> void:
	var hero := _game.player.hero
	for control in _hero_controls:
		control.set(&"actor", hero)
	var dungeon := _game.field.dungeon
	if dungeon.is_alive():
		%RoomTitle.text = dungeon.describe(&"archetype", _game.field.room_name).title
		var monsters := _game.world.get_actors(&"Monster").size()
		var task := tr("The door is open") if dungeon.has(&"Cleared") else tr("Monsters: %d") % monsters
		%Progress.text = "%s  ·  %s" % [tr("Depth %d") % dungeon.read(&"Depth"), task]
	_describe(_monster_under_mouse())


func _add_button(ability: StringName) -> void:
	var button := LedgerAbilityButton.new()
	button.name = ability
	button.ability = ability
	button.target = _game.get_node("Player/Aim")
	button.custom_minimum_size = Vector2(64, 64)
	button.theme_type_variation = &"Slot"
	button.action_mode = BaseButton.ACTION_MODE_BUTTON_PRESS
	var key := InputEventKey.new()
	key.physical_keycode = ABILITY_KEYS[ability]
	button.shortcut = Shortcut.new()
	button.shortcut.events = [key]
	%Abilities.add_child(button)
	_hero_controls.append(button)


func _monster_under_mouse() -> LedgerActor:
	for id in _game.world.get_actors(&"Monster"):
		if Field.flat(_game.world.get_position(id)).distance_to(_game.player.aim.position) < 40.0:
			return _game.world.get_actor_node(id)
	return null


func _describe(monster: LedgerActor) -> void:
	%Target.visible = monster != null
	if monster:
		%TargetWords.actor = monster
		%TargetWords.subject = monster.get_archetype()
		%TargetHealth.actor = monster


func _show_notice(words: String) -> void:
	%Notice.text = words
	%Notice.modulate.a = 1.0
	if _notice_fade:
		_notice_fade.kill()
	_notice_fade = create_tween()
	_notice_fade.tween_property(%Notice, "modulate:a", 0.0, 0.5).set_delay(3.0)
