extends "support/suite.gd"
## The sync test's reading of rules, by each way in which a rule can reach what it must not use.

const RuleReader := preload("../addons/ActionNet/tools/rule_reader.gd")
const RuleHelper := preload("support/rule_helper.gd")


class Tuning extends Resource:
	var grip := 0.75
	var weight := 3


class Autoloaded extends Node:
	const LIVES := 3
	var volume := 5

	func doubled(number: int) -> int:
		return 2 * number

	func loudness() -> int:
		return volume


class Namesakes:
	func shuffle(sim: ActionNetSimulation) -> int:
		return sim.tick()


class SetUpByItsMachine extends ActionNetGame:
	var bonus := 0

	func _init() -> void:
		bonus = OS.get_process_id()

	func rule() -> int:
		return bonus


class Game extends ActionNetGame:
	const SPEEDS := [1.5, 2.5]
	const WEAPON := {damage = 3, volume = 0.5}

	static var salt := randi()
	static var drag := 0.5
	var helpers := {all = [RuleHelper.new()]}
	var tuning := Tuning.new()
	var curve := Curve.new()
	var settings := Autoloaded.new()
	var speed := 1.5
	var radius := int(2.5 * Physics.PIXEL)
	var bound := helpers_first().reads_keys
	var asks := func() -> bool: return Input.is_anything_pressed()
	var waves := _waves()
	var pressed: bool:
		get: return Input.is_anything_pressed()

	func _waves() -> Array[int]:
		return [int(1000 * sin(1))]

	func helpers_first() -> RuleHelper:
		return helpers.all[0]

	func by_a_local() -> int:
		var helper := RuleHelper.new()
		return helper.reads_keys()

	func by_a_container() -> int:
		return helpers_first().reads_keys()

	func by_a_getter() -> bool:
		return pressed

	func by_a_lambda() -> bool:
		return asks.call()

	func by_a_callable() -> int:
		return bound.call()

	func by_a_static() -> int:
		return salt

	func float_member() -> int:
		return int(speed * 3)

	func float_static() -> int:
		return int(drag * 3)

	func float_in_a_resource() -> int:
		return int(tuning.grip * 3)

	func float_in_a_list() -> Variant:
		return SPEEDS[0]

	func float_length() -> int:
		return int(Vector2i(3, 4).length())

	func float_pixels() -> int:
		return int(Physics.to_pixels(Vector2i.ONE).x)

	func float_curve() -> int:
		return int(curve.sample(0))

	func node_variable() -> int:
		return settings.loudness()

	func node_method() -> int:
		return settings.get_child_count()

	func singleton() -> int:
		return OS.get_processor_count()

	func sound() -> int:
		return tuning.weight + radius + WEAPON.damage + settings.doubled(settings.LIVES)

	func sound_namesakes(sim: ActionNetSimulation, row: String) -> int:
		var other := Namesakes.new()
		return other.shuffle(sim) + row.length() + [WEAPON][0].damage + [{grip = 1}][0].grip + tuning.weight

	func by_a_table() -> int:
		return waves[0]

	func indirect(action: Callable) -> void:
		action.call()


class Misspelt extends ActionNetGame:
	var hero := add_body("hero", SPAWN_PER_PLAYER, {})

	func _after_physic(_sim: ActionNetSimulation, _events: Array[ActionNetEvent]) -> void:
		pass


var game := Game.new()


func _ready() -> void:
	add_child(game.settings)


func test_it_finds_each() -> void:
	var faults: Dictionary[String, String] = {
		"by_a_local": "Input", "by_a_container": "Input", "by_a_getter": "Input", "by_a_lambda": "Input",
		"by_a_callable": "Input", "by_a_static": "randi", "float_member": "speed: it is a float",
		"float_static": "drag: it is a float", "float_in_a_resource": "grip: it is a float",
		"float_in_a_list": "SPEEDS", "float_length": "length", "float_pixels": "to_pixels",
		"float_curve": "sample()", "node_variable": "volume: a node", "node_method": "get_child_count(): a node",
		"singleton": "OS: it is not part of the state", "by_a_table": "sin: floats"}
	for function in faults:
		expect_text(RuleReader.new(game).find_fault([function]), faults[function])


func test_it_passes_integers_that_stand_beside_floats() -> void:
	expect_equal(RuleReader.new(game).find_fault(["sound", "sound_namesakes"]), "")


func test_it_reads_how_members_are_set_up() -> void:
	expect_text(RuleReader.new(SetUpByItsMachine.new()).find_fault(["rule"]), "Before the match")


func test_it_reads_an_autoload() -> void:
	var script := GDScript.new()
	script.source_code = "extends ActionNetGame\nfunc rule() -> int:\n\treturn 0 # Settings.loudness()\n"
	script.reload()
	var reader_of: ActionNetGame = script.new()
	# The compiler knows only the autoloads that there were at the start.
	script.source_code = script.source_code.replace("0 # ", "")
	var settings := Autoloaded.new()
	settings.name = "Settings"
	ProjectSettings.set_setting("autoload/Settings", "*")
	get_tree().root.add_child(settings)
	expect_text(RuleReader.new(reader_of).find_fault(["rule"]), "volume: a node")
	ProjectSettings.set_setting("autoload/Settings", null)
	settings.free()


func test_it_names_a_call_that_it_cannot_follow() -> void:
	var reader := RuleReader.new(game)
	expect_equal(reader.find_fault(["indirect"]), "")
	expect_equal(reader.unfollowed.size(), 1)


func test_a_misspelt_rule_fails() -> void:
	expect_text(ActionNetTools.sync_test(Misspelt.new()).message, "meant to be the rule _after_physics()")
