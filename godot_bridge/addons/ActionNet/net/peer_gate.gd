extends MultiplayerPeerExtension
## Stands between a server's peer and its [SceneMultiplayer], which learns of a connection only once
## the game has admitted it. Until then the connection can neither call an RPC nor hear one.
## With an [member SceneMultiplayer.auth_callback] it learns at once, and only that exchange passes.

## What [method SceneMultiplayer.send_bytes] sent, from any connection.
signal datagram_received(id: int, bytes: PackedByteArray)

const Peers := preload("peers.gd")

# SceneMultiplayer begins a packet of authentication with these.
const _AUTH_COMMAND: PackedByteArray = [7, 0]
# A game may call an RPC as soon as Godot is connected, so a few wait for its admission.
const _MOST_HELD := 64
const _MOST_HELD_BYTES := 1 << 14
# Godot greets a peer with a packet for each other peer and each spawned node.
const _MOST_UNSENT := 4096

## It may be replaced by another server's peer.
var peer: MultiplayerPeer

# Those that SceneMultiplayer knows of, and whether each is admitted.
var _known: Dictionary[int, bool] = {}
var _waiting: Dictionary[int, Waiting] = {}
var _queue: Array[Packet] = []
var _next := 0
var _target := 0
var _channel := 0
var _mode := TRANSFER_MODE_RELIABLE
var _is_closed := false


class Packet:
	var from: int
	var channel: int
	var mode: MultiplayerPeer.TransferMode
	var bytes: PackedByteArray


# What a connection has sent, and is to be sent, once it is admitted.
class Waiting:
	var received: Array[Packet] = []
	var unsent: Array[Callable] = []
	var has_overflowed := false


func _init(real: MultiplayerPeer) -> void:
	peer = real


## Tells [SceneMultiplayer] of a connection, without admitting it.
func introduce(id: int) -> void:
	if id not in _known:
		_known[id] = false
		peer_connected.emit(id)


func admit(id: int) -> void:
	var waiting := _waiting_of(id)
	var is_new := id not in _known
	_waiting.erase(id)
	_known[id] = true
	_queue.append_array(waiting.received)
	for send in waiting.unsent:
		send.call()
	if waiting.has_overflowed:
		push_error("ActionNet: some RPCs of peer %d were dropped before it was admitted. Call them after \"connected\"." % id)
	if is_new:
		peer_connected.emit(id)


## It has gone, or has lost its place.
func shut_out(id: int) -> void:
	_waiting.erase(id)
	if _known.erase(id):
		_queue.assign(_queue.slice(_next).filter(func(one: Packet) -> bool: return one.from != id))
		_next = 0
		peer_disconnected.emit(id)


func _is_up() -> bool:
	return peer.get_connection_status() != CONNECTION_DISCONNECTED


func _send(id: int, channel: int, mode: TransferMode, bytes: PackedByteArray) -> Error:
	if not _is_up():
		return ERR_UNAVAILABLE
	peer.transfer_channel = channel
	peer.transfer_mode = mode
	peer.set_target_peer(id)
	return peer.put_packet(bytes)


func _take(packet: Packet) -> void:
	if Peers.is_datagram(packet.bytes):
		datagram_received.emit(packet.from, packet.bytes.slice(1))
	elif _may_pass(packet.from, packet.bytes):
		_queue.append(packet)
	else:
		var waiting := _waiting_of(packet.from)
		if waiting.received.size() < _MOST_HELD and packet.bytes.size() <= _MOST_HELD_BYTES:
			waiting.received.append(packet)
		else:
			waiting.has_overflowed = true


func _may_pass(id: int, bytes: PackedByteArray) -> bool:
	return id in _known and (_known[id] or bytes.slice(0, 2) == _AUTH_COMMAND)


func _waiting_of(id: int) -> Waiting:
	if id not in _waiting:
		_waiting[id] = Waiting.new()
	return _waiting[id]


func _send_or_hold(id: int, bytes: PackedByteArray) -> Error:
	if _may_pass(id, bytes):
		return _send(id, _channel, _mode, bytes)
	if _mode == TRANSFER_MODE_RELIABLE:
		var waiting := _waiting_of(id)
		if waiting.unsent.size() < _MOST_UNSENT:
			waiting.unsent.append(_send.bind(id, _channel, _mode, bytes))
		else:
			waiting.has_overflowed = true
	return OK


func _poll() -> void:
	if _is_up():
		peer.poll()
	_queue = _queue.slice(_next)
	_next = 0
	while _is_up() and peer.get_available_packet_count() > 0:
		var packet := Packet.new()
		packet.from = peer.get_packet_peer()
		packet.channel = peer.get_packet_channel()
		packet.mode = peer.get_packet_mode()
		packet.bytes = peer.get_packet()
		_take(packet)


func _put_packet_script(bytes: PackedByteArray) -> Error:
	if _target > 0:
		return _send_or_hold(_target, bytes) if _target in _known else ERR_DOES_NOT_EXIST
	for id in _known:
		if id != -_target:
			_send_or_hold(id, bytes)
	return OK


func _get_packet_script() -> PackedByteArray:
	_next += 1
	return _queue[_next - 1].bytes


func _get_available_packet_count() -> int:
	return _queue.size() - _next


func _get_packet_peer() -> int:
	return _queue[_next].from


func _get_packet_channel() -> int:
	return _queue[_next].channel


func _get_packet_mode() -> TransferMode:
	return _queue[_next].mode


func _get_max_packet_size() -> int:
	return 1 << 24


func _set_target_peer(id: int) -> void:
	_target = id


func _set_transfer_channel(channel: int) -> void:
	_channel = channel


func _get_transfer_channel() -> int:
	return _channel


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _set_refuse_new_connections(refuses: bool) -> void:
	peer.refuse_new_connections = refuses


func _is_refusing_new_connections() -> bool:
	return peer.refuse_new_connections


func _disconnect_peer(id: int, force: bool) -> void:
	peer.disconnect_peer(id, force)


func _close() -> void:
	_is_closed = true
	peer.close()


func _get_connection_status() -> ConnectionStatus:
	return CONNECTION_DISCONNECTED if _is_closed else CONNECTION_CONNECTED


func _get_unique_id() -> int:
	return 1


func _is_server() -> bool:
	return true


func _is_server_relay_supported() -> bool:
	return peer.is_server_relay_supported()
