extends Node
## Somebody on the path between one client and a server, on loopback.

var port := 0
## Every datagram, both ways.
var capture: Array[PackedByteArray] = []
## Of those, in percent.
var loss := 0
## It also passes on a changed copy and an old datagram, and holds some back for a few frames.
var meddles := false

var _to_client := PacketPeerUDP.new()
var _to_server := PacketPeerUDP.new()
var _server_port := 0
var _random := RandomNumberGenerator.new()
var _held: Array[Callable] = []


func _init(server_port: int) -> void:
	_random.seed = 1
	_server_port = server_port
	_to_client.bind(0, "127.0.0.1", 1 << 20)
	port = _to_client.get_local_port()
	change_address()


## From now on the server sees the client on another port.
func change_address() -> void:
	_to_server = PacketPeerUDP.new()
	_to_server.bind(0, "127.0.0.1", 1 << 20)
	_to_server.set_dest_address("127.0.0.1", _server_port)


func has_seen(text: String) -> bool:
	var digits := text.to_utf8_buffer().hex_encode()
	return capture.any(func(datagram: PackedByteArray) -> bool: return digits in datagram.hex_encode())


func _process(_delta: float) -> void:
	while _to_client.get_available_packet_count() > 0:
		var datagram := _to_client.get_packet()
		_to_client.set_dest_address("127.0.0.1", _to_client.get_packet_port())
		_pass_on(datagram, _to_server)
	while _to_server.get_available_packet_count() > 0:
		_pass_on(_to_server.get_packet(), _to_client)
	if _random.randi_range(0, 4) == 0:
		while _held:
			var send: Callable = _held.pop_back()
			send.call()


func _pass_on(datagram: PackedByteArray, to: PacketPeerUDP) -> void:
	capture.append(datagram)
	if _random.randi_range(0, 99) < loss:
		return
	if meddles:
		var changed := datagram.duplicate()
		changed[_random.randi_range(0, changed.size() - 1)] ^= 1 << _random.randi_range(0, 7)
		to.put_packet(changed)
		to.put_packet(capture[_random.randi_range(0, capture.size() - 1)])
		_held.append(func() -> void: to.put_packet(datagram))
	if not meddles or _random.randi_range(0, 1) == 0:
		to.put_packet(datagram)
