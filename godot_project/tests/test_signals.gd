## A world's signals, and handlers that do their worst.
extends "suite.gd"


func test_each_signal_and_its_arguments() -> void:
	var world := new_world()
	var heard := record(world, "actor_made", "actor_gone", "damaged", "healed", "ability_used", "event_raised")
	var a := world.make(&"Fighter")
	var wolf := world.make(&"Wolf")
	same(heard, [["actor_made", a, &"Fighter"], ["actor_made", wolf, &"Wolf"]])
	world.move_all([a, wolf], [Vector3.ZERO, Vector3.ONE])
	heard.clear()
	world.deal(5, a)
	world.heal(9, a, wolf)
	world.raise(&"Shout", a, wolf, {&"volume": 3})
	same(heard, [
		["damaged", a, 0, 5.0, {&"": 5.0}, PackedStringArray()],
		["healed", a, wolf, 5.0],
		["event_raised", &"Shout", a, wolf, {&"volume": 3.0}],
	])
	heard.clear()
	world.act(a, &"Bolt", wolf)
	same(heard, [
		["ability_used", a, &"Bolt", wolf],
		["damaged", wolf, a, 30.0, {&"Fire": 40.0}, PackedStringArray(["Spell"])],
		["event_raised", &"Died", wolf, a, {}],
		["actor_gone", wolf],
	])


func test_effects_and_pools() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var heard := record(world, "effect_applied", "effect_removed", "pool_changed")
	world.apply(&"Burn", a, a)
	world.advance(20)
	world.write(a, &"Mana", 1)
	same(heard, [
		["effect_applied", a, &"Burn", a],
		["pool_changed", a, &"Health", 98.0],
		["pool_changed", a, &"Health", 96.0],
		["effect_removed", a, &"Burn"],
		["pool_changed", a, &"Mana", 1.0],
	])


func test_the_effects_that_an_actor_is_made_with_are_not_applied() -> void:
	var world := new_world()
	var heard := record(world, "actor_made", "effect_applied")
	var a := world.make(&"Fighter")
	same(world.has(a, &"Mortal"), true)
	same(heard, [["actor_made", a, &"Fighter"]])


func test_a_connection_counts_at_once_however_it_is_made() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var heard := []
	var listen := func(_actor: int, _pool: StringName, value: float) -> void: heard.append(value)
	var other := func(_actor: int) -> void: pass
	world.deal(1, a)
	Signal(world, &"pool_changed").connect(listen)
	world.deal(1, a)
	world.pool_changed.disconnect(listen)
	world.actor_gone.connect(other)
	world.deal(1, a)
	world.actor_gone.disconnect(other)
	(world as Object).connect(&"pool_changed", listen, CONNECT_ONE_SHOT)
	world.deal(1, a)
	world.deal(1, a)
	same(heard, [98.0, 96.0])


func test_a_handler_sees_the_finished_call() -> void:
	var world := new_world()
	var wolf := world.make(&"Wolf")
	var alive := []
	world.damaged.connect(func(actor: int, ..._rest: Array) -> void: alive.append(world.is_alive(actor)))
	same(world.deal(99, wolf), 30.0)
	same(alive, [false])


func test_a_handler_calls_back_in_and_order_holds() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.apply(&"Burn", a)
	world.damaged.connect(func(actor: int, ..._rest: Array) -> void: same(world.heal(1, actor), 1.0))
	var heard := record(world, "pool_changed")
	world.advance(20)
	same(heard.map(func(each: Array) -> float: return each[3]), [98.0, 96.0, 97.0, 98.0])


func test_thousands_of_handlers_calling_back_do_not_nest() -> void:
	var world := new_world()
	for i in 3000:
		world.apply(&"Burn", world.make(&"Fighter"))
	world.damaged.connect(func(actor: int, ..._rest: Array) -> void: world.heal(1, actor))
	var heard := record(world, "healed")
	world.advance(10)
	same(heard.size(), 3000)


func test_handlers_that_feed_each_other_for_ever_are_stopped() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var again := func(actor: int, _source: int, _landed: float) -> void: world.heal(1, actor)
	world.healed.connect(again)
	world.heal(1, a)
	one_error("handlers")
	world.healed.disconnect(again)
	var heard := record(world, "healed")
	world.heal(1, a)
	same(heard.size(), 1)


func test_a_handler_swaps_the_rules_under_waiting_signals() -> void:
	var world := new_world()
	world.load_source("event Ping\nevent Pong\neffect E\n  after Ping of holder\n    raise Pong on holder\narchetype A\n  has E\n")
	var a := world.make(&"A")
	var heard := record(world, "event_raised")
	world.event_raised.connect(func(..._args: Array) -> void: world.load_source("archetype A\n"), CONNECT_ONE_SHOT)
	world.raise(&"Ping", a)
	var events := heard.map(func(each: Array) -> String: return each[1])
	events.sort()
	same(events, ["Ping", "Pong"])


func test_a_handler_uses_another_world() -> void:
	var first := new_world()
	var second := new_world()
	var a := first.make(&"Fighter")
	var b := second.make(&"Wolf")
	var heard := record(second, "pool_changed")
	first.damaged.connect(func(_actor: int, _source: int, landed: float, ..._rest: Array) -> void: second.deal(landed, b))
	first.deal(7, a)
	same(heard, [["pool_changed", b, &"Health", 23.0]])


func test_a_handler_frees_the_listener() -> void:
	var world := new_world()
	var label := Node.new()
	world.damaged.connect(func(..._args: Array) -> void: label.free(), CONNECT_ONE_SHOT)
	world.actor_gone.connect(label.set_process_priority)
	world.deal(99, world.make(&"Wolf"))
	same(is_instance_valid(label), false)


func test_a_handler_queues_the_world_to_be_freed() -> void:
	var world := add_world()
	world.damaged.connect(func(..._args: Array) -> void: world.queue_free())
	var heard := record(world, "actor_gone")
	world.deal(99, world.make(&"Wolf"))
	await frames(2)
	same([heard.size(), is_instance_valid(world)], [1, false])


func test_a_handler_frees_the_world_at_once() -> void:
	var level := Node.new()
	var world := new_world()
	level.add_child(world)
	tree.root.add_child(level)
	var wolf := world.make(&"Wolf")
	var heard := record(world, "actor_gone")
	world.damaged.connect(func(..._args: Array) -> void: level.free())
	same(world.deal(99, wolf), 30.0)
	# Godot objects to this for any node. The world's part is to stop sending, and not to crash.
	one_error("freed")
	same([heard, is_instance_valid(world)], [[], false])
