extends RefCounted
## Reads the source of a game's rules, and of the functions that they call, for what differs between
## machines and yet is the same throughout a test: the keys, the clock, the seat, and floats.

const ScriptSource := preload("script_source.gd")

## A line that has this in a comment is passed over.
const WAIVER := "actionnet: ignore"

const _FAULTS: Dictionary[String, String] = {
	r"\bawait\b": "a rule must end within its tick; count ticks in a variable",
	r"\bInput\.": "every machine has other keys down; use a declared button or axis",
	r"\bTime\.|\bEngine\.get_\w*frame\w*": "every machine has another clock; use sim.tick()",
	r"\bActionNetManager\.(?!game\b)": "every machine has another seat and role; use the simulation",
	r"(?<![\w.])rand[if]\w*(?=\()|\.(shuffle|pick_random)(?=\()":
			"every machine draws other numbers; use sim.random()",
	r"\bVector2\b|(?<![\w.])\d*\.\d+|(?<![\w.])(a?sin|a?cos|a?tan2?|pow|exp|lerpf?|move_toward)(?=\()":
			"floats differ between machines, and a fraction is cut off; use Physics and Vector2i",
}

## Whether some script could not be read, as in an export.
var lacks_source := false

var _game: ActionNetGame
var _patterns: Dictionary[RegEx, String] = {}
var _names := RegEx.create_from_string(r"(?<![\w.])([A-Za-z_]\w*)(?:\.([A-Za-z_]\w*))?(\()?")
var _classes: Dictionary[String, String] = {}
var _visited := {}


func _init(game: ActionNetGame) -> void:
	_game = game
	for pattern in _FAULTS:
		_patterns[RegEx.create_from_string(pattern)] = _FAULTS[pattern]
	for entry in ProjectSettings.get_global_class_list():
		_classes[str(entry["class"])] = entry.path


## The first, with its file and line; or "".
func find_fault(rules: Array[String]) -> String:
	for rule in rules:
		var fault := _read(ScriptSource.of_object(_game), rule, _game)
		if fault:
			return "In %s(), %s." % [rule, fault]
	return ""


# Reads the function wherever the script or one of its bases has it. `holder` may be null.
func _read(source: ScriptSource, function: String, holder: Object) -> String:
	if not source or [source.script_read, function] in _visited:
		return ""
	_visited[[source.script_read, function]] = true
	for link in source.with_bases():
		lacks_source = lacks_source or not link.is_found()
		var lines := link.lines_of(function, WAIVER)
		for number in lines:
			var fault := _fault_in(lines[number], link, holder)
			if fault:
				return "%s:%d: %s" % [link.path(), number, fault]
			fault = _follow_calls(lines[number], source, link, holder)
			if fault:
				return fault
	return ""


func _fault_in(code: String, source: ScriptSource, holder: Object) -> String:
	for pattern in _patterns:
		var found := pattern.search(code)
		if found:
			return "%s: %s" % [found.get_string().trim_suffix("."), _patterns[pattern]]
	for found in _names.search_all(code):
		var name := found.get_string(1)
		var value: Variant = _value_of(name, source, null)
		if value is GDScript and found.get_string(2):
			var script: GDScript = value
			name = found.get_string()
			value = script.get_script_constant_map().get(found.get_string(2))
		if value is Vector2 or value is float:
			return "%s: it is a %s, and its fraction is cut off; use integers" % [name, type_string(typeof(value))]
		if holder and found.get_string(2) and holder.get(name) is Node:
			return "%s: a node is not part of the state; keep it in a declared variable" % name
	return ""


func _follow_calls(code: String, own: ScriptSource, link: ScriptSource, holder: Object) -> String:
	for found in _names.search_all(code):
		var name := found.get_string(1)
		var method := found.get_string(2)
		var fault := ""
		if not method or name in ["self", "super"]:
			fault = _read(own, method if method else name, holder)
		elif found.get_string(3):
			var value: Variant = _value_of(name, link, holder)
			if value is GDScript:
				var script: GDScript = value
				fault = _read(link.beside(script), method, null)
			elif value is Object:
				var object: Object = value
				fault = _read(ScriptSource.of_object(object), method, object)
		if fault:
			return fault
	return ""


func _value_of(name: String, source: ScriptSource, holder: Object) -> Variant:
	var constant: Variant = source.constant(name)
	if constant != null:
		return constant
	if name in _classes:
		return load(_classes[name])
	return holder.get(name) if holder else null
