## Plays the demo alone, with the keys and the mouse.
extends "game_suite.gd"


## Leaves the hero alone and unable to land a critical hit, with a wall two tiles to its right.
func start_in_empty_room() -> void:
	await start()
	for monster in world.get_actors(&"Monster"):
		world.destroy(monster)
	hero.write(&"CritChance", 0)
	body_of(hero.get_id()).position = at(9, 3)
	await physics_frames(2)


func at(x: int, y: int) -> Vector2:
	return Room.center_of(Vector2i(x, y))


func add_dummy(place: Vector2) -> int:
	var dummy := world.make(&"Ogre", {}, place)
	world.apply(&"Stunned", dummy, 0, {}, {duration = 100.0})
	return dummy


func test_a_wall_stops_the_hero() -> void:
	await start_in_empty_room()
	await press(KEY_D, 60)
	same(roundi(hero.get_position().x), 11 * 56 - 16)


func test_a_firebolt_hits_a_monster_unless_a_wall_is_first() -> void:
	await start_in_empty_room()
	var sheltered := add_dummy(at(13, 3))
	var exposed := add_dummy(at(4, 3))
	for dummy: int in [sheltered, exposed]:
		await click_at(body_of(dummy).position - Player.AIM_OFFSET, MOUSE_BUTTON_RIGHT)
		same(world.get_actors(&"Flame").size(), 1)
		await physics_frames(45)
		same(world.get_actors(&"Flame").size(), 0)
	same([world.read(sheltered, &"Health"), world.read(exposed, &"Health")], [320.0, 307.0])


func test_a_cleave_hits_what_is_in_front() -> void:
	await start_in_empty_room()
	var dummies := [add_dummy(at(8, 2)), add_dummy(at(8, 4)), add_dummy(at(10, 3))]
	await click_at(at(5, 3) - Player.AIM_OFFSET, MOUSE_BUTTON_LEFT)
	same(dummies.map(func(dummy: int) -> bool: return world.read(dummy, &"Health") < 320.0), [true, true, false])


func test_a_monster_sleeps_behind_a_wall_and_walks_round_it_once_hit() -> void:
	await start_in_empty_room()
	var skeleton := world.make(&"Skeleton", {}, at(12, 3))
	await physics_frames(30)
	same(world.get_link(skeleton, &"goal"), 0)
	world.deal(1, skeleton, hero.get_id())
	await until(func() -> bool: return hero.read(&"Health") < 140.0)


func test_a_bash_interrupts_a_cultist() -> void:
	await start_in_empty_room()
	var cultist := world.make(&"Cultist", {}, at(7, 3))
	var bar: LedgerCastBar = body_of(cultist).get_node("Figure/Bars/Cast")
	var ended := record(world, "cast_ended")
	await until(func() -> bool: return bar.caption == "Frost hex")
	point_at(at(7, 3))
	await press(KEY_3)
	same([ended, bar.caption], [[["cast_ended", cultist, &"Hex", LedgerWorld.INTERRUPTED]], ""])
	same(hud.get_node("%TargetWords").get_parsed_text().strip_edges(), "Cultist\nStun it to interrupt its spell.")


func test_an_item_is_picked_up_compared_worn_and_discarded() -> void:
	await start_in_empty_room()
	world.put(world.make(&"Sword"), hero.get_id(), &"Worn")
	var axe := world.make(&"Axe", {&"team": game.field.dungeon.get_id()}, at(7, 3))
	world.apply(&"Stout", axe)
	world.put(axe, game.field.dungeon.get_id(), &"Floor")
	await press(KEY_A, 30)
	same([hero.get_pile(&"Bag"), body_of(axe).visible], [PackedInt64Array([axe]), false])
	await press(KEY_TAB)
	var slots := hud.get_node("%Carried")
	var card: Control = own(slots.get_child(0)._make_custom_tooltip(""))
	check(words_of(card).begins_with("Axe of the Bear"), words_of(card))
	check(words_of(card).ends_with("Health | 140  ›  170 | Power | 15%  ›  35% | Haste | 10%  ›  -10%"), words_of(card))
	same(hero.read(&"Power"), 15.0)
	await click(slots.get_child(0))
	check("Power | 35%" in words_of(hud.get_node("%Stats")))
	await click(slots.get_child(0), MOUSE_BUTTON_RIGHT)
	same([hero.get_pile(&"Worn"), hero.get_pile(&"Bag")], [PackedInt64Array([axe]), PackedInt64Array()])


func test_a_tooltip_follows_the_language_and_the_stats() -> void:
	await start()
	var tooltip: LedgerTooltip = hud.get_node("%Abilities/Firebolt")._make_custom_tooltip("")
	game.add_child(tooltip)
	check("Hurls a flame that deals 13 fire damage" in tooltip.get_parsed_text(), tooltip.get_parsed_text())
	hero.write(&"Power", 100)
	await choose("Spanish")
	check("10 Maná · Recarga: 0.7 s\nLanza una llama que inflige 26 de daño" in tooltip.get_parsed_text(), tooltip.get_parsed_text())
	same(hud.get_node("%RoomTitle").text, "La Cripta")


func test_all_that_has_an_icon_is_translated() -> void:
	await start()
	var spanish: Translation = load("res://demo/words/es.po")
	for kind: StringName in [&"ability", &"effect", &"archetype"]:
		for subject in world.get_names(kind):
			TranslationServer.set_locale("en")
			var english := world.describe(kind, subject)
			TranslationServer.set_locale("es")
			if english.text or "Affix" in english.tags or "/items/" in english.icon:
				check(spanish.get_message(english.title) != &"", english.title)
				check(english.text == "" or world.describe(kind, subject).text != english.text, english.text)


func test_a_save_outlasts_the_game_and_a_defeat() -> void:
	await start()
	world.deal({&"Fire": 40}, hero.get_id())
	await press(KEY_ESCAPE)
	same(tree.paused, true)
	await click(hud.get_node("%Save"))
	game.free()
	await start()
	world.deal(999, hero.get_id())
	same(hud.get_node("%Reason").text, "The party has fallen")
	await choose("Load")
	same([hero.read(&"Health"), tree.paused, tree.get_node_count_in_group(&"fighters")], [100.0, false, 9])
	await choose("NewGame")
	same([hero.read(&"Health"), tree.get_node_count_in_group(&"fighters")], [140.0, 9])


func test_a_damaged_save_changes_nothing() -> void:
	await start()
	world.deal({&"Fire": 40}, hero.get_id())
	write_file(Game.SAVE_FILE, "not a save")
	await choose("Load")
	one_error("restore")
	same([hud.get_node("%Notice").text, hero.read(&"Health")], ["The save could not be opened", 100.0])
