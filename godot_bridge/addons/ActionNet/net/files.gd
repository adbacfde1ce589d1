extends RefCounted
## What a server writes as it plays: its players' items, and a replay. The process may be killed, so
## neither waits for the end of the match.

const _SAVE_EVERY_MS := 5000
const _SAVE_SOON_MS := 250

var _server: ActionNetServer
var _inventories_path: String
var _next_save_ms := Time.get_ticks_msec() + _SAVE_EVERY_MS
var _replay: FileAccess


func _init(server: ActionNetServer, inventories_path: String) -> void:
	_server = server
	_inventories_path = ProjectSettings.globalize_path(inventories_path) if inventories_path else ""


## Each of these two gives what went wrong, or "".
func load_inventories() -> String:
	return _server.load_inventories(_inventories_path) if _inventories_path else ""


func save_inventories() -> String:
	_next_save_ms = Time.get_ticks_msec() + _SAVE_EVERY_MS
	return _server.save_inventories(_inventories_path) if _inventories_path else ""


func start_recording(path: String) -> Error:
	if _replay:
		return ERR_UNAVAILABLE
	if FileAccess.file_exists(path):
		return ERR_ALREADY_EXISTS
	if _server._lock_replay(ProjectSettings.globalize_path(path)):
		return ERR_FILE_CANT_OPEN
	_replay = FileAccess.open(path, FileAccess.WRITE)
	if _replay:
		_server.start_recording()
	else:
		_server._lock_replay("")
	return FileAccess.get_open_error()


func stop_recording() -> Error:
	if not _replay:
		return OK
	var rest := _server.finish_recording()
	_append(rest)
	var is_whole := _replay.is_open() and not rest.is_empty()
	_replay = null
	_server._lock_replay("")
	return OK if is_whole else ERR_FILE_CANT_WRITE


## After a join, so that a crash does not leave a newly claimed identity to a stranger.
func save_soon() -> void:
	_next_save_ms = mini(_next_save_ms, Time.get_ticks_msec() + _SAVE_SOON_MS)


## Call it once a frame.
func update() -> void:
	if _replay:
		_append(_server.take_recorded())
	if Time.get_ticks_msec() >= _next_save_ms:
		_save_or_complain()


func finish() -> void:
	stop_recording()
	if save_inventories() and not _save_or_complain():
		var copy := "%s/%d-%s" % [OS.get_user_data_dir(), Time.get_unix_time_from_system(), _inventories_path.get_file()]
		var problem := _server.save_inventories(copy)
		push_error("ActionNet: " + (problem if problem else "the items are saved in %s instead." % copy))


func _save_or_complain() -> bool:
	var problem := save_inventories()
	if problem:
		push_error("ActionNet: " + problem)
	return not problem


func _append(bytes: PackedByteArray) -> void:
	if bytes.is_empty() or not _replay.is_open():
		return
	if _replay.store_buffer(bytes):
		_replay.flush()
	else:
		push_error("ActionNet: %s cannot be written, so the replay ends here." % _replay.get_path())
		_replay.close()
