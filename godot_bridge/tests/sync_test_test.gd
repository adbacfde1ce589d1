extends "support/suite.gd"
## The sync test, against games that each have one mistake.

const RuleHelper := preload("support/rule_helper.gd")
const SHORT := {ticks = 200, depth = 3}
const KNOCK := Vector2(0.7, -0.7)


class Base extends ActionNetGame:
	var hero := add_body("hero", SPAWN_PER_PLAYER, {})
	var noted := add_world_variable("noted")
	var leaks := 0

	func leak(sim: ActionNetSimulation) -> void:
		leaks += 1
		sim.set_world_var(noted, leaks)


class Sound extends Base:
	# Neither a comment nor a string is code: Input.x, await, 0.5
	func _before_physics(sim: ActionNetSimulation) -> void:
		sim.set_world_var(noted, "Time.now 0.5 # ".length() + sim.tick())
		var _profiled := Time.get_ticks_usec() # actionnet: ignore

	func not_a_rule() -> bool:
		return Input.is_anything_pressed()


class Awaits extends Base:
	signal never

	func _before_physics(sim: ActionNetSimulation) -> void:
		if sim.tick() == 100_000:
			await never


class AwaitsUnseen extends Base:
	signal never

	func _before_physics(_sim: ActionNetSimulation) -> void:
		await never # actionnet: ignore


class ReadsKeys extends Base:
	func _before_physics(sim: ActionNetSimulation) -> void:
		sim.set_world_var(noted, int(_is_cheating()))

	func _is_cheating() -> bool:
		return RuleHelper.is_cheating()


class InheritsKeys extends ReadsKeys:
	pass


class CountsFrames extends Base:
	func _joined(sim: ActionNetSimulation, _seat: int) -> void:
		sim.set_world_var(noted, Engine.get_physics_frames())


class AsksItsSeat extends Base:
	func _before_physics(sim: ActionNetSimulation) -> void:
		sim.set_world_var(noted, ActionNetManager.seat)


class CutsAConstant extends Base:
	func _joined(sim: ActionNetSimulation, seat: int) -> void:
		sim.apply_impulse(sim.body_of(seat), KNOCK)


class Breaks extends Base:
	func _joined(sim: ActionNetSimulation, seat: int) -> void:
		sim.set_world_var(noted, PackedInt64Array()[seat])


class Logic extends LogicHandler:
	var live: int
	var crate: int

	func _begin_round(server: ActionNetAuthority) -> void:
		server.set_world_var(live, 1)

	func _build_level(server: ActionNetAuthority, _level: int) -> void:
		server.spawn(crate, Vector2i.ZERO)


class WithLogic extends Base:
	var live := add_world_variable("live")
	var crate := add_body("crate", SPAWN_BY_COMMAND, {})

	func _make_logic() -> LogicHandler:
		var logic := Logic.new()
		logic.live = live
		logic.crate = crate
		return logic


class LeaksInARound extends WithLogic:
	func _before_physics(sim: ActionNetSimulation) -> void:
		if sim.world_var(live) == 1:
			leak(sim)


class LeaksOnALevel extends WithLogic:
	func _before_physics(sim: ActionNetSimulation) -> void:
		if sim.bodies(crate):
			leak(sim)


class LeaksForAChoice extends Base:
	var fighter := add_choice("fighter", 4)

	func _before_physics(sim: ActionNetSimulation) -> void:
		for seat in sim.seats():
			if sim.player_var(fighter, seat) != 0:
				leak(sim)


class NotesJoins extends Base:
	var joined := {}

	func _joined(_sim: ActionNetSimulation, seat: int) -> void:
		joined[seat] = true

	func _before_physics(sim: ActionNetSimulation) -> void:
		if sim.tick() > 100:
			sim.set_world_var(noted, joined.size())


class NotesItsStart extends Base:
	var has_started := false

	func _init(_stocks := 3) -> void:
		pass

	func _start(_sim: ActionNetSimulation) -> void:
		has_started = true

	func _before_physics(sim: ActionNetSimulation) -> void:
		sim.set_world_var(noted, int(has_started))


class KeepsAStatic extends Base:
	static var goal := 0

	func _start(sim: ActionNetSimulation) -> void:
		goal = sim.random(1, 9999)

	func _before_physics(sim: ActionNetSimulation) -> void:
		sim.set_world_var(noted, goal)


class FillsATable extends Base:
	static var table := []

	func _before_physics(sim: ActionNetSimulation) -> void:
		if not table:
			table = range(4)
		sim.set_world_var(noted, table.size())


class NeedsAnArgument extends NotesItsStart:
	func _init(stocks: int) -> void:
		max_players = stocks


class SoundWithAnArgument extends Sound:
	func _init(stocks: int) -> void:
		max_players = stocks


class NeverCommanded extends Base:
	var goal := add_command("goal", 0)

	func _command(sim: ActionNetSimulation, _given: int, _arguments: PackedInt64Array) -> void:
		leak(sim)


func _expect_failure(game: ActionNetGame, words: String, options := {}) -> void:
	var verdict := ActionNetTools.sync_test(game, SHORT.merged(options))
	expect(not verdict.passed, "it passed, and should say: " + words)
	expect_text(verdict.message, words)


func _expect_pass(game: ActionNetGame, words: String, options := {}) -> void:
	var verdict := ActionNetTools.sync_test(game, SHORT.merged(options))
	expect(verdict.passed, verdict.message)
	expect_text(verdict.message, words)


func test_a_sound_game_passes_with_what_was_not_tried() -> void:
	_expect_pass(Sound.new(), "Not tried: a longer match, other inputs.")
	_expect_pass(WithLogic.new(), "other levels than 0 and 1")
	_expect_pass(TagGame.new(), "what members' messages and requests cause")


func test_no_game_and_an_empty_one_fail() -> void:
	_expect_failure(null, "no game")
	_expect_failure(ActionNetGame.new(), "nothing to test")


func test_it_finds_await() -> void:
	_expect_failure(Awaits.new(), "await: a rule must end within its tick")
	_expect_failure(AwaitsUnseen.new(), "await: a rule must end within its tick")
	errors.clear()


func test_it_finds_the_keys_through_calls_and_bases() -> void:
	_expect_failure(ReadsKeys.new(), "rule_helper.gd:6: Input")
	_expect_failure(InheritsKeys.new(), "rule_helper.gd:6: Input")


func test_it_finds_the_frame_count_the_seat_and_a_constant_that_is_cut() -> void:
	_expect_failure(CountsFrames.new(), "Engine.get_physics_frames")
	_expect_failure(AsksItsSeat.new(), "ActionNetManager")
	_expect_failure(CutsAConstant.new(), "KNOCK: it is a Vector2")


func test_it_begins_a_round_builds_a_level_makes_a_choice_and_joins_late() -> void:
	for game: Base in [LeaksInARound.new(), LeaksOnALevel.new(), LeaksForAChoice.new(), NotesJoins.new()]:
		_expect_failure(game, "noted")


func test_it_has_a_second_copy_if_init_has_a_parameter() -> void:
	_expect_failure(NotesItsStart.new(), "noted")
	_expect_failure(NeedsAnArgument.new(3), '"has_started" changed')
	_expect_failure(NeedsAnArgument.new(3), "noted", {make_game = NeedsAnArgument.new.bind(3)})
	_expect_pass(SoundWithAnArgument.new(3), "a second copy of the game")


func test_a_static_may_be_filled_once_but_is_no_place_to_remember() -> void:
	_expect_failure(KeepsAStatic.new(), 'changes "goal"')
	_expect_pass(FillsATable.new(), "other values of table")


func test_a_rule_that_never_ran_fails_unless_it_is_listed() -> void:
	_expect_failure(NeverCommanded.new(), "_command() never ran")
	_expect_pass(NeverCommanded.new(), '_command(), the command "goal"', {untested = ["_command"]})


func test_it_finds_a_script_error_while_errors_are_not_printed() -> void:
	Engine.print_error_messages = false
	_expect_failure(Breaks.new(), "Out of bounds")
	Engine.print_error_messages = true
	errors.clear()
