## A bad call logs one error that names its cause, changes nothing, and returns nothing.
extends "suite.gd"

var world: LedgerWorld
var a: int


func begin() -> void:
	world = new_world()
	a = world.make(&"Fighter")


func refused(method: StringName, args: Array, result: Variant, ...words: Array) -> void:
	var before := world.state_hash()
	var got: Variant = world.callv(method, args)
	one_error.callv([method] + words)
	if got is Array or got is Dictionary:
		check(got.is_empty() and typeof(got) == typeof(result), "%s gave %s" % [method, got])
	else:
		same(got, result)
	same(world.state_hash(), before)


func test_names_get_a_near_miss() -> void:
	begin()
	refused(&"make", [&"Figther"], 0, "Figther", "Fighter")
	refused(&"make", [&"Fighter", {&"Powr": 1}], 0, "Powr", "Power")
	refused(&"read", [a, &"health"], 0.0, "health", "Health")
	refused(&"read", [a, &"Resist.Fyre"], 0.0, "Fyre", "Fire")
	refused(&"read", [a, &""], 0.0)
	refused(&"read_all", [[a], &"Helth"], PackedFloat64Array(), "Health")
	refused(&"write", [a, &"Mama", 1], null, "Mana")
	refused(&"get_link", [a, &"teem"], 0, "team")
	refused(&"set_link", [a, &"ownr", a], null, "owner")
	refused(&"has", [a, &"Stuned"], false, "Stunned")
	refused(&"get_pile", [a, &"Bags"], PackedInt64Array(), '"Bag"')
	refused(&"apply", [&"Mihgt", a], false, "Might")
	refused(&"apply", [&"Burn", a, 0, {&"haet": 1}], false, "heat")
	refused(&"remove", [&"Debuf", a], false, "Debuff")
	refused(&"deal", [{&"Physical": 1, &"Fir": 1}, a], 0.0, "Fire")
	refused(&"raise", [&"Shuot", a], null, "Shout")
	refused(&"raise", [&"Shout", a, 0, {&"volum": 1}], null, "volume")
	refused(&"act", [a, &"Strik", a], LedgerWorld.ERROR, "Strike")
	refused(&"can_act", [a, &"Strik", a], {}, "Strike")
	refused(&"get_max", [a, &"Helth"], 0.0, "Health")
	refused(&"preview", [a, &"Strik", a], [], "Strike")
	refused(&"explain", [a, &"Powre"], {}, "Power")
	refused(&"get_actors", [&"Wolff"], PackedInt64Array(), '"Wolf"')
	refused(&"get_names", [&"stats"], PackedStringArray(), "archetype")


func test_a_name_of_the_wrong_kind() -> void:
	begin()
	refused(&"apply", [&"Strike", a], false, "Strike", "effect")
	refused(&"read", [a, &"team"], 0.0, "team")


func test_ids_that_were_never_given() -> void:
	begin()
	for id: int in [-1, a + 1, 1 << 40, (1 << 32) + a]:
		refused(&"read", [id, &"Health"], 0.0, str(id))
		refused(&"is_alive", [id], false, str(id))
		refused(&"destroy", [id], null, str(id))
		refused(&"deal", [5, a, id], 0.0, str(id))
		refused(&"act", [a, &"Strike", id], LedgerWorld.ERROR, str(id))
		refused(&"set_link", [a, &"team", id], null, str(id))
		refused(&"make", [&"Wolf", {&"team": id}], 0, str(id))
		refused(&"move_all", [[a, id], [Vector3.ONE, Vector3.ONE]], null, str(id))
		refused(&"read_all", [[a, id], &"Health"], PackedFloat64Array(), str(id))
		refused(&"get_effects", [id], [], str(id))


func test_numbers_that_are_none() -> void:
	begin()
	for bad: float in [NAN, INF, -INF, 1e30]:
		refused(&"write", [a, &"Power", bad], null)
		refused(&"deal", [bad, a], 0.0)
		refused(&"deal", [{&"Physical": 1, &"Fire": bad}, a], 0.0)
		refused(&"heal", [bad, a], 0.0)
		refused(&"make", [&"Wolf", {&"Power": bad}], 0)
		refused(&"move", [a, Vector3(0, bad, 0)], null)
		refused(&"move_all", [[a, a], [Vector3.ONE, Vector3(bad, 0, 0)]], null)
		refused(&"act", [a, &"Blast", Vector3(bad, 0, 0)], LedgerWorld.ERROR)
	refused(&"heal", [NAN, a], 0.0, "NaN")
	refused(&"advance", [-1], null, "-1")
	refused(&"set_keep_receipts", [-1], null, "-1")
	refused(&"set_limits", [-1, 5], null, "limit")


func test_wrong_types() -> void:
	begin()
	refused(&"deal", ["ten", a], 0.0, "amount", "String")
	refused(&"deal", [{&"Fire": "hot"}, a], 0.0, "Fire", "String")
	refused(&"deal", [{3: 1}, a], 0.0, "int")
	refused(&"act", [a, &"Strike", "him"], LedgerWorld.ERROR, "target", "String")
	refused(&"act", ["me", &"Strike"], LedgerWorld.ERROR, "actor", "String")
	refused(&"make", [&"Wolf", {&"team": 1.5}], 0, "team")
	refused(&"make", [&"Wolf", {&"Power": [1]}], 0, "Power", "Array")
	refused(&"read", [Vector2.ONE, &"Health"], 0.0, "actor", "Vector2")
	refused(&"move_all", [[a], []], null, "1", "0")
	refused(&"rollback", [null], false, "snapshot")
	refused(&"rollback", [RefCounted.new()], false, "snapshot")


func test_a_call_before_a_catalog_says_what_is_missing() -> void:
	var early: LedgerWorld = own(LedgerWorld.new())
	early.catalog = "res://tests/rules.ledger"
	same(early.make(&"Fighter"), 0)
	one_error("rules.ledger", "enters the tree")
	early.load_source("stat")
	one_error()
	same(early.make(&"Fighter"), 0)
	one_error("load failed", "get_problems")


func test_every_call_before_a_catalog() -> void:
	var empty: LedgerWorld = own(LedgerWorld.new())
	var need_none := ["load_catalog", "load_source", "get_problems", "is_loaded", "is_replica", "run_plays"]
	for property in ClassDB.class_get_property_list(&"LedgerWorld", true):
		need_none.append_array(["get_" + property.name, "set_" + property.name])
	for method in ClassDB.class_get_method_list(&"LedgerWorld", true):
		if method.name not in need_none:
			var args: Array = method.args.map(func(arg: Dictionary) -> Variant: return type_convert(null, arg.type))
			empty.callv(method.name, args)
			one_error(method.name, "no catalog")


func test_catalogs_that_do_not_load() -> void:
	var empty: LedgerWorld = own(LedgerWorld.new())
	same(empty.load_catalog("res://tests/nowhere.ledger"), false)
	one_error("nowhere.ledger")
	same(empty.load_catalog(""), false)
	one_error("path")
	write_file("user://bad.ledger", "stat Power\neffect Might\n  Powr + 1\n")
	same(empty.load_catalog("user://bad.ledger"), false)
	one_error("Powr", "`Power`", "user://bad.ledger:3")
	var problem := empty.get_problems()[0]
	same([problem.file, problem.line, problem.column, problem.severity], ["user://bad.ledger", 3, 3, "error"])
	check(problem.code.begins_with("L") and problem.message.contains("Powr"))
	same([empty.is_loaded(), empty.load_catalog(RULES), empty.get_problems().size()], [false, true, 0])


func test_a_wrong_type_is_told_all_that_would_do() -> void:
	begin()
	refused(&"act", [a, &"Strike", 2.0], LedgerWorld.ERROR, "id", "LedgerActor", "Vector3", "not float")
	refused(&"deal", ["3", a], 0.0, "number", "Dictionary", "not String")


func test_an_id_that_a_restore_took_back() -> void:
	begin()
	var saved := world.save()
	var wolf := world.make(&"Wolf")
	world.restore(saved)
	refused(&"is_alive", [wolf], false, "living or gone", str(wolf))
	same(world.make(&"Wolf"), wolf)
