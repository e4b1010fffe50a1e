## Prints the rows of ci/bench that need Godot: those of the benchmarks named after `--`, or all of them.
## Each figure is the best of some rounds in which the sides take turns.
extends SceneTree

const Loot := preload("loot.gd")
const Skirmish := preload("skirmish.gd")
const Horde := preload("horde.gd")
const Followers := preload("followers.gd")
const ROUNDS := 7
## The share by which two results may differ: when both sides do the same sums, and when each rolls its own dice.
const ROUNDING := 1e-5
const LUCK := 0.005

var _agreed := true
var _hits := 0
var _loot := Loot.new()


func _initialize() -> void:
	var benchmarks: Dictionary[String, Callable] = {
		"loot-strike": _versus.bind("loot strike", 3, _loot.strike_by_hand, _on_loot(_loot.strike_on), LUCK),
		"loot-buff": _versus.bind("loot buff", 4, _loot.buff_by_hand, _on_loot(_loot.buff_on), LUCK),
		"loot-tick": _versus.bind("loot tick", 12, _loot.tick_by_hand, _on_loot(_loot.tick_on), ROUNDING),
		"watched": _watched_rows,
		"strike": _versus.bind("identical strike", 4, Skirmish.strike_by_hand, _on_skirmish(Skirmish.strike_on), ROUNDING),
		"buff": _versus.bind("identical buff", 3, Skirmish.buff_by_hand, _on_skirmish(Skirmish.buff_on), ROUNDING),
		"tick": _versus.bind("identical tick", 20, Skirmish.tick_by_hand, _on_skirmish(Skirmish.tick_on), ROUNDING),
		"call": _call_row,
		"horde": _horde_rows,
		"followers": _followers_row,
	}
	var chosen := OS.get_cmdline_user_args()
	for wanted in chosen:
		if wanted not in benchmarks:
			printerr('There is no benchmark called "%s". The names are: %s' % [wanted, ", ".join(benchmarks.keys())])
			quit(2)
			return
	for each in benchmarks:
		if chosen.is_empty() or each in chosen:
			await benchmarks[each].call()
	quit(0 if _agreed else 1)


## Returns the best nanoseconds of each side. Their results may differ by a share of `tolerance`.
func _race(work: String, sides: Array[Callable], tolerance: float) -> PackedFloat64Array:
	var best := PackedFloat64Array()
	best.resize(sides.size())
	best.fill(INF)
	for _round in ROUNDS:
		var results := PackedFloat64Array()
		for index in sides.size():
			var figures: PackedFloat64Array = sides[index].call()
			best[index] = minf(best[index], figures[0])
			results.push_back(figures[1])
			if absf(results[0] - results[-1]) > tolerance * results[0]:
				_agreed = false
				printerr("%s: the results differ, %f against %f" % [work, results[0], results[-1]])
	return best


func _versus(work: String, goal: float, by_hand: Callable, on_ledger: Callable, tolerance: float) -> void:
	var took := _race(work, [by_hand, on_ledger], tolerance)
	_row(work + ": hand-written / Ledger", took[0], took[1], goal)


func _on_loot(work: Callable) -> Callable:
	return _in_new_world.bind("res://loot.ledger", work)


func _on_skirmish(work: Callable) -> Callable:
	return _in_new_world.bind("res://skirmish.ledger", work)


func _in_new_world(catalog: String, work: Callable) -> PackedFloat64Array:
	var world := LedgerWorld.new()
	world.load_catalog(catalog)
	var figures: PackedFloat64Array = work.call(world)
	world.free()
	return figures


func _watched_rows() -> void:
	var connected := func(world: LedgerWorld) -> PackedFloat64Array:
		world.damaged.connect(_on_damaged)
		return _loot.strike_on(world)
	var with_receipts := func(world: LedgerWorld) -> PackedFloat64Array:
		world.keep_receipts = 100
		return _loot.strike_on(world)
	var took := _race("watched strike", [_on_loot(_loot.strike_on), _on_loot(connected), _on_loot(with_receipts)], 0.0)
	if _hits != ROUNDS * Loot.PASSES:
		_agreed = false
		printerr("damaged was sent %d times in %d strikes" % [_hits, ROUNDS * Loot.PASSES])
	_row("loot strike: with damaged connected / without", took[1], took[0], NAN)
	_row("loot strike: with keep_receipts on / off", took[2], took[0], NAN)


func _on_damaged(_actor: int, _source: int, _landed: float, _portions: Dictionary, _tags: PackedStringArray) -> void:
	_hits += 1


func _call_row() -> void:
	var took := _race("call", [_loot.strike_by_hand, _on_skirmish(Skirmish.call_on)], INF)
	_row("ceiling: hand-written loot strike / a call that does nothing", took[0], took[1], NAN)


func _horde_rows() -> void:
	var tick := _race("horde", [Skirmish.tick_by_hand], 0.0)[0]
	_row("horde: hand-written identical tick / a tick of 5,000", tick, _horde(false) * 1000.0, 2.6)
	_row("  with damaged connected", tick, _horde(true) * 1000.0, NAN)


func _followers_row() -> void:
	var scripted := await _follow(true)
	var nodes := await _follow(false)
	_row("1,000 followers: a script's moves / LedgerActor", scripted * 1000.0, nodes * 1000.0, NAN)


func _horde(listening: bool) -> float:
	var best := INF
	for _round in 3:
		var horde := Horde.new(5000, listening)
		var took := horde.fight(300)
		took.sort()
		best = minf(best, took[took.size() >> 1])
		if listening and horde.hits == 0:
			_agreed = false
			printerr("the horde never fought")
	return best


func _follow(by_hand: bool) -> float:
	await process_frame
	var followers := Followers.new()
	root.add_child(followers)
	var took := await followers.follow(by_hand)
	followers.queue_free()
	return took


## Prints the ratio of two times in nanoseconds, which should be at least `goal`.
func _row(work: String, first: float, second: float, goal: float) -> void:
	var ratio := first / second
	var wanted := "" if is_nan(goal) else ">= " + String.num(goal).trim_suffix(".0")
	var verdict := "" if is_nan(goal) else "met" if ratio >= goal else "SHORT"
	var times := "%.0f us, %.0f us" % [first / 1000.0, second / 1000.0] if first > 100_000 else "%.0f ns, %.0f ns" % [first, second]
	print("%-62s %7.2f  %-7s %-6s %s" % [work, ratio, wanted, verdict, times])
