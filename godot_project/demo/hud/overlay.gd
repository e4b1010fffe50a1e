## The words over the arena before a run, in a pause, and after a defeat.
extends HudPart


func _draw() -> void:
	match game.phase:
		Game.Phase.TITLE:
			_draw_card("LEDGER ARENA", Style.HERO, "Press Enter to fight", [
				"Move with W A S D. Aim meteors with the mouse. Walk over affixes to take them.",
				"Point at a fighter or a stat to see its receipt. Esc pauses.",
				"Every rule is in demo/rules. Change a number and save, while you play.",
			])
		Game.Phase.DEFEAT:
			var result := "You reached wave %d, and scored %d." % [game.arena.read(&"Wave"), game.arena.read(&"Score")]
			_draw_card("DEFEATED", Style.HARM, "Press Enter to fight again", [result])
		Game.Phase.PAUSE:
			Style.write(self, Vector2(size.x / 2, 120), "Paused. Point at a fighter to see its last hit.", 16, Style.GOLD)


func _draw_card(title: String, tint: Color, prompt: String, lines: Array[String]) -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(Style.NIGHT, 0.78))
	var at := Vector2(size.x / 2, 250)
	draw_texture_rect(Style.halo, Rect2(at - Vector2(460, 150), Vector2(920, 260)), false, Color(tint, 0.25))
	Style.write(self, at, title, 64, tint)
	Style.write(self, at + Vector2(0, 52), prompt, 22)
	for i in lines.size():
		Style.write(self, at + Vector2(0, 180 + i * 28), lines[i], 16, Style.FAINT.lightened(0.3))
