class_name Autopilot
extends Node
## Plays this player's hero, through the same calls as the keys and the mouse. Start the game with -- --autoplay.

const ATTACK_RANGES: Dictionary[StringName, float] = {&"Meteor": 420.0, &"Firebolt": 420.0, &"Bash": 100.0, &"Cleave": 95.0}

## Whether to go through the door once the room is clear.
var leaves := true

var _game: Game


func _init(game: Game) -> void:
	_game = game


func _ready() -> void:
	_game.player.set_physics_process(false)
	_game.field.room_changed.connect(func() -> void: print("Entered ", _game.field.room_name))


func _exit_tree() -> void:
	_game.player.set_physics_process(true)


func _physics_process(_delta: float) -> void:
	var hero := _game.player.hero
	if not hero:
		return
	var here := Field.flat(hero.get_position())
	var goal := here
	var foes := hero.select("one enemy by nearest")
	var loot := _game.field.dungeon.get_pile(&"Floor")
	if foes:
		var foe := _place_of(foes[0])
		_fight(hero, here, foe)
		if here.distance_to(foe) > 70.0 or not _game.field.room.is_clear(here, foe):
			goal = foe
	elif loot and hero.get_pile(&"Bag").size() < hero.read(&"BagSize"):
		goal = _place_of(loot[0])
	elif leaves:
		goal = _game.field.room.exit
	for item in hero.select("one in holder.Bag"):
		_game.player.use(&"Discard" if _has_one_like(hero, item) else &"Equip", item)
	_game.player.steer(_game.field.room.direction(here, goal))


func _fight(hero: LedgerActor, here: Vector2, foe: Vector2) -> void:
	if hero.read(&"Health") < hero.get_max(&"Health") / 2.0:
		_game.player.use(&"Mend")
	for ability in ATTACK_RANGES:
		if here.distance_to(foe) < ATTACK_RANGES[ability] and _game.field.room.is_clear(here, foe):
			_game.player.use(ability, foe)


func _has_one_like(hero: LedgerActor, item: int) -> bool:
	return not hero.select("all in holder.Worn where it.WornOn = target.WornOn", item).is_empty()


func _place_of(actor: int) -> Vector2:
	return Field.flat(_game.world.get_position(actor))
