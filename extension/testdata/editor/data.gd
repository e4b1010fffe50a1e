@tool
extends "suite.gd"

const RULES = """table Beasts from beasts.csv
template archetype Beast(Title)
  title Title
archetype each Beasts from Beast
effect Fury
  text "Adds {more} \\"power\\"."
  show more = 5
"""


func importer(path):
	var settings = ConfigFile.new()
	settings.load(path + ".import")
	return settings.get_value("remap", "importer", "")


func test_a_csv_is_kept_once_a_table_names_it():
	var files = EditorInterface.get_resource_filesystem()
	write("res://beasts.csv", "Name,de,Title\nRat,1,Giant rat\n")
	write("res://words.csv", "keys,de\nHello,Hallo\n")
	files.scan()
	await until(func(): return FileAccess.file_exists("res://words.de.translation") and not files.is_scanning(), "the import")
	await frames(10)
	check(FileAccess.file_exists("res://beasts.de.translation"), "Godot takes any new .csv for translations")
	await open("res://beasts.ledger", "")
	open_documents.current.replace_text(RULES)
	open_documents.save_all()
	await until(func(): return importer("res://beasts.csv") == "keep", "the sheet to be kept")
	write("res://beasts.csv", "Name,de,Title\nRat,2,Giant rat\n")
	files.scan()
	await files.sources_changed
	await frames(10)
	same([importer("res://beasts.csv"), importer("res://words.csv")], ["keep", "csv_translation"])
	same(Array(DirAccess.get_files_at("res://")).filter(func(file): return file.ends_with(".translation")), ["words.de.translation"])


func test_titles_and_texts_reach_the_translation_template():
	ProjectSettings.set_setting("internationalization/locale/translations_pot_files",
		PackedStringArray(["res://beasts.ledger", "res://addons/ledger/controls/tooltip.gd"]))
	for found in root.find_children("*", "LocalizationEditor", true, false)[0].find_children("*", "EditorFileDialog", true, false):
		if found.file_mode == FileDialog.FILE_MODE_SAVE_FILE:
			found.file_selected.emit("res://game.pot")
	var template = read("res://game.pot")
	for entry in ['#: beasts.ledger\nmsgid "Giant rat"', '#: beasts.ledger:5\nmsgid "Fury"', '#: beasts.ledger:6\nmsgid "Adds {more} \\"power\\"."', 'msgid "%s cooldown"']:
		check(entry in template, "no %s in %s" % [entry, template])


func test_a_sheet_saved_in_another_program_is_checked_on_coming_back():
	write("res://loot.tsv", "Name\tWorth\nGem\t5\n")
	await open("res://loot.ledger", "table Loot from loot.tsv\nstat Worth default Loot[Gem].Worth\narchetype Ruby from Gem\n" +
		"archetype each Loot from Item\ntemplate archetype Item(Worth)\n  base Worth Worth\n")
	await until(func(): return tab._debounce.is_stopped(), "the list to settle")
	write("res://loot.tsv", "Name\tWorth\nGem\t1,500\n")
	tab.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	same((await row_of(tab.problems, "loot.tsv:2")).get_text(1), "loot.ledger:1")
	open_documents.current.show_place(3, 22)
	# An earlier click hid the toasts.
	EditorInterface.get_editor_toaster().get_child(0).show()
	press(KEY_F12)
	await until(func(): return says(EditorInterface.get_editor_toaster(), "row 2 of res://loot.tsv"), "the row to be named")
	same(open_documents.current_path(), "res://loot.ledger")
	await drop("res://loot.ledger")
	await drop("res://beasts.ledger")
