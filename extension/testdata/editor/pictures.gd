@tool
## Poses the editor on the demo, for the manual's pictures.
extends "suite.gd"


func shoot(name, area = Rect2i(Vector2i.ZERO, root.size)):
	await until(func(): return tab._debounce.is_stopped(), "the tab to settle")
	await frames()
	RenderingServer.force_draw()
	var picture = root.get_texture().get_image().get_region(area)
	picture.convert(Image.FORMAT_RGB8)
	picture.save_png(OS.get_environment("PICTURES").path_join(name + ".png"))


func test_the_tab():
	root.position = Vector2i.ZERO
	root.size = Vector2i(1440, 900)
	EditorInterface.distraction_free_mode = true
	await open("res://demo/rules/fights.play")
	await open("res://demo/rules/hero.ledger")
	var code = await open("res://demo/rules/combat.ledger")
	var saved = code.text
	code.replace_text(saved.replace("HalvingArmour = 100", "HalvingArmour = 50"))
	await click(button(tab, "Run Plays"))
	await until(func(): return says(tab, "plays failed"), "the plays")
	var at = code.search("1 + holder.Power", 0, 0, 0)
	code.show_place(at.y - 4, 1)
	await frames()
	code.set_caret_line(at.y)
	code.set_caret_column(99)
	code.grab_focus()
	await type(" * holder.Ar")
	await until(func(): return find_row(tab.problems, "Ar"), "the error")
	await shoot("editor")
	press(KEY_ESCAPE)
	code.replace_text(saved)


func test_the_debugger():
	EditorInterface.play_main_scene()
	await until(func(): return root.find_children("Ledger", "VBoxContainer", true, false).any(func(node): return node.get("running")), "the game")
	var view = await show_debugger()
	view.custom_minimum_size.y = 400
	await click_row(await row_of(view.actors.tree, "Hero"))
	await row_of(view.actor, "Mana")
	var hit = await row_of(view.combat_log.tree, "13 Fire")
	hit.collapsed = false
	await frames()
	view.combat_log.tree.scroll_to_item(rows(hit)[-1])
	await shoot("debugger", Rect2i(view.get_global_rect().grow_individual(8, 40, 8, 2)))
