extends Node
## The base of each file of tests. Each test has a new one, in the tree.

var expectations := 0
var failures := PackedStringArray()
## Those that have been logged, and not yet claimed.
var errors: PackedStringArray
var why_skipped := ""

var _folder: DirAccess


func expect(holds: bool, what := "it is false") -> void:
	expectations += 1
	if not holds:
		var lines := get_stack().filter(func(frame: Dictionary) -> bool: return "_test.gd" in frame.source)
		failures.append("Line %s: %s" % [lines[0].line if lines else "?", what])


func skip(why: String) -> void:
	why_skipped = why


func expect_equal(actual: Variant, expected: Variant) -> void:
	var is_equal: bool = typeof(actual) == typeof(expected) and actual == expected
	expect(is_equal, "%s is not %s" % [var_to_str(actual), var_to_str(expected)])


func expect_text(text: String, part: String) -> void:
	expect(part in text, '"%s" lacks "%s"' % [text, part])


## The oldest error that has not been claimed has these words.
func expect_error(part: String) -> void:
	expect_text(errors[0] if errors else "(no error)", part)
	if errors:
		errors.remove_at(0)


## Waits for frames until it holds, for at most ten seconds.
func eventually(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 10_000
	var holds: bool = condition.call()
	while not holds and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
		holds = condition.call()
	expect(holds, "it never came true")


## A path in a folder that goes when the test ends.
func scratch(file: String) -> String:
	if not _folder:
		_folder = DirAccess.create_temp("actionnet-test")
	return _folder.get_current_dir().path_join(file)
