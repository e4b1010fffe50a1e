@tool
extends "suite.gd"

const STATS = "res://stats.ledger"

var view


func save_power(value):
	var code = await open(STATS)
	code.set_line(1, "stat Power default " + value)
	press(KEY_MASK_CTRL | KEY_S)


func test_a_broken_catalog_holds_back_the_game():
	await save_power("Typo")
	EditorInterface.play_custom_scene("res://game.tscn")
	check(not EditorInterface.is_playing_scene(), "the game started")
	dialog("res://stats.ledger:2: ").get_ok_button().pressed.emit()
	same(caret(), [STATS, 2, 20])
	# Running saves what is unsaved.
	open_documents.current.set_line(1, "stat Power default 15")
	EditorInterface.play_custom_scene("res://game.tscn")
	check(EditorInterface.is_playing_scene(), "the game did not start")


func test_actors_are_live():
	view = await show_debugger()
	await row_of(view.actor, "Power | 20")
	await click_row(find_row(view.actor, "Power | 20"))
	await row_of(view.actor, "base 15")
	await click_row(await row_of(view.actors.tree, "Ogre#2"))
	await row_of(view.actor, "Swing | 35")
	await row_of(view.actor, "Favourite | Hide")
	var health = find_row(view.actor, "Health").get_text(1)
	await until(func(): return find_row(view.actor, "Health").get_text(1) != health, "the pool to change")


func test_a_hit_opens_and_leads_to_its_source():
	var log = view.combat_log
	await click(log._filter)
	await type("applied")
	same((await row_of(log.tree, "Applied Swing")).get_text(1), "rules.ledger:18")
	log._filter.clear()
	await type(": 2,")
	same(rows(log.tree.get_root())[0].get_text(0), "0.00s   Damage to Ogre#2 by Hero#1: 2, landed 1")
	log._filter.clear()
	await row_of(log.tree, "20, landed 10")
	await click(button(log, "Follow"))
	var hit = await row_of(log.tree, "20, landed 10")
	hit.collapsed = false
	await click_row(await row_of(log.tree, "20 → 10"), 1)
	same(caret(), ["res://rules.ledger", 15, 1])
	await click_row(hit, 1)
	same(caret(), ["res://rules.ledger", 21, 1])
	await click(button(log, "Follow"))


func test_saving_changes_the_running_game():
	await save_power("55")
	await row_of(view.combat_log.tree, "60, landed 30")
	check(says(view, "reloaded 1 time"), "the reload is not shown")


func test_an_error_is_shown_and_the_old_rules_run():
	await save_power("Typo")
	same((await row_of(view.reload_errors, "Typo")).get_text(1), "stats.ledger:2")
	view.combat_log.clear()
	await row_of(view.combat_log.tree, "60, landed 30")
	await save_power("15")
	await until(func(): return not view.reload_errors.visible, "the error to go")


func test_a_flood_of_hits_is_thinned():
	var code = await open("res://rules.ledger")
	var calm = code.text
	code.replace_text(calm.replace("    deal source", "    repeat 1000\n      deal 0 * source"))
	press(KEY_MASK_CTRL | KEY_S)
	await row_of(view.combat_log.tree, "too fast to send")
	code.replace_text(calm)
	press(KEY_MASK_CTRL | KEY_S)
	view.combat_log.clear()
	await row_of(view.combat_log.tree, "20, landed 10")


func test_the_log_outlives_the_game():
	EditorInterface.stop_playing_scene()
	await until(func(): return says(view, "The game has stopped"), "the session to end")
	(await row_of(view.combat_log.tree, "landed 10")).collapsed = false
	await row_of(view.combat_log.tree, "20 → 10")
