@tool
## Gives each debugger session a Ledger tab, and passes it what the game's agent sends.
extends EditorDebuggerPlugin

signal chosen(path: String, line: int, column: int)

const SessionTab := preload("session_tab.gd")

var _tabs: Dictionary[int, SessionTab] = {}


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := SessionTab.new()
	_tabs[session_id] = tab
	tab.chosen.connect(chosen.emit)
	tab.watch_changed.connect(_send_watch.bind(session_id))
	session.stopped.connect(tab.end)
	# A game that is stopped at a breakpoint runs no frames, but it answers.
	session.breaked.connect(_send_watch.bind(session_id).unbind(1))
	session.add_session_tab(tab)


func _has_capture(capture: String) -> bool:
	return capture == "ledger"


func _capture(message: String, data: Array, session_id: int) -> bool:
	match message:
		"ledger:hello":
			_tabs[session_id].begin()
		"ledger:state":
			_tabs[session_id].show_state(data[0])
		_:
			return false
	return true


func _send_watch(session_id: int) -> void:
	var session := get_session(session_id)
	if session.is_active() and _tabs[session_id].running:
		session.send_message("ledger:watch", _tabs[session_id].watch())
