extends SceneTree

var failures := 0


func same(got: Variant, want: Variant) -> void:
	if var_to_str(got) != var_to_str(want):
		failures += 1
		push_error("got %s, want %s" % [var_to_str(got), var_to_str(want)])


func _initialize() -> void:
	var probe := Probe.make()
	values(probe)
	calls(probe)
	names(probe)
	signals(probe)
	costs(probe)
	print("finished")
	quit(failures)


func values(probe: Probe) -> void:
	for value: Variant in [
		null, true, false, -(1 << 62), 0.1, "", "é😀".repeat(100), &"", &"naïve", ^"a/b:c", Vector2(1, 2), Vector3(1, 2, 3),
		{}, {"b": [1, {&"c": null}], 2: 3.0}, [], PackedByteArray(), PackedByteArray([1, 255]), PackedInt32Array([-1, 2]),
		PackedInt64Array([1 << 40]), PackedFloat64Array([0.1]), PackedStringArray(["a", "", "é"]),
		PackedVector3Array([Vector3.ONE, Vector3.UP]),
	]:
		same(probe.echo(value), value)
	var many := {}
	for i in 20:
		many[str(i)] = i
	same(probe.echo(many), many)
	for key: String in ["0", "7", "19"]:
		many.erase(key)
	many["0"] = "again"
	many.sort()
	same(probe.echo(many), many)
	var typed: Dictionary[StringName, float] = {&"a": 1.0}
	typed.make_read_only()
	same(probe.echo(typed), {&"a": 1.0})
	same(probe.echo({[1]: 2}), {null: 2})
	same(probe.echo(Color.RED), null)
	same(probe.echo(probe) == probe, true)
	same(probe.get_reference_count(), 2)
	same([probe.is_probe(probe), probe.is_probe(RefCounted.new()), probe.is_probe(null)], [true, false, false])


func calls(probe: Probe) -> void:
	same(probe.list(1), [1, 1.5, &"c", {}, true])
	same(probe.list(1, 2.0, &"x", {"k": 1}, false), [1, 2.0, &"x", {"k": 1}, false])
	same(probe.call("list", 1.0, 2, "x"), [1, 2.0, &"x", {}, true])
	same(probe.call("list", "one"), [])
	same(probe.side(), Probe.RIGHT)
	probe.speed = 2.5
	same([probe.speed, probe.get("speed")], [2.5, 2.5])
	var fallen: Array[Dictionary] = probe.fall()
	same(fallen.size(), 0)
	var thread := Thread.new()
	thread.start(probe.follow_nil)
	same(thread.wait_to_finish(), 0)


func names(probe: Probe) -> void:
	for i in 3:
		same(probe.shout(&"fire"), "FIRE")
	same(probe.misses(), 1)
	# Each name dies at once, so its address would be used again if the cache did not hold it.
	for i in 40000:
		same(probe.shout(StringName("name%d" % i)), "NAME%d" % i)


func signals(probe: Probe) -> void:
	var heard := []
	var listen := func(count: int, name: StringName) -> void: heard.append([count, name])
	same(probe.listeners(), 0)
	probe.second.connect(listen)
	same(probe.listeners(), 2)
	probe.send()
	same(heard, [[7, &"seven"]])
	probe.second.disconnect(listen)
	probe.connect("first", listen)
	same(probe.listeners(), 1)
	probe.first.disconnect(listen)
	probe.script_changed.connect(listen)
	same(probe.listeners(), 0)
	Signal(probe, "second").connect(listen)
	same(probe.listeners(), 2)


func costs(probe: Probe) -> void:
	probe.shout(&"fire")
	var allocations := Probe.allocations()
	var crossings := Probe.calls_into_c()
	var sum := 0.0
	for i in 10000:
		sum += probe.plain(i, &"fire", 1)
	same(sum, 50000.0)
	same(Probe.calls_into_c() - crossings, 0)
	same(Probe.allocations() - allocations < 100, true)

	crossings = Probe.calls_into_c()
	same(probe.weigh({"": 9, "é😀": 0.5, "size": 2}), 11.0)
	same(Probe.calls_into_c() == crossings, "known" in OS.get_cmdline_user_args())
