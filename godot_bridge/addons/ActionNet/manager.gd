class_name ActionNetManagerNode
extends ActionNetRegistry
## The [code]ActionNetManager[/code] autoload: it creates a server, hosts or joins, and runs the match.
##
## [codeblock]
## ActionNetManager.register_game(Sumo.new())
## ActionNetManager.register_axis("lean", KEY_A, KEY_D)
## ActionNetManager.host()
## [/codeblock]
## Put an [ActionNetWorld2D] in the scene to see the bodies. What is registered lasts; all else is
## cleaned up when the match ends. Signals are emitted between ticks, so their handlers may do anything.

# Most are emitted by the name in a notice.
@warning_ignore_start("unused_signal")
## A server has opened, with or without a player of its own.
signal server_started
## A client's handshake has reached another stage.
signal stage_changed(stage: ActionNetSession.Stage)
## This machine is in the match, or its lobby. The signals below, but for a failure, come after it.
signal connected
## Serving or joining has failed before that. The message is for the player.
signal connection_failed(message: String)
## The match has ended on this machine, and all is cleaned up. The message is for the player.
signal disconnected(reason: ActionNetSession.Reason, message: String)
## A player is in the confirmed world. A latecomer hears of those who were there.
signal player_joined(seat: int)
## A player is no longer in it.
signal player_left(seat: int)
## Once for each tick that [member predicted] goes forward.
signal ticked
## A rule has emitted it: start the sound.
signal effect_played(effect: ActionNetEffect)
## The server had it too.
signal effect_confirmed(effect: ActionNetEffect)
## It was predicted and never happened: fade it out.
signal effect_cancelled(effect: ActionNetEffect)
## A prediction was wrong, and so many ticks were run again. It first differed in [param where],
## which belongs to that body or its player, or to neither if it is 0.
signal rolled_back(ticks: int, body: int, where: String)
## This client computed other bits than the server, and has been healed. Save the report, and open
## it with [code]actionnet diff[/code].
signal desynced(tick: int, report: PackedByteArray)
## Somebody has entered the room, or has changed. A dedicated server has no player to tell of this
## and the next five; it has a [LogicHandler].
signal member_changed(member: ActionNetMember)
## Somebody has left the room.
signal member_left(member: ActionNetMember, reason: ActionNetSession.Reason)
## The number 0 is the lobby.
signal round_began(number: int, level: int)
## One of the game's own.
signal message_received(message: ActionNetMessage)
## In [member confirmed].
signal inventory_changed(body: int)
## For [method ActionNetSession.request].
signal request_answered(number: int, outcome: ActionNetItemStep.Outcome)
@warning_ignore_restore("unused_signal")

enum Role { OFFLINE, DEDICATED, HOST, CLIENT }

const DEFAULT_PORT := 9050
const Connection := preload("net/connection.gd")
const Errands := preload("net/errands.gd")
const Files := preload("net/files.gd")

## How packets travel, from the next match on.
var transport: ActionNetTransport = ActionNetENet.new()
## The keys that encrypt it, from the next match on.
var security := ActionNetSecurity.new()
## Who plays on this machine: any of display_name, identity, ticket and is_spectator. Saved items
## come back only to the same identity, which is any int but 0, and belongs to the first player's key that
## uses it.
var player := {}
## See [method ActionNetServer.open].
var server_options := {}
## See [method ActionNetClient.open].
var client_options := {}
## The next server loads players' items from this file, and saves them there every five seconds and when it
## closes.
var inventories_path := ""

## What this machine is in the match.
var role := Role.OFFLINE
## Has the lobby, messages and figures. It is null while [member role] is offline.
var session: ActionNetSession:
	get: return _connection.session if _connection else null
## The same, on a server; otherwise null.
var server: ActionNetServer:
	get: return session as ActionNetServer
## The present, as far as this machine can tell; null while offline.
var predicted: ActionNetView:
	get: return session.predicted if session else null
## The latest that the server has confirmed; null while offline.
var confirmed: ActionNetView:
	get: return session.confirmed if session else null
## The transport's own peer; null while offline. On a server, [member Node.multiplayer] has another
## in front of it, which keeps out whoever has not been admitted.
var transport_peer: MultiplayerPeer:
	get: return _connection.link.transport_peer() if _connection else null
## The server's public key, for a client's [member ActionNetSecurity.server_key]. It is "" while
## offline, and in a plaintext match.
var server_key: String:
	get: return _connection.link.sealed_peer().server_key() if _connection and _connection.link.sealed_peer() else ""
## Of the player on this machine, or 0.
var seat: int:
	get: return session.seat() if session else 0
## Where the bodies are in this frame; null while offline. Aim in this.
var picture: ActionNetPicture:
	get:
		if session and not _picture:
			_picture = session.draw()
		return _picture

var _connection: Connection
var _lingering: Connection
var _picture: ActionNetPicture
var _errands := Errands.new()
var _files: Files
var _timers: Array[ActionNetTimer] = []
# What was said to the players by a call to close() that has to wait for the end of the tick.
var _parting_texts: Array[String] = []
var _last_address := []
var _last_client: ActionNetClient
var _refused: ActionNetSealedPeer


## The autoload, for a node that has been given no other manager.
static func autoload_for(node: Node) -> ActionNetManagerNode:
	var manager := node.get_node_or_null("/root/ActionNetManager") as ActionNetManagerNode
	if not manager:
		push_error("%s needs the ActionNet plugin: enable it in the project settings." % node.name)
	return manager


## Opens a server on which nobody plays. A failure also emits [signal connection_failed].
func create_server(port := DEFAULT_PORT) -> Error:
	return _serve(port, Role.DEDICATED)


## Opens a server, and plays on it.
func host(port := DEFAULT_PORT) -> Error:
	return _serve(port, Role.HOST)


## Begins to join a server. [signal connected] or [signal connection_failed] follows.
func join(address: String, port := DEFAULT_PORT) -> Error:
	_last_client = null
	return _join(address, port)


## Whether the last match ended by accident, so that its seat may still be there.
func can_rejoin() -> bool:
	return role == Role.OFFLINE and _last_client != null and _last_client.may_return()


## Joins the same server again, and takes that seat back.
func rejoin() -> Error:
	return _join.callv(_last_address) if can_rejoin() else ERR_UNAVAILABLE


## Whether the last attempt to join failed because the server's key is not the remembered one.
func has_server_key_changed() -> bool:
	return role == Role.OFFLINE and _refused != null


## Then, remembers the key that the server showed, and joins it again. Call it only when the player
## says so, since the server may be an impostor.
func trust_new_server_key() -> Error:
	if not has_server_key_changed():
		return ERR_UNAVAILABLE
	var problem := _refused.remember_server_key()
	return _fail("The server's key cannot be remembered: %s." % problem) if problem else _join.callv(_last_address)


## Leaves the match, or closes the server, whose players are shown the text.
func close(text := "") -> void:
	if _is_updating():
		_parting_texts.append(text)
	elif _connection:
		var message := "The server is closed." if server else "You left the match."
		_clean_up(text)
		disconnected.emit(ActionNetSession.REASON_LEFT, message)


## On a server, calls [param errand] with an [ActionNetAuthority] during the next tick.
func on_next_tick(errand: Callable) -> void:
	if server:
		_errands.waiting.append(errand)
	else:
		push_error("ActionNet: only a server changes the match. Send it a message.")


## On a server, spawns a body in the next tick.
func spawn(blueprint: int, position: Vector2i, owner_seat := 0) -> void:
	on_next_tick(func(authority: ActionNetAuthority) -> void:
		authority.spawn(blueprint, position, owner_seat))


## It counts from now, or from when the next match begins.
func create_timer(ticks: int, repeats := false) -> ActionNetTimer:
	_timers.append(ActionNetTimer.new(ticks, repeats))
	return _timers[-1]


## Everyone in the room, in order of seat. There is nobody if the server has none.
func members() -> Array[ActionNetMember]:
	if not session:
		return []
	var all := server.room.members() if server else session.members()
	all.sort_custom(func(a: ActionNetMember, b: ActionNetMember) -> bool: return a.seat < b.seat)
	return all


## On a server, Godot's id for the peer in a seat, for an RPC; or 0.
func peer_of(wanted_seat: int) -> int:
	return _connection.peer_of(wanted_seat) if _connection else 0


## On a server, the seat of an RPC's sender. It is 0 for a spectator.
func seat_of(peer_id: int) -> int:
	return _connection.seat_of(peer_id) if _connection else 0


## On a server, Godot's id for one who asks to join. [member transport_peer] knows its address, or
## its Steam id.
func peer_of_applicant(applicant: ActionNetApplicant) -> int:
	return _connection.link.id_of(applicant.connection) if _connection else 0


## On a server, records a replay until [method stop_recording] or the end of the match. It never
## writes over a file.
func start_recording(path: String) -> Error:
	return _files.start_recording(path) if _files else ERR_UNAVAILABLE


## Marks the replay complete.
func stop_recording() -> Error:
	return _files.stop_recording() if _files else OK


## Saves players' items to [member inventories_path] now. Gives what went wrong, or "".
func save_inventories() -> String:
	return _files.save_inventories() if _files else ""


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = -100


func _exit_tree() -> void:
	if not _is_updating():
		_clean_up("")
		_stop_lingering()


# A tap can begin and end within one frame.
func _input(event: InputEvent) -> void:
	if session and event is not InputEventMouseMotion:
		_apply_bindings(session)


func _process(_delta: float) -> void:
	if _lingering and not _lingering.linger():
		_lingering = null
	var current := _connection
	if ActionNetServer._was_told_to_stop():
		close()
		get_tree().quit()
		return
	if current and current.link.is_abandoned():
		close()
		return
	if not current:
		return
	_apply_bindings(session)
	current.update()
	_picture = null
	if _files:
		_files.update()
	if not is_inside_tree():
		_exit_tree()
	elif _parting_texts:
		close(_parting_texts[0])
	elif not current.keep_listening():
		_clean_up("")
		disconnected.emit(ActionNetSession.REASON_CLOSED, "The server's connection has closed.")
	else:
		_announce(current)


func _forget_game() -> void:
	close()
	_last_client = null


# Gives what is wrong with the game, or "".
func _make_way() -> String:
	if _is_updating():
		return "A match cannot begin inside a rule or a handler; defer the call."
	close()
	if _connection:
		return "Another match began as the last one ended."
	_stop_lingering()
	_refused = null
	transport.security = security
	var per_origin: Variant = server_options.get("peers_per_origin")
	transport.peers_per_origin = per_origin if per_origin is int else 0
	if security.is_plaintext and security.server_key:
		return "A plaintext connection cannot check the server's key."
	if multiplayer is not SceneMultiplayer:
		return "ActionNet needs the default SceneMultiplayer."
	var problem := game.check()
	if problem:
		push_error("ActionNet: %s." % problem)
	return "The game has a mistake: %s." % problem if problem else ""


func _serve(port: int, new_role: Role) -> Error:
	var problem := _make_way()
	var peer := null if problem else transport.seal(transport.listen(port))
	if not peer:
		return _fail(problem if problem else transport.problem)
	var link := ActionNetLink.new(multiplayer as SceneMultiplayer, peer)
	var handlers := Array(logic_handlers) + [_errands]
	var opened := ActionNetServer.open(
			game, link, Time.get_ticks_usec(), server_options, handlers, randi())
	var files := Files.new(opened, inventories_path)
	problem = files.load_inventories() if opened else "The server cannot open; the log says why."
	if not problem and new_role == Role.HOST:
		problem = _seat_host(opened)
	if problem:
		if opened:
			opened.leave()
		link.close()
		return _fail(problem)
	_last_client = null
	_files = files
	opened._catch_stop_signals()
	_connection = Connection.new(opened, link)
	link.seated.connect(files.save_soon)
	if new_role == Role.HOST:
		files.save_soon()
	var listener := transport
	_connection.listen_again = func() -> MultiplayerPeer: return listener.seal(listener.listen(port))
	role = new_role
	server_started.emit()
	return OK


# Gives what went wrong, or "".
func _seat_host(opened: ActionNetServer) -> String:
	if not security.is_plaintext:
		var key := security.player_key()
		if not key:
			return "Your key cannot be read; the log says why."
		opened.set_key(1, key)
	return "" if opened.host(player) else "The server has no seat for you."


func _join(address: String, port: int) -> Error:
	var problem := _make_way()
	var peer := null if problem else transport.seal(transport.reach(address, port), address, port)
	if not peer:
		return _fail(problem if problem else transport.problem)
	var link := ActionNetLink.new(multiplayer as SceneMultiplayer, peer)
	var opened := ActionNetClient.open(
			game, link, Time.get_ticks_usec(), player, client_options, logic_handlers, _last_client)
	if not opened:
		link.close()
		return _fail("The client's options are wrong; the log says how.")
	_last_address = [address, port]
	_connection = Connection.new(opened, link)
	role = Role.CLIENT
	stage_changed.emit(ActionNetSession.STAGE_GREETING)
	return OK


func _fail(message: String) -> Error:
	connection_failed.emit(message)
	return ERR_CANT_CREATE


func _is_updating() -> bool:
	return _connection != null and _connection.is_updating


# Any handler may end this match, and even begin another.
func _announce(current: Connection) -> void:
	var notices := current.news.take(session)
	current.link.admit_the_seated()
	for notice in notices:
		if _connection != current:
			return
		if notice[0] == "ticked":
			_count_tick()
		if notice[0] == "connected":
			_last_client = null
		if _connection == current:
			callv("emit_signal", notice)
	var message := current.why_ended() if _connection == current else ""
	if message:
		_end(current.session as ActionNetClient, current.news.stage, message)


func _count_tick() -> void:
	for timer: ActionNetTimer in _timers.duplicate():
		timer._count_tick()
	_timers = _timers.filter(func(timer: ActionNetTimer) -> bool: return timer.ticks_left > 0)


func _end(client: ActionNetClient, last_stage: ActionNetSession.Stage, message: String) -> void:
	var sealed := _connection.link.sealed_peer()
	_refused = sealed if sealed and sealed.has_server_key_changed() else null
	_clean_up("")
	if last_stage == ActionNetSession.STAGE_PLAYING:
		_last_client = client
		disconnected.emit(client.end_reason(), message)
	else:
		connection_failed.emit(message)


func _clean_up(text: String) -> void:
	if not _connection:
		return
	if _files:
		_files.finish()
	_files = null
	for timer in _timers:
		timer.stop()
	_timers.clear()
	_errands.waiting.clear()
	_parting_texts.clear()
	_lingering = _connection
	_connection = null
	_picture = null
	role = Role.OFFLINE
	_lingering.leave(text)
	for handler in logic_handlers:
		handler.room = null


func _stop_lingering() -> void:
	if _lingering:
		_lingering.close_now()
		_lingering = null
