@tool
## Follows crash.gd, with one of its files changed on disk meanwhile.
extends "suite.gd"

const QUESTION = "Save the edits to these Ledger files?"


func test_drafts_come_back():
	same(open_documents.find("res://draft.ledger").text, "stat Kept\nstat Old\n")
	same((await open("res://clash.ledger")).text, "stat Mine\nstat Old\n")
	check(says(tab, "changed on disk"), "no notice")


func test_quitting_asks_first():
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)
	check("draft.ledger" in dialog(QUESTION).dialog_text, "the file is not named")
	dialog(QUESTION).get_ok_button().pressed.emit()
	await until(func(): return dialog("kept for next time") and not dialog("draft.ledger"), "to be asked about the file that was not saved")
	dialog(QUESTION).hide()
	open_documents.open("res://rules.ledger").insert_text("stat Declined\n", 0, 0)
	await frames()
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)
	check(dialog("rules.ledger") != null, "not asked")


func leave():
	button(dialog(QUESTION), "Don't Save").pressed.emit()
