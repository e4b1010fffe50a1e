extends "action_suite.gd"


func test_an_ability_follows_its_holder() -> void:
	start()
	same(world.describe(&"ability", &"Fireball", mage), {
		"title": "Fireball [b]", "text": "Deals 40 [color=red]fire[/color] damage over 1.5s.", "icon": "res://tests/icon.tres",
		"meta": {&"sound": "whoosh"}, "shows": {&"damage": 40.0, &"time": 1.5}, "tags": PackedStringArray(["Spell"]),
		"costs": {&"Mana": 20.0}, "cooldown": 2.0, "counts": &"", "cast": 1.0, "channel": false, "range": 8.0, "target": "actor",
	})
	same(world.describe(&"ability", &"Fireball").shows.damage, 20.0)
	var rest := add_node(mage).describe(&"ability", &"Rest")
	same([rest.title, rest.cooldown, rest.counts, rest.target], ["Rest", 2.0, &"Turn", "none"])
	same(world.describe(&"ability", &"Firebal"), {})
	one_error("describe", "Fireball")
	same(world.describe(&"spell", &"Fireball"), {})
	one_error("describe", "spell")


func test_an_effect_lists_its_modifiers() -> void:
	start()
	var might := world.describe(&"effect", &"Might")
	same(might.duration, 3.0)
	same(might.modifiers[0], {"stat": &"Power", "op": "flat", "amount": 5.0, "per_stack": true, "conditional": false, "text": "+5 Spell power per stack"})


func test_words_are_translated_before_they_are_filled() -> void:
	start()
	var german := Translation.new()
	german.locale = "de"
	var messages := {
		"Fireball [b]": "Feuerball", "Deals {damage} [color=red]fire[/color] damage over {time}.": "{time} lang {damage} Schaden",
		"Spell power": "Zauberkraft", "per stack": "pro Stapel", "Flame": "Feuer",
	}
	for message: String in messages:
		german.add_message(message, messages[message])
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	var fireball := world.describe(&"ability", &"Fireball", mage)
	same([fireball.title, fireball.text], ["Feuerball", "1.5s lang 40 Schaden"])
	same(world.describe(&"effect", &"Might").modifiers.map(func(m: Dictionary) -> String: return m.text), ["+5 Zauberkraft pro Stapel", "+0.25 Feuer Resist"])
	var thread := Thread.new()
	thread.start(func() -> String: return world.describe(&"ability", &"Fireball").title)
	same(thread.wait_to_finish(), "Feuerball")
	TranslationServer.set_locale("en")
	TranslationServer.remove_translation(german)
