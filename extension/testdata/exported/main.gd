extends Node

@onready var world: LedgerWorld = $World
@onready var bar: LedgerPoolBar = $Bar


func _ready() -> void:
	print(", ".join(["Rat", "Bat"].map(func(beast: String) -> String:
		return "%s %d" % [beast, load(world.describe(&"archetype", beast).icon).get_width()])))
	bar.refresh()
	print(bar.caption, ", ", world.evaluate("Loot[Gem].Worth"))
	print(world.get_problems().filter(func(problem: Dictionary) -> bool: return problem.code == "L330").map(
		func(problem: Dictionary) -> String: return "%s:%d %s" % [problem.file.get_file(), problem.line, problem.code]))
	print("unused: ", ResourceLoader.exists("res://art/unused.svg"))
