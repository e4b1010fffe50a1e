extends "controls_suite.gd"

const Look := preload("../addons/ledger/controls/look.gd")

var hero: LedgerActor


## Adds a control for the hero, and starts the game first if need be.
func add(script: GDScript, properties := {}) -> Control:
	if not world:
		start()
		hero = add_node(mage)
	return add_control(script, hero, properties)


func test_a_pool_bar_follows_its_pool_and_max() -> void:
	var health := add(PoolBar)
	var mana := add(PoolBar, {pool = &"Mana"})
	var rage := add(PoolBar, {pool = &"Rage"})
	var snapshot := world.snapshot()
	hero.write(&"Health", 0.4)
	hero.write(&"MaxHealth", 200)
	hero.write(&"Rage", 12.5)
	await frames(2)
	same([health.value, health.max_value, health.caption, mana.caption], [0.4, 200.0, "1 / 200", "50 / 50"])
	same([rage.ratio, rage.caption], [1.0, "12"])
	world.rollback(snapshot)
	await frames(2)
	same([health.ratio, health.caption, rage.ratio], [1.0, "100 / 100", 0.0])


func test_a_number_is_rounded_as_describe_rounds_it() -> void:
	same(Look.number(0.004), "0.004")
	for value: String in ["0", "40", "1.005", "-1234.565", "1 / 3", "0.099999", "0.0245", "-0.004", "1 / 30", "0.000001", "987654321.129"]:
		write_file("res://shown.ledger", "ability Aim\n  text \"{n}\"\n  show n = %s\n" % value)
		var shown := add_world("res://shown.ledger")
		same(Look.number(shown.evaluate(value)), shown.describe(&"ability", &"Aim").text)


func test_with_no_actor_chosen_a_control_takes_the_nearest() -> void:
	var bar := add(PoolBar, {actor = null})
	await frames(2)
	same(bar.caption, "")
	bar.reparent(hero.get_parent())
	await frames(2)
	same(bar.caption, "100 / 100")
	world.deal(30, foe)
	bar.reparent(add_node(foe).get_parent())
	await frames(2)
	same(bar.caption, "70 / 100")


func test_a_button_casts_and_cools_down() -> void:
	var button := add(AbilityButton, {ability = &"Fireball"})
	var cast := add(CastBar)
	var heard := record(button, "acted")
	await frames(2)
	same([button.outcome, button.icon.resource_path, button.text, cast.self_modulate.a], [LedgerWorld.STARTED, "res://tests/icon.tres", "", 0.0])
	click(button)
	world.advance(4)
	await frames(2)
	same([button.state.cast_remaining, cast.caption, cast.self_modulate.a], [0.6, "Fireball [b]", 1.0])
	check(is_equal_approx(cast.ratio, 0.4))
	world.advance(11)
	click(button)
	same([button.state.remaining, world.read(foe, &"Health")], [1.5, 60.0])
	same(heard, [["acted", LedgerWorld.STARTED], ["acted", LedgerWorld.COOLDOWN]])
	hero.act(&"Drain")
	world.advance(5)
	await frames(2)
	same(cast.ratio, 0.75)
	world.advance(15)
	hero.write(&"Mana", 0)
	await frames(2)
	same([button.outcome, cast.caption], [LedgerWorld.CANNOT_AFFORD, ""])


func click(button: Button) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = button.get_global_rect().get_center()
		tree.root.push_input(event, true)


func test_a_button_aims_at_its_target() -> void:
	var marker: Node2D = own(Node2D.new())
	marker.position = Vector2(3, 4)
	var blink := add(AbilityButton, {ability = &"Blink", target = marker})
	hero.follow_parent = false
	click(blink)
	same([hero.get_position(), blink.text], [Vector3(3, 4, 0), "Blink"])
	var far := world.make(&"Mage")
	var gamble := add(AbilityButton, {ability = &"Gamble", target = add_node(far).get_parent(), text = "Mine", acts = false})
	click(gamble)
	same([world.read(far, &"Health"), gamble.text], [100.0, "Mine"])
	gamble.acts = true
	click(gamble)
	check(world.read(far, &"Health") < 100.0)


func test_a_buff_bar_has_an_icon_for_each_effect_worth_showing() -> void:
	var bar := add(BuffBar)
	var debuffs := add(BuffBar, {tags = PackedStringArray(["Debuff"])})
	var shown := func(of: Control) -> Array:
		return of.get_children().map(func(icon: Control) -> Array: return [icon.effect, icon.state.stacks, icon.state.remaining])
	hero.apply(&"Might", 0, {}, {stacks = 2})
	hero.apply(&"Curse")
	world.advance(10)
	hero.apply(&"Curse")
	hero.apply(&"Ward")
	await frames(2)
	same(shown.call(bar), [[&"Might", 2, 2.0], [&"Curse", 2, 10.0], [&"Ward", 1, 0.0]])
	same(shown.call(debuffs), [[&"Curse", 2, 10.0]])
	var tooltip: Control = bar.get_child(0)._make_custom_tooltip("")
	tree.root.add_child(own(tooltip))
	same(tooltip.get_parsed_text().strip_edges(), "Might\nLasts 3s\n+5 Spell power per stack\n+0.25 Flame Resist")
	world.advance(20)
	await frames(2)
	same(shown.call(bar).size(), 2)


func test_a_tooltip_keeps_markup_as_text_and_follows_the_holder() -> void:
	var tooltip := add(Tooltip, {subject = &"Fireball", bbcode_enabled = true})
	same(tooltip.get_parsed_text().strip_edges(),
		"Fireball [b]\n20 Focus · Range 8 · 1s cast · 2s cooldown\nDeals 40 [color=red]fire[/color] damage over 1.5s.\nDamage: 40")
	hero.apply(&"Might")
	await until(func() -> bool: return tooltip.get_parsed_text().ends_with("Damage: 50"))
	tooltip.subject = &"Gamble"
	await frames(2)
	same(tooltip.get_parsed_text(), "Gamble\nDamage: 1–9\nHealing: 3")


func test_a_theme_or_an_override_changes_the_look() -> void:
	var bar := add(BuffBar)
	hero.apply(&"Might")
	var sizes := []
	for step: int in 3:
		await frames(2)
		sizes.append(bar.get_child(0).custom_minimum_size.x)
		if step == 0:
			bar.theme = Theme.new()
			bar.theme.set_constant(&"icon_size", &"LedgerBuffBar", 64)
		else:
			bar.add_theme_constant_override(&"icon_size", 20)
	same(sizes, [40.0, 64.0, 20.0])


func test_a_wrong_name_is_logged_once_and_a_reload_mends_it() -> void:
	var button := add(AbilityButton, {ability = &"Smite"})
	await frames(3)
	click(button)
	one_error("Smite")
	world.load_source("use tests/action.ledger\nability Smite\n  title \"Holy\"\n  icon \"res://none.png\"\n  gain Mana 1\n")
	await frames(2)
	same([button.text, button.outcome], ["Holy", LedgerWorld.NOT_GRANTED])


func test_controls_outlive_their_actor_and_world() -> void:
	var controls := [add(PoolBar), add(BuffBar), add(CastBar), add(Tooltip, {subject = &"Fireball"}), add(AbilityButton, {ability = &"Fireball"})]
	hero.apply(&"Might")
	await frames(2)
	for ending: Callable in [hero.destroy, func() -> void: world.free(), func() -> void: hero.free()]:
		ending.call()
		await frames(2)
		controls[3].refresh()
		click(controls[4])
		same([controls[0].value, controls[1].get_child_count(), controls[4].outcome], [0.0, 0, LedgerWorld.NOT_GRANTED])
