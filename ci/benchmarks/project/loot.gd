## Each workload of loot.ledger, by hand and on Ledger, with the same rolled fighters on both sides. A function returns
## the nanoseconds of one pass, and a result that the other side must agree with.
extends RefCounted

const ByHand := preload("loot_by_hand.gd")
const FIGHTERS := 2000
const AFFIXES_EACH := 8
const PASSES := 100_000
const BUFFS_A_TICK := 10
const CROWD := 10_000
const TICKS := 120
const CROWD_BUFFS_A_TICK := 30


## What was rolled for one fighter.
class Sheet:
	var might: float
	var armour: float
	var affixes: Dictionary[StringName, float] = {}
	## The source and the size of each of three periodic hits.
	var sources := PackedInt32Array()
	var sizes := PackedFloat64Array()


var _sheets: Array[Sheet] = []
## The two fighters of each pass.
var _firsts := PackedInt32Array()
var _seconds := PackedInt32Array()


func _init() -> void:
	seed(7)
	var names := ByHand.AFFIXES.keys()
	for _index in CROWD:
		var sheet := Sheet.new()
		sheet.might = randf_range(20.0, 80.0)
		sheet.armour = randf_range(10.0, 120.0)
		names.shuffle()
		for affix: StringName in names.slice(0, AFFIXES_EACH):
			sheet.affixes[affix] = randf_range(0.5, 1.5)
		for _ailment in 3:
			sheet.sources.push_back(randi() % CROWD)
			sheet.sizes.push_back(randf_range(2.0, 12.0))
		_sheets.push_back(sheet)
	for _pass in PASSES:
		_firsts.push_back(randi() % FIGHTERS)
		_seconds.push_back((_firsts[-1] + randi_range(1, FIGHTERS - 1)) % FIGHTERS)


func strike_by_hand() -> PackedFloat64Array:
	var fighters := _make_by_hand(FIGHTERS)
	var since := Time.get_ticks_usec()
	for index in PASSES:
		fighters[_firsts[index]].cleave(fighters[_seconds[index]])
	return [_nanoseconds(since, PASSES), _lost_by_hand(fighters)]


func strike_on(world: LedgerWorld) -> PackedFloat64Array:
	var fighters := _make_on(world, FIGHTERS)
	var since := Time.get_ticks_usec()
	for index in PASSES:
		world.act(fighters[_firsts[index]], &"Cleave", fighters[_seconds[index]])
	return [_nanoseconds(since, PASSES), _lost_on(world, fighters)]


## Time passes too, so most buffs are new and run out, and some replace one that is still there.
func buff_by_hand() -> PackedFloat64Array:
	var game := ByHand.new()
	var fighters := _make_by_hand(FIGHTERS)
	var seen := 0.0
	var since := Time.get_ticks_usec()
	for index in PASSES:
		var fighter := fighters[_firsts[index]]
		game.rally(fighter)
		seen += fighter.values[ByHand.Stat.ATTACK]
		if index % BUFFS_A_TICK == 0:
			game.advance()
	return [_nanoseconds(since, PASSES), seen]


func buff_on(world: LedgerWorld) -> PackedFloat64Array:
	var fighters := _make_on(world, FIGHTERS)
	var seen := 0.0
	var since := Time.get_ticks_usec()
	for index in PASSES:
		var fighter := fighters[_firsts[index]]
		world.apply(&"Rally", fighter)
		seen += world.read(fighter, &"Attack")
		if index % BUFFS_A_TICK == 0:
			world.advance()
	return [_nanoseconds(since, PASSES), seen]


## The periodic hits start over the course of a second, so that each tick has as many. Buffs come and go, as in a fight.
func tick_by_hand() -> PackedFloat64Array:
	var game := ByHand.new()
	var fighters := _make_by_hand(CROWD)
	for index in CROWD:
		var sheet := _sheets[index]
		game.afflict(fighters[sheet.sources[0]], fighters[index], ByHand.Kind.STEEL, sheet.sizes[0], 15)
		game.afflict(fighters[sheet.sources[1]], fighters[index], ByHand.Kind.FLAME, sheet.sizes[1], 30)
		game.afflict(fighters[sheet.sources[2]], fighters[index], ByHand.Kind.VENOM, sheet.sizes[2], 60)
		if index * 60 % CROWD < 60:
			game.advance()
	var since := 0
	for tick in 2 * TICKS:
		if tick == TICKS:
			since = Time.get_ticks_usec()
		for index in CROWD_BUFFS_A_TICK:
			game.rally(fighters[_buffed(tick, index)])
		game.advance()
	return [_nanoseconds(since, TICKS), _lost_by_hand(fighters)]


func tick_on(world: LedgerWorld) -> PackedFloat64Array:
	var fighters := _make_on(world, CROWD)
	for index in CROWD:
		var sheet := _sheets[index]
		world.apply(&"Bleeding", fighters[index], fighters[sheet.sources[0]], {&"size": sheet.sizes[0]})
		world.apply(&"Burning", fighters[index], fighters[sheet.sources[1]], {&"size": sheet.sizes[1]})
		world.apply(&"Poisoned", fighters[index], fighters[sheet.sources[2]], {&"size": sheet.sizes[2]})
		if index * 60 % CROWD < 60:
			world.advance()
	var since := 0
	for tick in 2 * TICKS:
		if tick == TICKS:
			since = Time.get_ticks_usec()
		for index in CROWD_BUFFS_A_TICK:
			world.apply(&"Rally", fighters[_buffed(tick, index)])
		world.advance()
	return [_nanoseconds(since, TICKS), _lost_on(world, fighters)]


## Returns a fighter of the crowd, who is far from the last one.
static func _buffed(tick: int, index: int) -> int:
	return (tick * CROWD_BUFFS_A_TICK + index) * 7919 % CROWD


func _make_by_hand(count: int) -> Array[ByHand.Fighter]:
	var fighters: Array[ByHand.Fighter] = []
	for sheet: Sheet in _sheets.slice(0, count):
		var fighter := ByHand.Fighter.new(sheet.might, sheet.armour)
		for affix in sheet.affixes:
			var line := ByHand.AFFIXES[affix]
			fighter.add(line[0], line[1] * sheet.affixes[affix], line[2] * sheet.affixes[affix])
		fighters.push_back(fighter)
	return fighters


func _make_on(world: LedgerWorld, count: int) -> PackedInt64Array:
	var fighters := PackedInt64Array()
	for sheet: Sheet in _sheets.slice(0, count):
		var fighter := world.make(&"Fighter", {&"Might": sheet.might, &"Armour": sheet.armour})
		for affix in sheet.affixes:
			world.apply(affix, fighter, 0, {&"roll": sheet.affixes[affix]})
		fighters.push_back(fighter)
	return fighters


static func _lost_by_hand(fighters: Array[ByHand.Fighter]) -> float:
	var lost := 0.0
	for fighter in fighters:
		lost += ByHand.START_LIFE - fighter.life
	return lost


static func _lost_on(world: LedgerWorld, fighters: PackedInt64Array) -> float:
	var lost := 0.0
	for life in world.read_all(fighters, &"Life"):
		lost += ByHand.START_LIFE - life
	return lost


static func _nanoseconds(since: int, passes: int) -> float:
	return (Time.get_ticks_usec() - since) * 1000.0 / passes
