## Each workload of skirmish.ledger, by hand and on Ledger. A function gives the nanoseconds of one pass, and a
## result that the other side must agree with.
extends RefCounted

const ByHand := preload("by_hand.gd")
const FULL := 4e12
const PASSES := 100_000
const CROWD := 10_000
const TICKS := 120


static func timed(since: int, passes: int, result: float) -> PackedFloat64Array:
	return [(Time.get_ticks_usec() - since) * 1000.0 / passes, result]


static func strike_by_hand() -> PackedFloat64Array:
	var first := ByHand.Duelist.new()
	var second := ByHand.Duelist.new()
	first.give(ByHand.Bonus.new(ByHand.Kind.SPARK, 0.4))
	first.give(ByHand.Bonus.new(ByHand.EVERY_KIND, 0.2))
	var since := Time.get_ticks_usec()
	for _pass in PASSES:
		first.flurry(second)
	return timed(since, PASSES, second.lost)


static func strike_on(world: LedgerWorld) -> PackedFloat64Array:
	var first := world.make(&"Duelist")
	var second := world.make(&"Duelist")
	world.apply(&"Charged", first)
	world.apply(&"Trained", first)
	var since := Time.get_ticks_usec()
	for _pass in PASSES:
		world.act(first, &"Flurry", second)
	return timed(since, PASSES, FULL - world.read(second, &"Life"))


static func buff_by_hand() -> PackedFloat64Array:
	var one := ByHand.Duelist.new()
	var charged := ByHand.Bonus.new(ByHand.Kind.SPARK, 0.4)
	one.give(ByHand.Bonus.new(ByHand.EVERY_KIND, 0.2))
	var seen := 0.0
	var since := Time.get_ticks_usec()
	for _pass in PASSES:
		one.give(charged)
		seen += one.boost(ByHand.Kind.SPARK)
		one.take_away(charged)
	return timed(since, PASSES, seen)


static func buff_on(world: LedgerWorld) -> PackedFloat64Array:
	var one := world.make(&"Duelist")
	world.apply(&"Trained", one)
	var seen := 0.0
	var since := Time.get_ticks_usec()
	for _pass in PASSES:
		world.apply(&"Charged", one)
		seen += world.read(one, &"Boost.Spark")
		world.remove(&"Charged", one)
	return timed(since, PASSES, seen)


## The cost of a call that does nothing, which bounds what any one call can gain.
static func call_on(world: LedgerWorld) -> PackedFloat64Array:
	var since := Time.get_ticks_usec()
	for _pass in PASSES:
		world.get_tick()
	return timed(since, PASSES, 0.0)


static func tick_by_hand() -> PackedFloat64Array:
	var clock := ByHand.new()
	var giver := ByHand.Duelist.new()
	var crowd: Array[ByHand.Duelist] = []
	for index in CROWD:
		var bearer := ByHand.Duelist.new()
		crowd.push_back(bearer)
		clock.ail(giver, bearer, ByHand.Kind.SPARK, 5.0, 15)
		clock.ail(giver, bearer, ByHand.Kind.BLUNT, 10.0, 30)
		clock.ail(giver, bearer, ByHand.Kind.BLIGHT, 3.0, 60)
		if index * 60 % CROWD < 60:
			clock.advance()
	var since := Time.get_ticks_usec()
	for _tick in TICKS:
		clock.advance()
	var figures := timed(since, TICKS, 0.0)
	for bearer in crowd:
		figures[1] += bearer.lost
	return figures


static func tick_on(world: LedgerWorld) -> PackedFloat64Array:
	var giver := world.make(&"Duelist")
	var crowd := PackedInt64Array()
	for index in CROWD:
		crowd.push_back(world.make(&"Duelist"))
		for ailment: StringName in [&"Shock", &"Bruise", &"Rot"]:
			world.apply(ailment, crowd[-1], giver)
		if index * 60 % CROWD < 60:
			world.advance()
	var since := Time.get_ticks_usec()
	for _tick in TICKS:
		world.advance()
	var figures := timed(since, TICKS, 0.0)
	for life in world.read_all(crowd, &"Life"):
		figures[1] += FULL - life
	return figures
