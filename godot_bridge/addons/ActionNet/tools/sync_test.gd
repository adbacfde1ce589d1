extends RefCounted
## One run of [method ActionNetTools.sync_test].

const RuleReader := preload("rule_reader.gd")
const ScriptSource := preload("script_source.gd")
const RULES: Array[String] = [
	"_start", "_joined", "_leaving", "_before_physics", "_after_physics", "_command"]

## Why it failed; or what held, and what was not tried.
var message := ""

var _game: ActionNetGame
var _options: Dictionary
var _make_game: Callable
var _untested: Array
var _not_tried := PackedStringArray()


func _init(game: ActionNetGame, options: Dictionary) -> void:
	_game = game
	_options = options.duplicate()
	_make_game = options.get("make_game", Callable())
	_untested = options.get("untested", [])
	_options.erase("make_game")
	_options.erase("untested")


func run() -> bool:
	if not _game:
		return _fail("There is no game to test: it is null. Register it first.")
	if _game.check():
		return _fail(_game.check())
	var rules: Array[String] = RULES.filter(_game._actionnet_overrides)
	var reader := RuleReader.new(_game)
	var fault := _find_misspelt_rule(rules)
	if not fault:
		fault = reader.find_fault(rules)
	if fault:
		return _fail(fault)
	if reader.lacks_source:
		_not_tried.append("reading the rules, whose source is not in this build")
	if reader.unfollowed:
		_not_tried.append("reading what is called from " + " and ".join(reader.unfollowed))
	if not OS.is_debug_build():
		_not_tried.append("script errors, which a release export does not report")
	# Godot tells no logger of a script error while this is off.
	var was_printing := Engine.print_error_messages
	Engine.print_error_messages = true
	var has_passed := _play(rules, reader.shared)
	Engine.print_error_messages = was_printing
	return has_passed


# A function that nothing calls, with nearly the name of a rule that the game lacks.
func _find_misspelt_rule(rules: Array[String]) -> String:
	var script: Script = _game.get_script()
	var sources := ScriptSource.of_object(_game).with_bases()
	for method in script.get_script_method_list():
		var name: String = method.name
		var uses := 0
		for source in sources:
			uses += source.count(name)
		for rule in RULES:
			if uses == 1 and rule not in rules and name.similarity(rule) >= 0.88:
				return "Nothing calls %s(). Is it meant to be the rule %s()?" % [name, rule]
	return ""


func _play(rules: Array[String], shared: Dictionary[String, Callable]) -> bool:
	var shared_before := _hashes_of(shared)
	var twin := _new_copy()
	var before := _members()
	var result := ActionNetKit.sync_test(_game, twin if twin else _game, _options, _new_copy())
	message = result.message
	if not result.passed:
		return false
	if not twin:
		var after := _members()
		for member: String in before:
			if after[member] != before[member]:
				return _fail('The member "%s" changed during the match, and a client that joins late would lack that. Keep it in a declared variable; or if no rule reads it, give the option make_game.' % member)
	if _hashes_of(shared) != shared_before and not _has_settled(shared):
		return false
	if shared:
		_not_tried.append("other values of " + " or ".join(PackedStringArray(shared.keys())))
	var ran: Array = result.rules
	for rule in rules:
		if rule not in ran and rule not in _untested:
			return _fail('%s() never ran, so it is not tested. Give more ticks, or bots that reach it; or list it in the option "untested".' % rule)
		if rule not in ran:
			_not_tried.append(rule + "()")
	var given: Array = result.commands
	_note_unused(given)
	message = ", ".join(PackedStringArray([message]) + _not_tried) + "."
	return true


# A table that is filled on first use changes once. What a rule remembers differs in another match.
func _has_settled(shared: Dictionary[String, Callable]) -> bool:
	var before := _hashes_of(shared)
	var first_seed: int = _options.get("seed", 1)
	ActionNetKit.sync_test(_game, _game, _options.merged({seed = first_seed + 1, depth = 1}, true), null)
	var after := _hashes_of(shared)
	for name in before:
		if after[name] != before[name]:
			return _fail('A rule changes "%s", which is static or in a resource, and a client that joins late would lack that. Keep it in a declared variable.' % name)
	return true


static func _hashes_of(getters: Dictionary[String, Callable]) -> Dictionary[String, int]:
	var hashes: Dictionary[String, int] = {}
	for name in getters:
		hashes[name] = hash(getters[name].call())
	return hashes


func _note_unused(given_commands: Array) -> void:
	var schema := _game.describe()
	var commands: Array = schema.commands
	var given_names := given_commands.map(_game.name_of)
	for command: Dictionary in commands:
		if command.name not in given_names and _game._actionnet_overrides("_command"):
			_not_tried.append('the command "%s"' % command.name)
	var logic := _game._make_logic()
	if logic and ActionNetGame._actionnet_is_overridden(logic, "_build_level"):
		_not_tried.append("other levels than 0 and 1")
	if schema.get("messages") or schema.get("items"):
		_not_tried.append("what members' messages and requests cause")


# A copy that has not played stands for another machine. Null if none can be made.
func _new_copy() -> ActionNetGame:
	var script: GDScript = _game.get_script()
	var copy: ActionNetGame
	if _make_game.is_valid():
		copy = _make_game.call()
	elif not _needs_arguments(script):
		copy = script.new()
	var is_alike := copy and copy != _game and not copy.check() and copy.schema_hash() == _game.schema_hash()
	return copy if is_alike else null


static func _needs_arguments(script: GDScript) -> bool:
	for method in script.get_script_method_list():
		if method.name == "_init":
			var arguments: Array = method.args
			var defaults: Array = method.default_args
			return arguments.size() > defaults.size()
	return false


# A hash of each, but for objects, which may be the logic's.
func _members() -> Dictionary[String, int]:
	var members: Dictionary[String, int] = {}
	for property in _game.get_property_list():
		var member: String = property.name
		var usage: int = property.usage
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.type != TYPE_OBJECT:
			members[member] = hash(_game.get(member))
	return members


func _fail(why: String) -> bool:
	message = why
	return false
