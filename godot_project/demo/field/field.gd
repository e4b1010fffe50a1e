class_name Field
extends Node2D
## Shows the room that the rules say the party is in. The world adds the scenes of fighters, shots and items below this node.

signal room_changed

@export var world: LedgerWorld
@export var dungeon: LedgerActor

var room: Room
var room_name: StringName


static func flat(place: Vector3) -> Vector2:
	return Vector2(place.x, place.y)


func _ready() -> void:
	world.sight = _sees
	dungeon.event_raised.connect(_on_event)
	world.restored.connect(_show_room.unbind(1))


# A guest learns of the room from its packets.
func _process(_delta: float) -> void:
	_show_room()


## On the host, fills the room with its monsters, and brings the heroes to its entrance.
func enter_room() -> void:
	_show_room()
	var heroes := world.get_actors(&"Hero")
	for index in heroes.size():
		(world.get_actor_node(heroes[index]).get_parent() as Hero).position = entrance_for(index)
	for door in world.get_actors(&"Door"):
		world.destroy(door)
	world.make(&"Door", {}, room.exit)
	for place in room.spawns:
		world.make(room.spawns[place], {}, place)


## Where a hero stands on entering the room, given how many have come before it.
func entrance_for(index: int) -> Vector2:
	return room.entrance + Vector2.from_angle(index * TAU / 4.0) * 36.0


func _show_room() -> void:
	if not dungeon.is_alive() or dungeon.get_slot(&"Room") == room_name:
		return
	if room:
		remove_child(room)
		room.queue_free()
	room_name = dungeon.get_slot(&"Room")
	room = (load(world.describe(&"archetype", room_name).meta.scene) as PackedScene).instantiate()
	add_child(room)
	room_changed.emit()


func _sees(viewer: int, other: int) -> bool:
	return room.is_clear(flat(world.get_position(viewer)), flat(world.get_position(other)))


func _on_event(event: StringName, _source: int, _fields: Dictionary) -> void:
	if event == &"Entered" and not world.is_replica():
		enter_room()
