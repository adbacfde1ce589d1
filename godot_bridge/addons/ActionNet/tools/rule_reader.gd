extends RefCounted
## Reads the source of a game's rules, and of all that they use, for what differs between machines
## and yet is the same throughout a test: the keys, the clock, the seat, and floats.
##
## It does not know the type of a local variable. So what is taken from one is looked up in every
## object and class that could have got into one. The code that sets members up is read too, but
## there a float that is written down is the same on every machine.

const Faults := preload("rule_faults.gd")
const ScriptSource := preload("script_source.gd")

## A line that has this in a comment is passed over.
const WAIVER := "actionnet: ignore"
const _DEEPEST_CONTAINER := 4

## Whether some script could not be read, as in an export.
var lacks_source := false
## The file and line of each call whose target only the running game knows.
var unfollowed := PackedStringArray()
## The static variables and the properties of resources that the rules use, each with its getter.
## Every copy of the game in this process has the same ones.
var shared: Dictionary[String, Callable] = {}

var _game: ActionNetGame
var _chains := RegEx.create_from_string(r"(\.?)\b([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)")
var _indirect_call := RegEx.create_from_string(r"\b(callv?|emit|emit_signal|load)\(")
var _globals := {}
var _visited := {}
# Of objects and scripts. It is null for one that has no GDScript.
var _sources: Dictionary[Object, ScriptSource] = {}
# What a local variable may hold.
var _candidates: Dictionary[Object, bool] = {}
# Names that are taken from something unknown, each with the first place where that is done.
var _loose: Dictionary[String, String] = {}
var _is_in_setup := false
var _fault := ""


func _init(game: ActionNetGame) -> void:
	_game = game
	for entry in ProjectSettings.get_global_class_list():
		_globals[str(entry["class"])] = entry.path
	for node in (Engine.get_main_loop() as SceneTree).root.get_children():
		if ProjectSettings.has_setting("autoload/" + node.name) and node is not ActionNetManagerNode:
			_globals[str(node.name)] = node


## The first, with its file and line; or "".
func find_fault(rules: Array[String]) -> String:
	_meet(_game, null)
	for rule in rules:
		_take(_game, rule, "")
		_follow_loose_names()
		if _fault:
			return "In %s(), %s." % [rule, _fault]
	_is_in_setup = true
	for object: Object in _sources.keys().filter(func(one: Object) -> bool: return one is not Node):
		for function: String in ["_static_init", "_init"]:
			if _sources[object] and _sources[object].declares(function):
				_read(object, function)
	return "Before the match, %s." % _fault if _fault else ""


func _follow_loose_names() -> void:
	var count := -1
	while count != _visited.size():
		count = _visited.size()
		for object: Object in _candidates.keys():
			for name: String in _loose.keys():
				if _has(object, name):
					_let_escape(_take(object, name, _loose[name]), _sources[object])


func _has(object: Object, name: String) -> bool:
	var source := _sources[object]
	return name in object or object.has_method(name) or (source != null and source.declares(name))


# Checks a member of an object or a script, which is used at `place`, and gives its value.
func _take(object: Object, name: String, place: String) -> Variant:
	var source := _sources[object]
	var value: Variant = source.constant(name) if source else null
	if value == null and not object.has_method(name):
		value = object.get(name)
		if object is Node and name in object:
			_note(place, "%s: %s" % [name, Faults.NODE])
		elif not _is_in_setup and value != null and _is_shared(object, name):
			shared[name] = object.get.bind(name)
	elif value == null and not _is_in_setup and not (source and source.declares(name)):
		_note(place, Faults.of_method(object, name))
	if not _is_in_setup:
		_note(place, Faults.of_value(name, value))
	_meet(value, source)
	if source and [object, name, _is_in_setup] not in _visited:
		_visited[[object, name, _is_in_setup]] = true
		_read(object, name)
	return value


static func _is_shared(object: Object, name: String) -> bool:
	var script: Script = object.get_script()
	return object is Resource or (script != null and name in script)


# Wherever the script or one of its bases has it.
func _read(object: Object, name: String) -> void:
	var was_in_setup := _is_in_setup
	for link in _sources[object].with_bases():
		lacks_source = lacks_source or not link.is_found()
		_is_in_setup = was_in_setup or not link.has_code_in(name)
		var lines := link.lines_of(name, WAIVER)
		for number in lines:
			var place := "%s:%d" % [link.path(), number]
			_note(place, Faults.of_setup(lines[number]) if _is_in_setup else Faults.of_rule(lines[number]))
			_follow(lines[number], object, link, place)
	_is_in_setup = was_in_setup


func _follow(code: String, own: Object, link: ScriptSource, place: String) -> void:
	if not _is_in_setup and _indirect_call.search(code) and place not in unfollowed:
		unfollowed.append(place)
	for chain in _chains.search_all(code):
		var names := chain.get_string(2).split(".")
		var value: Variant = null
		if not chain.get_string(1):
			if names[0] in ["sim", "Physics"]:
				continue
			value = _look_up(names[0], own, link, place)
			names.remove_at(0)
		while names and is_instance_valid(value) and names[0] != "new":
			var object: Object = value
			value = _take(object, names[0], place)
			names.remove_at(0)
		if not _is_in_setup:
			_let_escape(value, link)
			for name in names:
				_loose.get_or_add(name, place)


func _look_up(name: String, own: Object, link: ScriptSource, place: String) -> Variant:
	if name in ["self", "super"]:
		return own
	if _has(own, name):
		return _take(own, name, place)
	var value: Variant = link.constant(name)
	if value == null and name in _globals:
		value = _globals[name] if _globals[name] is Node else load(str(_globals[name]))
	if not _is_in_setup:
		_note(place, Faults.of_global(name) if value == null else Faults.of_value(name, value))
	_meet(value, link)
	return value


# `holder` is the source that has the value, which is where an inner class would be.
func _meet(value: Variant, holder: ScriptSource) -> void:
	if is_instance_valid(value) and value not in _sources:
		var object: Object = value
		var script := object as GDScript
		_sources[object] = holder.beside(script) if script and holder else ScriptSource.of_object(object)


# The value, or anything in it, may get into a local variable.
func _let_escape(value: Variant, holder: ScriptSource, depth := 0) -> void:
	if value is Callable:
		var callable: Callable = value
		if callable.is_standard() and callable.is_valid():
			_meet(callable.get_object(), holder)
			_take(callable.get_object(), callable.get_method(), "a Callable")
	elif (value is Array or value is Dictionary) and depth < _DEEPEST_CONTAINER:
		for key: Variant in value:
			_let_escape(value[key] if value is Dictionary else key, holder, depth + 1)
	elif is_instance_valid(value) and value is not Node:
		_meet(value, holder)
		_candidates[value] = true


func _note(place: String, fault: String) -> void:
	if fault and not _fault:
		_fault = "%s: %s" % [place, fault]
