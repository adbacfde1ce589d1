extends "support/suite.gd"
## What was written against a release works with this build. Nothing under promises/ may change.

const Interface := preload("support/interface.gd")
const Machine := preload("support/machine.gd")
const Race := preload("promises/release-1/race.gd")


func _stored(file: String) -> PackedStringArray:
	return FileAccess.get_file_as_string("res://tests/promises/release-1/" + file).split("\n", false)


func test_a_game_of_release_1_plays_as_it_did() -> void:
	var machine := Machine.new()
	add_child(machine)
	var game := Race.new()
	game.solver_revision = 1  # The stored line has a hash of the state.
	expect_equal(str(game.play_alone()), _stored("race.txt")[0])
	expect_equal(await game.host_on(machine.manager, Machine.free_port()), [1, "Ada", ["go"]])


func test_all_of_its_interface_is_still_there() -> void:
	var now := Interface.lines()
	for line in _stored("interface.txt"):
		expect(line in now, line + " has gone")
