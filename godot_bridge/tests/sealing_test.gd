extends "support/suite.gd"
## Encryption, keys, and the RPCs that travel inside it.

const Machine := preload("support/machine.gd")
const Tap := preload("support/tap.gd")

var port := Machine.free_port()


class Accounts extends LogicHandler:
	var key := ""

	func _admit(applicant: ActionNetApplicant) -> void:
		key = applicant.key
		if applicant.ticket:
			applicant.identity = 7
		applicant.admit()


func _machine(uses_web_socket := false, is_plaintext := false) -> Machine:
	var machine := Machine.new(uses_web_socket)
	machine.manager.security.is_plaintext = is_plaintext
	add_child(machine, true)
	return machine


func _tap() -> Tap:
	var tap := Tap.new(port)
	add_child(tap)
	return tap


# "" if it is connected, and otherwise what its player is told.
func _visit(client: Machine, at_port := port, host := "127.0.0.1") -> String:
	client.heard.clear()
	client.manager.join(host, at_port)
	await eventually(func() -> bool: return client.has_heard("connected") or client.has_heard("connection_failed"))
	return "" if client.has_heard("connected") else str(client.last("connection_failed"))


func _leave(client: Machine, host: Machine) -> void:
	client.manager.close()
	await eventually(func() -> bool: return host.manager.members().is_empty())


func _secrets_in_capture(host: Machine, client: Machine, tap: Tap) -> Array:
	client.manager.player = {display_name = "Ada Lovelace", ticket = "ticket 1815".to_utf8_buffer()}
	host.manager.create_server(port)
	expect_equal(await _visit(client, tap.port), "")
	client.greet.rpc_id(1, "said by the client")
	client.post_unreliable.rpc_id(1, 1, "said in passing".to_utf8_buffer())
	host.greet.rpc("said by the server")
	await eventually(func() -> bool: return host.greetings and host.parcels and client.greetings)
	return ["Ada Lovelace", "ticket 1815", "said by the client", "said in passing", "said by the server"].filter(tap.has_seen)


func test_a_capture_holds_no_name_ticket_or_rpc_argument() -> void:
	expect_equal((await _secrets_in_capture(_machine(false, true), _machine(false, true), _tap())).size(), 5)
	port = Machine.free_port()
	var tap := _tap()
	expect_equal(await _secrets_in_capture(_machine(), _machine(), tap), [])
	# So neither is there a token, which a script cannot ask for.
	expect(tap.capture.all(func(one: PackedByteArray) -> bool: return one[0] >> 6 == 1 or one[0] in [0xC1, 0xC2, 0xC4]))


func test_and_neither_does_one_over_a_peer_that_is_handed_in() -> void:
	var tap := _tap()
	var machines: Array[Machine] = [_machine(), _machine()]
	var peers: Array[ENetMultiplayerPeer] = [ENetMultiplayerPeer.new(), ENetMultiplayerPeer.new()]
	peers[0].set_bind_ip("127.0.0.1")
	peers[0].create_server(port)
	peers[1].create_client("127.0.0.1", tap.port)
	for index in 2:
		machines[index].manager.transport = ActionNetTransport.new(peers[index])
	expect_equal(await _secrets_in_capture(machines[0], machines[1], tap), [])
	expect_equal(machines[0].manager.transport_peer, peers[0])
	expect_equal(machines[0].manager.peer_of(1), peers[1].get_unique_id())
	expect_text(FileAccess.get_file_as_string(machines[1].manager.security.known_servers_file), "127.0.0.1:%d " % tap.port)


func test_rpcs_keep_their_modes_when_datagrams_are_lost_changed_replayed_and_reordered() -> void:
	var host := _machine()
	var client := _machine()
	var tap := _tap()
	tap.meddles = true
	tap.loss = 10
	host.manager.create_server(port)
	expect_equal(await _visit(client, tap.port), "")
	for number in 100:
		for method: StringName in [&"post", &"post_on_channel_3", &"post_ordered", &"post_unreliable"]:
			client.rpc_id(1, method, number)
		await get_tree().process_frame
	await eventually(func() -> bool: return host.numbers_of("reliable").size() + host.numbers_of("channel 3").size() >= 200)
	expect_equal([host.numbers_of("reliable"), host.numbers_of("channel 3")], [range(100), range(100)])
	var ordered := host.numbers_of("ordered")
	var unreliable := host.numbers_of("unreliable")
	expect(ordered.size() > 20 and unreliable.size() > ordered.size(), str([ordered.size(), unreliable.size()]))
	expect_equal(ordered, range(100).filter(ordered.has))
	expect_equal(unreliable.size(), range(100).filter(unreliable.has).size())
	expect_equal(client.manager.session.statistics().desyncs, 0)


func test_large_rpcs_arrive_whole_and_clients_reach_each_other() -> void:
	for uses_web_socket: bool in [false, true]:
		port = Machine.free_port()
		var host := _machine(uses_web_socket)
		var clients: Array[Machine] = [_machine(uses_web_socket), _machine(uses_web_socket)]
		host.manager.create_server(port)
		for client in clients:
			await _visit(client)
		var large := Crypto.new().generate_random_bytes(300_000)
		clients[0].post_unreliable.rpc_id(1, 1, large.slice(0, 5000))
		clients[0].post.rpc_id(host.manager.peer_of(2), 2, large)
		await eventually(func() -> bool: return host.parcels and clients[1].parcels)
		expect(host.parcels == [["unreliable", 1, large.slice(0, 5000)]])
		expect(clients[1].parcels == [["reliable", 2, large]])


func test_a_burst_of_unreliable_rpcs_after_a_pause_is_not_dropped_on_a_good_link() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.create_server(port)
	await _visit(client)
	for burst in 2:
		for number in 100:
			host.post_unreliable.rpc(number, Crypto.new().generate_random_bytes(300))
		await host.manager.create_timer(200).timeout
		expect_equal(client.parcels.size(), 100 * (burst + 1))


func test_an_identity_is_its_first_keys_until_the_game_or_the_operator_moves_it() -> void:
	var host := _machine()
	var accounts := Accounts.new()
	var first := _machine()
	var second := _machine()
	host.manager.register_logic_handler(accounts)
	host.manager.inventories_path = scratch("items")
	host.manager.create_server(port)
	for machine: Machine in [first, second]:
		machine.manager.player.identity = 7
	expect_equal(await _visit(first), "")
	expect_equal(accounts.key, first.manager.security.player_key())
	await _leave(first, host)
	host.manager.create_server(port)
	expect_text(await _visit(second), "another key")
	expect_equal(await _visit(first), "")
	await _leave(first, host)

	host.manager.server.room.set_owner(7, second.manager.security.player_key())
	expect_equal(await _visit(second), "")
	await _leave(second, host)
	first.manager.player.ticket = PackedByteArray([1])
	expect_equal(await _visit(first), "")
	expect_equal(host.manager.server.room.owner_of(7), first.manager.security.player_key())
	expect(host.manager.server.room.release_identity(7))
	expect_equal(host.manager.server.room.owner_of(7), "")


func test_a_host_owns_its_identity_too() -> void:
	var host := _machine()
	host.manager.player.identity = 7
	host.manager.host(port)
	expect_equal(host.manager.server.room.owner_of(7), host.manager.security.player_key())
	expect_equal(FileAccess.get_unix_permissions(host.manager.security.server_key_file),
			FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER)


func test_a_changed_key_is_refused_until_the_player_trusts_it() -> void:
	for uses_web_socket: bool in [false, true]:
		port = Machine.free_port()
		var host := _machine(uses_web_socket)
		var client := _machine(uses_web_socket)
		host.manager.create_server(port)
		await _visit(client)
		expect_equal(client.manager.server_key, host.manager.server_key)
		await _leave(client, host)
		host.manager.security.server_key_file = scratch("%d.key" % port)
		host.manager.create_server(port)
		expect_text(await _visit(client), "has changed")
		expect(client.manager.has_server_key_changed())
		expect_equal(client.manager.trust_new_server_key(), OK)
		await eventually(client.has_heard.bind("connected"))
		expect(not client.manager.has_server_key_changed())


func test_a_key_that_the_game_gives_cannot_be_overruled() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.create_server(port)
	client.manager.security.server_key = "ab".repeat(32)
	expect_text(await _visit(client), "not the server that was expected")
	expect_equal(client.manager.trust_new_server_key(), ERR_UNAVAILABLE)
	client.manager.security.server_key = "abc"
	expect_text(await _visit(client), "server_key")
	client.manager.security.server_key = host.manager.server_key
	expect_equal(await _visit(client), "")


func test_neither_side_falls_back_to_plaintext() -> void:
	for uses_web_socket: bool in [false, true]:
		for is_server_plaintext: bool in [false, true]:
			port = Machine.free_port()
			var host := _machine(uses_web_socket, is_server_plaintext)
			host.manager.create_server(port)
			expect_text(await _visit(_machine(uses_web_socket, not is_server_plaintext)),
					"does not encrypt" if is_server_plaintext else "only encrypted connections")
			expect_equal(host.manager.members().size(), 0)
			expect_equal(await _visit(_machine(uses_web_socket, is_server_plaintext)), "")


func test_a_damaged_key_stops_the_server_and_is_kept() -> void:
	var host := _machine()
	host.manager.security.server_key_file = scratch("server.key")
	FileAccess.open(scratch("server.key"), FileAccess.WRITE).store_string("no key")
	expect(host.manager.create_server(port) != OK)
	expect_text(str(host.last("connection_failed")), "not a secret key")
	expect_equal(FileAccess.get_file_as_string(scratch("server.key")), "no key")


func test_a_player_whose_address_changes_plays_on() -> void:
	var host := _machine()
	var client := _machine()
	var tap := _tap()
	host.manager.create_server(port)
	await _visit(client, tap.port)
	tap.change_address()
	host.greet.rpc("still there?")
	await eventually(func() -> bool: return not client.greetings.is_empty())
	expect_equal([client.manager.seat, client.has_heard("disconnected")], [1, false])


func test_a_server_is_reached_over_ipv6() -> void:
	if PacketPeerUDP.new().bind(0, "::1") != OK:
		skip("this machine has no IPv6 loopback")
		return
	var host := _machine()
	host.manager.transport.set("bind_address", "::1")
	host.manager.create_server(port)
	expect_equal(await _visit(_machine(), port, "::1"), "")
	var sealed := host.manager.transport_peer as ActionNetSealedPeer
	expect_equal(sealed.get_peer_address(host.manager.peer_of(1)), "0:0:0:0:0:0:0:1")
