## A server and its clients in one tree, each in a branch with a MultiplayerAPI of its own.
extends "levels.gd"


class Peer:
	var root: Node
	var world: LedgerWorld
	var sync: LedgerSync

	func id() -> int:
		return root.multiplayer.get_unique_id()


var server: Peer


func add_peer(network: ENetMultiplayerPeer, rules := RULES) -> Peer:
	var peer := Peer.new()
	peer.root = own(Node.new())
	tree.root.add_child(peer.root, true)
	tree.set_multiplayer(SceneMultiplayer.new(), peer.root.get_path())
	peer.root.multiplayer.multiplayer_peer = network
	# Godot's relay between clients complains when several leave at once.
	peer.root.multiplayer.server_relay = false
	var level := write_level(["Boss Wolf boss"], LEVEL, rules).instantiate()
	peer.world = level.get_node("World")
	peer.sync = LedgerSync.new()
	peer.sync.name = "Sync"
	peer.sync.send_rate = 100
	level.add_child(peer.sync)
	peer.root.add_child(level)
	return peer


func host() -> void:
	var network := ENetMultiplayerPeer.new()
	network.set_bind_ip("127.0.0.1")
	same(network.create_server(0), OK)
	server = add_peer(network)


func dial() -> ENetMultiplayerPeer:
	var network := ENetMultiplayerPeer.new()
	network.set_bind_ip("127.0.0.1")
	network.create_client("127.0.0.1", server.root.multiplayer.multiplayer_peer.host.get_local_port())
	return network


func join() -> Peer:
	var client := add_peer(dial())
	var synced := record(client.sync, "synced")
	await until(func() -> bool: return not synced.is_empty())
	return client


func clean_up() -> void:
	for node: Variant in _nodes:
		if is_instance_valid(node) and node.is_inside_tree():
			tree.set_multiplayer(null, node.get_path())
	super()


func test_a_client_makes_no_actor_while_it_connects() -> void:
	host()
	var client := add_peer(dial())
	var boss := actor_of(client.root, "Level/Boss")
	same([client.world.is_replica(), client.world.get_actors().size(), boss.get_id()], [true, 0, 0])
	await until(func() -> bool: return boss.get_id() != 0)
	same(boss.read(&"Health"), 30.0)
	client.sync.set_controller(1, client.id())
	one_error("only the server")


func test_a_client_that_never_connects_goes_on_alone() -> void:
	host()
	var client := add_peer(dial())
	client.root.multiplayer.multiplayer_peer.close()
	await until(func() -> bool: return not client.world.is_replica())
	same(actor_of(client.root, "Level/Boss").read(&"Health"), 30.0)


func test_control_and_sight_are_given_to_one_peer() -> void:
	host()
	var first := await join()
	var second := await join()
	var hero := server.world.make(&"Fighter")
	var heard := record(first.sync, "control_changed")
	server.sync.set_controller(hero, first.id())
	server.sync.set_visible(1, second.id(), false)
	await until(func() -> bool: return not heard.is_empty() and second.world.get_actors() == PackedInt64Array([hero]))
	same([first.sync.get_controlled(), second.sync.get_controlled()], [PackedInt64Array([hero]), PackedInt64Array()])
	same(first.world.act(hero, &"Strike", 1), LedgerWorld.DONE)
	await until(func() -> bool: return first.world.read(1, &"Health") == 20.0)

	# The act is on its way when the server takes the hero back.
	var refused := record(first.sync, "act_refused")
	first.world.act(hero, &"Strike", 1)
	server.sync.set_controller(hero, second.id())
	await until(func() -> bool: return not refused.is_empty())
	same(refused, [["act_refused", hero, &"Strike", LedgerWorld.NOT_GRANTED]])
	same(heard, [["control_changed", hero, true], ["control_changed", hero, false]])
	same([server.world.read(1, &"Health"), server.sync.get_controller(hero)], [20.0, second.id()])


func test_a_restore_gives_no_peer_the_actor_that_next_has_an_id() -> void:
	host()
	var client := await join()
	var hero := server.world.make(&"Fighter")
	var saved := server.world.save()
	var pet := server.world.make(&"Wolf")
	for actor: int in [hero, pet]:
		server.sync.set_controller(actor, client.id())
	await until(func() -> bool: return client.sync.get_controlled().size() == 2)
	var restored := record(client.world, "restored")
	server.world.restore(saved)
	same(server.world.make(&"Wolf"), pet)
	await until(func() -> bool: return not restored.is_empty())
	same([server.sync.get_controller(pet), client.sync.get_controlled()], [0, PackedInt64Array([hero])])


func test_a_client_leaves_and_comes_back() -> void:
	host()
	var comings := record(server.sync, "peer_joined", "peer_left")
	var client := await join()
	var first_id := client.id()
	server.sync.set_controller(server.world.make(&"Fighter"), first_id)
	client.root.multiplayer.multiplayer_peer.close()
	await until(func() -> bool: return comings.size() == 2)
	same(server.sync.get_controller(2), 0)
	server.world.deal(5, 1)
	client.root.multiplayer.multiplayer_peer = dial()
	await until(func() -> bool: return actor_of(client.root, "Level/Boss").read(&"Health") == 25.0)
	same(comings, [["peer_joined", first_id], ["peer_left", first_id], ["peer_joined", client.id()]])


func test_a_client_with_other_rules_is_told_so_and_can_load_the_right_ones() -> void:
	host()
	write_file("user://other.ledger", "archetype Wolf\n")
	var client := add_peer(dial(), "user://other.ledger")
	var heard := record(client.sync, "failed", "synced")
	await until(func() -> bool: return not heard.is_empty())
	one_error("LedgerSync", "different catalog")
	check(heard[0][1].contains("different catalog"))
	client.world.load_catalog(RULES)
	await until(func() -> bool: return heard.size() == 2)
	same(actor_of(client.root, "Level/Boss").read(&"Health"), 30.0)


func character(power: float) -> PackedByteArray:
	var home := new_world()
	var hero := home.make(&"Fighter", {&"Power": power})
	home.put(home.make(&"Wolf"), hero, &"Bag")
	home.act(hero, &"Meditate")
	return home.export_actors([hero])


func test_the_server_mends_a_character_before_it_comes_in() -> void:
	host()
	server.sync.inspect_character = func(_peer: int, trial: LedgerWorld, actors: PackedInt64Array) -> bool:
		same(server.world.get_actors().size(), 1)
		trial.write(actors[0], &"Power", minf(trial.read(actors[0], &"Power"), 20))
		return true
	var client := add_peer(dial())
	var arrived := record(server.sync, "character_arrived")
	var answered := record(client.sync, "character_answered")
	client.sync.bring(character(9000))
	await until(func() -> bool: return not answered.is_empty())
	same([arrived, answered], [[["character_arrived", client.id(), {1: 2, 2: 3}]], [["character_answered", {1: 2, 2: 3}]]])
	same([client.world.read(2, &"Power"), client.world.get_pile(2, &"Bag")], [20.0, PackedInt64Array([3])])
	same(client.world.can_act(2, &"Meditate").outcome, LedgerWorld.STARTED)


func test_a_character_is_refused_unless_the_script_agrees() -> void:
	host()
	for inspector: Callable in [Callable(), func(_peer: int, _trial: LedgerWorld, _actors: PackedInt64Array) -> bool: return false]:
		server.sync.inspect_character = inspector
		for bytes: PackedByteArray in [character(1), PackedByteArray([1, 2, 3])]:
			var client := await join()
			var answered := record(client.sync, "character_answered")
			client.sync.bring(bytes)
			await until(func() -> bool: return not answered.is_empty())
			same(answered, [["character_answered", {}]])
	same(server.world.get_actors().size(), 1)
