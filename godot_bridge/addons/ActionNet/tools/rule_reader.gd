extends RefCounted
## Reads the source of a game's rules, and of all that they use, for what differs between machines
## and yet is the same throughout a test: the keys, the clock, the seat, and floats.
##
## It does not know the type of a local variable. So what is taken from one is looked up in every
## object and class that the rules mention.

const Faults := preload("rule_faults.gd")
const ScriptSource := preload("script_source.gd")

## A line that has this in a comment is passed over.
const WAIVER := "actionnet: ignore"
const _DEEPEST_CONTAINER := 4

## Whether some script could not be read, as in an export.
var lacks_source := false
## The file and line of each call whose target only the running game knows.
var unfollowed := PackedStringArray()

var _game: ActionNetGame
var _chains := RegEx.create_from_string(r"(\.?)\b([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)")
var _indirect_call := RegEx.create_from_string(r"\b(callv?|emit|emit_signal|load)\(")
var _globals := {}
var _visited := {}
# Objects and scripts, each with its source or null.
var _mentioned: Dictionary[Object, ScriptSource] = {}
# Names that are taken from something unknown, each with the first place where that is done.
var _loose: Dictionary[String, String] = {}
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
	_mention(_game, null)
	for rule in rules:
		_take(_game, rule, "")
		_follow_loose_names()
		if _fault:
			return "In %s(), %s." % [rule, _fault]
	return ""


func _follow_loose_names() -> void:
	var count := -1
	while count != _visited.size():
		count = _visited.size()
		for object: Object in _mentioned.keys():
			for name: String in _loose.keys():
				if object is not Node and _has(object, name):
					_take(object, name, _loose[name])


func _has(object: Object, name: String) -> bool:
	var source := _mentioned[object]
	return name in object or object.has_method(name) or (source != null and source.declares(name))


# Checks a member of an object or a script, which is used at `place`, and gives its value.
func _take(object: Object, name: String, place: String) -> Variant:
	var source := _mentioned[object]
	var value: Variant = source.constant(name) if source else null
	if value == null and not object.has_method(name):
		value = object.get(name)
		if object is Node and name in object:
			_note(place, "%s: %s" % [name, Faults.NODE])
	elif value == null and not (source and source.declares(name)):
		_note(place, Faults.of_method(object, name))
	if [object, name] not in _visited:
		_visited[[object, name]] = true
		_note(place, Faults.of_value(name, value))
		_mention(value, source)
		if source:
			_read(object, name)
	return value


# Wherever the script or one of its bases has it.
func _read(object: Object, name: String) -> void:
	for link in _mentioned[object].with_bases():
		lacks_source = lacks_source or not link.is_found()
		var lines := link.lines_of(name, WAIVER)
		var has_code := link.has_code_in(name)
		for number in lines:
			var place := "%s:%d" % [link.path(), number]
			_note(place, Faults.of_code(lines[number]) if has_code else Faults.of_initializer(lines[number]))
			if has_code:
				_follow(lines[number], object, link, place)


func _follow(code: String, own: Object, link: ScriptSource, place: String) -> void:
	if _indirect_call.search(code) and place not in unfollowed:
		unfollowed.append(place)
	for chain in _chains.search_all(code):
		var names := chain.get_string(2).split(".")
		var value: Variant = null
		if not chain.get_string(1):
			if names[0] in ["sim", "Physics"]:
				continue
			value = _look_up(names[0], own, link, place)
			names.remove_at(0)
		for name in names:
			var object: Object = value if is_instance_valid(value) else null
			value = _take(object, name, place) if object in _mentioned else null
			if not object:
				_loose.get_or_add(name, place)


func _look_up(name: String, own: Object, link: ScriptSource, place: String) -> Variant:
	if name in ["self", "super"]:
		return own
	if _has(own, name):
		return _take(own, name, place)
	var value: Variant = link.constant(name)
	if value == null and name in _globals:
		value = _globals[name] if _globals[name] is Node else load(str(_globals[name]))
	_note(place, Faults.of_global(name) if value == null else Faults.of_value(name, value))
	_mention(value, link)
	return value


# `holder` is the source that has the value, which is where an inner class would be.
func _mention(value: Variant, holder: ScriptSource, depth := 0) -> void:
	if value is Callable:
		var callable: Callable = value
		if callable.is_standard() and callable.is_valid():
			_mention(callable.get_object(), holder)
			_take(callable.get_object(), callable.get_method(), "a Callable")
	elif (value is Array or value is Dictionary) and depth < _DEEPEST_CONTAINER:
		for key: Variant in value:
			_mention(value[key] if value is Dictionary else key, holder, depth + 1)
	elif is_instance_valid(value) and value not in _mentioned:
		var object: Object = value
		var script := object as GDScript
		_mentioned[object] = holder.beside(script) if script and holder else ScriptSource.of_object(object)


func _note(place: String, fault: String) -> void:
	if fault and not _fault:
		_fault = "%s: %s" % [place, fault]
