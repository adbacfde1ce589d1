extends "support/suite.gd"

const Machine := preload("support/machine.gd")

var port := Machine.free_port()


class Doorman extends LogicHandler:
	var manager: ActionNetManagerNode
	var peer_id := 0

	func _admit(applicant: ActionNetApplicant) -> void:
		peer_id = manager.peer_of_applicant(applicant)
		applicant.admit()


func _machine(uses_web_socket := false) -> Machine:
	var machine := Machine.new(uses_web_socket)
	add_child(machine, true)
	return machine


func _join(client: Machine) -> void:
	client.heard.clear()
	expect_equal(client.manager.join("127.0.0.1", port), OK)
	await eventually(client.has_heard.bind("connected"))


func _ticks(machine: Machine, count: int) -> void:
	await machine.manager.create_timer(count).timeout


func _live_through_a_match(uses_web_socket: bool) -> void:
	var host := _machine(uses_web_socket)
	var client := _machine(uses_web_socket)
	var stages := []
	client.manager.stage_changed.connect(stages.append)
	expect_equal(host.manager.host(port), OK)
	await _join(client)
	await eventually(func() -> bool: return client.world.get_child_count() == 2)
	expect_equal([stages[0], stages[-1]], [ActionNetSession.STAGE_GREETING, ActionNetSession.STAGE_PLAYING])
	expect_equal(host.heard, [["server_started"], ["connected"], ["player_joined", 1], ["player_joined", 2]] as Array[Array])
	expect(client.world.own_node().is_own())

	client.greet.rpc_id(1, "hello")
	host.greet.rpc_id(host.manager.peer_of(2), "welcome")
	await eventually(func() -> bool: return host.greetings and client.greetings)
	expect_equal(host.greetings, [[2, "hello"]])

	var timer := client.manager.create_timer(100_000)
	client.manager.close()
	expect_equal([client.manager.role, client.manager.session, timer.ticks_left], [ActionNetManagerNode.Role.OFFLINE, null, 0])
	await eventually(host.has_heard.bind("player_left"))
	await eventually(func() -> bool: return client.multiplayer.multiplayer_peer is OfflineMultiplayerPeer)
	expect_equal(client.world.get_child_count(), 0)

	await _join(client)
	host.manager.close("Good night.")
	await eventually(client.has_heard.bind("disconnected"))
	expect_equal(client.last("disconnected"),
			[ActionNetSession.REASON_CLOSED, "The server has closed. The server says: Good night."])
	expect_equal(host.manager.create_server(port), OK)


func test_a_match_lives_and_is_cleaned_up_over_enet() -> void:
	await _live_through_a_match(false)


func test_and_over_web_socket() -> void:
	await _live_through_a_match(true)


func test_and_over_a_peer_that_is_handed_in_already_connected() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.transport = ActionNetTransport.new(host.manager.transport.listen(port))
	host.manager.create_server()
	var peer := client.manager.transport.reach("127.0.0.1", port)
	client.multiplayer.multiplayer_peer = peer
	await client.multiplayer.connected_to_server
	client.manager.transport = ActionNetTransport.new(peer)
	await _join(client)
	expect_equal(client.manager.seat, 1)


func test_failures_are_worded_for_a_player() -> void:
	var host := _machine()
	var other := _machine()
	host.manager.host(port)
	expect(other.manager.host(port) != OK)
	expect_text(str(other.last("connection_failed")), "Port %d cannot be opened" % port)
	other.heard.clear()
	other.game.version = 2
	other.manager.join("127.0.0.1", port)
	await eventually(other.has_heard.bind("connection_failed"))
	expect_text(str(other.last("connection_failed")), "another build")
	var lonely := _machine(true)
	lonely.manager.join("127.0.0.1", Machine.free_port())
	await eventually(lonely.has_heard.bind("connection_failed"))
	expect_text(str(lonely.last("connection_failed")), "could not be reached")


func test_a_client_whose_connection_breaks_takes_its_seat_back() -> void:
	var host := _machine()
	var client := _machine()
	host.manager.host(port)
	await _join(client)
	await _ticks(host, 5)
	var body := host.manager.predicted.body_of(2)
	client.multiplayer.multiplayer_peer.close()
	await eventually(client.manager.can_rejoin)
	client.heard.clear()
	client.manager.rejoin()
	await eventually(client.has_heard.bind("connected"))
	expect_equal([client.manager.seat, client.manager.predicted.body_of(2)], [2, body])
	client.manager.close()
	expect(not client.manager.can_rejoin())


func test_timers_count_ticks() -> void:
	var host := _machine()
	var counts := [0, 0]
	host.manager.ticked.connect(func() -> void: counts[0] += 1)
	host.manager.create_timer(4, true).timeout.connect(func() -> void: counts[1] += 1)
	host.manager.create_server(port)
	await _ticks(host, 21)
	expect_equal(counts, [20, 5])


func test_a_client_hears_of_the_players_only_once_it_is_connected() -> void:
	var client := _machine()
	_machine().manager.host(port)
	await _join(client)
	await eventually(func() -> bool: return client.heard.size() == 3)
	expect_equal(client.heard, [["connected"], ["player_joined", 1], ["player_joined", 2]] as Array[Array])


func test_the_logic_can_ask_the_transport_about_an_applicant() -> void:
	var host := _machine()
	var client := _machine()
	var doorman := Doorman.new()
	doorman.manager = host.manager
	host.manager.register_logic_handler(doorman)
	host.manager.create_server(port)
	await _join(client)
	expect_equal(doorman.peer_id, client.multiplayer.get_unique_id())


func test_a_tap_within_one_frame_is_one_press() -> void:
	var host := _machine()
	var game := host.game
	var jump := game.jump
	var count := game.count
	game.before_physics = func(sim: ActionNetSimulation) -> void:
		sim.increase_world_var(count, int(sim.is_just_pressed(1, jump)))
	host.manager.register_button("jump", KEY_J)
	host.manager.register_axis("lean", "ui_left", "ui_right")
	host.manager.host(port)
	await _ticks(host, 3)
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.physical_keycode = KEY_J
		key.pressed = is_down
		Input.parse_input_event(key)
	Input.action_press("ui_left", 0.5)
	await _ticks(host, 20)
	Input.action_release("ui_left")
	expect_equal([host.manager.predicted.world_var(count), host.manager.predicted.axis(1, game.lean)], [1, -64])


func test_nodes_follow_their_bodies_and_are_pooled() -> void:
	var host := _machine()
	var crate := host.game.crate
	host.manager.create_server(port)
	host.manager.spawn(crate, Physics.vec2(30, 40))
	var first: ActionNetPhysObject2D = await host.world.body_appeared
	expect_equal([first.position, first.blueprint], [Vector2(30, 40), crate])
	var body := first.body
	host.manager.on_next_tick(func(server: ActionNetAuthority) -> void: server.despawn(body))
	await first.vanished
	host.manager.spawn(crate, Physics.vec2(5, 5))
	var second: ActionNetPhysObject2D = await host.world.body_appeared
	expect(second == first and second.body != body and second.visible)


func test_a_recording_is_never_written_over() -> void:
	var host := _machine()
	host.manager.host(port)
	expect_equal(host.manager.start_recording(scratch("match.replay")), OK)
	await _ticks(host, 10)
	host.manager.close()
	expect(ActionNetTools.make_vector(host.game, scratch("match.replay"), scratch("golden")).passed)
	host.manager.host(port)
	expect_equal(host.manager.start_recording(scratch("match.replay")), ERR_ALREADY_EXISTS)


func test_a_damaged_file_of_items_stops_the_server_and_is_kept() -> void:
	var host := _machine()
	host.manager.inventories_path = scratch("items")
	FileAccess.open(scratch("items"), FileAccess.WRITE).store_string("not items")
	expect(host.manager.host(port) != OK)
	expect_text(str(host.last("connection_failed")), scratch("items"))
	expect_equal(FileAccess.get_file_as_string(scratch("items")), "not items")


func test_items_are_saved_while_the_server_runs() -> void:
	var host := _machine()
	host.manager.inventories_path = scratch("items")
	host.manager.create_server(port)
	await eventually(func() -> bool: return FileAccess.file_exists(scratch("items")))


func test_a_shots_node_stays_its_owners_when_another_takes_its_id() -> void:
	var host := _machine()
	var client := _machine()
	for game: Machine.Toy in [host.game, client.game]:
		var crate := game.crate
		var jump := game.jump
		game.before_physics = func(sim: ActionNetSimulation) -> void:
			for seat in sim.seats():
				if sim.is_just_pressed(seat, jump):
					sim.spawn(crate, Physics.vec2(300, 150 * seat), seat)
	var owners: Dictionary[Node, int] = {}
	client.world.body_appeared.connect(func(node: ActionNetPhysObject2D) -> void:
		owners.get_or_add(node, node.owner_seat))
	host.manager.host(port)
	client.manager.join("127.0.0.1", port)
	client.manager.session.worsen_link(300, 0, 0)
	await eventually(client.has_heard.bind("connected"))
	await _ticks(client, 30)
	client.manager.session.set_button(client.game.jump, true)
	host.manager.session.set_button(host.game.jump, true)
	await eventually(func() -> bool: return client.manager.picture.bodies(client.game.crate).size() == 2)
	await get_tree().process_frame
	for body in client.manager.picture.bodies(client.game.crate):
		var node := client.world.node_of(body)
		expect_equal([owners[node], node.position.y], [node.owner_seat, 150.0 * node.owner_seat])
