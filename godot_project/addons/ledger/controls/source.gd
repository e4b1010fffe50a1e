## What a control reads: its actor, and the words and icons of that actor's rules.
##
## The controls read in each frame that they are visible. So they are right after a restore, a rollback and a reload,
## and on a replica, though none of those sends a signal for each change.
extends RefCounted

## The actor found by the last [method follow].
var actor: LedgerActor

var _control: Control
var _world: LedgerWorld
var _locale := ""
var _descriptions: Dictionary[String, Dictionary] = {}
var _icons: Dictionary[String, Texture2D] = {}


func _init(control: Control) -> void:
	_control = control


## Finds the actor, and returns whether it can be read. With none chosen, it is the nearest above the control.
func follow(chosen: Variant) -> bool:
	if is_instance_valid(chosen):
		actor = chosen
	elif typeof(chosen) == TYPE_OBJECT:  # The chosen node has been freed, and no other stands in for it.
		actor = null
	else:
		actor = _nearest_actor()
	var world := actor.get_world() if actor and actor.get_id() != 0 else null
	if world != _world or _locale != TranslationServer.get_locale():
		_use_world(world)
	return world != null


## Returns a description as it was when first asked for, or an empty one if the rules lack the name, which is logged once.
func describe(kind: StringName, subject: StringName) -> Dictionary:
	var key := "%s %s" % [kind, subject]
	if key not in _descriptions:
		_descriptions[key] = actor.describe(kind, subject)
	return _descriptions[key]


## Returns the icon of a description, or null if it has none or the file is missing.
func icon(description: Dictionary) -> Texture2D:
	var path: String = description.get("icon", "")
	if path not in _icons:
		_icons[path] = load(path) as Texture2D if path and ResourceLoader.exists(path) else null
	return _icons[path]


## Returns a node if it is a LedgerActor, or else its first child that is.
static func actor_of(node: Node) -> LedgerActor:
	if node is LedgerActor:
		return node
	for child in node.get_children():
		if child is LedgerActor:
			return child
	return null


func _nearest_actor() -> LedgerActor:
	if is_instance_valid(actor) and actor.is_inside_tree() and actor.get_parent().is_ancestor_of(_control):
		return actor
	var above := _control.get_parent()
	while above:
		var found := actor_of(above)
		if found:
			return found
		above = above.get_parent()
	return null


func _use_world(world: LedgerWorld) -> void:
	if is_instance_valid(_world):
		_world.reloaded.disconnect(_forget)
	_world = world
	_locale = TranslationServer.get_locale()
	if world:
		world.reloaded.connect(_forget)
	_forget()


func _forget(_report := {}) -> void:
	_descriptions.clear()
	_icons.clear()
