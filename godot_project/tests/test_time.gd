## auto_advance.
extends "suite.gd"


func ticks_in(world: LedgerWorld, count: int) -> int:
	await tree.physics_frame
	var before := world.get_tick()
	await physics_frames(count)
	return world.get_tick() - before


func running_world(rate: int) -> LedgerWorld:
	var world: LedgerWorld = own(LedgerWorld.new())
	world.load_source("rate %d\n" % rate)
	tree.root.add_child(world)
	return world


func test_the_rate_is_the_catalogs() -> void:
	for rate: int in [10, 60, 150]:
		same(await ticks_in(running_world(rate), 60), rate)


func test_at_the_physics_rate_each_frame_is_one_tick() -> void:
	var world := running_world(60)
	var ticks := []
	for i in 200:
		ticks.append(await ticks_in(world, 1))
	same(ticks.count(1), 200)


func test_time_scale_pause_and_the_switch() -> void:
	var world := running_world(60)
	Engine.time_scale = 0.5
	await frames(2)
	same(await ticks_in(world, 20), 10)
	tree.paused = true
	same(await ticks_in(world, 20), 0)
	tree.paused = false
	world.auto_advance = false
	same(await ticks_in(world, 20), 0)
	world.auto_advance = true
	same(await ticks_in(world, 20), 10)


class Extended extends LedgerWorld:
	var frames := 0

	func _physics_process(_delta: float) -> void:
		frames += 1


func test_a_script_with_its_own_physics_process() -> void:
	var world: Extended = own(Extended.new())
	world.catalog = RULES
	tree.root.add_child(world)
	var heard := record(world, "damaged")
	world.apply(&"Burn", world.make(&"Fighter"))
	same(await ticks_in(world, 66), 11)
	same([heard.size(), world.frames > 0], [1, true])


func test_leaving_the_tree_keeps_the_state() -> void:
	var world := add_world()
	var a := world.make(&"Fighter")
	var heard := record(world, "reloaded")
	tree.root.remove_child(world)
	tree.root.add_child(world)
	same([world.is_alive(a), heard], [true, []])
