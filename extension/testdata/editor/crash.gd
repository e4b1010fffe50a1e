@tool
## Leaves two files unsaved, and ends the editor as a crash would.
extends "suite.gd"


func test_drafts_are_written():
	await open("res://draft.ledger", "stat Old\r\n")
	await type("stat Kept\n")
	await open("res://clash.ledger", "stat Old\n")
	await type("stat Mine\n")
	var drafts = "res://.godot/editor/ledger_drafts"
	await until(func(): return "stat Mine".to_utf8_buffer().hex_encode() in FileAccess.get_file_as_bytes(drafts).hex_encode(), "the drafts")


func leave():
	OS.kill(OS.get_process_id())
