class_name ActionNetTools
extends RefCounted
## The conformance kit, for a game that is written in GDScript.
##
## [codeblock]
## print(ActionNetTools.sync_test(Sumo.new()).message)
## ActionNetTools.record_bots(Sumo.new(), "user://match.replay")
## ActionNetTools.make_vector(Sumo.new(), "user://match.replay", "res://golden")
## [/codeblock]

const SyncTest := preload("sync_test.gd")
const _NO_GAME := "There is no game: it is null."


## What came of a tool.
class Verdict:
	## Whether it did what was asked, and found nothing wrong.
	var passed: bool
	## For a person.
	var message: String

	func _init(has_passed: bool, text: String) -> void:
		passed = has_passed
		message = text


## Reads the rules, and then plays a match with bots and rolls back on every tick, to find a rule
## that depends on anything outside the state. It fails too if one of the rules never ran.
## [br][br]The options may have ticks, players, depth and seed; [code]make_game[/code], a [Callable]
## that gives a new copy of a game whose [code]_init[/code] needs arguments; and [code]untested[/code],
## the names of rules that bots cannot reach.
static func sync_test(game: ActionNetGame, options := {}) -> Verdict:
	var test := SyncTest.new(game, options)
	var has_passed := test.run()
	return Verdict.new(has_passed, test.message)


## Records a match of bots, with the server's logic. It never writes over a file.
static func record_bots(
		game: ActionNetGame, path: String, ticks := 3600, players := 4, match_seed := 1) -> Verdict:
	if not game or game.check():
		return Verdict.new(false, game.check() if game else _NO_GAME)
	if ticks < 1:
		return Verdict.new(false, "A replay needs at least one tick.")
	if FileAccess.file_exists(path):
		return Verdict.new(false, "%s exists already." % path)
	var faults: Array[String] = []
	var note_fault := func(fault: String) -> void: faults.append(fault)
	game.script_failed.connect(note_fault)
	var played := ActionNetMatch.open(game, match_seed)
	played.start_recording()
	var seats: int = game.describe().max_players
	for seat in mini(players, seats):
		played.add_bot(seat + 1)
	played.play(ticks)
	game.script_failed.disconnect(note_fault)
	return Verdict.new(false, faults[0]) if faults else _write(path, "replay", played.finish_recording())


## Turns a replay into a golden vector under [param folder], as [code]actionnet generate[/code]
## does. The game must reproduce every tick of it.
static func make_vector(game: ActionNetGame, replay_path: String, folder: String) -> Verdict:
	if not game:
		return Verdict.new(false, _NO_GAME)
	if not FileAccess.file_exists(replay_path):
		return Verdict.new(false, "%s does not exist." % replay_path)
	var name := replay_path.get_file().get_basename()
	var result := ActionNetKit.make_vector(game, FileAccess.get_file_as_bytes(replay_path), name)
	if not result.passed:
		return Verdict.new(false, "%s: %s" % [replay_path, result.message])
	var vector: Dictionary = JSON.parse_string(str(result.text))
	var path := folder.path_join(str(vector.layer)).path_join(name + ".json")
	return _write(path, "vector", str(result.text).to_utf8_buffer())


## Answers the kit's requests with these games, and gives an exit status. They come from standard
## input; or with [code]--requests=FILE --answers=FILE[/code] on the command line, from a file.
static func run_adapter(games: Array[ActionNetSchema]) -> int:
	var requests := ActionNetCommandLine.value_of("requests")
	if not requests:
		return 0 if ActionNetKit.answer_input(games) else 2
	var answers := ActionNetCommandLine.value_of("answers")
	var verdict := Verdict.new(false, "--requests needs a file that exists, and --answers=FILE.")
	if answers and FileAccess.file_exists(requests):
		var text := ActionNetKit.answer(games, FileAccess.get_file_as_string(requests))
		verdict = _write(answers, "answers", text.to_utf8_buffer())
		if verdict.passed and not text:
			verdict = Verdict.new(false, "Nothing was answered.")
	printerr(verdict.message)
	return 0 if verdict.passed else 2


static func _write(path: String, kind: String, bytes: PackedByteArray) -> Verdict:
	var refusal := ActionNetKit._check_output(ProjectSettings.globalize_path(path), kind)
	if refusal:
		return Verdict.new(false, refusal + ".")
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_buffer(bytes):
		var error := file.get_error() if file else FileAccess.get_open_error()
		return Verdict.new(false, "%s cannot be written: %s." % [path, error_string(error)])
	return Verdict.new(true, "Wrote %s." % path)
