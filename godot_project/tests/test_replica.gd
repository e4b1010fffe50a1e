extends "levels.gd"

const SIGNALS := ["actor_made", "actor_gone", "damaged", "healed", "pool_changed", "effect_applied", "effect_removed",
		"ability_used", "event_raised", "cast_started", "cast_ended"]

var server: LedgerWorld
var client: LedgerWorld
var feed: LedgerFeed


func connect_worlds(follower: LedgerWorld = null) -> void:
	server = new_world()
	client = follower if follower else new_world()
	feed = server.open_feed()


func pass_on() -> void:
	check(client.follow(feed.take()))


func test_a_replica_has_the_reads_and_the_signals_of_its_server() -> void:
	connect_worlds()
	var on_server: Array = record.callv([server] + SIGNALS)
	var on_client: Array = record.callv([client] + SIGNALS)
	var hero := server.make(&"Fighter")
	var wolf := server.make(&"Wolf")
	server.act(hero, &"Gamble", wolf)
	server.apply(&"Burn", hero, wolf)
	server.act(hero, &"Meditate")
	server.advance(12)
	server.deal(100, wolf, hero)
	pass_on()
	same(on_client, on_server)
	check(on_client.size() > 10)
	same([client.is_replica(), server.is_replica()], [true, false])
	for read: StringName in [&"get_effects", &"get_abilities", &"is_alive"]:
		same(client.call(read, hero), server.call(read, hero))
	same(client.describe(&"ability", &"Bolt", hero), server.describe(&"ability", &"Bolt", hero))
	client.advance(3)
	server.advance(3)
	same(client.get_effects(hero), server.get_effects(hero))


func test_a_replica_refuses_changes_and_bad_packets() -> void:
	connect_worlds()
	var hero := server.make(&"Fighter")
	var first := feed.take()
	check(client.follow(first))
	var before := client.state_hash()
	client.deal(5, hero)
	one_error("LedgerWorld.deal", "replica")
	same(client.act(hero, &"Meditate"), LedgerWorld.ERROR)
	one_error("has not given it control of actor 1")
	server.deal(5, hero)
	var second := feed.take()
	var third := feed.take()
	for bytes: PackedByteArray in [first, third, second.slice(1), PackedByteArray(), server.save()]:
		check(not client.follow(bytes))
		one_error("the packet is refused")
	same(client.state_hash(), before)
	check(client.follow(second) and client.follow(third))
	same(client.read(hero, &"Health"), 95.0)

	var other: LedgerWorld = own(LedgerWorld.new())
	other.load_source("stat Power")
	check(not other.follow(first))
	one_error("different catalog")
	check(other.get_problems()[0].message.contains("different catalog") and not other.is_replica())


func test_a_refused_act_is_undone() -> void:
	connect_worlds()
	var hero := server.make(&"Fighter")
	var wolf := server.make(&"Wolf")
	server.move_all([hero, wolf], [Vector3.ZERO, Vector3.ONE])
	feed.set_control(hero, true)
	pass_on()
	var heard := record(client, "ability_used", "pool_changed", "act_refused")
	same(client.act(hero, &"Bolt", wolf), LedgerWorld.DONE)
	same([client.read(hero, &"Mana"), client.can_act(hero, &"Bolt", wolf).outcome], [20.0, LedgerWorld.COOLDOWN])
	server.apply(&"Stun", hero)
	check(not feed.receive(PackedByteArray([1, 2, 3])))
	check(feed.receive(client.take_request()))
	same(client.take_request(), PackedByteArray())
	pass_on()
	same(heard, [["ability_used", hero, &"Bolt", wolf], ["pool_changed", hero, &"Mana", 20.0],
			["pool_changed", hero, &"Mana", 50.0], ["act_refused", hero, &"Bolt", LedgerWorld.BLOCKED]])
	same(client.get_abilities(hero), server.get_abilities(hero))


func test_nodes_bind_by_key_and_make_and_destroy_nothing() -> void:
	var level := add_scene(write_level(["A Wolf a", "B Wolf b", "C Wolf c", "D Wolf d"], LEVEL, RULES))
	connect_worlds(level.get_node("World"))
	var ids := {}
	for key: String in ["d", "c", "b", "a"]:
		ids[key] = server.make(&"Wolf")
		server.set_key(ids[key], key)
	server.deal(7, ids.a)
	server.destroy(ids.b)
	feed.set_visible(ids.c, false)
	var heard := {}
	for body: String in ["A", "B", "C"]:
		heard[body] = record(actor_of(level, body), "actor_made", "actor_gone", "healed")
	pass_on()
	same(["A", "B", "C", "D"].map(func(body: String) -> int: return actor_of(level, body).get_id()), [ids.a, 0, 0, ids.d])
	same(health_of(level, "A"), [23.0])

	feed.set_visible(ids.a, false)
	feed.set_visible(ids.c, true)
	pass_on()
	server.heal(1, ids.a)
	feed.set_visible(ids.a, true)
	server.heal(2, ids.a)
	pass_on()
	same(heard, {"A": [["actor_made", &"Wolf"], ["actor_gone"], ["actor_made", &"Wolf"], ["healed", 0, 2.0]],
			"B": [["actor_gone"]], "C": [["actor_made", &"Wolf"]]})
	same(health_of(level, "A", "C"), [26.0, 30.0])

	level.get_node("D").free()
	level.add_child(write_creature().instantiate())
	same(client.get_actors(), PackedInt64Array([ids.d, ids.c, ids.a]))


func test_scenes_come_and_go_with_what_the_client_sees() -> void:
	connect_worlds(add_world())
	client.scenes = {&"Wolf": write_creature()}
	var hero := server.make(&"Fighter")
	server.act(hero, &"Summon")
	pass_on()
	var wolf := server.get_actors()[1]
	same(client.get_child(0).position, Vector2(3, 4))
	server.move(wolf, Vector3(9, 9, 0))
	pass_on()
	same(client.get_child(0).position, Vector2(3, 4))
	feed.send_places = true
	pass_on()
	same(client.get_child(0).position, Vector2(9, 9))
	for shown: bool in [false, true]:
		feed.set_visible(wolf, shown)
		pass_on()
		await frames(2)
		same(client.get_child_count(), int(shown))
	same(client.get_actor_node(wolf).read(&"Health"), 30.0)


func test_a_restore_and_a_reload_reach_the_client() -> void:
	connect_worlds(add_world())
	client.scenes = {&"Wolf": write_creature()}
	var first := server.make(&"Wolf")
	var saved := server.save()
	server.destroy(first)
	server.make(&"Wolf")
	server.make(&"Wolf")
	pass_on()
	var heard := record(client, "restored", "reloaded", "actor_made", "actor_gone")
	server.restore(saved)
	pass_on()
	await frames(2)
	same([client.get_child_count(), client.get_actor_node(first).get_id()], [1, first])
	server.load_source(FileAccess.get_file_as_string(RULES) + "\nstat Luck default 7\n")
	pass_on()
	same(client.read(first, &"Luck"), 7.0)
	same(heard.map(func(each: Array) -> String: return each[0]), ["restored", "reloaded"])


func test_a_replica_can_go_on_alone() -> void:
	connect_worlds()
	var hero := server.make(&"Fighter")
	server.apply(&"Burn", hero)
	pass_on()
	client.stop_following()
	client.advance(30)
	same([client.is_replica(), client.read(hero, &"Health"), client.make(&"Wolf") > hero], [false, 96.0, true])
	server.free()
	same(feed.take(), PackedByteArray())
	one_error("the feed is closed")
