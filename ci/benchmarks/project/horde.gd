## Two armies that march into each other, one soldier to two square units. The fallen are made again at the rear.
## Only Ledger's part is timed: move_all, advance, its signals, and making soldiers.
extends RefCounted

const PACE := 0.05

var hits := 0

var _world := LedgerWorld.new()
var _width: float
var _armies := PackedInt64Array()
var _soldiers := PackedInt64Array()
var _places := PackedVector3Array()
var _index_of: Dictionary[int, int] = {}
var _fallen := PackedInt32Array()
var _dice := RandomNumberGenerator.new()


func _init(count: int, listening: bool) -> void:
	_dice.seed = 7
	_width = sqrt(2.0 * count)
	_world.load_catalog("res://horde.ledger")
	_world.actor_gone.connect(_on_gone)
	if listening:
		_world.damaged.connect(_on_damaged)
	_armies = [_world.make(&"Army"), _world.make(&"Army")]
	_soldiers.resize(count)
	_places.resize(count)
	for index in count:
		_enlist(index, _dice.randf() * _width / 2.0)


## Returns the microseconds of each tick, once the armies have met.
func fight(ticks: int) -> PackedFloat64Array:
	var took := PackedFloat64Array()
	for tick in 120 + ticks:
		for index in _places.size():
			_places[index].x = fposmod(_places[index].x + (PACE if index % 2 == 0 else -PACE), _width)
		var since := Time.get_ticks_usec()
		_world.move_all(_soldiers, _places)
		_world.advance()
		for index in _fallen:
			_enlist(index, 0.0)
		if tick >= 120:
			took.push_back(Time.get_ticks_usec() - since)
		_fallen.clear()
	_world.free()
	return took


func _enlist(index: int, from_rear: float) -> void:
	var kind := &"Bearer" if index % 40 < 2 else &"Soldier"
	_soldiers[index] = _world.make(kind, {&"army": _armies[index % 2]})
	_places[index] = Vector3(from_rear if index % 2 == 0 else _width - from_rear, _dice.randf() * _width, 0.0)
	_index_of[_soldiers[index]] = index


func _on_gone(actor: int) -> void:
	_fallen.push_back(_index_of[actor])
	_index_of.erase(actor)


func _on_damaged(_actor: int, _source: int, _landed: float, _portions: Dictionary, _tags: PackedStringArray) -> void:
	hits += 1
