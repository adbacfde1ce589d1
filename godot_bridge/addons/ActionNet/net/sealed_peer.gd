class_name ActionNetSealedPeer
extends MultiplayerPeerExtension
## Encrypts and authenticates all that a match sends, including the game's own RPCs.
##
## The manager makes one for each match, over UDP or over the transport's own [MultiplayerPeer].

const Carrier := preload("carriers/carrier.gd")
const PeerCarrier := preload("carriers/peer_carrier.gd")

const _MOST_PACKET_BYTES := 1 << 24

## Why it could not open, or why a client's connection has ended, for the player; or "".
var problem := ""

var _carrier: Carrier
var _setup: Dictionary
var _side: ActionNetSealing
var _id := 0
var _status := CONNECTION_CONNECTING
# They are told of one poll later, so that their last packets are read first.
var _leaving := PackedInt64Array()
var _target := 0
var _channel := 0
var _mode := TRANSFER_MODE_RELIABLE
var _refuses_connections := false
var _is_update_due := false


func _init(carrier: Carrier, security: ActionNetSecurity, peers_per_origin := 0) -> void:
	_carrier = carrier
	_id = carrier.own_id()
	_setup = {
		key_file = ActionNetSecurity.system_path(security.server_key_file if _id == 1 else security.player_key_file),
		is_over_udp = carrier is not PeerCarrier,
		server_key = security.server_key,
		known_servers = ActionNetSecurity.system_path(security.known_servers_file),
	}
	if peers_per_origin:
		_setup.peers_per_origin = clampi(peers_per_origin, 1, 1000)
	_open_if_connected()


## The transport's own peer, or null over UDP.
func inner_peer() -> MultiplayerPeer:
	return (_carrier as PeerCarrier).peer if _carrier is PeerCarrier else null


## The key that a peer has proved, or "" if there is no such peer.
func get_peer_key(id: int) -> String:
	return _side._describe(id).get("key", "") if _side else ""


## A peer's IP address, or "" if that is not known.
func get_peer_address(id: int) -> String:
	return _side._describe(id).get("address", "") if _side else ""


## On a server, its own key. On a client, the one that the server has shown, even if it was refused.
func server_key() -> String:
	return _side._server_key() if _side else ""


## Whether a client has refused its server for having another key than the remembered one.
func has_server_key_changed() -> bool:
	return _side != null and _side._is_server_key_refused() and not _setup.server_key


## Then, remembers the new key in place of the old one. Gives what went wrong, or "".
func remember_server_key() -> String:
	var file: String = _setup.known_servers
	var server: String = _setup.server_name
	return ActionNetSealing._replace_known_key(file, server, server_key())


## The peer has been admitted, and may now send reliable packets of more than 64 kB.
func trust(id: int) -> void:
	_side._trust(id)


func _open_if_connected() -> void:
	if _side or _carrier.status() != CONNECTION_CONNECTED:
		return
	_id = _carrier.own_id()
	_setup.merge({id = _id, server_name = "" if _id == 1 else _carrier.server_name()})
	var opened := ActionNetSealing._open(_carrier, _id == 1, _setup, Time.get_ticks_usec())
	if opened.problem:
		problem = "There is a problem with a key: %s." % opened.problem
		_close()
		return
	_side = opened.side
	_carrier.received.connect(_side._receive)
	_carrier.lost.connect(_side._lose)
	if _id == 1:
		_status = CONNECTION_CONNECTED


func _poll() -> void:
	if _status == CONNECTION_DISCONNECTED or not _announce_endings():
		return
	if _side:
		_side._set_time(Time.get_ticks_usec())
	_carrier.poll()
	_open_if_connected()
	if not _side or _status == CONNECTION_DISCONNECTED:
		return
	_side._update()
	for id in _side._take_connected():
		var number: int = _side._describe(id).get("number", 0)
		_carrier.keep(number)
		if _status != CONNECTION_DISCONNECTED:
			_status = CONNECTION_CONNECTED
			peer_connected.emit(id)
	_leaving.append_array(_side._take_disconnected())


# False if this side's own connection is over.
func _announce_endings() -> bool:
	var leaving := _leaving
	_leaving = PackedInt64Array()
	problem = _side._problem() if _side else ""
	if has_server_key_changed():
		problem = _about_the_new_key()
	for id in leaving:
		peer_disconnected.emit(id)
	if problem or _carrier.status() == CONNECTION_DISCONNECTED or _id != 1 and leaving:
		_close()
	return _status != CONNECTION_DISCONNECTED


# The key is in groups, so that a player can compare it with the one that the server's owner gives.
func _about_the_new_key() -> String:
	var groups := range(0, 64, 8).map(func(start: int) -> String: return server_key().substr(start, 8))
	return ("The key of %s has changed since your last visit, so nothing was sent to it. Someone may be posing as "
			+ "the server. Trust it only if its owner confirms this key:\n%s") % [_setup.server_name, " ".join(groups)]


func _put_packet_script(bytes: PackedByteArray) -> Error:
	if _status != CONNECTION_CONNECTED:
		return ERR_UNCONFIGURED
	if bytes.size() > _MOST_PACKET_BYTES:
		push_error("ActionNet: a packet of %d bytes is over the limit of 16 MB." % bytes.size())
		return ERR_OUT_OF_MEMORY
	_side._set_time(Time.get_ticks_usec())
	_side._send(_target, _channel, _mode, bytes)
	# The reliable packets of one frame share datagrams.
	if _mode == TRANSFER_MODE_RELIABLE and not _is_update_due:
		_is_update_due = true
		_send_reliable.call_deferred()
	return OK


func _send_reliable() -> void:
	_is_update_due = false
	if _status == CONNECTION_CONNECTED:
		_side._update()


func _get_packet_script() -> PackedByteArray:
	return _side._take_packet()


func _get_available_packet_count() -> int:
	return _side._packet_count() if _side and _status == CONNECTION_CONNECTED else 0


func _get_packet_peer() -> int:
	return _side._packet_peer()


func _get_packet_channel() -> int:
	return _side._packet_channel()


func _get_packet_mode() -> TransferMode:
	return _side._packet_mode() as TransferMode


func _get_max_packet_size() -> int:
	return _MOST_PACKET_BYTES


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
	_refuses_connections = refuses
	if _side:
		_side._refuse_connections(refuses)


func _is_refusing_new_connections() -> bool:
	return _refuses_connections


func _disconnect_peer(id: int, _force: bool) -> void:
	if _side:
		_side._disconnect(id)


func _close() -> void:
	if _status == CONNECTION_DISCONNECTED:
		return
	_status = CONNECTION_DISCONNECTED
	if _side:
		_side._close()
	_carrier.close()


func _get_connection_status() -> ConnectionStatus:
	var has_failed := _id == 1 and _carrier.status() == CONNECTION_DISCONNECTED
	return CONNECTION_DISCONNECTED if has_failed else _status


func _get_unique_id() -> int:
	return _id


func _is_server() -> bool:
	return _id == 1


func _is_server_relay_supported() -> bool:
	return true
