extends "support/suite.gd"

const Toy := preload("support/toy.gd")


class Forgetful extends ActionNetGame:
	var count := add_world_variable("count")
	var _ticks := 0

	func _before_physics(sim: ActionNetSimulation) -> void:
		_ticks += 1
		sim.set_world_var(count, _ticks)


func test_soccer_passes_the_sync_test() -> void:
	var verdict := ActionNetTools.sync_test(SoccerGame.new(), {ticks = 300, depth = 3})
	expect(verdict.passed, verdict.message)


func test_the_sync_test_names_what_a_rule_keeps_in_a_member() -> void:
	var verdict := ActionNetTools.sync_test(Forgetful.new())
	expect(not verdict.passed)
	expect_text(verdict.message, "count")


func test_the_sync_test_fails_on_a_mistake_that_is_the_same_every_time() -> void:
	var game := Toy.new()
	game.add_effect("so that it has no twin")
	game.before_physics = func(sim: ActionNetSimulation) -> void: sim.world_var(game.jump)
	var verdict := ActionNetTools.sync_test(game, {ticks = 10})
	expect(not verdict.passed)
	expect_text(verdict.message, 'a button, "jump"')
	errors.clear()
	game.before_physics = Callable()


func test_an_unknown_option_is_named() -> void:
	expect_text(ActionNetTools.sync_test(Toy.new(), {tick = 10}).message, "options.tick is no field")


func test_a_match_becomes_a_vector() -> void:
	var replay := scratch("final.replay")
	expect(ActionNetTools.record_bots(SoccerGame.new(), replay, 300).passed)
	expect_text(ActionNetTools.record_bots(SoccerGame.new(), replay).message, "exists already")
	expect(ActionNetTools.make_vector(SoccerGame.new(), replay, scratch("golden")).passed)
	var vector: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(scratch("golden/games/final.json")))
	expect_equal(vector.groups[0].id, "games/final")
	expect_text(ActionNetTools.make_vector(Toy.new(), replay, scratch("golden")).message, "another game")
	expect_text(ActionNetTools.make_vector(Toy.new(), "res://project.godot", scratch("golden")).message, "replay")


func test_a_vector_of_revision_2_goes_in_its_layers_folder() -> void:
	var game := SoccerGame.new()
	game.solver_revision = 2
	expect(ActionNetTools.record_bots(game, scratch("new.replay"), 10).passed)
	expect(ActionNetTools.make_vector(game, scratch("new.replay"), scratch("golden")).passed)
	expect(FileAccess.file_exists(scratch("golden/shapes/new.json")))


func test_an_adapter_answers_with_the_scripts_rules() -> void:
	var game := Forgetful.new()
	var answers := ActionNetKit.answer([game], '{"id":1,"op":"hello"}\r\n\n{"id":2,"op":"math.isqrt","args":["9"]}')
	expect_text(answers, '{"name":"game","schema":"%s"}' % game.schema_hash())
	expect_text(answers, '{"id":2,"ok":"3"}')


func test_a_vector_replaces_no_other_kind_of_file() -> void:
	var replay := scratch("final.replay")
	ActionNetTools.record_bots(SoccerGame.new(), replay, 10)
	DirAccess.make_dir_recursive_absolute(scratch("golden/games"))
	FileAccess.open(scratch("golden/games/final.json"), FileAccess.WRITE).store_string("{}")
	expect_text(ActionNetTools.make_vector(SoccerGame.new(), replay, scratch("golden")).message, "not replaced")
	expect_equal(FileAccess.get_file_as_string(scratch("golden/games/final.json")), "{}")


func test_no_match_is_recorded_of_rules_that_fail() -> void:
	var game := Toy.new()
	game.before_physics = func(sim: ActionNetSimulation) -> void: sim.world_var(0)
	expect(not ActionNetTools.record_bots(game, scratch("bad.replay"), 10).passed)
	expect(not FileAccess.file_exists(scratch("bad.replay")))
	errors.clear()
