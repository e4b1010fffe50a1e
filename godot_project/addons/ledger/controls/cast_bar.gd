class_name LedgerCastBar
extends ProgressBar
## Shows an actor's cast as it fills, or its channel as it drains. It is transparent between them.
##
## It is themed as a [ProgressBar]. The theme type [code]LedgerCastBar[/code] adds the colours [code]number_color[/code] and
## [code]number_outline_color[/code].

const Look := preload("look.gd")
const Source := preload("source.gd")

## The actor to show. When empty, it is the nearest [LedgerActor] above this node.
@export var actor: LedgerActor

## The title of the ability that is being cast. It is empty between casts.
var caption := ""

var _look := Look.new(self, &"LedgerCastBar")
var _source := Source.new(self)


func _init() -> void:
	show_percentage = false
	step = 0.0
	mouse_filter = MOUSE_FILTER_IGNORE


func _ready() -> void:
	refresh()


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		refresh()


func _draw() -> void:
	_look.write(self, caption, Rect2(Vector2.ZERO, size), Vector2(0.5, 0.5))


## Reads the actor now. The bar does this in each frame.
func refresh() -> void:
	var title := ""
	ratio = 0.0
	if _source.follow(actor):
		for state in _source.actor.get_abilities():
			if state.cast > 0.0:
				var description := _source.describe(&"ability", state.ability)
				var left: float = state.cast_remaining / state.cast
				title = description.title
				ratio = left if description.channel else 1.0 - left
	# Hiding the bar would move its neighbours in a container.
	self_modulate.a = 1.0 if title else 0.0
	if title != caption:
		caption = title
		queue_redraw()
