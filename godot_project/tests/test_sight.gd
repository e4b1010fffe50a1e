extends "action_suite.gd"


func test_sight_is_asked_last_and_may_read() -> void:
	start()
	var near := world.make(&"Mage")
	world.move(near, Vector3(0, 2, 0))
	world.move(world.make(&"Mage"), Vector3(99, 0, 0))
	var asked := []
	var heard := record(world, "damaged")
	world.sight = func(viewer: int, other: int) -> bool:
		asked.append([viewer, other])
		return world.get_position(other).x > 1 and not world.select("all seen", viewer).is_empty()
	world.act(mage, &"Sweep")
	same(asked, [[mage, foe], [mage, near]])
	same(heard.map(func(hit: Array) -> int: return hit[1]), [mage, foe])
	same((own(world.fork()) as LedgerWorld).select("all within 9 seen", mage), PackedInt64Array([mage, foe]))
	world.sight = Callable()
	check(world.sight.is_null())
	same(world.select("all within 9 seen", mage).size(), 3)


func test_a_change_from_inside_is_refused() -> void:
	start()
	var save := world.save()
	var snapshot := world.snapshot()
	var changes: Array[Callable] = [
		world.deal.bind(50, foe), world.destroy.bind(foe), world.make.bind(&"Mage"), world.advance, world.restore.bind(save),
		world.rollback.bind(snapshot), world.act.bind(foe, &"Sweep"), world.load_catalog.bind(ACTION), world.move.bind(foe, Vector3.ONE),
		world.set_sight.bind(Callable()), world.write.bind(foe, &"Health", 1), world.set_link.bind(foe, &"team", 0),
		world.import_actors.bind(world.export_actors([foe])), world.set_key.bind(foe, "foe"), world.set_seed.bind(5),
		world.turn.bind(foe, &"Side"),
	]
	world.act(mage, &"Sweep")
	var want := world.state_hash()
	for change in changes:
		world.rollback(snapshot)
		world.sight = func(_viewer: int, _other: int) -> bool:
			change.call()
			return true
		world.act(mage, &"Sweep")
		check(logged.size() == 1, str(change))
		one_error("sight")
		same(world.state_hash(), want)
	world.sight = Callable()


func test_a_bad_sight_is_reported_once() -> void:
	start()
	var freed := Node.new()
	var sights: Array[Callable] = [func(_a: int, _b: int) -> int: return 0, func() -> bool: return false, freed.is_in_group]
	for sight in sights:
		world.sight = sight
		if sight == sights[2]:
			freed.free()
		for i in 2:
			same(world.select("all within 9 seen", mage).size(), 2)
		one_error("LedgerWorld.sight", "count as seen")


func test_a_sight_set_before_the_catalog_lasts_through_reloads() -> void:
	world = own(LedgerWorld.new())
	world.sight = func(_viewer: int, _other: int) -> bool: return false
	for i in 2:
		world.load_catalog(ACTION)
		mage = world.make(&"Mage")
		world.make(&"Mage")
		world.restore(world.save())
		same(world.select("all seen", mage), PackedInt64Array([mage]))


func test_a_node_freed_by_sight_goes_after_the_call() -> void:
	start()
	var node := add_node(foe)
	world.sight = func(_viewer: int, _other: int) -> bool:
		node.free()
		return true
	var heard := record(world, "damaged", "actor_gone")
	world.act(mage, &"Sweep")
	same(heard.map(func(each: Array) -> String: return each[0]), ["damaged", "damaged", "actor_gone"])
