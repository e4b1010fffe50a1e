@tool
extends "suite.gd"

@onready var dock = EditorInterface.get_file_system_dock()


func dock_row(name):
	await until(func(): return dock_row_now(name) != null, name + " in the dock")
	return dock_row_now(name)


func dock_row_now(name):
	for tree in dock.find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree() and tree.get_root() and find_row(tree, name):
			return find_row(tree, name)


func make(item):
	var folder = await dock_row("res://")
	folder.get_tree().deselect_all()
	folder.select(0)
	folder.get_tree().item_mouse_selected.emit(Vector2.ZERO, MOUSE_BUTTON_RIGHT)
	for menu in dock.find_children("*", "PopupMenu", true, false):
		for i in menu.item_count:
			if menu.get_item_text(i) == item:
				menu.get_parent().hide()
				menu.id_pressed.emit(menu.get_item_id(i))
				await frames()
				return
	check(false, "no menu has " + item)


func test_a_double_click_opens_a_file():
	var row = await dock_row("rules.ledger")
	same(row.get_icon(0).resource_path.get_file(), "catalog.tres")
	await click_row(row)
	await click_row(await dock_row("rules.ledger"), 0, true)
	await until(func(): return tab.visible and open_documents.current_path() == "res://rules.ledger", "the tab to open it")
	same(open_documents.current.text, read("res://rules.ledger"))


func test_new_files_work_and_replace_none():
	await make("Ledger Catalog...")
	var asking = dialog("New Ledger Catalog")
	check(asking.get_ok_button().disabled and says(asking, "already exists"), "rules.ledger could be replaced")
	await type("fresh")
	press(KEY_ENTER)
	await until(func(): return open_documents.current_path() == "res://fresh.ledger", "the new catalog")
	await make("Ledger Play...")
	await type("fresh")
	press(KEY_ENTER)
	same((await dock_row("fresh.play")).get_icon(0).resource_path.get_file(), "play.tres")
	await click(button(tab, "Run File"))
	await until(func(): return says(tab, "1 play, all passing"), "the new play to pass")
	await drop("res://fresh.play")
	await drop("res://fresh.ledger")
