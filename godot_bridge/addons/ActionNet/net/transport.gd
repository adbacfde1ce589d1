class_name ActionNetTransport
extends RefCounted
## Gives the manager its [MultiplayerPeer].
##
## [ActionNetENet] and [ActionNetWebSocket] make their own. For any other kind, such as WebRTC or
## Steam, set the peer up as its documentation says, and hand it over:
## [codeblock]
## ActionNetManager.transport = ActionNetTransport.new(peer)
## [/codeblock]
## It is closed with its match, so hand over a new one before you join or rejoin again.

## Why the last call gave null, for a player to read.
var problem := ""

var _ready_made: MultiplayerPeer


func _init(peer: MultiplayerPeer = null) -> void:
	_ready_made = peer


## A server's peer, or null.
func listen(_port: int) -> MultiplayerPeer:
	return _hand_over()


## A client's peer, which may still be connecting; or null.
func reach(_host: String, _port: int) -> MultiplayerPeer:
	return _hand_over()


func _hand_over() -> MultiplayerPeer:
	var status := MultiplayerPeer.CONNECTION_DISCONNECTED
	if _ready_made:
		status = _ready_made.get_connection_status()
	problem = "The connection is not open."
	return null if status == MultiplayerPeer.CONNECTION_DISCONNECTED else _ready_made


# Godot listens on every interface if it cannot read an address. Gives "" for one that is not found.
func _resolve_own(address: String) -> String:
	address = address.strip_edges()
	if address == "*" or address.is_valid_ip_address():
		return address
	problem = 'The server cannot listen on "%s", which is no address of this machine.' % address
	if ActionNetAddress.new(address, "1").problem or ":" in address:
		return ""
	return IP.resolve_hostname(address, IP.TYPE_IPV4)


static func _why_not_listening(port: int) -> String:
	return "Port %d cannot be opened. Another program may be using it." % port
