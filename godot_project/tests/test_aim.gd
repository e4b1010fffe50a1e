## What a scene can learn of a cast's aim, and which scene an actor gets, and where.
extends "suite.gd"

const SHOT := preload("shot.tscn")
const SOURCE := """
archetype Monster
  grants Meteor Curse Pray
archetype Slime from Monster
archetype KingSlime from Slime
archetype Rock
event Cast
ability Meteor
  target point
  cast 1s
  raise Cast on holder
ability Curse
  target one
  cast 1s
  raise Cast on holder
ability Pray
  cast 1s
  raise Cast on holder
"""


func start() -> LedgerWorld:
	var world := add_world("")
	world.load_source(SOURCE)
	return world


func aims(world: LedgerWorld, caster: int) -> Array:
	return Array(world.get_abilities(caster)).map(func(each: Dictionary) -> Array: return [each.cast_target, each.cast_at])


func test_a_cast_tells_where_it_is_aimed() -> void:
	var world := start()
	var caster := world.make(&"Monster")
	var rock := world.make(&"Rock")
	world.act(caster, &"Meteor", Vector2(3, 4))
	world.restore(world.save())
	same(aims(world, caster), [[0, Vector3(3, 4, 0)], [0, null], [0, null]])
	var replica := start()
	replica.follow(world.open_feed().take())
	same(aims(replica, caster), aims(world, caster))
	world.interrupt(caster)
	world.act(caster, &"Curse", rock)
	same(aims(world, caster), [[0, null], [rock, null], [0, null]])
	world.move(rock, Vector3(7, 0, 0))
	same(aims(world, caster)[1], [rock, Vector3(7, 0, 0)])
	world.interrupt(caster)
	world.act(caster, &"Pray")
	same(aims(world, caster), [[0, null], [0, null], [0, null]])


func test_a_scene_is_inherited_only_on_request() -> void:
	var world := start()
	var plain := PackedScene.new()
	plain.pack(own(Node2D.new()))
	world.scenes = {&"Monster": SHOT, &"Slime": plain}
	same(world.get_actor_node(world.make(&"KingSlime")), null)
	world.inherit_scenes = true
	same(world.get_actor_node(world.make(&"KingSlime")).get_parent().get_class(), "Node2D")
	same(world.get_actor_node(world.make(&"Rock")), null)


func test_an_actor_and_its_scene_start_at_the_place_given() -> void:
	var world := start()
	world.scenes = {&"Rock": SHOT}
	var rock := world.make(&"Rock", {}, Vector2(3, 4))
	same([world.get_position(rock), world.get_actor_node(rock).get_parent().position], [Vector3(3, 4, 0), Vector2(3, 4)])
	same(world.has_position(world.make(&"Monster")), false)
	for bad: Variant in [7, Vector2(NAN, 0)]:
		same(world.make(&"Rock", {}, bad), 0)
		one_error("place must be")
	same(world.get_actors().size(), 2)
