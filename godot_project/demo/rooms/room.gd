class_name Room
extends StaticBody2D
## Builds a room's walls from a plan in text, and finds lines of sight and paths in it.

const TILE := 56.0
const WALLS := "#TD"
const OBSTACLES := WALLS + "Ob"

## A character for each tile. [code]#[/code] is a wall, [code]T[/code] a wall with a torch and [code]D[/code] one with the door.
## [code]O[/code] is a pillar, [code]b[/code] a barrel, [code],[/code] bones and [code]@[/code] the entrance.
@export_multiline var plan := ""
## The monster that each other character of the plan stands for.
@export var legend: Dictionary[String, StringName]

var tiles: Dictionary[Vector2i, String] = {}
var spawns: Dictionary[Vector2, StringName] = {}
var entrance: Vector2
var exit: Vector2

var _paths := AStarGrid2D.new()


static func center_of(tile: Vector2i) -> Vector2:
	return (Vector2(tile) + Vector2(0.5, 0.5)) * TILE


static func tile_at(place: Vector2) -> Vector2i:
	return Vector2i((place / TILE).floor())


# This comes before the _ready of the node that paints the room.
func _enter_tree() -> void:
	var rows := plan.split("\n", false)
	_paths.region = Rect2i(0, 0, rows[0].length(), rows.size())
	_paths.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_paths.update()
	for y in rows.size():
		for x in rows[y].length():
			_add_tile(Vector2i(x, y), rows[y][x])


func is_wall(tile: Vector2i) -> bool:
	return tiles.get(tile, "#") in WALLS


## Whether no obstacle stands between two places.
func is_clear(from: Vector2, to: Vector2) -> bool:
	var steps := ceili(from.distance_to(to) / 8.0)
	for step in range(1, steps):
		var place := from.lerp(to, float(step) / steps)
		var tile := tile_at(place)
		if is_wall(tile) or tiles[tile] in OBSTACLES and place.distance_to(center_of(tile)) < TILE * 0.4:
			return false
	return true


## The way to walk from one place to reach another.
func direction(from: Vector2, to: Vector2) -> Vector2:
	if from.distance_to(to) < 8.0:
		return Vector2.ZERO
	var side := from.direction_to(to).orthogonal() * TILE * 0.25
	if is_clear(from + side, to + side) and is_clear(from - side, to - side):
		return from.direction_to(to)
	var path := _paths.get_id_path(tile_at(from), tile_at(to), true)
	return from.direction_to(center_of(path[1]) if path.size() > 1 else to)


func _add_tile(tile: Vector2i, mark: String) -> void:
	tiles[tile] = mark
	if mark in OBSTACLES:
		_paths.set_point_solid(tile)
		_add_shape(tile, mark in WALLS)
	if mark in legend:
		spawns[center_of(tile)] = legend[mark]
	elif mark == "@":
		entrance = center_of(tile)
	elif mark == "D":
		exit = center_of(tile + Vector2i.DOWN)


func _add_shape(tile: Vector2i, square: bool) -> void:
	var collider := CollisionShape2D.new()
	if square:
		collider.shape = RectangleShape2D.new()
		collider.shape.size = Vector2.ONE * TILE
	else:
		collider.shape = CircleShape2D.new()
		collider.shape.radius = TILE * 0.4
	collider.position = center_of(tile)
	add_child(collider)
