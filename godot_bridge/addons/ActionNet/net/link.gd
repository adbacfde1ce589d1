class_name ActionNetLink
extends RefCounted
## Carries a session's datagrams over a [SceneMultiplayer], beside the game's own RPCs.
##
## It takes all of [method SceneMultiplayer.send_bytes] for itself. Godot's peer ids may be used
## again, so each connection gets a number of its own, and that is what the session sees.

signal received(number: int, origin: int, bytes: PackedByteArray)
signal lost(number: int)
signal seated
## Before a connection's first datagram, if it is encrypted.
signal authenticated(number: int, key: String)

const PeerGate := preload("peer_gate.gd")
const Peers := preload("peers.gd")

const _SERVER := 1
# Longer than a handshake can take.
const _UNSEATED_MS := 25_000
const _MOST_UNSEATED := 192
# ENet throws away what has not been read when a disconnect comes, and with it the goodbye.
const _CLOSING_MS := 1000

var _api: SceneMultiplayer
var _peer: MultiplayerPeer
var _gate: PeerGate
var _is_server: bool
var _last_number := _SERVER
var _numbers: Dictionary[int, int] = {}
var _ids: Dictionary[int, int] = {}
# Until the peer says that they have gone.
var _hung_up: Dictionary[int, bool] = {}
var _origins: Dictionary[int, int] = {}
# By number, until the session has been told.
var _keys: Dictionary[int, String] = {}
# By number, and oldest first: when to close each connection that has no seat.
var _deadlines: Dictionary[int, int] = {}
# They are let through the gate after the update, so that no signal of Godot's comes in the middle.
var _newly_seated: Array[int] = []


func _init(api: SceneMultiplayer, peer: MultiplayerPeer) -> void:
	_api = api
	_peer = peer
	_is_server = peer.get_unique_id() == _SERVER
	var known := api.get_peers() if api.multiplayer_peer == peer else PackedInt32Array()
	if _is_server:
		_gate = PeerGate.new(peer)
		_gate.datagram_received.connect(_take)
	else:
		api.peer_packet.connect(_take)
	_watch(true)
	if api.multiplayer_peer != _outer_peer():
		api.multiplayer_peer = _outer_peer()
	for id in known:
		_add(id, true)
	# A peer that connected before anything listened does not say so again.
	if not _is_server and not known and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED:
		peer.peer_connected.emit(_SERVER)


## The transport's own peer.
func transport_peer() -> MultiplayerPeer:
	return sealed_peer().inner_peer() if sealed_peer() and sealed_peer().inner_peer() else _peer


## Null if the match is plaintext.
func sealed_peer() -> ActionNetSealedPeer:
	return _peer as ActionNetSealedPeer


## On a server whose peer has closed by itself, goes on with a new one. Every connection is lost.
func replace_peer(peer: MultiplayerPeer) -> void:
	for id: int in _numbers.keys():
		_remove(id)
	_watch(false)
	_peer = peer
	_watch(true)
	_gate.peer = peer


## Godot's id for a connection, or 0 if it is gone.
func id_of(number: int) -> int:
	return _ids.get(number, 0)


## Whether the transport's own handshake is still going on.
func is_connecting() -> bool:
	return _peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTING


## Whether the connection has failed or ended.
func is_closed() -> bool:
	return _peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED


## Whether the game has closed [member MultiplayerAPI.multiplayer_peer] on a server, or replaced it.
func is_abandoned() -> bool:
	return _api.multiplayer_peer != _outer_peer() or (
			_gate and _gate.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED)


## The session sends with this.
func send(number: int, bytes: PackedByteArray) -> void:
	if number in _ids and Peers.is_open(_peer, _ids[number]):
		Peers.send_datagram(_peer, _ids[number], bytes)


## The connection has a seat.
func keep(number: int) -> void:
	_deadlines.erase(number)
	_newly_seated.append(number)
	seated.emit()
	if sealed_peer() and number in _ids:
		sealed_peer().trust(_ids[number])


## The connection has lost its seat, and so its RPCs.
func shut_out(number: int) -> void:
	_newly_seated.erase(number)
	if _gate and number in _ids:
		_gate.shut_out(_ids[number])


## The session has finished with the connection.
func release(number: int) -> void:
	if number in _ids:
		_deadlines[number] = Time.get_ticks_msec() + _CLOSING_MS


## Call it once a frame, when the new seats are known.
func admit_the_seated() -> void:
	while _newly_seated:
		var number: int = _newly_seated.pop_front()
		if _gate and number in _ids:
			_gate.admit(_ids[number])


## Call it once a frame.
func close_the_overdue() -> void:
	# A peer that is closed from this side tells of no disconnection.
	if not _is_server and is_closed():
		_remove(_SERVER)
	var now := Time.get_ticks_msec()
	for number: int in _deadlines.keys():
		if number in _ids and (now >= _deadlines[number] or _deadlines.size() > _MOST_UNSEATED):
			_hang_up(_ids[number])


## Closes every connection, and gives the [SceneMultiplayer] its default peer again.
func close() -> void:
	_watch(false)
	(_gate.datagram_received if _gate else _api.peer_packet).disconnect(_take)
	_outer_peer().close()
	if _api.multiplayer_peer == _outer_peer():
		_api.multiplayer_peer = OfflineMultiplayerPeer.new()


func _outer_peer() -> MultiplayerPeer:
	if _gate:
		return _gate
	return _peer


# Behind a gate, only the peer itself tells of every connection.
func _watch(is_on: bool) -> void:
	var source: Object = _api
	if _gate:
		source = _peer
	source.call("connect" if is_on else "disconnect", "peer_connected", _add)
	source.call("connect" if is_on else "disconnect", "peer_disconnected", _remove)


func _add(id: int, is_authenticated := false) -> void:
	# A client is told of the others too, and must not take their packets for the server's.
	if id in _numbers or not (_is_server or id == _SERVER):
		return
	if _is_server:
		_last_number += 1
		_deadlines[_last_number] = Time.get_ticks_msec() + _UNSEATED_MS
	_numbers[id] = _last_number
	_ids[_last_number] = id
	_origins[id] = ActionNetSealing._origin_of(Peers.address_of(_peer, id), id)
	Peers.prepare(_peer, id)
	var key := sealed_peer().get_peer_key(id) if sealed_peer() else ""
	if key:
		_keys[_last_number] = key
	var authenticate := _api.auth_callback
	if _gate and authenticate.is_valid():
		_api.auth_callback = Callable() if is_authenticated else authenticate
		_gate.introduce(id)
		_api.auth_callback = authenticate


func _remove(id: int) -> void:
	_hung_up.erase(id)
	if id in _numbers:
		var number := _numbers[id]
		_numbers.erase(id)
		_origins.erase(id)
		_ids.erase(number)
		_keys.erase(number)
		_deadlines.erase(number)
		lost.emit(number)
	if _gate:
		_gate.shut_out(id)


func _take(id: int, bytes: PackedByteArray) -> void:
	# It may have connected before the server opened.
	if _gate and id not in _numbers and id not in _hung_up:
		_add(id)
	if id in _numbers and (not _api.auth_callback.is_valid() or id in _api.get_peers()):
		if _numbers[id] in _keys:
			authenticated.emit(_numbers[id], _keys[_numbers[id]])
			_keys.erase(_numbers[id])
		received.emit(_numbers[id], _origins[id], bytes)


func _hang_up(id: int) -> void:
	_remove(id)
	if not is_closed():
		_hung_up[id] = true
		Peers.hang_up(_peer, id)
