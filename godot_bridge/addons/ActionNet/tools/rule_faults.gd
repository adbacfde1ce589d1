extends RefCounted
## What a rule must not use. Each function gives the fault and what to do about it, or "".

const NODE := "a node is not part of the state; keep it in a declared variable"

const _FOREIGN := "it is not part of the state, and differs between machines"
const _FLOATS := "floats differ between machines, and a fraction is cut off; use Physics and Vector2i"
const _FLOAT_TYPES := [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_RECT2, TYPE_TRANSFORM2D,
		TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY, TYPE_PACKED_VECTOR2_ARRAY]

static var _anywhere: Dictionary[RegEx, String] = {
	RegEx.create_from_string(r"\bInput\."): "every machine has other keys down; use a declared button or axis",
	RegEx.create_from_string(r"\bTime\.|\bEngine\.get_\w*frame\w*"): "every machine has another clock; use sim.tick()",
	RegEx.create_from_string(r"\bActionNetManager\.(?!game\b|register_)"):
			"every machine has another seat and role; use the simulation",
	RegEx.create_from_string(r"(?<![\w.])rand[if]\w*(?=\()|\.(shuffle|pick_random)(?=\(\))"):
			"every machine draws other numbers; use sim.random()",
	RegEx.create_from_string(r"\b(OS|DisplayServer)\.|\bget_instance_id\b"): _FOREIGN,
	RegEx.create_from_string(r"(?<![\w.])(a?sin|a?cos|a?tan2?|pow|exp|log)(?=\()"): _FLOATS,
}
static var _in_rules: Dictionary[RegEx, String] = {
	RegEx.create_from_string(r"\bawait\b"): "a rule must end within its tick; count ticks in a variable",
	RegEx.create_from_string(r"\b(Vector[23]|Rect2|Transform2D|float|PI|TAU)\b|(?<![\w.])\d*\.\d+"): _FLOATS,
	RegEx.create_from_string(r"(?<![\w.])(sqrt|lerpf?|move_toward|deg_to_rad)(?=\()|\bto_(pixels|radians)\b"): _FLOATS,
	RegEx.create_from_string(r"\b(FileAccess|DirAccess)\.|(?<![\w.])tr(?=\()"): _FOREIGN,
	# A String has a length too, so only what is plainly a vector's counts.
	RegEx.create_from_string(r"\b(Vector2i|sim\.\w+)(\((?:[^()]|(?2))*\))\.length\(\)|\.distance_to(?=\()"): _FLOATS,
}


## In a line that a rule runs.
static func of_rule(code: String) -> String:
	var fault := of_setup(code)
	return fault if fault else _first_match(_in_rules, code)


## In a line that sets a member up, which it may do from floats that are written down.
static func of_setup(code: String) -> String:
	return _first_match(_anywhere, code)


## In the value of a constant or a member.
static func of_value(name: String, value: Variant) -> String:
	var samples := [value]
	if value is Array:
		samples = value
	elif value is Dictionary:
		var table: Dictionary = value
		# A table may have floats for the look beside integers for the rules.
		samples = table.values() if table.values().all(_is_float) else []
	var found := samples.filter(_is_float)
	if not found:
		return ""
	return "%s: it is a %s, and its fraction is cut off; use integers" % [name, type_string(typeof(found[0]))]


## In a call to one of the engine's own methods.
static func of_method(object: Object, name: String) -> String:
	if object is Node:
		return "%s(): %s" % [name, NODE]
	for method in ClassDB.class_get_method_list(object.get_class()):
		if method.name == name and method["return"].type in _FLOAT_TYPES:
			return "%s(): %s" % [name, _FLOATS]
	return ""


## In a name that the script does not declare.
static func of_global(name: String) -> String:
	return "%s: %s" % [name, _FOREIGN] if Engine.has_singleton(name) else ""


static func _is_float(value: Variant) -> bool:
	return typeof(value) in _FLOAT_TYPES


static func _first_match(patterns: Dictionary[RegEx, String], code: String) -> String:
	for pattern in patterns:
		var found := pattern.search(code)
		if found:
			return "%s: %s" % [found.get_string().trim_suffix("."), patterns[pattern]]
	return ""
