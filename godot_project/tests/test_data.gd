extends "suite.gd"

const DATA := """
tags Card
slot Intent of ability
stat Power default 1
pool Gold max 100

table Loot
  Key, Worth, Buff
  Gem, 9,     Lucky
  Rag, 1,     Lucky

effect Lucky
  Power + 1

archetype Grub
  full Gold
  grants Pay Evolve

archetype Moth
  base Power 5
  full Gold
  grants Pay

ability Pay
  tags Card
  asks payee one where it != holder
  asks amount from 1 to 100 - payee.Gold
  lose Gold amount
  gain Gold amount on payee

ability Evolve
  turn holder into Moth
"""

var world: LedgerWorld


func start() -> void:
	world = add_world()
	world.load_source(DATA)


func add_grub() -> LedgerActor:
	var node: LedgerActor = own(LedgerActor.new())
	node.archetype = &"Grub"
	tree.root.add_child(node)
	return node


func test_an_ability_takes_what_it_asks() -> void:
	start()
	var ann := add_grub()
	var bob := add_grub()
	bob.write(&"Gold", 90)
	same(ann.get_asks(&"Pay", 0, {payee = bob}), Array([
		{"name": &"payee", "is_actor": true, "from": 0.0, "to": 0.0, "choices": PackedInt64Array([bob.get_id()])},
		{"name": &"amount", "is_actor": false, "from": 1.0, "to": 10.0, "choices": PackedInt64Array()},
	], TYPE_DICTIONARY, &"", null))
	same([ann.act(&"Pay"), LedgerWorld.BAD_INPUT], [12, 12])
	same(ann.can_act(&"Pay", 0, {payee = bob, amount = 11}).words, "amount")
	same(ann.preview(&"Pay", 0, {payee = bob, amount = 2})[0].landed, 2.0)
	same(ann.act(&"Pay", 0, {payee = bob, amount = 2}), LedgerWorld.DONE)
	same(world.act(ann.get_id(), &"Card", 0, {"amount": 1.5, "payee": bob.get_id()}), LedgerWorld.DONE)
	same([ann.read(&"Gold"), bob.read(&"Gold")], [96.5, 93.5])
	var cases := {"amount": {payee = bob, amont = 1}, "payee": {payee = 1.5, amount = 1}, "number": {payee = bob, amount = bob}}
	for words: String in cases:
		same(ann.act(&"Pay", 0, cases[words]), LedgerWorld.ERROR)
		one_error("act", words)


func test_slots_hold_names() -> void:
	start()
	var fork: LedgerWorld = own(world.fork())
	var grub := fork.make(&"Grub", {Intent = &"Pay"})
	same([fork.get_slot(grub, &"Intent"), fork.evaluate("holder.Intent", grub)], [&"Pay", &"Pay"])
	fork.set_slot(grub, &"Intent", &"Lucky")
	one_error("set_slot", "Lucky")
	fork.set_slot(grub, &"Intent", &"")
	same([fork.get_slot(grub, &"Intent"), fork.get_slot(fork.make(&"Grub", {Intent = null}), &"Intent")], [&"", &""])
	same(fork.make(&"Grub", {Intent = 3}), 0)
	one_error("Intent must be a name")


func test_a_slot_is_a_live_property() -> void:
	start()
	var node: LedgerActor = own(LedgerActor.new())
	node.take_over(world, world.make(&"Grub"))
	node.set("slots/Intent", "Pay")
	check(node.get_property_list().any(func(property: Dictionary) -> bool: return property.name == "slots/Intent"))
	same([node.get("slots/Intent"), node.get_slot(&"Intent"), node.get("slots/Power")], [&"Pay", &"Pay", null])
	node.set("slots/Intent", 3)
	one_error("slots/Intent must be a name")


func test_tables_can_be_read() -> void:
	start()
	same([world.evaluate("Loot[Gem].Worth"), world.evaluate("Loot[Gem].Buff")], [9.0, &"Lucky"])
	same(world.select_names("all rows of Loot by lowest it.Worth"), PackedStringArray(["Rag", "Gem"]))
	same([world.get_names(&"table"), world.get_names(&"slot")], [PackedStringArray(["Loot"]), PackedStringArray(["Intent"])])
	same(world.select("all rows of Loot", 0), PackedInt64Array())
	one_error("select", "rows")


func test_a_node_keeps_an_actor_that_turns() -> void:
	start()
	var node := add_grub()
	var id := node.get_id()
	var heard := record(node, "actor_gone")
	var young := world.snapshot()
	node.act(&"Evolve")
	var grown := world.snapshot()
	var save := world.save()
	var seen := []
	for change: Callable in [world.rollback.bind(young), world.rollback.bind(grown), node.turn.bind(&"Grub"), world.restore.bind(save)]:
		change.call()
		seen.append([node.get_id(), node.archetype, node.read(&"Power")])
	same(seen, [[id, &"Grub", 1.0], [id, &"Moth", 5.0], [id, &"Grub", 1.0], [id, &"Moth", 5.0]])
	same(heard, [])
