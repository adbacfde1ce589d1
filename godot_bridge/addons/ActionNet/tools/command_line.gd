class_name ActionNetCommandLine
extends RefCounted
## Starts a game as its command line says, after [code]--[/code].
##
## [codeblock lang=text]
## --server | --host | --join=HOST     with --port=N, --name=NAME, --websocket
## --bind=ADDRESS --bots=N --record=FILE    for a server
## --key=FILE                          this server's or this player's secret key
## --server-key=KEY                    the only server that a client accepts
## --plaintext                         no encryption; the other side needs it too
## --rtt=MS --loss=PERCENT             to worsen the link, in a debug build
## --adapter                           for actionnet certify
## --sync-test
## [/codeblock]
## [ActionNetManagerUI] does this by itself.

const _WITH_VALUES := [
	"join", "port", "name", "bind", "bots", "record", "key", "server-key", "rtt", "loss", "requests", "answers",
]
const _MODES := ["server", "host", "join", "adapter", "sync-test"]

static var _flags := _WITH_VALUES + _MODES + ["websocket", "plaintext"]
static var _has_obeyed := false


## Whether [code]--flag[/code] is there, with or without a value.
static func has(flag: String) -> bool:
	return "--" + flag in OS.get_cmdline_user_args() or value_of(flag) != ""


## What follows [code]--flag=[/code].
static func value_of(flag: String, otherwise := "") -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % flag):
			return argument.substr(flag.length() + 3)
	return otherwise


## Call it once the game is registered; only the first call counts. With no window, a failure to
## start ends the program.
static func obey(manager: ActionNetManagerNode) -> void:
	if _has_obeyed:
		return
	_has_obeyed = true
	var problem := _problem_with_flags(manager)
	if problem:
		printerr(problem)
		manager.get_tree().quit(2)
		return
	if has("websocket"):
		manager.transport = ActionNetWebSocket.new()
	if has("bind"):
		manager.transport.set("bind_address", value_of("bind"))
	_set_security(manager.security)
	if has("name"):
		manager.player.display_name = value_of("name")
	if has("adapter"):
		manager.get_tree().quit(ActionNetTools.run_adapter([manager.game]))
	elif has("sync-test"):
		var verdict := ActionNetTools.sync_test(manager.game)
		print(verdict.message)
		manager.get_tree().quit(0 if verdict.passed else 1)
	elif has("server") or has("host") or has("join"):
		if DisplayServer.get_name() == "headless":
			manager.connection_failed.connect(_give_up.bind(manager.get_tree()))
		_start(manager)


static func _set_security(security: ActionNetSecurity) -> void:
	security.is_plaintext = security.is_plaintext or has("plaintext")
	security.server_key = value_of("server-key", security.server_key)
	if has("key") and (has("server") or has("host")):
		security.server_key_file = _from_the_shell(value_of("key"))
	elif has("key"):
		security.player_key_file = _from_the_shell(value_of("key"))


# Godot has changed to the project's folder by now, where a secret key must not end up.
static func _from_the_shell(path: String) -> String:
	return OS.get_environment("PWD").path_join(path) if path.is_relative_path() else path


# Otherwise a mistyped flag would be passed over: a server would listen everywhere, or record nothing.
static func _problem_with_flags(manager: ActionNetManagerNode) -> String:
	var arguments := OS.get_cmdline_user_args()
	var modes := _MODES.filter(has)
	if modes.size() > 1:
		return "--%s and --%s cannot be given together." % modes.slice(0, 2)
	for argument in arguments:
		var name := argument.lstrip("-").get_slice("=", 0)
		for flag: String in _flags:
			if argument.begins_with("--") and _is_mistyped(name, flag):
				return "--%s is no flag; did you mean --%s?" % [name, flag]
		if name in _flags and "=" in argument and not (name in _WITH_VALUES and argument.begins_with("--")):
			return "%s: write --%s%s." % [argument, name, "=VALUE" if name in _WITH_VALUES else " with no value"]
	for argument in OS.get_cmdline_args():
		var name := argument.trim_prefix("--").get_slice("=", 0)
		if argument.begins_with("--") and name in _flags and name not in modes:
			var problem := "--%s must come after a lone --." % name
			if modes or name == "sync-test":
				return problem
			# The game may read it by itself.
			printerr("ActionNet passes over a flag: " + problem)
	for flag: String in _WITH_VALUES:
		if "--" + flag in arguments or "--%s=" % flag in arguments:
			return "--%s needs a value, as --%s=VALUE." % [flag, flag]
	if not value_of("bots", "0").is_valid_int():
		return "--bots needs a whole number."
	for flag: String in ["rtt", "loss"]:
		if not value_of(flag, "0").is_valid_float():
			return "--%s needs a number." % flag
	if has("key-file"):
		return "--key-file is no flag; did you mean --key?"
	if has("plaintext") and (has("key") or has("server-key")):
		return "--plaintext uses no keys, so it cannot be given with one."
	if has("server-key") and (has("server") or has("host")):
		return "--server-key is for a client. A server's own key is in --key."
	if has("bind") and not has("websocket") and "bind_address" not in manager.transport:
		return "--bind does nothing for this game's transport."
	return ""


# Other flags are the game's own, so only the nearest misses count: another case or separator, two
# neighbours swapped, or a letter left out of the middle of a long one.
static func _is_mistyped(name: String, flag: String) -> bool:
	var misses := PackedStringArray([flag])
	for index in range(1, flag.length() - 1):
		misses.append(flag.left(index) + flag[index + 1] + flag[index] + flag.substr(index + 2))
		if flag.length() >= 6:
			misses.append(flag.erase(index))
	return name not in _flags and name.to_lower().replace("_", "-") in misses


static func _start(manager: ActionNetManagerNode) -> void:
	var address := ActionNetAddress.new(
			value_of("join", "localhost"), value_of("port", str(manager.DEFAULT_PORT)))
	if address.problem:
		manager.connection_failed.emit(address.problem)
		return
	if has("join"):
		manager.join(address.host, address.port)
	elif (manager.host if has("host") else manager.create_server).call(address.port) == OK:
		_furnish_server(manager, address.port)
	if manager.session and OS.is_debug_build():
		manager.session.worsen_link(value_of("rtt").to_float(), 0, value_of("loss").to_float())


static func _furnish_server(manager: ActionNetManagerNode, port: int) -> void:
	var error := manager.start_recording(value_of("record")) if has("record") else OK
	if error != OK:
		manager.close()
		manager.connection_failed.emit("%s cannot be recorded: %s." % [value_of("record"), error_string(error)])
		return
	for _bot in value_of("bots").to_int():
		if manager.server.add_bot() == 0:
			manager.close()
			manager.connection_failed.emit("There are too few seats for --bots=%s." % value_of("bots"))
			return
	print("Serving on port %d." % port)
	print("The server's key is %s." % manager.server_key if manager.server_key else "Connections are not encrypted.")
	if manager.server_key:
		print("Its secret is in %s." % ActionNetSecurity.system_path(manager.security.server_key_file))
	if DisplayServer.get_name() == "headless":
		manager.disconnected.connect(_end_if_cut_off.bind(manager.get_tree()))


static func _end_if_cut_off(reason: ActionNetSession.Reason, message: String, tree: SceneTree) -> void:
	if reason == ActionNetSession.REASON_CLOSED:
		_give_up(message, tree)


static func _give_up(message: String, tree: SceneTree) -> void:
	printerr(message)
	tree.quit(3)
