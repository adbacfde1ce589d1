extends "support/suite.gd"
## Where a server listens, how it goes on, and its files.

const Machine := preload("support/machine.gd")
const Toy := preload("support/toy.gd")
const Wire := preload("support/wire.gd")

var port := Machine.free_port()


func _machine(uses_web_socket := false) -> Machine:
	var machine := Machine.new(uses_web_socket)
	add_child(machine, true)
	return machine


func _connect_alone(peer: MultiplayerPeer) -> void:
	await eventually(func() -> bool:
		peer.poll()
		return peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED)


func test_a_name_to_listen_on_is_resolved_or_refused() -> void:
	var host := _machine()
	host.manager.transport.set("bind_address", "localhost")
	expect_equal(host.manager.create_server(port), OK)
	# Another loopback address is free only if the server does not listen everywhere.
	expect_equal(PacketPeerUDP.new().bind(port, "127.0.0.2"), OK)
	for uses_web_socket: bool in [false, true]:
		for address: String in ["", "127.0.0", "my host", "127.0.0.1:9050"]:
			var other := _machine(uses_web_socket)
			other.manager.transport.set("bind_address", address)
			expect(other.manager.create_server(Machine.free_port()) != OK, address)
			expect_text(str(other.last("connection_failed")), "no address of this machine")


# That is what Godot's ENet does when a send fails.
func test_a_server_whose_peer_closes_says_so_and_listens_again() -> void:
	var host := _machine()
	var peers: Array[MultiplayerPeer] = []
	host.manager.transport = Watched.new(peers)
	host.manager.host(port)
	peers[0].close()
	await eventually(func() -> bool: return peers.size() == 2)
	expect_error("It will listen again")
	var client := _machine()
	client.manager.join("127.0.0.1", port)
	await eventually(client.has_heard.bind("connected"))
	client.greet.rpc_id(1, "hello")
	await eventually(func() -> bool: return not host.greetings.is_empty())


func test_a_server_that_cannot_listen_again_ends_its_match() -> void:
	var host := _machine()
	var peer := host.manager.transport.listen(port)
	host.manager.transport = ActionNetTransport.new(peer)
	host.manager.host()
	peer.close()
	await eventually(host.has_heard.bind("disconnected"))
	expect_error("It will listen again")


func test_leaving_in_godots_own_way_ends_the_match() -> void:
	for leave: Callable in [
			func(api: MultiplayerAPI) -> void: api.multiplayer_peer = null,
			func(api: MultiplayerAPI) -> void: api.multiplayer_peer.close()]:
		var host := _machine()
		var client := _machine()
		port = Machine.free_port()
		host.manager.create_server(port)
		client.manager.join("127.0.0.1", port)
		await eventually(client.has_heard.bind("connected"))
		for machine: Machine in [client, host]:
			leave.call(machine.multiplayer)
			for _frame in 3:
				await get_tree().process_frame
			expect(machine.has_heard("disconnected"))


func test_a_client_that_drops_its_peer_says_goodbye() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.create_server(port)
	client.manager.join("127.0.0.1", port)
	await eventually(host.has_heard.bind("player_joined"))
	client.multiplayer.multiplayer_peer = null
	await eventually(host.has_heard.bind("player_left"))


func test_a_client_joins_over_a_peer_that_connected_before_anything_listened() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.create_server(port)
	var peer := client.manager.transport.reach("127.0.0.1", port)
	await _connect_alone(peer)
	client.manager.transport = ActionNetTransport.new(peer)
	client.manager.join("")
	await eventually(client.has_heard.bind("connected"))


func test_a_client_that_connected_before_the_server_opened_joins() -> void:
	var host := _machine()
	var client := _machine()
	var peer := host.manager.transport.listen(port)
	var has_come := [false]
	peer.peer_connected.connect(func(_id: int) -> void: has_come[0] = true)
	client.manager.join("127.0.0.1", port)
	await eventually(func() -> bool:
		peer.poll()
		return has_come[0])
	host.manager.transport = ActionNetTransport.new(peer)
	host.manager.create_server()
	await eventually(client.has_heard.bind("connected"))


func test_no_two_servers_share_a_file_of_items() -> void:
	var first := _machine()
	var second := _machine()
	first.manager.inventories_path = scratch("items")
	second.manager.inventories_path = scratch("items")
	first.manager.create_server(port)
	expect(second.manager.create_server(Machine.free_port()) != OK)
	expect_text(str(second.last("connection_failed")), "a running server")
	first.manager.close()
	expect_equal(second.manager.create_server(Machine.free_port()), OK)


func test_a_lobby_does_not_wait_for_ever_for_one_who_is_never_ready() -> void:
	var game := Toy.new()
	game.has_lobby = true
	var wire := Wire.new(game, [ActionNetReadyUp.new()])
	wire.server.host()
	wire.server.add_bot()
	wire.server.add_bot()
	wire.run(1700)
	expect_equal(wire.server.room.round_number(), 0)
	wire.run(300)
	expect_equal(wire.server.room.round_number(), 1)


class Watched extends ActionNetENet:
	var _peers: Array[MultiplayerPeer]

	func _init(peers: Array[MultiplayerPeer]) -> void:
		_peers = peers
		bind_address = "127.0.0.1"

	func listen(on_port: int) -> MultiplayerPeer:
		_peers.append(super(on_port))
		return _peers[-1]
