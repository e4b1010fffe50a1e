## What the demo's tests share.
extends "../suite.gd"

var game: Game
var world: LedgerWorld
var hud: CanvasLayer
var hero: LedgerActor:
	get:
		return game.player.hero


## Starts the game as a player does.
func start() -> void:
	TranslationServer.set_locale("en")
	seed(1)
	tree.root.size = Vector2i(1280, 720)
	game = own(load("res://demo/dungeon.tscn").instantiate())
	tree.root.add_child(game)
	world = game.world
	hud = game.get_node("Hud")
	await choose("Play")


## Presses a button of the menu.
func choose(button: String) -> void:
	hud.get_node("%Menu").open()
	await frames(2)
	await click(hud.get_node("%" + button))


func click(control: Control, button := MOUSE_BUTTON_LEFT) -> void:
	check(control.is_visible_in_tree(), "%s is hidden" % control.name)
	await click_at(control.get_global_rect().get_center(), button)


func click_at(place: Vector2, button: MouseButton) -> void:
	point_at(place)
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = place
		event.button_index = button
		event.pressed = pressed
		send(event)
		await physics_frames(2)


func point_at(place: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = place
	send(motion)


func press(key: Key, ticks := 2) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = pressed
		send(event)
		await physics_frames(ticks if pressed else 2)


func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


## The words of every label under a control.
func words_of(control: Control) -> String:
	return " | ".join(control.find_children("*", "Label", true, false).map(func(label: Label) -> String: return label.text))


func body_of(actor: int) -> Node2D:
	return world.get_actor_node(actor).get_parent()


func clean_up() -> void:
	TranslationServer.set_locale("en")
	super()
