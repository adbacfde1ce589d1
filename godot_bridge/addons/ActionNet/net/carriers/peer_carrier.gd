extends "carrier.gd"
## One datagram in each unreliable packet of a [MultiplayerPeer]. A remote's number is its id there.

const Peers := preload("../peers.gd")

# Longer than a handshake can take.
const _HANDSHAKE_MS := 25_000
const _MOST_WAITING := 192
# A disconnection could overtake the last datagrams.
const _CLOSING_MS := 1000

var peer: MultiplayerPeer

var _server_name: String
var _addresses: Dictionary[int, String] = {}
# Oldest first: when to close each connection that has no session.
var _deadlines: Dictionary[int, int] = {}
# Until the peer says that they have gone.
var _hung_up: Dictionary[int, bool] = {}
var _gone: Array[int] = []
var _is_server: bool


func _init(over: MultiplayerPeer, name: String) -> void:
	peer = over
	_server_name = name
	_is_server = peer.get_unique_id() == 1
	peer.peer_connected.connect(_add)
	peer.peer_disconnected.connect(_remove)


func poll() -> void:
	if status() != MultiplayerPeer.CONNECTION_DISCONNECTED:
		peer.poll()
	# It may have connected before anything listened.
	if not _is_server and status() == MultiplayerPeer.CONNECTION_CONNECTED:
		_add(1)
	while status() != MultiplayerPeer.CONNECTION_DISCONNECTED and peer.get_available_packet_count() > 0:
		var id := peer.get_packet_peer()
		var bytes := peer.get_packet()
		if id not in _gone:
			_add(id)
		if id in _addresses and Peers.is_datagram(bytes):
			received.emit(_addresses[id], id, bytes.slice(1))
	while _gone:
		var id: int = _gone.pop_front()
		_addresses.erase(id)
		lost.emit(id)
		_deadlines.erase(id)
	_close_the_overdue()


func send(_address: String, number: int, bytes: PackedByteArray) -> void:
	var id := number if _is_server else 1
	if id in _addresses and id not in _gone and Peers.is_open(peer, id):
		Peers.send_datagram(peer, id, bytes)


func keep(number: int) -> void:
	_deadlines.erase(number)


func hang_up(number: int) -> void:
	if _is_server and number in _addresses:
		_deadlines[number] = Time.get_ticks_msec() + _CLOSING_MS


func close() -> void:
	peer.close()


func status() -> MultiplayerPeer.ConnectionStatus:
	return peer.get_connection_status()


func own_id() -> int:
	return peer.get_unique_id()


func server_name() -> String:
	return _server_name if _server_name else Peers.server_name(peer)


func _add(id: int) -> void:
	if id in _addresses or id in _hung_up or not (_is_server or id == 1):
		return
	_addresses[id] = Peers.address_of(peer, id)
	Peers.prepare(peer, id)
	if _is_server:
		_deadlines[id] = Time.get_ticks_msec() + _HANDSHAKE_MS


func _remove(id: int) -> void:
	_hung_up.erase(id)
	_gone.append(id)


func _close_the_overdue() -> void:
	var now := Time.get_ticks_msec()
	for id: int in _deadlines.keys():
		if now >= _deadlines[id] or _deadlines.size() > _MOST_WAITING:
			_deadlines.erase(id)
			_addresses.erase(id)
			_hung_up[id] = true
			Peers.hang_up(peer, id)
