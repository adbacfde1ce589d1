extends "support/suite.gd"
## Only those whom the game accepted get in, whether to the match or to its RPCs.

const Machine := preload("support/machine.gd")
const Toy := preload("support/toy.gd")
const Wire := preload("support/wire.gd")

var port := Machine.free_port()


class Backend extends LogicHandler:
	signal answered(is_good: bool)
	var questions := 0

	func _admit(applicant: ActionNetApplicant) -> void:
		questions += 1
		if await answered:
			applicant.display_name = "Checked"
			applicant.admit()
		else:
			applicant.deny("Bad ticket.")


class Undecided extends LogicHandler:
	func _admit(_applicant: ActionNetApplicant) -> void:
		pass


class SecondThoughts extends LogicHandler:
	signal answered

	func _admit(applicant: ActionNetApplicant) -> void:
		applicant.admit()
		await answered
		applicant.deny("Banned.")
		applicant.admit()


class FailsLate extends LogicHandler:
	signal answered
	var mistake: Callable

	func _admit(applicant: ActionNetApplicant) -> void:
		await answered
		await mistake.call(applicant)
		applicant.admit()


class Slow extends LogicHandler:
	signal answered
	var questions := 0

	func _admit(applicant: ActionNetApplicant) -> void:
		questions += 1
		await answered
		applicant.admit()


class Tickets extends LogicHandler:
	func _admit(applicant: ActionNetApplicant) -> void:
		if applicant.ticket:
			applicant.admit()
		else:
			applicant.deny("No ticket.")


class WithBrokenLogic extends ActionNetGame:
	var config := {}

	func _make_logic() -> LogicHandler:
		return config["logic"]


func _machine(has_ticket := true) -> Machine:
	var machine := Machine.new()
	machine.manager.player.ticket = PackedByteArray([1] if has_ticket else [])
	add_child(machine, true)
	return machine


func _server_with_tickets() -> Machine:
	var host := _machine()
	host.manager.register_logic_handler(Tickets.new())
	host.manager.create_server(port)
	return host


func _player() -> Machine:
	var player := _machine()
	player.manager.join("127.0.0.1", port)
	await eventually(player.has_heard.bind("connected"))
	return player


func test_one_that_awaits_is_asked_once_and_decides() -> void:
	for is_good: bool in [true, false]:
		var backend := Backend.new()
		var wire := Wire.new(Toy.new(), [backend])
		var client := wire.add_client()
		wire.run(60)
		expect_equal([wire.server.room.members().size(), backend.questions], [0, 1])
		backend.answered.emit(is_good)
		wire.run(60)
		if is_good:
			expect_equal(client.own_member().display_name, "Checked")
		else:
			expect_text(client.end_message(), "Bad ticket.")


func test_one_that_never_answers_or_says_nothing_admits_nobody() -> void:
	for handler: LogicHandler in [Backend.new(), Undecided.new()]:
		var wire := Wire.new(Toy.new(), [LogicHandler.new(), handler])
		var client := wire.add_client()
		wire.run(400)
		expect_equal([client.stage(), wire.server.room.members().size()], [ActionNetSession.STAGE_ENDED, 0])
	expect_error("returned without calling admit()")


func test_a_yes_counts_only_at_the_end_and_a_no_stands() -> void:
	var handler := SecondThoughts.new()
	var wire := Wire.new(Toy.new(), [handler])
	var client := wire.add_client()
	wire.run(60)
	handler.answered.emit()
	wire.run(60)
	expect_text(client.end_message(), "Banned.")


func test_a_mistake_after_an_await_is_a_denial() -> void:
	var account: Dictionary = JSON.parse_string('{"id": 7, "name": "x"}')
	for mistake: Callable in [
			func(applicant: ActionNetApplicant) -> void: applicant.identity = account.id,
			func(applicant: ActionNetApplicant) -> void: applicant.identity = account.name,
			func(_applicant: ActionNetApplicant) -> bool: return account.is_banned]:
		var handler := FailsLate.new()
		handler.mistake = mistake
		var wire := Wire.new(Toy.new(), [handler])
		var client := wire.add_client({identity = 99})
		wire.run(60)
		handler.answered.emit()
		wire.run(60)
		expect_text(client.end_message(), "could not check who you are")
		expect(not errors.is_empty())
		errors.clear()


func test_no_server_opens_without_its_logic() -> void:
	var host := _machine()
	for config: Dictionary in [{}, {logic = null}]:
		var game := WithBrokenLogic.new()
		game.config = config
		host.manager.register_game(game)
		expect(host.manager.create_server(port) != OK)
		expect_text(errors[-1] if errors else "", "_make_logic() gave no LogicHandler")
		errors.clear()


func test_a_peer_that_was_never_admitted_neither_calls_nor_hears_rpcs() -> void:
	var host := _server_with_tickets()
	var first := await _player()
	var second := await _player()
	var stranger := _machine()
	stranger.multiplayer.multiplayer_peer = stranger.manager.transport.reach("127.0.0.1", port)
	await stranger.multiplayer.connected_to_server
	stranger.greet.rpc("from a stranger")
	await host.manager.create_timer(10).timeout
	first.greet.rpc("from a player")
	host.greet.rpc("from the server")
	await eventually(func() -> bool: return second.greetings.size() >= 2 and not host.greetings.is_empty())
	await host.manager.create_timer(10).timeout
	expect_equal(host.greetings, [[1, "from a player"]])
	expect_equal([second.greetings.size(), stranger.greetings], [2, []])
	expect_equal([host.multiplayer.get_peers().size(), stranger.multiplayer.get_peers().size()], [2, 1])


func test_an_rpc_that_is_called_on_connecting_waits_for_the_admission() -> void:
	var host := _server_with_tickets()
	for has_ticket: bool in [false, true]:
		var client := _machine(has_ticket)
		client.multiplayer.connected_to_server.connect(func() -> void: client.greet.rpc_id(1, str(has_ticket)))
		client.manager.join("127.0.0.1", port)
		await eventually(client.has_heard.bind("connected" if has_ticket else "connection_failed"))
	expect_equal(host.greetings, [[1, "true"]])


func test_with_an_auth_callback_rpcs_still_wait_for_the_admission() -> void:
	var handler := Slow.new()
	var host := _machine()
	var client := _machine()
	host.manager.register_logic_handler(handler)
	host.manager.create_server(port)
	for machine: Machine in [host, client]:
		var api := machine.multiplayer as SceneMultiplayer
		api.auth_callback = func(id: int, _bytes: PackedByteArray) -> void: api.complete_auth(id)
		api.peer_authenticating.connect(api.send_auth.bind(PackedByteArray([1])))
	client.manager.join("127.0.0.1", port)
	await eventually(func() -> bool: return handler.questions > 0)
	client.greet.rpc_id(1, "early")
	host.greet.rpc("secret")
	await host.manager.create_timer(10).timeout
	expect_equal([host.greetings, client.greetings], [[], []])
	handler.answered.emit()
	await eventually(func() -> bool: return host.greetings == [[1, "early"]] and client.greetings.size() == 1)


func test_one_who_skips_the_auth_callback_is_never_asked_about() -> void:
	var handler := Slow.new()
	var host := _machine()
	host.manager.register_logic_handler(handler)
	(host.multiplayer as SceneMultiplayer).auth_callback = func(_id: int, _bytes: PackedByteArray) -> void: pass
	host.manager.create_server(port)
	var client := _machine()
	client.manager.join("127.0.0.1", port)
	await client.multiplayer.connected_to_server
	await host.manager.create_timer(30).timeout
	expect_equal(handler.questions, 0)


func test_early_rpcs_that_are_dropped_are_reported() -> void:
	var host := _server_with_tickets()
	var client := _machine()
	client.multiplayer.connected_to_server.connect(func() -> void:
		for count in 100:
			client.greet.rpc_id(1, str(count)))
	client.manager.join("127.0.0.1", port)
	await eventually(func() -> bool: return not host.greetings.is_empty())
	expect_error("were dropped before it was admitted")


func test_a_peer_has_its_seat_when_godot_tells_of_it() -> void:
	var host := _server_with_tickets()
	var seats := []
	host.multiplayer.peer_connected.connect(func(id: int) -> void: seats.append(host.manager.seat_of(id)))
	await _player()
	expect_equal(seats, [1])


func test_one_who_is_kicked_loses_its_rpcs_at_once() -> void:
	var host := _server_with_tickets()
	var player := await _player()
	host.manager.server.room.kick(player.manager.session.own_member().identity)
	await eventually(host.has_heard.bind("player_left"))
	expect_equal(host.multiplayer.get_peers().size(), 0)


func test_a_name_has_no_direction_override_or_line_separator() -> void:
	var wire := Wire.new(Toy.new())
	wire.add_client({display_name = "a" + char(0x202E) + "b" + char(0x2028)})
	wire.run(60)
	expect_equal(wire.server.room.members()[0].display_name, "a?b?")
