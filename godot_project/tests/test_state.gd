## Receipts, previews, saves and rollback.
extends "suite.gd"


func fight(world: LedgerWorld, a: int) -> int:
	for i in 4:
		world.act(a, &"Gamble", a)
		world.advance(4)
	return world.state_hash()


func test_explain() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.apply(&"Might", a)
	var receipt := world.explain(a, &"Power")
	same(receipt.value, 15.0)
	check(receipt.text.contains("Might") and receipt.text.contains("rules.ledger:"), receipt.text)


func test_the_latest_receipts_are_kept() -> void:
	var world := new_world()
	var plain := new_world()
	var a := world.make(&"Fighter")
	plain.make(&"Fighter")
	world.deal(1, a)
	plain.deal(1, a)
	same(world.get_receipts().size(), 0)
	world.keep_receipts = 2
	for amount: int in [2, 4, 6]:
		world.deal({&"Fire": amount}, a)
		plain.deal({&"Fire": amount}, a)
	var receipts := world.get_receipts()
	same(receipts.map(func(receipt: Dictionary) -> float: return receipt.landed), [2.0, 3.0])
	check(receipts[0].text.contains("Mortal"), receipts[0].text)
	same(world.state_hash(), plain.state_hash())
	same([world.take_receipts().size(), world.get_receipts().size()], [2, 0])


func test_a_preview_changes_nothing() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var heard := record(world, "damaged", "ability_used", "pool_changed")
	var before := world.state_hash()
	var hits := world.preview(a, &"Gamble", a).filter(func(event: Dictionary) -> bool: return event.event == &"Damage")
	same([world.state_hash(), heard, hits.size()], [before, [], 1])
	world.act(a, &"Gamble", a)
	same(hits[0].landed, 100.0 - world.read(a, &"Health"))


func test_going_on_from_a_save() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.apply(&"Burn", a, a)
	world.advance(3)
	var bytes := world.save()
	var other := new_world()
	var heard := record(other, "damaged")
	same([other.restore(bytes), other.get_tick(), other.state_hash()], [true, 3, world.state_hash()])
	same(fight(other, a), fight(world, a))
	same(heard.size(), 5)


func test_a_bad_save_leaves_the_world_as_it_was() -> void:
	var world := new_world()
	world.make(&"Fighter")
	var good := world.save()
	var altered := good.duplicate()
	altered[-10] ^= 1
	world.advance()
	var before := world.state_hash()
	for bad: PackedByteArray in [PackedByteArray(), good.slice(0, -5), altered, "a letter to a friend".to_utf8_buffer()]:
		same(world.restore(bad), false)
		one_error("restore")
		same([world.state_hash(), world.get_problems().size(), world.get_problems()[0].severity], [before, 1, "error"])
	same([world.restore(good), world.get_problems().size()], [true, 0])


func test_rollback_again_and_again() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.apply(&"Burn", a)
	var snapshot := world.snapshot()
	var start := world.state_hash()
	var end := fight(world, a)
	for i in 2:
		same([world.rollback(snapshot), world.state_hash()], [true, start])
		same(fight(world, a), end)
	check(world.snapshot(snapshot) == snapshot, "the snapshot was not used again")
	world.destroy(a)
	same([world.rollback(snapshot), world.state_hash(), world.is_alive(a)], [true, end, true])


func test_a_snapshot_of_other_rules_is_refused() -> void:
	var world := new_world()
	var snapshot := world.snapshot()
	world.load_source("archetype A\n")
	same(world.rollback(snapshot), false)
	one_error("rollback")
	same(world.rollback(LedgerSnapshot.new()), false)
	one_error("rollback")
