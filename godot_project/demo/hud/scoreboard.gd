## The wave, what is left of it, and the score.
extends HudPart


func _draw() -> void:
	var wave := game.arena.read(&"Wave")
	if wave == 0:
		return
	var left := game.arena.read(&"Waiting") + game.world.get_actors(&"Monster").size()
	var status := "%d left" % left
	for held in game.arena.get_effects():
		if held.effect == &"Resting":
			status = "next wave in %d" % ceili(held.remaining)
	Style.write(self, Vector2(size.x / 2, 24), "WAVE %d" % wave, 24)
	Style.write(self, Vector2(size.x / 2, 43), status, 13, Style.FAINT)
	Style.write(self, Vector2(size.x, 24), "%d" % game.arena.read(&"Score"), 24, Style.GOLD, 1)
	Style.write(self, Vector2(size.x, 43), "score", 13, Style.FAINT, 1)
