extends "support/suite.gd"

const Wire := preload("support/wire.gd")

var game := Tavern.new()
var landlord := Landlord.new(game)


class Tavern extends ActionNetGame:
	var guest := add_body("guest", SPAWN_PER_PLAYER, {shape = {circle = 10_000}})
	var moth := add_body("moth", SPAWN_BY_COMMAND, {shape = {circle = 5000}})
	var wave := add_button("wave")
	var role := seen_by(SEEN_BY_OWNER, add_player_variable("role", 3))
	var hat := add_choice("hat", 4)
	var slots := add_inventories(4, 50 * Physics.PIXEL)
	var ale := add_item("ale", 10)
	var waved := add_effect("waved")
	var say := add_message("say", [field("words", FIELD_TEXT, 1, 20)])
	var swat := add_message("swat", [field("y", FIELD_INTEGER, -9_000_000, 9_000_000), field("drawn", FIELD_MOMENT)])

	func _init() -> void:
		sight_radius = 400 * Physics.PIXEL

	func _joined(sim: ActionNetSimulation, seat: int) -> void:
		sim.teleport(sim.body_of(seat), Physics.vec2(300 * (seat - 1), 0))

	func _before_physics(sim: ActionNetSimulation) -> void:
		for seat in sim.seats():
			if sim.is_just_pressed(seat, wave):
				sim.emit_effect(waved, seat, sim.position(sim.body_of(seat)))


class Landlord extends LogicHandler:
	var errands: Array[Callable] = []
	var swats := []
	var updates := 0
	var _game: Tavern

	func _init(game: Tavern) -> void:
		_game = game

	func _admit(applicant: ActionNetApplicant) -> void:
		if applicant.display_name == "Banned":
			applicant.deny("Not you.")
		elif applicant.display_name == "Forger":
			applicant.identity = applicant.ticket[0]
		applicant.admit()

	func _entered(server: ActionNetAuthority, member: ActionNetMember) -> void:
		server.set_slots(server.body_of(member.seat), _game.slots)

	func _server_tick(server: ActionNetAuthority, _events: Array[ActionNetEvent]) -> void:
		for errand in errands:
			errand.call(server)
		errands.clear()

	func _client_update(_predicted: ActionNetView, _confirmed: ActionNetView, _seat: int) -> void:
		updates += 1

	func _on_message(server: ActionNetAuthority, message: ActionNetMessage) -> bool:
		if message.kind == _game.swat:
			var y: int = message.values[0]
			var moment: int = message.values[1]
			var point := Vector2i(100_000, y)
			var seen := room.as_seen_by(message.from, moment, server)
			swats.append([seen.bodies_at(point).size(), server.bodies_at(point).size()])
		return message.kind == _game.say and message.values[0] != "rude"


func test_a_lobby_starts_when_everyone_is_ready() -> void:
	game.has_lobby = true
	var wire := Wire.new(game, [ActionNetReadyUp.new(2, 30)])
	wire.server.host({display_name = "Host"})
	var client := wire.add_client({display_name = "Zoë"})
	wire.run(60)
	expect_equal(client.own_member().display_name, "Zoë")
	expect_equal([client.choose(game.hat, 2), client.set_ready(true)], ["", ""])
	expect_text(client.choose(game.hat, 4), "no such choice or option")
	wire.run(60)
	expect_equal([client.round_number(), client.ticks_until_round(), client.confirmed.seats().size()], [0, -1, 0])
	wire.server.set_ready(true)
	wire.run(15)
	expect(client.ticks_until_round() > 0)
	wire.run(45)
	expect_equal(wire.told(client, "round_began")[-1], [1, 0])
	expect_equal(wire.server.predicted.player_var(game.hat, client.seat()), 2)


func test_messages_pass_through_the_logic() -> void:
	var wire := Wire.new(game, [landlord])
	var first := wire.add_client({identity = 77})
	var second := wire.add_client()
	wire.run(60)
	first.send(game.say, ["rude"], ActionNetMember.EVERYONE)
	first.send(game.say, ["[b]héllo"], ActionNetMember.EVERYONE)
	expect_text(first.send(game.say, ["x".repeat(21)]), "words")
	first.send(game.say, [5])
	expect_error('"words" is of the type int, and must be a String')
	wire.run(10)
	var heard := wire.told(second, "message_received")
	expect_equal(heard.size(), 1)
	var message: ActionNetMessage = heard[0][0]
	expect_equal([message.kind, message.from, message.values], [game.say, 77, ["[b]héllo"]])


func test_the_logic_denies_and_so_does_a_script_error_in_it() -> void:
	var wire := Wire.new(game, [landlord])
	var banned := wire.add_client({display_name = "Banned"})
	var forger := wire.add_client({display_name = "Forger"})
	wire.run(60)
	expect_equal([banned.end_reason(), forger.end_reason()], [ActionNetSession.REASON_DENIED, ActionNetSession.REASON_DENIED])
	expect_text(banned.end_message(), "Not you.")
	expect_error("Out of bounds")
	expect_error("In _admit()")


func test_a_player_is_sent_only_what_it_may_see_even_if_it_hosts() -> void:
	var wire := Wire.new(game)
	wire.server.host()
	wire.add_client()
	wire.run(30)
	var far := wire.add_client()
	wire.run(90)
	expect_equal([far.seat(), far.predicted.bodies(game.guest).size()], [3, 2])
	expect_equal([far.predicted.player_var(game.role, 3), far.predicted.player_var(game.role, 2)], [3, 0])
	expect_equal(wire.server.predicted.body_of(3), 0)
	far.set_button(game.wave, true)
	wire.run(30)
	expect_equal([wire.told(wire.clients[0], "effect_played").size(), wire.told(wire.server, "effect_played").size()], [1, 0])


func test_an_effect_plays_once_through_rollbacks() -> void:
	var wire := Wire.new(game)
	var client := wire.add_client({}, {}, [landlord])
	var other := wire.add_client()
	client.worsen_link(150, 0, 0)
	wire.run(180)
	client.set_button(game.wave, true)
	client.set_button(game.wave, false)
	other.set_button(game.wave, true)
	wire.run(60)
	expect(wire.told(client, "rolled_back").size() > 0)
	expect_equal([wire.told(client, "effect_played").size(), wire.told(client, "effect_confirmed").size()], [2, 2])
	expect(landlord.updates > 60)


func test_a_shot_is_judged_in_the_picture_that_was_drawn() -> void:
	var wire := Wire.new(game, [landlord])
	var client := wire.add_client({}, {predicts_others = false})
	client.worsen_link(150, 0, 0)
	wire.run(180)
	landlord.errands.append(func(server: ActionNetAuthority) -> void:
		server.spawn(game.moth, Physics.vec2(100, -200), 0, 0, Physics.vec2(0, 200)))
	for _frame in 60:
		wire.run(1)
		client.draw()
	var picture := client.draw()
	client.send(game.swat, [picture.position(picture.bodies(game.moth)[0]).y, picture.moment()])
	wire.run(30)
	expect_equal(landlord.swats, [[1, 0]])


func test_items_are_asked_for_and_outlast_the_server() -> void:
	var wire := Wire.new(game, [landlord])
	var client := wire.add_client({identity = 42})
	wire.run(60)
	var body := client.confirmed.body_of(client.seat())
	landlord.errands.append(func(server: ActionNetAuthority) -> void:
		server.transact([ActionNetItemStep.add(body, game.ale, 5)]))
	var cheat := client.request([ActionNetItemStep.add(body, game.ale, 1)])
	var split := client.request([ActionNetItemStep.split(body, 0, body, 3, game.ale, 2)])
	wire.run(30)
	expect_equal(wire.told(client, "request_answered"),
			[[cheat, ActionNetItemStep.FORBIDDEN], [split, ActionNetItemStep.DONE]] as Array[Array])
	expect_equal(wire.told(client, "inventory_changed")[-1], [body])
	expect_equal(wire.server.save_inventories(scratch("é.items")), "")

	wire = Wire.new(game, [landlord])
	expect_equal(wire.server.load_inventories(scratch("é.items")), "")
	var kept: Dictionary = wire.server.room.vault()[0]
	expect_equal([kept.identity, kept.name, kept.stacks[3]], [42, "", {"item": game.ale, "count": 2}])
	client = wire.add_client({identity = 42})
	wire.run(60)
	var view := client.confirmed
	body = view.body_of(client.seat())
	expect_equal([view.count_of(body, game.ale), view.item_at(body, 3), view.count_at(body, 3)], [5, game.ale, 2])
	client.leave()
	wire.run(30)
	expect_equal([wire.server.room.erase_from_vault(42), wire.server.room.erase_from_vault(42)], [true, false])


func test_handles_outlive_their_server_harmlessly() -> void:
	var wire := Wire.new(game, [landlord])
	wire.run(10)
	var view := wire.server.predicted
	wire = null
	expect_equal(view.tick(), 0)
	expect_equal(landlord.room.members().size(), 0)
	expect_error("its server has closed")


func test_level_0_is_the_first_state_again() -> void:
	var ground := game.add_body("ground", ActionNetSchema.SPAWN_AT_START, {type = 2})
	var wire := Wire.new(game)
	for level: int in [1, 0]:
		wire.server.room.start_round(level, 2)
		wire.run(5)
		expect_equal(wire.server.predicted.bodies(ground).size(), 1 - level)
