## Plays the demo as a player would, through its inputs. Run it with --fixed-fps 60, so that it does not wait for the clock.
extends "../suite.gd"

var game: Game:
	get:
		return tree.current_scene


func open() -> void:
	Game.runs = 0
	tree.change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await tree.scene_changed


func start() -> void:
	await open()
	await tap(&"start")


func tap(action: StringName) -> void:
	Autopilot.tap(action)
	await frames(2)


func hold(action: StringName, ticks: int) -> void:
	Input.action_press(action)
	await physics_frames(ticks + 1)
	Input.action_release(action)


func point_at(place: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = place
	tree.root.push_input(motion, true)
	await frames(2)


## Waits for a condition, for at most so many seconds of the game's own time.
func within(seconds: int, condition: Callable) -> void:
	for tick in seconds * 60:
		if condition.call():
			break
		await tree.physics_frame
	check(condition.call(), "not within %d seconds" % seconds)


func buffs() -> Array[Dictionary]:
	return game.get_node("Hud/BuffBar").shown()


func receipt() -> String:
	return "\n".join(game.get_node("Hud/ReceiptCard").rows.map(func(row: Object) -> String: return row.text + " " + row.place))


func clean_up() -> void:
	tree.unload_current_scene()
	super()


func test_nothing_comes_before_the_start() -> void:
	await open()
	await physics_frames(120)
	same([game.phase, game.world.get_actors(&"Monster").size()], [Game.Phase.TITLE, 0])
	await tap(&"start")
	same([game.phase, game.arena.read(&"Wave"), game.world.get_actors(&"Medic").size()], [Game.Phase.FIGHT, 1.0, 1])


func test_the_hero_walks_at_the_rules_speed_up_to_the_rules_wall() -> void:
	await open()
	game.hero.actor.write(&"Speed", 120)
	await hold(&"right", 30)
	check(absf(game.hero.position.x - 60) <= 2.01, "at %s" % game.hero.position)
	game.arena.write(&"HalfWidth", 80)
	await hold(&"right", 30)
	same(game.hero.position, Vector2(80, 0))


func test_keys_use_abilities_and_fill_the_buff_bar() -> void:
	await open()
	await point_at(game.get_canvas_transform() * Vector2(200, 100))
	await hold(&"Meteor", 1)
	await hold(&"Ward", 1)
	same(game.world.get_position(game.world.get_actors(&"Crater")[0]), Vector3(200, 100, 0))
	same(buffs().map(func(held: Dictionary) -> StringName: return held.effect), [&"Warded"])


func test_a_killing_blow_still_floats_its_number() -> void:
	await open()
	var body := Node2D.new()
	var actor := LedgerActor.new()
	actor.archetype = &"Grunt"
	body.position.x = 500
	body.add_child(actor)
	game.world.add_child(body)
	actor.deal(999)
	same([actor.is_alive(), game.get_node("Numbers").count()], [false, 1])


func test_the_pointer_opens_receipts() -> void:
	await open()
	game.hero.actor.apply(&"Keen")
	game.hero.actor.deal({&"Physical": 50})
	await point_at(Vector2.ZERO)
	same(receipt(), "")
	await point_at(game.hero.get_global_transform_with_canvas().origin)
	check(receipt().contains("50 → 40") and receipt().contains("combat.ledger:"), receipt())
	await point_at(game.get_node("Hud/StatSheet").position + Vector2(10, 10))
	check(receipt().contains("Keen") and receipt().contains("affixes.ledger:"), receipt())


func test_a_pause_stops_the_world() -> void:
	await start()
	await tap(&"pause")
	var tick := game.world.get_tick()
	await physics_frames(10)
	same(game.world.get_tick(), tick)
	await tap(&"pause")
	check(game.world.get_tick() > tick)


func test_a_whole_run_and_the_next() -> void:
	await start()
	var used := {}
	game.world.ability_used.connect(func(_actor: int, ability: StringName, _target: int) -> void: used[ability] = true)
	var pilot := Autopilot.new(game)
	game.add_child(pilot)
	await within(120, func() -> bool: return game.arena.read(&"Wave") == 4)
	check(buffs().any(func(held: Dictionary) -> bool: return "Affix" in held.tags), "the hero picked up no affix")
	pilot.free()
	await within(300, func() -> bool: return game.phase == Game.Phase.DEFEAT)
	check(used.has_all([&"Spark", &"Meteor", &"Nova", &"Mend", &"Claw", &"Spit"]), "used only %s" % [used.keys()])
	check(game.arena.read(&"Score") > 0)

	Autopilot.tap(&"start")
	await tree.scene_changed
	same([game.phase, game.arena.read(&"Wave"), game.arena.read(&"Score")], [Game.Phase.FIGHT, 1.0, 0.0])
	same([game.hero.actor.read(&"Health"), buffs().size()], [160.0, 0])
