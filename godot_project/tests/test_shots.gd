extends "action_suite.gd"

const SHOT := preload("shot.tscn")


func add_solid_foe() -> void:
	var body := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	world.move(foe, Vector3(100, 0, 0))
	add_node(foe, body)


func test_a_shot_lands_by_itself_until_it_is_taken_over() -> void:
	start()
	var heard := record(world, "launched")
	world.act(mage, &"Spark", foe)
	same(heard, [["launched", foe + 1, &"Bolt", mage, Vector3.ZERO, Vector3(5, 0, 0)]])
	world.advance(5)
	same(world.read(foe, &"Health"), 80.0)
	world.take_over_shots(&"Bolt")
	world.act(mage, &"Spark", foe)
	var shot: int = heard[1][1]
	world.apply(&"Might", mage)
	world.advance(20)
	world.restore(world.save())
	same(world.get_flight(shot), {"source": mage, "from": Vector3.ZERO, "toward": Vector3(5, 0, 0), "speed": 10.0})
	same([world.hit(shot, foe), world.hit(shot, foe), world.hit(mage, foe)], [true, false, false])
	same(world.read(foe, &"Health"), 60.0)
	same([world.get_flight(shot), world.get_flight(mage)], [{}, {}])
	check(not world.hit(shot, 999))
	one_error("hit", "999")


func test_an_entry_in_scenes_takes_over_while_it_is_there() -> void:
	start()
	world.scenes[&"Bolt"] = SHOT
	world.act(mage, &"Spark", foe)
	world.act(mage, &"Twin", foe)
	world.advance(20)
	same(world.read(foe, &"Health"), 100.0)
	same(world.get_children().map(func(scene: Node) -> Vector2: return scene.velocity), [Vector2(10, 0), Vector2(10, 0)])
	world.scenes.erase(&"Bolt")
	world.act(mage, &"Spark", foe)
	world.advance(20)
	same(world.read(foe, &"Health"), 80.0)


func test_a_shot_flies_on_after_a_restore() -> void:
	start()
	world.scenes = {&"Bolt": SHOT}
	world.act(mage, &"Spark", foe)
	world.get_child(0).position.x = 3
	var save := world.save()
	world.free()
	world = add_world(ACTION)
	world.scenes = {&"Bolt": SHOT}
	world.restore(save)
	same([world.get_child(0).position, world.get_child(0).velocity], [Vector2(3, 0), Vector2(10, 0)])


# Godot refuses a new collision shape inside body_entered.
func test_a_hit_in_the_physics_can_launch_another_shot() -> void:
	start()
	add_solid_foe()
	world.scenes = {&"Bolt": SHOT}
	var heard := record(world, "damaged")
	world.act(mage, &"Chain", foe)
	await physics_frames(40)
	same(heard.map(func(hit: Array) -> Array: return hit.slice(2, 4)), [[mage, 1.0], [mage, 2.0]])
	same(world.get_child_count(), 0)
