## Plays on a world.
extends "suite.gd"

const PLAYS := """catalog res://tests/rules.ledger
play "a fight across a save"
  make a Fighter
  deal 10 to a
  save
  deal 5 to a
  act a Divide at a
  expect fault
  raise Shout on a
  expect a.Health = 85
"""


func test_the_world_is_the_plays() -> void:
	write_file("user://fight.play", PLAYS)
	var world := add_world("")
	var health := []
	world.damaged.connect(func(actor: int, ..._rest: Array) -> void: health.append(world.read(actor, &"Health")))
	var heard := record(world, "faulted")
	same(world.run_plays(["user://fight.play"]), {"code": 0, "text": "✓ 1 play, 8 steps, all passing\n"})
	same([health, heard.size(), world.is_loaded()], [[90.0, 85.0, 85.0], 1, false])


func test_a_games_world_is_left_alone() -> void:
	same(new_world().run_plays(["user://fight.play"]), {})
	one_error("run_plays", "catalog")
