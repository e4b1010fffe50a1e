class_name LedgerBuffBar
extends HFlowContainer
## Shows an actor's effects as icons, each with its stacks, its time and a [LedgerTooltip].
##
## The instances of one effect share an icon. The theme type [code]LedgerBuffBar[/code] has the constant [code]icon_size[/code],
## the style [code]slot[/code], and the colours [code]spent_color[/code], [code]number_color[/code] and
## [code]number_outline_color[/code].

const BuffIcon := preload("buff_icon.gd")
const Look := preload("look.gd")
const Source := preload("source.gd")

## The actor to show. When empty, it is the nearest [LedgerActor] above this node.
@export var actor: LedgerActor
## Shows only the effects that have one of these tags. When empty, it shows those that have a timer, an icon or a text.
@export var tags: PackedStringArray

var _look := Look.new(self, &"LedgerBuffBar")
var _source := Source.new(self)


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		refresh()


## Reads the actor now. The bar does this in each frame. It has a child for each effect shown, named for the effect.
func refresh() -> void:
	var shown := _shown_effects()
	for child in get_children():
		if child is BuffIcon and child.effect not in shown:
			remove_child(child)
			child.queue_free()
	for effect in shown:
		var icon: BuffIcon = get_node_or_null(NodePath(effect))
		if not icon:
			icon = BuffIcon.new(effect, _look, _source)
			add_child(icon)
		icon.show_state(shown[effect])


# Each effect has the timer of its longest instance, and the stacks of all.
func _shown_effects() -> Dictionary[StringName, Dictionary]:
	var shown: Dictionary[StringName, Dictionary] = {}
	if not _source.follow(actor):
		return shown
	for held in _source.actor.get_effects():
		if held.effect in shown:
			var longest := shown[held.effect]
			var stacks: int = longest.stacks + held.stacks
			if longest.duration > 0.0 and (held.duration == 0.0 or held.remaining > longest.remaining):
				shown[held.effect] = held
			shown[held.effect].stacks = stacks
		elif _is_shown(held):
			shown[held.effect] = held
	return shown


func _is_shown(held: Dictionary) -> bool:
	if tags:
		return Array(tags).any(func(tag: String) -> bool: return tag in held.tags)
	var description := _source.describe(&"effect", held.effect)
	return held.duration > 0.0 or description.icon != "" or description.text != ""
