extends Node2D
## Paints the floor and the walls of its room, and adds the props and the torches.

const TILE := Room.TILE
const TORCH := preload("torch.tscn")
const BONES := preload("../art/bones.svg")
const PROPS: Dictionary[String, Texture2D] = {"O": preload("../art/pillar.svg"), "b": preload("../art/barrel.svg")}

@export var floor_color := Color("2c3044")
@export var wall_color := Color("44465f")

@onready var _room: Room = get_parent()


func _ready() -> void:
	for tile in _room.tiles:
		var mark := _room.tiles[tile]
		if mark == "T":
			_add(TORCH.instantiate(), tile)
		elif mark in PROPS:
			var prop := Sprite2D.new()
			prop.texture = PROPS[mark]
			prop.scale = Vector2(0.5, 0.5)
			prop.offset.y = 40.0 - prop.texture.get_height() / 2.0
			prop.modulate = wall_color.lightened(0.7)
			_add(prop, tile)


func _draw() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = _room.plan.hash()
	for tile in _room.tiles:
		if not _room.is_wall(tile):
			_draw_floor(tile, dice)
	for tile in _room.tiles:
		if not _room.is_wall(tile):
			_draw_shadows(tile)
		elif _is_face(tile):
			_draw_face(tile, dice)
		else:
			_draw_top(tile)


func _add(node: Node2D, tile: Vector2i) -> void:
	node.position = Room.center_of(tile)
	$"../Props".add_child(node)


func _is_face(tile: Vector2i) -> bool:
	return _room.is_wall(tile) and not _room.is_wall(tile + Vector2i.DOWN)


func _draw_floor(tile: Vector2i, dice: RandomNumberGenerator) -> void:
	var area := _area_of(tile)
	draw_rect(area, floor_color.darkened(0.4))
	var stones := 2 if dice.randf() < 0.22 else 1
	for index in stones * stones:
		var corner := Vector2(index % stones, floori(index / 2.0)) * TILE / stones
		_draw_stone(Rect2(area.position + corner, area.size / stones), floor_color, dice)
	if stones == 1 and dice.randf() < 0.2:
		var crack := PackedVector2Array([area.position + Vector2(dice.randf_range(14, 42), 1)])
		for bend in 3:
			crack.append(crack[-1] + Vector2(dice.randf_range(-6, 6), dice.randf_range(5, 11)))
		draw_polyline(crack, floor_color.darkened(0.45), 1.2, true)
	if _room.tiles[tile] == ",":
		draw_texture_rect(BONES, area, false, floor_color.lightened(0.4))


func _draw_stone(area: Rect2, color: Color, dice: RandomNumberGenerator) -> void:
	var shade := color.darkened(dice.randf_range(0.0, 0.18))
	draw_rect(area.grow(-1), shade.lightened(0.04))
	draw_rect(area.grow_individual(-1, -3, -1, -1), shade)


func _draw_face(tile: Vector2i, dice: RandomNumberGenerator) -> void:
	var area := _area_of(tile)
	var brick := Vector2(TILE / 2.0, TILE / 4.0)
	draw_rect(area, wall_color.darkened(0.6))
	for row in 4:
		for column in 2 + row % 2:
			var corner := area.position + Vector2(column - row % 2 * 0.5, row) * brick
			_draw_stone(Rect2(corner, brick).intersection(area.grow_individual(1, 0, 1, 0)), wall_color.darkened(row * 0.09), dice)
	draw_rect(Rect2(area.position, Vector2(TILE, 6)), wall_color.lightened(0.12))


# The top of a wall is dark, with a rim toward the room.
func _draw_top(tile: Vector2i) -> void:
	var area := _area_of(tile)
	draw_rect(area, wall_color.darkened(0.8))
	for side: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i(-1, -1), Vector2i(1, -1)]:
		if not _room.is_wall(tile + side) or _is_face(tile + side):
			draw_rect(area.intersection(Rect2(area.position + side * (TILE - 6), area.size)), wall_color.lightened(0.12))


func _draw_shadows(tile: Vector2i) -> void:
	var area := _area_of(tile)
	for side: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP]:
		if _room.is_wall(tile + side):
			for depth: float in [6, 12, 20]:
				draw_rect(area.intersection(Rect2(area.position + side * (TILE - depth), area.size)), Color(0, 0, 0, 0.14))
	if _room.tiles[tile] in PROPS:
		draw_circle(area.get_center() + Vector2(0, 3), TILE * 0.48, Color(0, 0, 0, 0.3), true, -1, true)


func _area_of(tile: Vector2i) -> Rect2:
	return Rect2(Vector2(tile) * TILE, Vector2.ONE * TILE)
