extends Node


func _ready() -> void:
	var world := LedgerWorld.new()
	world.name = "Battle"
	world.catalog = "res://rules.ledger"
	world.keep_receipts = 2
	add_child(world)
	var hero := world.make(&"Hero")
	var ogre := world.make(&"Ogre", {Favourite = &"Hide"})
	for amount: int in [2, 4, 6]:
		world.deal(amount, ogre, hero)
	# The debugger has all three of these, and the game only the two that it asked for.
	if world.take_receipts().size() != 2 or not world.get_receipts().is_empty():
		push_error("the debugger changed the game's receipts")
	world.apply(&"Swing", ogre, hero)
