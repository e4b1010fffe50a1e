## Makes each hot call many times between two marks, for a test that counts Go's collections between them.
extends SceneTree

const TIMES := 30000


func _initialize() -> void:
	var world := LedgerWorld.new()
	world.load_catalog("res://rules.ledger")
	var a := world.make(&"Fighter", {&"MaxHealth": 1e9})
	var hit := {&"Fire": 1, &"Physical": 2}
	var hit_by_string := {"Fire": 1}
	var ids := PackedInt64Array([a])
	var places := PackedVector3Array([Vector3.ONE])
	var hot := func() -> void:
		world.act(a, &"Strike", a)
		world.act(a, &"Blast", Vector3.ONE)
		world.apply(&"Burn", a)
		world.read(a, &"Resist.Fire")
		world.has(a, &"Burn")
		world.deal(1, a)
		world.deal(hit, a)
		world.deal(hit_by_string, a)
		world.heal(1, a)
		world.move_all(ids, places)
		world.advance()
		world.remove(&"Burn", a)
	measure("unheard", hot)
	for name: StringName in [&"damaged", &"pool_changed", &"effect_applied", &"ability_used"]:
		world.connect(name, func(..._args: Array) -> void: pass)
	measure("heard", hot)
	measure("listing", world.get_pools.bind(a))
	world.free()
	quit()


func measure(title: String, work: Callable) -> void:
	for i in 1000:
		work.call()
	OS.delay_msec(50)
	printerr("begin ", title)
	for i in TIMES:
		work.call()
	printerr("end ", title)
