extends "carrier.gd"
## One datagram in each UDP datagram, over IPv4 and IPv6.

const _BUFFER_BYTES := 1 << 20
# A flood must not keep the ticks from running.
const _MOST_PER_POLL := 4096
const _MOST_PER_FAMILY := 2

var _sockets: Array[PacketPeerUDP] = []
var _id := 1
var _server_name := ""


## False if it can listen on none of the addresses.
func listen(addresses: PackedStringArray, port: int) -> bool:
	for address in addresses:
		var socket := PacketPeerUDP.new()
		var error := socket.bind(port, address, _BUFFER_BYTES)
		if error == OK:
			_sockets.append(socket)
		elif PacketPeerUDP.new().bind(0, address) == OK:
			# The machine has that address, so another program has the port there.
			close()
			return false
	return not _sockets.is_empty()


## It tries all of the server's addresses at once, and goes on with the first that answers. Each has
## a socket, whose number is its index + 1. False if it can open none.
func reach(addresses: PackedStringArray, port: int, name: String) -> bool:
	_id = 2 + Crypto.new().generate_random_bytes(4).decode_u32(0) % 0x7FFFFFFE
	_server_name = name
	var counts: Dictionary[bool, int] = {false: 0, true: 0}
	for address in addresses:
		var socket := PacketPeerUDP.new()
		var is_v6 := ":" in address
		var own := "*"
		if ActionNetSealing._origin_of(address, 1) == 0 or address == "::1":
			own = "::1" if is_v6 else "127.0.0.1"
		if counts[is_v6] < _MOST_PER_FAMILY and socket.bind(0, own, _BUFFER_BYTES) == OK:
			socket.set_dest_address(address, port)
			_sockets.append(socket)
			counts[is_v6] += 1
	return not _sockets.is_empty()


func poll() -> void:
	for index in _sockets.size():
		var socket := _sockets[index]
		for _count in _MOST_PER_POLL:
			if socket.get_available_packet_count() <= 0:
				break
			var bytes := socket.get_packet()
			received.emit(socket.get_packet_ip(), socket.get_packet_port() | index << 16 if _id == 1 else index + 1, bytes)


# On a server, a number is the remote's port, with the socket's index above it.
func send(address: String, number: int, bytes: PackedByteArray) -> void:
	for index in _sockets.size():
		if _id == 1 and index == number >> 16:
			_sockets[index].set_dest_address(address, number & 0xFFFF)
			_sockets[index].put_packet(bytes)
		elif _id != 1 and number in [0, index + 1]:
			_sockets[index].put_packet(bytes)


func close() -> void:
	for socket in _sockets:
		socket.close()
	_sockets.clear()


func status() -> MultiplayerPeer.ConnectionStatus:
	return MultiplayerPeer.CONNECTION_CONNECTED if _sockets else MultiplayerPeer.CONNECTION_DISCONNECTED


func own_id() -> int:
	return _id


func server_name() -> String:
	return _server_name
