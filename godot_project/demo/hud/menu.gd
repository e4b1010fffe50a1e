extends Control
## The menu: saving, loading, hosting, joining and the language. It pauses a game that nobody else can join.

@onready var _game: Game = owner.owner


func _ready() -> void:
	await _game.ready  # So the restore that starts the first game does not hide the menu.
	%Play.pressed.connect(hide)
	%NewGame.pressed.connect(_choose.bind(_game.new_game))
	%Save.pressed.connect(_choose.bind(_game.save_game))
	%Load.pressed.connect(_choose.bind(_game.load_game))
	%Host.pressed.connect(_game.session.host)
	%Join.pressed.connect(func() -> void: _game.session.join(%Address.text.strip_edges()))
	%Leave.pressed.connect(_game.session.leave)
	%English.pressed.connect(TranslationServer.set_locale.bind("en"))
	%Spanish.pressed.connect(TranslationServer.set_locale.bind("es"))
	_game.sync.synced.connect(hide)
	_game.session.failed.connect(open)
	_game.world.event_raised.connect(_on_event)
	_game.world.restored.connect(hide.unbind(1))


func _process(_delta: float) -> void:
	var online := _game.session.is_online()
	var guest := _game.world.is_replica()
	get_tree().paused = visible and not online
	%NewGame.disabled = guest
	%Save.disabled = guest
	%Load.disabled = guest or visible and not FileAccess.file_exists(Game.SAVE_FILE)
	%Offline.visible = not online
	%Online.visible = online
	if online:
		%Status.text = tr("Guests: %d") % multiplayer.get_peers().size() if not guest else tr("You are a guest") if _game.player.hero else tr("Calling the host")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		if visible:
			hide()
		else:
			open()


func open(reason := "") -> void:
	%Reason.text = reason
	%Reason.visible = reason != ""
	show()
	%Play.grab_focus(true)


func _choose(action: Callable) -> void:
	action.call()
	hide()


func _on_event(event: StringName, _actor: int, _source: int, _fields: Dictionary) -> void:
	if event == &"Defeated":
		open(tr("The party has fallen"))
