extends RefCounted
## The text of one GDScript class, which may be an inner class of its file.

const _Self := preload("script_source.gd")

static var _noise := RegEx.create_from_string(
		r'(?s)"{3}.*?"{3}|"(?:[^"\\\n]|\\.)*"|' + r"'(?:[^'\\\n]|\\.)*'|#[^\n]*")
static var _code_keyword := RegEx.create_from_string(r"\bfunc\b|(?<!\.)\bget\s*[:=]")

var script_read: GDScript

var _file: GDScript
var _code := PackedStringArray()
# The class's own lines, from 0, and without the last.
var _first := 0
var _end := 0
var _blocks: Dictionary[String, Vector2i] = {}


## Null unless it has a script of GDScript.
static func of_object(object: Object) -> _Self:
	if object.get_script() is not GDScript:
		return null
	var script: GDScript = object.get_script()
	if script.resource_path or script.has_source_code():
		return _Self.new(script, script)
	# Nothing else says which file an inner class is in.
	var file_path: String = inst_to_dict(object)["@path"]
	return _Self.new(script, load(file_path) as GDScript)


func _init(script: GDScript, file: GDScript) -> void:
	script_read = script
	_file = file
	var text := file.source_code
	var parts := PackedStringArray()
	var done := 0
	for found in _noise.search_all(text):
		parts.append(text.substr(done, found.get_start() - done) + "\n".repeat(found.get_string().count("\n")))
		done = found.get_end()
	_code = ("".join(parts) + text.substr(done)).split("\n")
	_end = _code.size() if text else 0
	if script != file:
		_narrow_to(_names_leading_to(script, file))


func path() -> String:
	return _file.resource_path


func is_found() -> bool:
	return _end > 0


## Another script, which is either a file or an inner class of this one's.
func beside(script: GDScript) -> _Self:
	return _Self.new(script, script if script.resource_path else _file)


## This and the scripts that it extends, without the addon's own.
func with_bases() -> Array[_Self]:
	var all: Array[_Self] = []
	var addon := (_Self as GDScript).resource_path.get_base_dir().get_base_dir() + "/"
	var source: _Self = self
	while source and not source.path().begins_with(addon):
		all.append(source)
		var base := source.script_read.get_base_script() as GDScript
		source = source.beside(base) if base else null
	return all


## Of this class, its bases or its file; or null.
func constant(name: String) -> Variant:
	var script: Script = script_read
	while script:
		if name in script.get_script_constant_map():
			return script.get_script_constant_map()[name]
		script = script.get_base_script()
	return _file.get_script_constant_map().get(name)


## Whether it or a base has such a function, variable or constant.
func declares(name: String) -> bool:
	return name in script_read.get_script_constant_map() or with_bases().any(
			func(link: _Self) -> bool: return link._block_of(name).y > 0)


## Whether that member is a function, or a variable with a lambda or a getter.
func has_code_in(name: String) -> bool:
	var block := _block_of(name)
	return _code_keyword.search("\n".join(_code.slice(block.x, block.y))) != null


## How often the word stands in the class's code.
func count(word: String) -> int:
	return RegEx.create_from_string(r"\b%s\b" % word).search_all("\n".join(_code.slice(_first, _end))).size()


## Those of a function or a variable, by their numbers, without strings or comments, and without the
## lines that have [param waiver].
func lines_of(name: String, waiver: String) -> Dictionary[int, String]:
	var lines: Dictionary[int, String] = {}
	var block := _block_of(name)
	var whole := _file.source_code.split("\n") if block.y > 0 else PackedStringArray()
	for index in range(block.x, block.y):
		if waiver not in whole[index]:
			lines[index + 1] = _code[index]
	return lines


func _block_of(name: String) -> Vector2i:
	if name not in _blocks:
		_blocks[name] = _find_block(r"(static\s+)?(func|var)\s+%s\b" % name)
	return _blocks[name]


func _narrow_to(names: PackedStringArray) -> void:
	if not names:
		_end = 0
	for name in names:
		var block := _find_block(r"class\s+%s\b" % name)
		_first = block.x + 1
		_end = block.y


# The first line and the end of the class's own member that begins so; or zeros.
func _find_block(opening: String) -> Vector2i:
	var pattern := RegEx.create_from_string(r"^\s*(@\w+(\(.*?\))?\s+)*" + opening)
	var own_depth := -1
	for first in range(_first, _end):
		var depth := _depth_of(first)
		if own_depth < 0:
			own_depth = depth
		if depth == own_depth and pattern.search(_code[first]):
			var end := first + 1
			while end < _end and (_depth_of(end) < 0 or _depth_of(end) > depth or _code[end].strip_edges().begins_with(")")):
				end += 1
			return Vector2i(first, end)
	return Vector2i.ZERO


# -1 for an empty line.
func _depth_of(index: int) -> int:
	var text := _code[index].strip_edges(true, false)
	return _code[index].length() - text.length() if text else -1


static func _names_leading_to(inner: GDScript, outer: GDScript) -> PackedStringArray:
	var constants := outer.get_script_constant_map()
	for name: String in constants:
		if constants[name] is not GDScript:
			continue
		var script: GDScript = constants[name]
		if script == inner:
			return PackedStringArray([name])
		var rest := PackedStringArray() if script.resource_path else _names_leading_to(inner, script)
		if rest:
			return PackedStringArray([name]) + rest
	return PackedStringArray()
