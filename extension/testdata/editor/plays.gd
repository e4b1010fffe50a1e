@tool
extends "suite.gd"

const PATH = "res://rules.play"
const PLAYS = """catalog rules.ledger
play "a hero is mighty"
  make hero Hero
  expect hero.Power = 20
play "[color=red]a hide stops nothing"
  make ogre Ogre
  deal 10 to ogre
  expect ogre.Health = 999990
"""
const RUNAWAY = """play "for ever"
  make ogre Ogre
  repeat 1000000
    advance 10000000 ticks
    apply Swing to ogre
  expect now > 0s
"""


func test_a_failure_shows_its_receipt():
	await open(PATH, PLAYS)
	await click(button(tab, "Run Plays"))
	await until(func(): return says(tab, "1 of 2 plays failed"), "the plays to end")
	same(tab.plays.tree.get_root().get_first_child().get_text(0), "[color=red]a hide stops nothing")
	await row_of(tab.plays.tree, "999995")
	await click_row(await row_of(tab.plays.tree, "10 → 5"))
	same(caret(), ["res://rules.ledger", 15, 1])


func test_a_runaway_play_leaves_the_editor_working():
	var code = await open(PATH)
	code.replace_text(PLAYS + RUNAWAY)
	await click(button(tab, "Run Plays"))
	await until(func(): return says(tab, "1 passed, 1 failed so far"), "the first two plays")
	code.show_place(1, 1)
	code.grab_focus()
	await type("# alive\n")
	same([code.get_line(0), tab.analysis.is_playing()], ["# alive", true])
	await click(button(tab, "Stop"))
	same([says(tab, "Stopped"), tab.analysis.is_playing()], [true, false])


func test_a_play_with_an_error_says_so():
	open_documents.current.replace_text(PLAYS.replace("hero Hero", "hero Nobody"))
	await click(button(tab, "Run Plays"))
	same((await row_of(tab.plays.tree, "Nobody")).get_text(1), "rules.play:3")
	await drop(PATH)
