extends "action_suite.gd"


func test_hits_take_tags_and_fields() -> void:
	start()
	var heard := record(world, "damaged")
	same(world.deal({&"Fire": 3}, foe, mage, {tags = [&"Crit"], with = {pierce = 1}}), 7.0)
	same(heard, [["damaged", foe, mage, 7.0, {&"Fire": 7.0}, PackedStringArray(["Crit"])]])
	for tags: Variant in ["Crit", &"Crit", ["Spell", "Crit"], PackedStringArray(["Crit"])]:
		same(world.deal(1, foe, 0, {"tags": tags}), 2.0)
	same(world.heal(4, foe, 0, {tags = &"Crit"}), 8.0)
	world.raise(&"Shout", foe, 0, {volume = 4}, {tags = &"Crit"})
	same(world.read(foe, &"Rage"), 4.0)


func test_gain_and_lose() -> void:
	start()
	same(world.lose(&"Mana", 60, mage), 50.0)
	same(world.gain(&"Mana", 5, mage, foe, {tags = &"Crit"}), 5.0)
	same([world.read(mage, &"Mana"), world.read(mage, &"Rage")], [5.0, 1.0])


func test_stacks_durations_and_sources() -> void:
	start()
	check(world.apply(&"Might", mage, 0, {}, {stacks = 3, duration = 0.5}))
	same(world.get_effects(mage).back().duration, 0.5)
	same([world.read(mage, &"Power"), world.get_base(mage, &"Power")], [35.0, 20.0])
	check(world.remove(&"Might", mage, {stacks = 2}))
	same(world.read(mage, &"Power"), 25.0)
	var before := world.state_hash()
	check(not world.remove(&"Might", mage, {stacks = 0}))
	check(not world.apply(&"Might", mage, 0, {}, {stacks = 0}))
	check(not world.apply(&"Curse", mage, 0, {}, {duration = 0}))
	same(world.state_hash(), before)
	world.apply(&"Curse", foe, mage)
	world.apply(&"Curse", foe, foe)
	check(world.remove(&"Debuff", foe, {source = add_node(mage)}))
	same(world.get_effects(foe).map(func(held: Dictionary) -> int: return held.source).back(), foe)
	same(world.read(foe, &"Power"), 19.0)


func test_bad_options_change_nothing() -> void:
	start()
	var before := world.state_hash()
	var cases := {
		"no option \"tag\"": {tag = "Crit"}, "Crit": {tags = ["Critt"]}, "not int": {tags = [3]}, "not float": {tags = 1.5},
		"Dictionary": {with = 3}, "pierce": {with = {peirce = 1}}, "key": {1: 2},
	}
	for words: String in cases:
		same(world.deal(1, foe, 0, cases[words]), 0.0)
		one_error("deal", words)
	check(not world.apply(&"Might", foe, 0, {}, {duration = NAN}))
	one_error("duration")
	check(not world.remove(&"Mortal", foe, {stacks = "all"}))
	one_error("stacks")
	same(world.state_hash(), before)


func test_reset_places_and_sides() -> void:
	start()
	world.act(mage, &"Fireball", foe)
	world.advance(10)
	world.reset(&"Spell", mage, 0.5)
	same(world.get_abilities(mage)[0].remaining, 1.5)
	world.reset(&"Fireball", mage)
	same(world.can_act(mage, &"Fireball", foe).outcome, LedgerWorld.STARTED)
	var friend := world.make(&"Mage", {&"team": world.get_link(mage, &"team")})
	same([world.is_enemy(mage, foe), world.is_ally(mage, foe), world.is_ally(mage, friend), world.is_ally(mage, mage)], [true, false, true, false])
	same(world.find_target(mage, &"Fireball"), foe)
	world.clear_position(foe)
	same(world.can_act(mage, &"Fireball", foe).outcome, LedgerWorld.OUT_OF_RANGE)
	same(world.find_target(mage, &"Fireball"), 0)


func test_evaluate_and_select() -> void:
	start()
	same([world.evaluate("Reach"), world.evaluate("Pause"), world.evaluate("holder.Power > 15", mage)], [8.0, 1.5, true])
	same(world.evaluate("target.team", mage, foe), world.get_link(foe, &"team"))
	same(world.select("all enemy within Reach", mage), PackedInt64Array([foe]))
	var node := add_node(mage)
	same(node.evaluate("distance(holder, target)", add_node(foe)), 5.0)
	same(node.select("all enemy within 4"), PackedInt64Array())
	same(world.evaluate("roll(1, 6)"), null)
	one_error("evaluate", "draw")
	same(world.select("all enemy withn 4", mage), PackedInt64Array())
	one_error("select", "withn")


func test_estimate_is_steady_and_follows_a_fork() -> void:
	start()
	var before := world.state_hash()
	same(world.estimate(mage, &"Gamble"), {"damage": {"low": 1.0, "mean": 5.0, "high": 9.0}, "healing": {"low": 3.0, "mean": 3.0, "high": 3.0}})
	same(world.estimate(mage, &"Fireball", foe).damage.mean, 40.0)
	var fork: LedgerWorld = own(world.fork())
	fork.apply(&"Might", mage)
	same(fork.estimate(mage, &"Fireball").damage.mean, 50.0)
	same(world.state_hash(), before)


func test_each_cast_has_one_end() -> void:
	start()
	var heard := record(world, "cast_started", "cast_ended")
	var own_heard := record(add_node(mage), "cast_started", "cast_ended")
	world.act(mage, &"Fireball", foe)
	world.delay(mage, 0.5)
	world.advance(14)
	same(heard, [["cast_started", mage, &"Fireball", foe, 1.0]])
	world.interrupt(mage)
	world.act(mage, &"Drain")
	world.advance(20)
	world.act(mage, &"Fireball", foe)
	world.move(foe, Vector3(50, 0, 0))
	world.advance(10)
	same(own_heard, [
		["cast_started", &"Fireball", foe, 1.0], ["cast_ended", &"Fireball", LedgerWorld.INTERRUPTED],
		["cast_started", &"Drain", 0, 2.0], ["cast_ended", &"Drain", LedgerWorld.DONE],
		["cast_started", &"Fireball", foe, 1.0], ["cast_ended", &"Fireball", LedgerWorld.OUT_OF_RANGE],
	])
	same([LedgerWorld.CANNOT_AFFORD, LedgerWorld.ERROR, LedgerWorld.INTERRUPTED], [9, 10, 11])


func test_what_did_not_land() -> void:
	start()
	var heard := record(world, "hit_absorbed", "event_cancelled")
	var own_heard := record(add_node(foe), "hit_absorbed", "event_cancelled")
	world.apply(&"Ward", foe)
	world.write(foe, &"Shield", 25)
	world.deal(30, foe, mage)
	world.apply(&"Dodge", foe)
	world.deal(30, foe, mage)
	same(heard, [["hit_absorbed", foe, mage, 25.0], ["event_cancelled", &"Damage", foe, mage, &"Dodge"]])
	same(own_heard, [["hit_absorbed", mage, 25.0], ["event_cancelled", &"Damage", mage, &"Dodge"]])


func test_only_watched_stats_are_told() -> void:
	start()
	var heard := record(world, "stat_changed")
	var node := add_node(mage)
	var own_heard := record(node, "stat_changed")
	node.watch_stat(&"Power")
	world.apply(&"Might", mage)
	world.apply(&"Might", foe)
	world.advance(30)
	world.unwatch_stat(mage, &"Power")
	world.apply(&"Might", mage)
	same(heard, [["stat_changed", mage, &"Power", 25.0], ["stat_changed", mage, &"Power", 20.0]])
	same(own_heard.size(), 2)


func test_a_gone_actor_answers_until_the_signals_end() -> void:
	start()
	var seen := []
	var look := func(actor: int, ..._rest: Array) -> void:
		world.heal(0, mage)
		seen.append([world.is_alive(actor), world.get_archetype(actor), world.get_position(actor), world.has_position(actor)])
	world.damaged.connect(look)
	world.deal(500, foe)
	world.actor_gone.connect(look)
	var other := world.make(&"Mage")
	world.move(other, Vector3.ONE)
	world.destroy(other)
	same(seen, [[false, &"Mage", Vector3(5, 0, 0), true], [false, &"Mage", Vector3.ONE, true]])
	same([world.get_archetype(foe), world.get_position(foe)], [&"", Vector3.ZERO])
