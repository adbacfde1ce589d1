extends RefCounted
## What an [ActionNetSealedPeer]'s datagrams travel over. A remote is an IP address, which may be "",
## and a number. On a client, the number 0 is the server wherever it may be.

@warning_ignore_start("unused_signal")
signal received(address: String, number: int, bytes: PackedByteArray)
signal lost(number: int)
@warning_ignore_restore("unused_signal")


## Emits the signals.
func poll() -> void:
	pass


func send(_address: String, _number: int, _bytes: PackedByteArray) -> void:
	pass


## The remote has completed its handshake.
func keep(_number: int) -> void:
	pass


## The remote's connection is over.
func hang_up(_number: int) -> void:
	pass


func close() -> void:
	pass


func status() -> MultiplayerPeer.ConnectionStatus:
	return MultiplayerPeer.CONNECTION_DISCONNECTED


## Godot's id for this side, once it has connected.
func own_id() -> int:
	return 1


## What a client remembers its server's key under, once it has connected; or "".
func server_name() -> String:
	return ""
