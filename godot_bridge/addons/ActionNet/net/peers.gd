extends RefCounted
## What differs between the kinds of [MultiplayerPeer].

# SceneMultiplayer.send_bytes begins a packet with this.
const _RAW_COMMAND := 3
const _HOUR_MS := 3_600_000
const _CLOSING_MS := 1000


## As [method SceneMultiplayer.send_bytes] would.
static func send_datagram(peer: MultiplayerPeer, id: int, bytes: PackedByteArray) -> void:
	peer.transfer_channel = 0
	peer.transfer_mode = MultiplayerPeer.TRANSFER_MODE_UNRELIABLE
	peer.set_target_peer(id)
	peer.put_packet(PackedByteArray([_RAW_COMMAND]) + bytes)


static func is_datagram(packet: PackedByteArray) -> bool:
	return packet.size() > 0 and packet[0] == _RAW_COMMAND


## For each new connection. ENet's throttle takes a rise in the round trip for congestion, and its
## own time limits drop players who are still heard well.
static func prepare(peer: MultiplayerPeer, id: int) -> void:
	var enet := _enet_peer(peer, id)
	if enet:
		enet.throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
		enet.set_timeout(0, _HOUR_MS, _HOUR_MS)


static func hang_up(peer: MultiplayerPeer, id: int) -> void:
	if peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		return
	var enet := _enet_peer(peer, id)
	if enet:
		enet.set_timeout(1, _CLOSING_MS, _CLOSING_MS)
	peer.disconnect_peer(id)


static func is_open(peer: MultiplayerPeer, id: int) -> bool:
	if peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		return false
	var sockets := peer as WebSocketMultiplayerPeer
	if sockets:
		return sockets.get_peer(id).get_ready_state() == WebSocketPeer.STATE_OPEN
	var enet := _enet_peer(peer, id)
	return not enet or enet.get_state() == ENetPacketPeer.STATE_CONNECTED


## The IP address of a connection, or "" if that kind of peer has none.
static func address_of(peer: MultiplayerPeer, id: int) -> String:
	if peer is ENetMultiplayerPeer:
		return _enet_peer(peer, id).get_remote_address()
	return str(peer.call("get_peer_address", id)) if peer.has_method("get_peer_address") else ""


## The address that a connected client has reached, or "" if that kind of peer has none.
static func server_name(peer: MultiplayerPeer) -> String:
	var sockets := peer as WebSocketMultiplayerPeer
	if sockets:
		return sockets.get_peer(1).get_requested_url().get_slice("/", 2)
	var enet := _enet_peer(peer, 1)
	return ActionNetAddress.name_of(enet.get_remote_address(), enet.get_remote_port()) if enet else ""


static func _enet_peer(peer: MultiplayerPeer, id: int) -> ENetPacketPeer:
	var enet := peer as ENetMultiplayerPeer
	return enet.get_peer(id) if enet else null
