## The controls, casts and shots of a single player's game, on a client.
extends "controls_suite.gd"

const SHOT := preload("shot.tscn")

var server: LedgerWorld
var feed: LedgerFeed


## Makes `world` a client, which controls the mage and has not had a packet yet.
func start_client() -> void:
	start()
	server = world
	tree.root.remove_child(server)
	world = add_world(ACTION)
	feed = server.open_feed()
	feed.set_control(mage, true)


func exchange() -> void:
	var request := world.take_request()
	check(request.is_empty() or feed.receive(request))
	check(world.follow(feed.take()))


func test_the_controls_show_a_prediction_and_its_undoing() -> void:
	start_client()
	server.apply(&"Might", mage)
	exchange()
	var hero := add_node(mage)
	var button := add_control(AbilityButton, hero, {ability = &"Fireball"})
	var cast := add_control(CastBar, hero)
	var mana := add_control(PoolBar, hero, {pool = &"Mana"})
	var buffs := add_control(BuffBar, hero)
	var tooltip := add_control(Tooltip, hero, {kind = &"ability", subject = &"Fireball", show_estimate = true})
	var heard := record(hero, "cast_started", "cast_ended", "act_refused")
	await frames(2)
	same([button.outcome, buffs.get_child_count(), mana.caption], [LedgerWorld.STARTED, 1, "50 / 50"])
	check(tooltip.get_parsed_text().contains("Deals 50") and tooltip.get_parsed_text().contains("Damage: 50"), tooltip.get_parsed_text())

	button._pressed()
	world.advance(4)
	await frames(2)
	same([button.state.cast_remaining, cast.caption], [0.6, "Fireball [b]"])
	server.write(mage, &"Mana", 5)
	exchange()
	await frames(2)
	same([button.outcome, cast.caption, mana.caption], [LedgerWorld.CANNOT_AFFORD, "", "5 / 50"])
	same(heard, [["cast_started", &"Fireball", foe, 1.0], ["cast_ended", &"Fireball", LedgerWorld.CANNOT_AFFORD],
			["act_refused", &"Fireball", LedgerWorld.CANNOT_AFFORD]])


func test_a_predicted_cast_has_its_target() -> void:
	start_client()
	exchange()
	world.act(mage, &"Fireball", foe)
	var predicted := world.get_abilities(mage)
	exchange()
	same(predicted, server.get_abilities(mage))
	same(world.get_abilities(mage), predicted)


func test_the_controls_wait_for_their_actor_and_outlast_its_hiding() -> void:
	start_client()
	server.set_key(mage, "mage")
	feed.set_visible(mage, false)
	exchange()
	var hero: LedgerActor = own(LedgerActor.new())
	hero.archetype = &"Mage"
	hero.key = "mage"
	tree.root.add_child(hero)
	var health := add_control(PoolBar, hero)
	add_control(AbilityButton, hero, {ability = &"Fireball"})._pressed()
	add_control(Tooltip, hero, {kind = &"ability", subject = &"Fireball"})
	add_control(CastBar, hero)
	add_control(BuffBar, hero)
	await frames(2)
	for left: int in [70, 40]:
		server.deal(30, mage)
		feed.set_visible(mage, true)
		exchange()
		await frames(2)
		same(health.caption, "%d / 100" % left)
		feed.set_visible(mage, false)
		exchange()
		await frames(2)


func test_a_shot_flies_on_a_client_that_saw_its_launch_and_on_one_that_came_later() -> void:
	start_client()
	server.take_over_shots(&"Bolt")
	server.act(mage, &"Spark", foe)
	var early := server.get_actors()[-1]
	server.move(early, Vector3(3, 0, 0))
	feed = server.open_feed()
	world.scenes = {&"Bolt": SHOT}
	exchange()
	server.act(foe, &"Spark", mage)
	exchange()
	same(world.get_children().map(func(scene: Node) -> Array: return [scene.position, scene.velocity, scene.caster]),
			[[Vector2(3, 0), Vector2(10, 0), mage], [Vector2(5, 0), Vector2(-10, 0), foe]])
	server.hit(early, foe)
	exchange()
	await frames(2)
	same([world.get_child_count(), world.read(foe, &"Health")], [1, 80.0])


func test_a_node_follows_its_actor_through_a_turning() -> void:
	start_client()
	exchange()
	var node := add_node(foe)
	server.turn(foe, &"Side")
	exchange()
	same([node.get_id(), node.archetype, node.get_pools()], [foe, &"Side", {}])
