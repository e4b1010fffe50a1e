## The GDScript baseline. It does the sums of skirmish.ledger and nothing more, as fast as we could make it.
extends RefCounted

enum Kind { BLUNT, SPARK, RIME, BLIGHT }

const EVERY_KIND := -1
const SPOKES := 64


class Bonus:
	var kind: int
	var share: float

	func _init(of_kind: int, of_share: float) -> void:
		kind = of_kind
		share = of_share


class Duelist:
	var lost := 0.0
	var mail := 60.0
	var guard := PackedFloat64Array([0.0, 0.4, 0.2, 0.0])
	var _boost := PackedFloat64Array([1.0, 1.0, 1.0, 1.0])
	var _bonuses: Array[Bonus] = []
	var _current := true

	func give(bonus: Bonus) -> void:
		if bonus not in _bonuses:
			_bonuses.push_back(bonus)
			_current = false

	func take_away(bonus: Bonus) -> void:
		_bonuses.erase(bonus)
		_current = false

	func boost(kind: int) -> float:
		if not _current:
			_add_up()
		return _boost[kind]

	func flurry(foe: Duelist) -> void:
		if not _current:
			_add_up()
		var guards := foe.guard
		var sum := 50.0 * _boost[Kind.BLUNT] * 40.0 / (40.0 + foe.mail) * (1.0 - minf(guards[Kind.BLUNT], 0.9))
		sum += 25.0 * _boost[Kind.SPARK] * (1.0 - minf(guards[Kind.SPARK], 0.9))
		sum += 30.0 * _boost[Kind.RIME] * (1.0 - minf(guards[Kind.RIME], 0.9))
		sum += 15.0 * _boost[Kind.BLIGHT] * (1.0 - minf(guards[Kind.BLIGHT], 0.9))
		foe.lost += sum

	func wound(foe: Duelist, kind: int, size: float) -> void:
		if not _current:
			_add_up()
		size *= _boost[kind] * (1.0 - minf(foe.guard[kind], 0.9))
		if kind == Kind.BLUNT:
			size *= 40.0 / (40.0 + foe.mail)
		foe.lost += size

	func _add_up() -> void:
		var on_all := 1.0
		_boost.fill(0.0)
		for bonus in _bonuses:
			if bonus.kind == EVERY_KIND:
				on_all += bonus.share
			else:
				_boost[bonus.kind] += bonus.share
		for kind in 4:
			_boost[kind] += on_all
		_current = true


class Ailment:
	var giver: Duelist
	var bearer: Duelist
	var kind: int
	var size: float
	var ticks: int


var _now := 0
var _spokes: Array[Array] = []


func _init() -> void:
	_spokes.resize(SPOKES)


func ail(giver: Duelist, bearer: Duelist, kind: int, size: float, ticks: int) -> void:
	var ailment := Ailment.new()
	ailment.giver = giver
	ailment.bearer = bearer
	ailment.kind = kind
	ailment.size = size
	ailment.ticks = ticks
	_spokes[(_now + ticks) % SPOKES].push_back(ailment)


func advance() -> void:
	_now += 1
	var spoke := _spokes[_now % SPOKES]
	for ailment: Ailment in spoke:
		ailment.giver.wound(ailment.bearer, ailment.kind, ailment.size)
		_spokes[(_now + ailment.ticks) % SPOKES].push_back(ailment)
	spoke.clear()
