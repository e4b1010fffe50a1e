## Prints the rows of ci/bench that need Godot. Each figure is the best of some rounds in which the two sides take turns.
extends SceneTree

const Skirmish := preload("skirmish.gd")
const Horde := preload("horde.gd")
const Followers := preload("followers.gd")
const ROUNDS := 7

var _agreed := true


func _initialize() -> void:
	_versus("strike: hand-written / Ledger", 4, Skirmish.strike_by_hand.bind(false), Skirmish.strike_on.bind(false))
	var hand := _versus("  with a draw and personal stats", NAN, Skirmish.strike_by_hand.bind(true), Skirmish.strike_on.bind(true))
	var empty := INF
	for _round in ROUNDS:
		empty = minf(empty, _on_world(Skirmish.call_on)[0])
	_row("  ceiling: hand-written / a call that does nothing", hand / empty, NAN, "%.0f ns, %.0f ns" % [hand, empty])
	_versus("buff: hand-written / Ledger", 3, Skirmish.buff_by_hand, Skirmish.buff_on)
	var tick := _versus("tick: hand-written / Ledger", 20, Skirmish.tick_by_hand, Skirmish.tick_on) / 1000.0
	var unheard := _horde(false)
	_row("horde: hand-written tick / a tick of 5,000", tick / unheard, 1, "%.0f us, %.0f us" % [tick, unheard])
	var heard := _horde(true)
	_row("  with damaged connected", tick / heard, NAN, "%.0f us, %.0f us" % [tick, heard])
	var scripted := await _follow(true)
	var nodes := await _follow(false)
	_row("1,000 followers: a script's moves / LedgerActor", scripted / nodes, NAN, "%.0f us, %.0f us" % [scripted, nodes])
	quit(0 if _agreed else 1)


## Returns the hand-written side's nanoseconds.
func _versus(work: String, goal: float, by_hand: Callable, on_ledger: Callable) -> float:
	var hand := INF
	var ledger := INF
	for _round in ROUNDS:
		var theirs: PackedFloat64Array = by_hand.call()
		var ours := _on_world(on_ledger)
		hand = minf(hand, theirs[0])
		ledger = minf(ledger, ours[0])
		# Near the top of a pool a float is good to a thousandth, and a sum has ten thousand of them.
		if absf(theirs[1] - ours[1]) > 5.0:
			_agreed = false
			printerr("%s: the results differ, %f against %f" % [work, theirs[1], ours[1]])
	var unit := 1000.0 if hand > 100_000 else 1.0
	_row(work, hand / ledger, goal, "%.0f {0}, %.0f {0}".format(["us" if unit > 1 else "ns"]) % [hand / unit, ledger / unit])
	return hand


func _on_world(work: Callable) -> PackedFloat64Array:
	var world := LedgerWorld.new()
	world.load_catalog("res://skirmish.ledger")
	var figures: PackedFloat64Array = work.call(world)
	world.free()
	return figures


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


func _row(work: String, ratio: float, goal: float, detail: String) -> void:
	var wanted := "" if is_nan(goal) else ">= %d" % goal
	var verdict := "" if is_nan(goal) else "met" if ratio >= goal else "SHORT"
	print("%-62s %7.2f  %-7s %-6s %s" % [work, ratio, wanted, verdict, detail])
