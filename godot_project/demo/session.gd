class_name Session
extends Node
## Opens and closes the connection. The LedgerSync does the rest.

## This player is alone again.
signal ended
## The connection could not be made, or was lost.
signal failed(words: String)

const PORT := 24871
const MAX_GUESTS := 3

@export var sync: LedgerSync


func _ready() -> void:
	# Guests talk only to the host.
	(multiplayer as SceneMultiplayer).server_relay = false
	multiplayer.connection_failed.connect(func() -> void: _fail(tr("The host did not answer")), CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(func() -> void: _fail(tr("The host has left")), CONNECT_DEFERRED)
	sync.failed.connect(_fail, CONNECT_DEFERRED)


func is_online() -> bool:
	return multiplayer.multiplayer_peer is ENetMultiplayerPeer


## Lets others join the game that is under way.
func host(port := PORT, bind_address := "*") -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(bind_address)
	_use(peer, peer.create_server(port, MAX_GUESTS), tr("The port is in use"))


func join(address: String, port := PORT) -> void:
	var peer := ENetMultiplayerPeer.new()
	_use(peer, peer.create_client(address, port), tr("There is no such address"))


func leave() -> void:
	if is_online():
		multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	ended.emit()


func _use(peer: ENetMultiplayerPeer, result: Error, failure: String) -> void:
	if result == OK:
		multiplayer.multiplayer_peer = peer
	else:
		failed.emit(failure)


func _fail(words: String) -> void:
	leave()
	failed.emit(words)
