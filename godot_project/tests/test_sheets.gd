extends "suite.gd"


## Saves a sheet as a spreadsheet program does: under another name, which then replaces the file.
func save_sheet(path: String, worth: String) -> void:
	var draft := path + ".tmp"
	if path.ends_with(".xlsx"):
		var cells := func(row: Array) -> String:
			return "<row><c t=\"inlineStr\"><is><t>%s</t></is></c><c t=\"inlineStr\"><is><t>%s</t></is></c></row>" % row
		var parts := {
			"_rels/.rels": "<Relationships><Relationship Id=\"a\" Type=\"r/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>",
			"xl/workbook.xml": "<workbook xmlns:r=\"r\"><sheets><sheet name=\"Loot\" sheetId=\"1\" r:id=\"a\"/></sheets></workbook>",
			"xl/_rels/workbook.xml.rels": "<Relationships><Relationship Id=\"a\" Target=\"worksheets/a.xml\"/></Relationships>",
			"xl/worksheets/a.xml": "<worksheet><sheetData>%s%s</sheetData></worksheet>" % [["Name", "Worth"], ["Gem", worth]].map(cells),
		}
		var zip := ZIPPacker.new()
		zip.open(draft)
		for part: String in parts:
			zip.start_file(part)
			zip.write_file(parts[part].to_utf8_buffer())
			zip.close_file()
		zip.close()
	else:
		write_file(draft, "\ufeffName{0}Worth\r\nGem{0}{1}\r\n".format(["\t" if path.ends_with(".tsv") else ";", worth]))
	DirAccess.rename_absolute(draft, path)


func test_a_saved_sheet_reloads_and_a_bad_one_changes_nothing() -> void:
	for extension: String in ["csv", "tsv", "xlsx"]:
		var sheet := "user://sheets/loot." + extension
		write_file(sheet + ".ledger", "table Loot from loot.%s\nstat Worth default Loot[Gem].Worth\narchetype Chest\n" % extension)
		save_sheet(sheet, "5")
		var world := add_world(sheet + ".ledger")
		var chest := world.make(&"Chest")
		same([world.read(chest, &"Worth"), world.get_files()], [5.0, PackedStringArray([sheet + ".ledger", sheet])])
		save_sheet(sheet, "lots")
		await until(func() -> bool: return not logged.is_empty())
		one_error("loot." + extension, "lots", "row 2, column B (Worth)", "old rules")
		check("row 2, column B" in world.get_problems()[0].notes[0].message)
		same(world.read(chest, &"Worth"), 5.0)
		save_sheet(sheet, "7")
		await until(func() -> bool: return world.read(chest, &"Worth") == 7.0)
		world.free()


func test_a_missing_icon_is_a_warning_that_stops_nothing() -> void:
	var world: LedgerWorld = own(LedgerWorld.new())
	check(world.load_source("archetype A\n  icon \"res://tests/icon.tres\"\narchetype B\n  icon \"res://tests/none.png\"\n"))
	same(world.get_problems().map(func(problem: Dictionary) -> Array: return [problem.line, problem.severity, problem.code]), [[4, "warning", "L330"]])
