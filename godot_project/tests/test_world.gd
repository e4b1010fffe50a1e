## What each of a world's methods does when it is used well.
extends "suite.gd"


func test_defaults() -> void:
	var world: LedgerWorld = own(LedgerWorld.new())
	same([world.catalog, world.seed, world.auto_advance, world.hot_reload, world.keep_receipts], ["", 1, true, true, 0])
	same(world.is_loaded(), false)


func test_make_and_destroy() -> void:
	var world := new_world()
	var side := world.make(&"Side")
	var a := world.make(&"Fighter", {&"team": side, "Mana": 20, &"Power": 12.5, &"Resist.Fire": 0.25})
	same([world.get_link(a, &"team"), world.read(a, &"Mana"), world.read(a, &"Power")], [side, 20.0, 12.5])
	same([world.read(a, &"Resist.Fire"), world.get_archetype(a), world.is_alive(a)], [0.25, &"Fighter", true])
	same([world.get_actors(), world.get_actors(&"Side")], [PackedInt64Array([side, a]), PackedInt64Array([side])])
	world.destroy(a)
	same(world.is_alive(a), false)
	check(world.make(&"Fighter") != a, "an id was used again")


func test_an_archetype_stands_for_its_descendants() -> void:
	var world := new_world()
	world.load_source("archetype Pup from Wolf\narchetype Beast\narchetype Wolf from Beast\narchetype Rock\n")
	var ids := [&"Pup", &"Beast", &"Rock", &"Wolf"].map(world.make)
	same(Array(world.get_actors(&"Beast")), [ids[0], ids[1], ids[3]])
	same(Array(world.get_actors(&"Wolf")), [ids[0], ids[3]])


func test_a_gone_actor_reads_as_none() -> void:
	var world := new_world()
	var a := world.make(&"Fighter", {&"Power": 99})
	world.destroy(a)
	for none: int in [a, 0]:
		same([world.read(none, &"Power"), world.read(none, &"Health"), world.get_link(none, &"team")], [10.0, 0.0, 0])
		same([world.has(none, &"Unit"), world.apply(&"Might", none), world.deal(5, none)], [false, false, 0.0])
		same([world.get_effects(none).size(), world.get_abilities(none).size(), world.get_archetype(none)], [0, 0, &""])
		world.destroy(none)
		world.move(none, Vector3.ONE)


func test_numbers_round_to_the_millionth() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.write(a, &"Power", 4.0 / 3.0)
	same(world.read(a, &"Power"), 1.333333)
	world.write(a, &"Health", 500)
	same([world.read(a, &"Health"), world.get_max(a, &"Health")], [100.0, 100.0])


func test_links_and_places() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var b := world.make(&"Fighter")
	world.set_link(a, &"owner", b)
	same(world.get_links(a), {&"team": 0, &"owner": b})
	same(world.has_position(a), false)
	world.move(a, Vector3(1, 2, 3.5))
	same([world.has_position(a), world.get_position(a)], [true, Vector3(1, 2, 3.5)])
	world.move_all([a, b], [Vector3.UP, Vector3.LEFT])
	same([world.get_position(a), world.get_position(b)], [Vector3.UP, Vector3.LEFT])
	world.deal(10, b)
	same(world.read_all([a, b, 0], &"Health"), PackedFloat64Array([100, 90, 0]))


func test_piles() -> void:
	var world := new_world()
	world.load_source("pile Bag\narchetype A\n  grants Pack\nability Pack\n  target one\n  put target in holder.Bag\n")
	var ids := [world.make(&"A"), world.make(&"A"), world.make(&"A")]
	world.act(ids[0], &"Pack", ids[2])
	world.act(ids[0], &"Pack", ids[1])
	same(world.get_pile(ids[0], &"Bag"), PackedInt64Array([ids[2], ids[1]]))
	world.take(ids[2])
	world.put(ids[0], ids[0], &"Bag", true)
	same(world.get_pile(ids[0], &"Bag"), PackedInt64Array([ids[0], ids[1]]))
	var orders := {}
	for i in 20:
		world.shuffle(ids[0], &"Bag")
		orders[world.get_pile(ids[0], &"Bag")] = true
	same(orders.size(), 2)


func test_a_knock_out_and_a_pool_with_no_max() -> void:
	var world := new_world()
	world.load_source("""pool Health max 10
pool Gold
damage Health
effect Down
  lasts 1s
effect Mortal
  dies at no Health leaving Down
archetype A
  full Health
  pools Gold
  has Mortal
""")
	var a := world.make(&"A")
	same([world.is_knocked_out(a), world.get_max(a, &"Gold")], [false, INF])
	world.deal(10, a)
	same([world.is_knocked_out(a), world.is_alive(a)], [true, true])


func test_effects() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var b := world.make(&"Fighter")
	same([world.apply(&"Might", a), world.apply(&"Might", a), world.read(a, &"Power")], [true, true, 20.0])
	world.apply(&"Burn", a, b, {&"heat": 10})
	world.advance(10)
	same([world.get_tick(), world.read(a, &"Health")], [10, 95.0])
	var effects := world.get_effects(a)
	same(effects.map(func(effect: Dictionary) -> StringName: return effect.effect), [&"Mortal", &"Might", &"Burn"])
	same(effects[2], {
		"effect": &"Burn", "stacks": 1, "remaining": 1.0, "duration": 2.0, "counts": &"",
		"source": b, "tags": PackedStringArray(["Debuff"]), "keeps": {&"heat": 10.0},
	})
	same(effects[1].stacks, 2)
	same([world.remove(&"Debuff", a), world.remove(&"Debuff", a), world.has(a, &"Burn")], [true, false, false])
	same([world.has(a, &"Might"), world.has(a, &"Unit")], [true, true])


func test_deal_heal_and_raise() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	same([world.deal(10, a), world.deal(2.5, a), world.deal({&"Fire": 40, "Physical": 1.5}, a)], [10.0, 2.5, 21.5])
	same(world.heal(4, a), 4.0)
	world.apply(&"Echo", a)
	world.raise(&"Shout", a, 0, {&"volume": 7})
	same([world.read(a, &"Health"), world.heal(1000, a)], [77.0, 23.0])


func test_outcomes() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	var b := world.make(&"Fighter")
	world.move_all([a, b], [Vector3.ZERO, Vector3(9, 0, 0)])
	same(world.act(world.make(&"Wolf"), &"Strike", b), LedgerWorld.NOT_GRANTED)
	same(world.act(a, &"Strike"), LedgerWorld.BAD_TARGET)
	same(world.act(a, &"Bolt", b), LedgerWorld.OUT_OF_RANGE)
	world.move(b, Vector3(5, 0, 0))
	same([world.act(a, &"Bolt", b), world.act(a, &"Bolt", b)], [LedgerWorld.DONE, LedgerWorld.COOLDOWN])
	world.advance(20)
	same(world.can_act(a, &"Bolt", b), {"outcome": LedgerWorld.CANNOT_AFFORD, "words": "Mana", "need": 30.0, "have": 20.0})
	world.write(a, &"Power", 1)
	same(world.can_act(a, &"Bolt", b), {"outcome": LedgerWorld.REQUIREMENT, "words": "too weak", "need": 0.0, "have": 0.0})
	same([world.act(a, &"Meditate"), world.act(a, &"Strike", b)], [LedgerWorld.STARTED, LedgerWorld.BUSY])
	same(world.get_abilities(a)[2].cast_remaining, 1.0)
	world.interrupt(a)
	same(world.act(a, &"Strike", b), LedgerWorld.DONE)
	world.apply(&"Stun", a)
	same(world.act(a, &"Strike", b), LedgerWorld.Outcome.BLOCKED)


func test_a_point_as_the_target() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.move(a, Vector3(10, 10, 0))
	for point: Variant in [Vector3(11, 10, 0), Vector2(10, 11), Vector3.ZERO]:
		same(world.act(a, &"Blast", point), LedgerWorld.DONE)
	same(world.read(a, &"Health"), 90.0)


func test_an_action_bar() -> void:
	var world := new_world()
	var a := world.make(&"Fighter")
	world.move(a, Vector3.ZERO)
	world.act(a, &"Bolt", a)
	world.advance(5)
	var bolt := world.get_abilities(a)[1]
	same([bolt.ability, bolt.cooldown, bolt.remaining, bolt.charges, bolt.costs], [&"Bolt", 2.0, 1.5, 0, {&"Mana": 30.0}])


func test_listings() -> void:
	var world := new_world()
	var wolf := world.make(&"Wolf")
	same(world.get_stats(wolf), {&"MaxHealth": 30.0, &"Power": 10.0, &"Resist.Physical": 0.0, &"Resist.Fire": 0.0})
	same(world.get_pools(wolf), {&"Health": 30.0})
	same(world.get_names(&"archetype"), PackedStringArray(["Side", "Fighter", "Wolf"]))
	same([world.get_files(), world.get_rate()], [PackedStringArray([RULES]), 10])
	check(world.get_pipeline(&"Health").contains("Mortal"))


func rolls(world: LedgerWorld) -> Array:
	var a := world.make(&"Fighter", {&"MaxHealth": 1000})
	return range(8).map(func(_i: int) -> float:
		world.act(a, &"Gamble", a)
		return world.read(a, &"Health"))


func test_worlds_are_independent_and_seeded() -> void:
	var first := new_world()
	var second := new_world()
	var empty := second.state_hash()
	var rolled := rolls(first)
	same([second.state_hash(), second.get_actors().size()], [empty, 0])
	same(rolls(second), rolled)
	same(second.state_hash(), first.state_hash())

	var seeded_before: LedgerWorld = own(LedgerWorld.new())
	seeded_before.seed = 7
	seeded_before.load_catalog(RULES)
	var seeded_after := new_world()
	seeded_after.seed = 7
	var other := rolls(seeded_before)
	check(other != rolled, "the seed made no difference")
	same(rolls(seeded_after), other)


func test_a_fault_is_a_signal_and_an_error() -> void:
	var world := new_world()
	var heard := record(world, "faulted")
	var a := world.make(&"Fighter")
	world.act(a, &"Divide", a)
	one_error("zero", "rules.ledger")
	same(heard.size(), 1)
	check(heard[0][1].contains("rules.ledger:"), heard[0][1])
	same(world.deal(1, a), 1.0)


func test_limits() -> void:
	var world := new_world()
	world.set_limits(2, 100)
	world.make(&"Side")
	world.make(&"Side")
	same(world.make(&"Side"), 0)
	one_error("actors")
