class_name LedgerPoolBar
extends ProgressBar
## Shows one of an actor's pools, such as its health.
##
## It is themed as a [ProgressBar]. The theme type [code]LedgerPoolBar[/code] adds the colours [code]number_color[/code] and
## [code]number_outline_color[/code].

const Look := preload("look.gd")
const Source := preload("source.gd")

## The actor to show. When empty, it is the nearest [LedgerActor] above this node.
@export var actor: LedgerActor
## The pool to show. When empty, it is the actor's first.
@export var pool: StringName
## Writes the amount and the max on the bar.
@export var show_numbers := true

## The words on the bar, such as "40 / 100".
var caption := ""

var _look := Look.new(self, &"LedgerPoolBar")
var _source := Source.new(self)


func _init() -> void:
	show_percentage = false
	step = 0.0


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		refresh()


func _draw() -> void:
	_look.write(self, caption, Rect2(Vector2.ZERO, size), Vector2(0.5, 0.5))


## Reads the actor now. The bar does this in each frame.
func refresh() -> void:
	var amount := 0.0
	var most := 0.0
	var shown := _shown_pool()
	if shown:
		amount = _source.actor.read(shown)
		most = _source.actor.get_max(shown)
	# A pool with no max fills the bar while it holds anything.
	var full := most if is_finite(most) else amount
	max_value = full if full > 0.0 else 1.0
	value = amount
	var words := ""
	if show_numbers and most != 0.0:
		words = "%s / %s" % [_rounded(amount, most), _rounded(most, most)] if is_finite(most) else _rounded(amount, most)
	if words != caption:
		caption = words
		queue_redraw()


func _shown_pool() -> StringName:
	if not _source.follow(actor):
		return &""
	if pool:
		return pool if _source.describe(&"pool", pool) else &""
	for first: StringName in _source.actor.get_pools():
		return first
	return &""


# A small pool keeps its fractions. In a large one, the last sliver still shows as 1.
static func _rounded(amount: float, most: float) -> String:
	return Look.number(amount if most < 10.0 else maxf(floorf(amount), 1.0) if amount > 0.0 else floorf(amount))
