## The run: a title, the fight, a pause, the defeat, and a new run. What happens in the fight is in rules/.
class_name Game
extends Node2D

enum Phase { TITLE, FIGHT, PAUSE, DEFEAT }

## Outlives the scene, so that a second run skips the title and meets other waves.
static var runs := 0

var phase := Phase.TITLE

@onready var world: LedgerWorld = $World
@onready var arena: LedgerActor = $World/Floor/Actor
@onready var hero: Hero = $World/Hero


func _enter_tree() -> void:
	($World as LedgerWorld).seed += runs


func _ready() -> void:
	arena.event_raised.connect(_on_arena_event)
	if "--autoplay" in OS.get_cmdline_user_args():
		add_child(Autopilot.new(self))
	if runs > 0:
		_begin()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"start") and phase == Phase.TITLE:
		_begin()
	elif event.is_action_pressed(&"start") and phase == Phase.DEFEAT:
		runs += 1
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"pause") and phase in [Phase.FIGHT, Phase.PAUSE]:
		phase = Phase.PAUSE if phase == Phase.FIGHT else Phase.FIGHT
		get_tree().paused = phase == Phase.PAUSE


func _begin() -> void:
	phase = Phase.FIGHT
	arena.act(&"Begin", hero.actor)


func _on_arena_event(event: StringName, _source: int, _fields: Dictionary) -> void:
	if event == &"Defeated":
		phase = Phase.DEFEAT
