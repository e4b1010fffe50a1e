## Worlds on worker threads.
extends "suite.gd"


func brawl(world: LedgerWorld) -> int:
	var a := world.make(&"Fighter", {&"MaxHealth": 1000000})
	for i in 2000:
		world.act(a, &"Gamble", a)
		world.apply(&"Burn", a)
		world.advance()
	return world.state_hash()


func test_a_world_for_each_thread() -> void:
	var threads: Array[Thread] = []
	for i in 4:
		threads.append(Thread.new())
		threads[i].start(func() -> int:
			var world := LedgerWorld.new()
			world.load_catalog(RULES)
			var ending := brawl(world)
			world.free()
			return ending)
	var ending := brawl(new_world())
	for thread in threads:
		same(thread.wait_to_finish(), ending)


func test_outside_the_tree_signals_are_sent_on_the_worker() -> void:
	var world := new_world()
	var on_main := []
	world.actor_made.connect(func(..._args: Array) -> void: on_main.append(Thread.is_main_thread()))
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(world.make.bind(&"Wolf")))
	same(on_main, [false])


func test_in_the_tree_signals_wait_for_the_main_thread_in_order() -> void:
	var world := add_world()
	var a := world.make(&"Fighter")
	var heard := []
	world.pool_changed.connect(func(_actor: int, _pool: StringName, value: float) -> void:
		heard.append([value, Thread.is_main_thread()]))
	for pass_a_frame: bool in [true, false]:
		var thread := Thread.new()
		thread.start(world.deal.bind(1, a))
		thread.wait_to_finish()
		if pass_a_frame:
			same(heard, [])
			await frames(2)
			same(heard, [[99.0, true]])
	world.deal(1, a)
	same(heard, [[99.0, true], [98.0, true], [97.0, true]])


func test_a_hot_reload_falls_between_a_workers_calls() -> void:
	write_file("user://threads.ledger", "stat Power default 1\narchetype Hero\n")
	var world := add_world("user://threads.ledger")
	var hero := world.make(&"Hero")
	var thread := Thread.new()
	thread.start(func() -> float:
		var deadline := Time.get_ticks_msec() + 10000
		while world.read(hero, &"Power") == 1.0 and Time.get_ticks_msec() < deadline:
			world.destroy(world.make(&"Hero"))
		return world.read(hero, &"Power"))
	write_file("user://threads.ledger", "stat Speed\nstat Power default 2\narchetype Hero\n")
	await until(func() -> bool: return not thread.is_alive())
	same(thread.wait_to_finish(), 2.0)
