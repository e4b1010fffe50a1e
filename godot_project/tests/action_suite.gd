## What the tests on action.ledger share: a mage, and a foe 5 away.
extends "suite.gd"

const ACTION := "res://tests/action.ledger"

var world: LedgerWorld
var mage: int
var foe: int


func start() -> void:
	world = add_world(ACTION)
	mage = world.make(&"Mage", {&"team": world.make(&"Side")})
	foe = world.make(&"Mage", {&"team": world.make(&"Side")})
	world.move(mage, Vector3.ZERO)
	world.move(foe, Vector3(5, 0, 0))


## Gives an actor a LedgerActor, under a body at its place.
func add_node(id: int, body: Node2D = Node2D.new()) -> LedgerActor:
	var node := LedgerActor.new()
	node.name = "LedgerActor"
	node.take_over(world, id)
	body.position = Vector2(world.get_position(id).x, world.get_position(id).y)
	body.add_child(node)
	tree.root.add_child(own(body))
	return node
