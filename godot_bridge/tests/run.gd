extends SceneTree
## Runs each test_ function of each *_test.gd here, or those whose names contain --only=TEXT.
## A test fails if it expects nothing, or if any error is logged that it has not claimed.

const Suite := preload("support/suite.gd")

var _errors := ErrorLog.new()
var _why_skipped := ""


class ErrorLog extends Logger:
	var messages := PackedStringArray()

	func _log_error(
			_function: String, _file: String, _line: int, code: String, rationale: String,
			_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		messages.append(code + rationale)


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		failed += int(not script.can_instantiate())
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_") and ActionNetCommandLine.value_of("only", "_") in file + test:
				var failures := await _run(script, test)
				if _why_skipped and not failures:
					print("skipped %s: %s, since %s" % [file.get_basename(), test, _why_skipped])
					continue
				print("%s  %s: %s" % ["FAILED" if failures else "passed", file.get_basename(), test])
				for failure in failures:
					print("        " + failure)
				passed += int(failures.is_empty())
				failed += int(not failures.is_empty())
	print("%d passed, %d failed." % [passed, failed])
	quit(int(failed > 0 or passed == 0))


func _run(script: GDScript, test: String) -> PackedStringArray:
	var suite: Suite = script.new()
	_errors.messages.clear()
	suite.errors = _errors.messages
	root.add_child(suite)
	await suite.call(test)
	# It may have been resumed by a signal of one of its own nodes.
	await process_frame
	var failures := suite.failures
	_why_skipped = suite.why_skipped
	if suite.expectations == 0 and not _why_skipped:
		failures.append("It expects nothing.")
	suite.free()
	for message in _errors.messages:
		failures.append("Logged: " + message)
	return failures
