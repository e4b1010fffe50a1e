class_name Game
extends Node2D
## Starts, saves and loads a game, and gives each player a hero. The world holds all of the game's state, even the room.

## Something has happened that the players should be told of.
signal announced(words: String)

const SAVE_FILE := "user://dungeon.save"

var _empty_dungeon: PackedByteArray

@onready var world: LedgerWorld = $World
@onready var sync: LedgerSync = $World/Sync
@onready var session: Session = $Session
@onready var field: Field = $Field
@onready var player: Player = $Player


func _ready() -> void:
	_empty_dungeon = world.save()
	sync.peer_joined.connect(_give_hero)
	sync.peer_left.connect(_give_heroes.unbind(1))
	session.ended.connect(_go_on_alone)
	if "--autoplay" in OS.get_cmdline_user_args():
		seed(1)
		add_child(Autopilot.new(self))
	else:
		$Hud/Screen/Menu.open()
	new_game()


func new_game() -> void:
	world.restore(_empty_dungeon)
	world.seed = randi()
	field.enter_room()
	_give_heroes()


func save_game() -> void:
	var file := FileAccess.open(SAVE_FILE + ".new", FileAccess.WRITE)
	var written := file != null and file.store_buffer(world.save())
	if file:
		file.close()
	# The old save is replaced only by a whole new one.
	var saved := written and DirAccess.rename_absolute(SAVE_FILE + ".new", SAVE_FILE) == OK
	announced.emit(tr("Saved") if saved else tr("The game could not be saved"))


func load_game() -> void:
	if world.restore(FileAccess.get_file_as_bytes(SAVE_FILE)):
		_give_heroes()
		announced.emit(tr("Loaded"))
	else:
		announced.emit(tr("The save could not be opened"))


## Gives each player a hero, and marks the other heroes as away.
func _give_heroes() -> void:
	var peers := PackedInt32Array([multiplayer.get_unique_id()]) + multiplayer.get_peers()
	for hero in world.get_actors(&"Hero"):
		if sync.get_controller(hero) not in peers:
			sync.set_controller(hero, 0)
			world.apply(&"Away", hero)
		else:
			world.remove(&"Away", hero)
	for peer in peers:
		_give_hero(peer)


## A player takes the oldest hero that is free, or else a new one.
func _give_hero(peer: int) -> void:
	if sync.get_controlled(peer):
		return
	var heroes := Array(world.get_actors(&"Hero"))
	var free := heroes.filter(func(each: int) -> bool: return sync.get_controller(each) == 0)
	var hero: int = free[0] if free else world.make(&"Hero", {}, field.entrance_for(heroes.size()))
	world.remove(&"Away", hero)
	sync.set_controller(hero, peer)


func _go_on_alone() -> void:
	if world.is_replica():
		world.stop_following()
		new_game()
	else:
		_give_heroes()
