## Changing the rules of a living world.
extends "suite.gd"

const MAIN := "user://reload/main.ledger"
const PART := "user://reload/parts/power.ledger"
const MAIN_TEXT := "use parts/power.ledger\npool Health max 100\ndamage Health\narchetype Hero\n  full Health\n"

var world: LedgerWorld
var hero: int
var reports: Array


func begin() -> void:
	write_file(MAIN, MAIN_TEXT)
	write_file(PART, "stat Power default 1\neffect Might\n  Power + 10\n")
	world = add_world(MAIN)
	hero = world.make(&"Hero")
	world.deal(30, hero)
	reports = record(world, "reloaded")


func wait(seconds: float) -> void:
	var end := Time.get_ticks_msec() + seconds * 1000
	await until(func() -> bool: return Time.get_ticks_msec() >= end)


func power_becomes(value: float) -> void:
	await until(func() -> bool: return world.read(hero, &"Power") == value)


func test_a_used_file_changes_while_paused() -> void:
	begin()
	same(world.get_files(), PackedStringArray([PART, MAIN]))
	tree.paused = true
	# Of the same size and in the same moment, so that only its text tells.
	write_file(PART, "stat Power default 2\neffect Might\n  Power + 10\n")
	await power_becomes(2)
	same([world.read(hero, &"Health"), reports.size(), reports[0][1].dropped], [70.0, 1, PackedStringArray()])


func test_an_error_leaves_the_old_rules_until_it_is_mended() -> void:
	begin()
	write_file(PART, "stat Power default Oops\n")
	await until(func() -> bool: return not world.get_problems().is_empty())
	await wait(0.3)
	one_error("Oops", PART + ":1")
	same([world.read(hero, &"Power"), reports], [1.0, []])
	write_file(PART, "stat Power default 3\n")
	await power_becomes(3)
	same(world.get_problems().size(), 0)


func test_a_missing_file_is_noticed_when_it_comes() -> void:
	begin()
	DirAccess.remove_absolute("user://reload/new.ledger")
	write_file(MAIN, MAIN_TEXT + "  base Power BONUS\nuse new.ledger\n")
	await until(func() -> bool: return not world.get_problems().is_empty())
	claim_errors()
	write_file("user://reload/new.ledger", "const BONUS = 8\n")
	await power_becomes(8)


func test_nothing_reloads_when_off_or_unchanged() -> void:
	begin()
	write_file(MAIN, MAIN_TEXT)
	await wait(0.3)
	world.hot_reload = false
	write_file(PART, "stat Power default 4\n")
	await wait(0.3)
	same([world.read(hero, &"Power"), reports], [1.0, []])
	world.hot_reload = true
	await power_becomes(4)


func test_the_report_says_what_was_dropped() -> void:
	begin()
	world.apply(&"Might", hero)
	write_file(PART, "stat Speed\nstat Power default 5\n")
	same([world.load_catalog(MAIN), world.read(hero, &"Power")], [true, 5.0])
	check("".join(reports[0][1].dropped).contains("Might"), str(reports))
	same(world.apply(&"Might", hero), false)
	one_error("Might")


func test_a_refused_migration_changes_nothing() -> void:
	begin()
	var before := world.state_hash()
	same(world.load_source("archetype Villain\n"), false)
	one_error("Hero")
	same([world.state_hash(), world.get_problems().size(), world.catalog, reports], [before, 1, MAIN, []])


func test_setting_the_catalog_in_the_tree_loads_it() -> void:
	world = add_world("")
	world.catalog = RULES
	same(world.get_rate(), 10)


func test_source_may_use_files() -> void:
	world = add_world("")
	same(world.load_source("use tests/rules.ledger\narchetype Pup from Wolf\n"), true)
	same(world.read(world.make(&"Pup"), &"Health"), 30.0)


func test_a_file_reached_by_several_paths_is_read_once() -> void:
	write_file("user://paths/core.ledger", "stat Power default 3\narchetype Hero\n")
	var folder := DirAccess.open("user://paths")
	same([folder.create_link("core.ledger", "alias.ledger"), folder.create_link(ProjectSettings.globalize_path("user://paths"), "again")], [OK, OK])
	write_file("user://paths/main.ledger", "use core.ledger\nuse alias.ledger\nuse again/core.ledger\nuse ../paths/core.ledger\nuse \"%s\"\n"
		% ProjectSettings.globalize_path("user://paths/core.ledger"))
	var world := add_world("user://paths/main.ledger")
	same(world.get_files(), PackedStringArray(["user://paths/core.ledger", "user://paths/main.ledger"]))
	var hero := world.make(&"Hero")
	write_file("user://paths/core.ledger", "stat Power default 40\narchetype Hero\n")
	await until(func() -> bool: return world.read(hero, &"Power") == 40.0)
