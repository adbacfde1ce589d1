extends MultiplayerPeerExtension
## Stands between a server's peer and its [SceneMultiplayer], which learns of a connection only once
## the game has admitted it. Until then the connection can neither call an RPC nor hear one.

## What [method SceneMultiplayer.send_bytes] sent, from any connection.
signal datagram_received(id: int, bytes: PackedByteArray)

# SceneMultiplayer begins such a packet with this.
const _RAW_COMMAND := 3
# A game may call an RPC as soon as Godot is connected, so a few wait for its admission.
const _MOST_HELD := 64
const _MOST_HELD_BYTES := 1 << 14

## It may be replaced by another server's peer.
var peer: MultiplayerPeer

var _admitted: Dictionary[int, bool] = {}
var _held: Dictionary[int, Array] = {}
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


func _init(real: MultiplayerPeer) -> void:
	peer = real


func admit(id: int) -> void:
	if id not in _admitted:
		_admitted[id] = true
		peer_connected.emit(id)
		var waiting: Array = _held.get(id, [])
		_queue.append_array(waiting)
		_held.erase(id)


## It has gone, or has lost its place.
func shut_out(id: int) -> void:
	_held.erase(id)
	if _admitted.erase(id):
		_queue.assign(_queue.slice(_next).filter(func(one: Packet) -> bool: return one.from != id))
		_next = 0
		peer_disconnected.emit(id)


func send_datagram(id: int, bytes: PackedByteArray) -> void:
	_send(id, 0, TRANSFER_MODE_UNRELIABLE, PackedByteArray([_RAW_COMMAND]) + bytes)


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
	if packet.bytes.size() > 0 and packet.bytes[0] == _RAW_COMMAND:
		datagram_received.emit(packet.from, packet.bytes.slice(1))
	elif packet.from in _admitted:
		_queue.append(packet)
	else:
		var waiting: Array = _held.get_or_add(packet.from, [])
		if waiting.size() < _MOST_HELD and packet.bytes.size() <= _MOST_HELD_BYTES:
			waiting.append(packet)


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
		return _send(_target, _channel, _mode, bytes) if _target in _admitted else ERR_DOES_NOT_EXIST
	for id in _admitted:
		if id != -_target:
			_send(id, _channel, _mode, bytes)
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
