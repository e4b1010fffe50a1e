@tool
extends "suite.gd"

const PATH = "res://scratch.ledger"


func theme_color(name):
	return EditorInterface.get_editor_settings().get_setting("text_editor/theme/highlighting/%s_color" % name)


func test_colours_are_the_themes():
	var code = await open("res://stats.ledger")
	var colors = code.syntax_highlighter.get_line_syntax_highlighting(1)
	same([colors[0].color, colors[5].color, colors[19].color], ["keyword", "member_variable", "number"].map(theme_color))


func test_errors_show_as_you_type_and_lead_to_their_place():
	var code = await open(PATH, "use stats.ledger\neffect Rage\n  ")
	code.show_place(3, 3)
	await type("Powr + 1")
	tab.problems.show()
	var row = await row_of(tab.problems, "Powr")
	same(row.get_text(1), "scratch.ledger:3")
	check(code.get_line_background_color(2).a > 0, "the line is not marked")
	await open("res://rules.ledger")
	await until(func(): return tab._debounce.is_stopped(), "the list to settle")
	await click_row(find_row(tab.problems, "Powr"))
	same(caret(), [PATH, 3, 3])
	tab.problems.button_clicked.emit(find_row(tab.problems, "Powr"), 0, 0, MOUSE_BUTTON_LEFT)
	same(code.get_line(2), "  Power + 1")
	await until(func(): return not find_row(tab.problems, "Powr") and code.get_line_background_color(2).a == 0, "the error to go")


func test_completion_hover_and_definition():
	var code = open_documents.current
	code.show_place(3, 99)
	await type("\nPow")
	await until(func(): return code.get_code_completion_selected_index() >= 0, "completions")
	press(KEY_ENTER)
	same(code.get_line(3), "  Power")
	await frames()
	var tip = code.get_tooltip(code.get_rect_at_line_column(2, 4).get_center())
	check("How hard a blow is." in tip, tip)
	code.show_place(3, 4)
	press(KEY_F12)
	same(caret(), ["res://stats.ledger", 2, 6])
	await drop(PATH)


func test_find_replace_and_format():
	var code = await open(PATH, "stat  Wit\nstat Luck default wit\nstat Fate default Wit\n")
	press(KEY_MASK_CTRL | KEY_F)
	await type("wit")
	check(says(tab, "3 matches"), "no count of matches")
	var lines = []
	for key in [KEY_F3, KEY_F3, KEY_F3, KEY_MASK_SHIFT | KEY_F3]:
		press(key)
		lines.append(code.get_caret_line())
	same([lines, code.get_selected_text()], [[1, 2, 0, 2], "Wit"])
	await click(tab.find_bar._replacement)
	await type("Grit")
	await click(button(tab, "All"))
	await click(button(tab, "Format"))
	same(code.text, "stat Grit\nstat Luck default Grit\nstat Fate default Grit\n")
	press(KEY_ESCAPE)
	check(not tab.find_bar.visible, "Escape left the bar")
	await drop(PATH)


func test_a_rename_reaches_closed_files_and_offers_was():
	write("res://base.ledger", "\ufeffstat Wit\r\nlink boss pet\r\n")
	var code = await open(PATH, "use base.ledger\nconst Half = 0.5\nstat Luck default Half * holder.Wit + holder.pet.Wit\n")
	var rename = func(line, column, names, offers_was):
		code.show_place(line, column)
		press(KEY_F2)
		await frames()
		var asking = dialog("Rename")
		same(asking._write_was.visible, offers_was)
		for name in names:
			check(asking.visible, "a name that is taken was not refused")
			asking._field.text = name
			asking.get_ok_button().pressed.emit()
		await frames()
	await rename.call(3, 34, ["Luck", "Cunning"], true)
	await rename.call(3, 51, ["dog"], true)
	await rename.call(2, 8, ["Share"], false)
	same(code.text, "use base.ledger\nconst Share = 0.5\nstat Luck default Share * holder.Cunning + holder.dog.Cunning\n")
	code.undo()
	check("const Half" in code.text and "default Half" in code.text, code.text)
	open_documents.find("res://base.ledger").save()
	same(FileAccess.get_file_as_bytes("res://base.ledger"), "\ufeffstat Cunning was Wit\r\nlink boss dog\r\nlink dog was pet\r\n".to_utf8_buffer())
	await drop(PATH)
	await drop("res://base.ledger")


func test_a_pipeline_shows_names_as_text():
	await open("res://[b]old.ledger", "pool Life\ndamage Life\neffect Ward\n  before Damage of holder\n    scale 50%\n")
	tab.pipeline.show()
	var text = tab.pipeline.find_children("*", "RichTextLabel", true, false)[0]
	await until(func(): return "Ward: Damage of holder ([b]old.ledger:4)" in text.get_parsed_text(), text.get_parsed_text)
	await drop("res://[b]old.ledger")
