## A layer of drawings that each last a short time.
class_name TimedDrawings
extends Node2D


class Drawing:
	var paint: Callable
	var seconds: float
	var age := 0.0


@export var world: LedgerWorld

var _drawings: Array[Drawing] = []


func _process(delta: float) -> void:
	for drawing in _drawings:
		drawing.age += delta
	_drawings = _drawings.filter(func(drawing: Drawing) -> bool: return drawing.age < drawing.seconds)
	queue_redraw()


func _draw() -> void:
	for drawing in _drawings:
		drawing.paint.call(drawing.age / drawing.seconds)


## Calls [param paint] in each frame, with a progress that goes from 0 to 1.
func play(seconds: float, paint: Callable) -> void:
	var drawing := Drawing.new()
	drawing.paint = paint
	drawing.seconds = maxf(seconds, 0.01)
	_drawings.append(drawing)


func count() -> int:
	return _drawings.size()


## Signals come once the rules have finished, so an actor that a hit killed has gone by then. Its node has not.
func body(actor: int) -> Node2D:
	var node := world.get_actor_node(actor)
	return node.get_parent() if node else null
