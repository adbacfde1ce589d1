extends Node
## A manager and a world with a MultiplayerAPI of their own, as if on another machine.

const Toy := preload("toy.gd")

var manager := ActionNetManagerNode.new()
var world := ActionNetWorld2D.new()
var game := Toy.new()
## Each signal of the connection's life, with its arguments.
var heard: Array[Array] = []
var greetings := []
var parcels: Array[Array] = []

var _keys := DirAccess.create_temp("actionnet-keys")


func _init(uses_web_socket := false) -> void:
	manager.transport = ActionNetENet.new()
	if uses_web_socket:
		manager.transport = ActionNetWebSocket.new()
	manager.transport.set("bind_address", "127.0.0.1")
	manager.security.key_folder = _keys.get_current_dir()
	manager.transport.security = manager.security
	manager.game = game
	world.manager = manager
	add_child(manager)
	add_child(world)
	for one: Signal in [manager.server_started, manager.connected, manager.connection_failed,
			manager.disconnected, manager.player_joined, manager.player_left]:
		one.connect(func(...arguments: Array) -> void: heard.append([str(one.get_name())] + arguments))


func _enter_tree() -> void:
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())


func _exit_tree() -> void:
	get_tree().set_multiplayer(null, get_path())


## The arguments of the last such signal, or null.
func last(signal_name: String) -> Variant:
	var found := heard.filter(func(one: Array) -> bool: return one[0] == signal_name)
	var latest: Array = found[-1] if found else []
	if latest:
		return latest.slice(1)
	return null


func has_heard(signal_name: String) -> bool:
	return last(signal_name) != null


@rpc("any_peer", "reliable")
func greet(text: String) -> void:
	greetings.append([manager.seat_of(multiplayer.get_remote_sender_id()), text])


@rpc("any_peer", "reliable")
func post(number: int, bytes := PackedByteArray()) -> void:
	parcels.append(["reliable", number, bytes])


@rpc("any_peer", "call_remote", "reliable", 3)
func post_on_channel_3(number: int) -> void:
	parcels.append(["channel 3", number])


@rpc("any_peer", "unreliable_ordered")
func post_ordered(number: int) -> void:
	parcels.append(["ordered", number])


@rpc("any_peer", "unreliable")
func post_unreliable(number: int, bytes := PackedByteArray()) -> void:
	parcels.append(["unreliable", number, bytes])


## The numbers of the parcels of that kind, as they came.
func numbers_of(kind: String) -> Array:
	return parcels.filter(func(one: Array) -> bool: return one[0] == kind).map(
			func(one: Array) -> int: return one[1])


static func free_port() -> int:
	var listener := TCPServer.new()
	listener.listen(0, "127.0.0.1")
	return listener.get_local_port()
