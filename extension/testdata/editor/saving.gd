@tool
## No edit is lost, here or on the disk.
extends "suite.gd"

const PATH = "res://saved.ledger"


func edited():
	await drop(PATH)
	var code = await open(PATH, "stat Old\n")
	await type("stat Mine\n")
	return code


func test_a_file_keeps_its_mark_and_line_ends():
	var mark = PackedByteArray([0xEF, 0xBB, 0xBF])
	await open(PATH, mark + "stat Old\r\n".to_utf8_buffer())
	await type("stat Größe\n")
	press(KEY_MASK_CTRL | KEY_S)
	same(FileAccess.get_file_as_bytes(PATH), mark + "stat Größe\r\nstat Old\r\n".to_utf8_buffer())


func test_a_file_that_is_not_utf8_is_left_alone():
	await drop(PATH)
	var bytes = "# gr".to_utf8_buffer() + PackedByteArray([0xF6, 0x0A])
	await open(PATH, bytes)
	await type("x")
	press(KEY_MASK_CTRL | KEY_S)
	check(says(tab, "not UTF-8"), "no notice")
	same(FileAccess.get_file_as_bytes(PATH), bytes)


func test_closing_asks_first():
	var code = await edited()
	press(KEY_MASK_CTRL | KEY_W)
	dialog("before closing it").get_cancel_button().pressed.emit()
	await frames()
	same([open_documents.current, read(PATH)], [code, "stat Old\n"])
	await click(button(tab, "Close"))
	dialog("before closing it").get_ok_button().pressed.emit()
	same([open_documents.find(PATH), read(PATH)], [null, "stat Mine\nstat Old\n"])


func test_a_file_with_no_edits_follows_the_disk():
	var code = await open(PATH)
	write(PATH, "stat Theirs\n")
	await until(func(): return code.text == "stat Theirs\n" and not code.is_unsaved(), "the disk's text")


func test_when_both_changed_neither_is_overwritten():
	var code = await edited()
	write(PATH, "stat Theirs\n")
	press(KEY_MASK_CTRL | KEY_S)
	same([code.text, read(PATH)], ["stat Mine\nstat Old\n", "stat Theirs\n"])
	await frames()
	await click(button(tab, "Load the Disk's"))
	same(code.text, "stat Theirs\n")
	code.undo()
	same(code.text, "stat Mine\nstat Old\n")
	write(PATH, "stat Again\n")
	await until(func(): return says(tab, "changed on disk"), "the notice")
	await frames()
	await click(button(tab, "Save Mine"))
	same(read(PATH), "stat Mine\nstat Old\n")


func test_edits_outlive_their_file():
	var code = await edited()
	DirAccess.remove_absolute(PATH)
	await until(func(): return says(tab, "no longer on disk"), "the notice")
	DirAccess.make_dir_absolute(PATH)
	press(KEY_MASK_CTRL | KEY_S)
	check(says(tab, "could not be saved") and code.is_unsaved(), "a failed save went unnoticed")
	DirAccess.remove_absolute(PATH)
	press(KEY_MASK_CTRL | KEY_S)
	same(read(PATH), "stat Mine\nstat Old\n")


func test_edits_follow_a_renamed_file():
	await edited()
	DirAccess.rename_absolute(PATH, "res://moved.ledger")
	EditorInterface.get_file_system_dock().files_moved.emit(PATH, "res://moved.ledger")
	press(KEY_MASK_CTRL | KEY_S)
	same([read("res://moved.ledger"), FileAccess.file_exists(PATH)], ["stat Mine\nstat Old\n", false])
	await drop("res://moved.ledger")
	await drop(PATH)
