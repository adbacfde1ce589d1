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

const PeerCarrier := preload("carriers/peer_carrier.gd")

## Why the last call gave null, for a player to read.
var problem := ""

## The manager sets this and the next from its own settings, before each match.
var security := ActionNetSecurity.new()
## As in [member ActionNetManagerNode.server_options], or 0 for the default.
var peers_per_origin := 0

var _ready_made: MultiplayerPeer


func _init(peer: MultiplayerPeer = null) -> void:
	_ready_made = peer


## A server's peer, or null.
func listen(_port: int) -> MultiplayerPeer:
	return _hand_over()


## A client's peer, which may still be connecting; or null.
func reach(_host: String, _port: int) -> MultiplayerPeer:
	return _hand_over()


## What the manager uses in place of a peer that one of those gave: an [ActionNetSealedPeer] over
## it, unless [member security] says otherwise. Null if that cannot be opened.
func seal(peer: MultiplayerPeer, host := "", port := 0) -> MultiplayerPeer:
	if not peer or security.is_plaintext or peer is ActionNetSealedPeer:
		return peer
	var name := ActionNetAddress.name_of(host, port) if host and not _ready_made else ""
	return _sealed_over(PeerCarrier.new(peer, name))


func _sealed_over(carrier: ActionNetSealedPeer.Carrier) -> ActionNetSealedPeer:
	var sealed := ActionNetSealedPeer.new(carrier, security, peers_per_origin)
	problem = sealed.problem
	return null if problem else sealed


func _hand_over() -> MultiplayerPeer:
	var status := MultiplayerPeer.CONNECTION_DISCONNECTED
	if _ready_made:
		status = _ready_made.get_connection_status()
	problem = "The connection is not open."
	return null if status == MultiplayerPeer.CONNECTION_DISCONNECTED else _ready_made


# Godot listens on every interface if it cannot read an address. Gives none for a name that is not found.
func _resolve_own(address: String) -> PackedStringArray:
	address = address.strip_edges()
	if address == "*" or address.is_valid_ip_address():
		return [address]
	problem = 'The server cannot listen on "%s", which is no address of this machine.' % address
	if ActionNetAddress.new(address, "1").problem or ":" in address:
		return []
	return ActionNetAddress.resolve(address)


static func _why_not_listening(port: int) -> String:
	return "Port %d cannot be opened. Another program may be using it." % port
