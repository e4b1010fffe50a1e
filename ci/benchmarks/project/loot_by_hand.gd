## The GDScript baseline for loot.ledger. It does that game's sums and nothing more. Each stat is stored ready to read,
## and a modifier that comes or goes updates only its own stat and what depends on that.
extends RefCounted

enum Kind { STEEL, FLAME, FROST, VENOM }
## The members of BOOST and RESIST follow them in the order of Kind.
enum Stat { MIGHT, ARMOUR, ATTACK, CRIT_CHANCE, CRIT_FACTOR, LEECH, MAX_LIFE, BOOST = 7, RESIST = 11 }

const START_LIFE := 1_000_000.0
const RALLY_TICKS := 120
const WHEEL_SIZE := 128
## Each affix's stat, flat amount and share, at a roll of 1.
const AFFIXES: Dictionary[StringName, Array] = {
	&"OfOxen": [Stat.MIGHT, 12.0, 0.0],
	&"OfGiants": [Stat.MIGHT, 0.0, 0.15],
	&"OfPlates": [Stat.ARMOUR, 30.0, 0.0],
	&"OfWalls": [Stat.ARMOUR, 0.0, 0.2],
	&"OfBlades": [Stat.ATTACK, 6.0, 0.0],
	&"OfHawks": [Stat.CRIT_CHANCE, 0.15, 0.0],
	&"OfRuin": [Stat.CRIT_FACTOR, 0.5, 0.0],
	&"OfBats": [Stat.LEECH, 0.05, 0.0],
	&"OfBears": [Stat.MAX_LIFE, 0.0, 0.1],
	&"OfSmiths": [Stat.BOOST + Kind.STEEL, 0.0, 0.2],
	&"OfEmbers": [Stat.BOOST + Kind.FLAME, 0.0, 0.3],
	&"OfWinter": [Stat.BOOST + Kind.FROST, 0.0, 0.3],
	&"OfAdders": [Stat.BOOST + Kind.VENOM, 0.0, 0.3],
	&"OfRain": [Stat.RESIST + Kind.FLAME, 0.3, 0.0],
	&"OfFurs": [Stat.RESIST + Kind.FROST, 0.3, 0.0],
	&"OfHerbs": [Stat.RESIST + Kind.VENOM, 0.3, 0.0],
}


class Modifier:
	var stat: int
	var flat: float
	var share: float


class Fighter:
	var life := START_LIFE
	var values: PackedFloat64Array
	var rally: Modifier
	var rally_ends := 0
	var _bases := PackedFloat64Array([0, 0, 0, 0.1, 1.5, 0.04, 2_000_000, 1, 1, 1, 1, 0, 0, 0, 0])
	var _modifiers: Array[Array] = []

	func _init(might: float, armour: float) -> void:
		_bases[Stat.MIGHT] = might
		_bases[Stat.ARMOUR] = armour
		values = _bases.duplicate()
		_modifiers.resize(_bases.size())
		_update(Stat.MIGHT)

	func add(stat: int, flat: float, share: float) -> Modifier:
		var modifier := Modifier.new()
		modifier.stat = stat
		modifier.flat = flat
		modifier.share = share
		_modifiers[stat].push_back(modifier)
		_update(stat)
		return modifier

	func remove(modifier: Modifier) -> void:
		_modifiers[modifier.stat].erase(modifier)
		_update(modifier.stat)

	func cleave(foe: Fighter) -> void:
		var theirs := foe.values
		var sum := values[Stat.ATTACK] * values[Stat.BOOST + Kind.STEEL] * 100.0 / (100.0 + theirs[Stat.ARMOUR])
		sum += 12.0 * values[Stat.BOOST + Kind.FLAME] * (1.0 - theirs[Stat.RESIST + Kind.FLAME])
		sum += 8.0 * values[Stat.BOOST + Kind.FROST] * (1.0 - theirs[Stat.RESIST + Kind.FROST])
		if randf() < values[Stat.CRIT_CHANCE]:
			sum *= values[Stat.CRIT_FACTOR]
		var landed := minf(sum, foe.life)
		foe.life -= landed
		life = minf(life + landed * values[Stat.LEECH], values[Stat.MAX_LIFE])

	func wound(foe: Fighter, kind: int, size: float) -> void:
		size *= values[Stat.BOOST + kind]
		if kind == Kind.STEEL:
			size *= 100.0 / (100.0 + foe.values[Stat.ARMOUR])
		else:
			size *= 1.0 - foe.values[Stat.RESIST + kind]
		foe.life = maxf(foe.life - size, 0.0)

	func _update(stat: int) -> void:
		var flat := _bases[stat]
		var multiplier := 1.0
		for modifier: Modifier in _modifiers[stat]:
			flat += modifier.flat
			multiplier += modifier.share
		values[stat] = minf(flat * multiplier, 0.75) if stat >= Stat.RESIST else flat * multiplier
		if stat == Stat.MIGHT:
			_bases[Stat.ATTACK] = 10.0 + values[Stat.MIGHT] / 2.0
			_update(Stat.ATTACK)


class Ailment:
	var source: Fighter
	var holder: Fighter
	var kind: int
	var size: float
	var ticks: int


var _now := 0
## Two timer wheels: the ailments that hit in each tick, and the fighters whose rally may end in it.
var _hitting: Array[Array] = []
var _ending: Array[Array] = []


func _init() -> void:
	_hitting.resize(WHEEL_SIZE)
	_ending.resize(WHEEL_SIZE)


func rally(fighter: Fighter) -> void:
	if fighter.rally:
		fighter.remove(fighter.rally)
	fighter.rally = fighter.add(Stat.MIGHT, randf_range(5.0, 25.0), 0.0)
	fighter.rally_ends = _now + RALLY_TICKS
	_ending[fighter.rally_ends % WHEEL_SIZE].push_back(fighter)


func afflict(source: Fighter, holder: Fighter, kind: int, size: float, ticks: int) -> void:
	var ailment := Ailment.new()
	ailment.source = source
	ailment.holder = holder
	ailment.kind = kind
	ailment.size = size
	ailment.ticks = ticks
	_hitting[(_now + ticks) % WHEEL_SIZE].push_back(ailment)


func advance() -> void:
	_now += 1
	var due := _hitting[_now % WHEEL_SIZE]
	for ailment: Ailment in due:
		ailment.source.wound(ailment.holder, ailment.kind, ailment.size)
		_hitting[(_now + ailment.ticks) % WHEEL_SIZE].push_back(ailment)
	due.clear()
	due = _ending[_now % WHEEL_SIZE]
	for fighter: Fighter in due:
		if fighter.rally and fighter.rally_ends == _now:
			fighter.remove(fighter.rally)
			fighter.rally = null
	due.clear()
