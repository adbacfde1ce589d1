class_name ActionNetENet
extends ActionNetTransport
## UDP, which is the default. The kit's [code]serve[/code], [code]bot[/code] and
## [code]fuzz server[/code] commands speak it too.

# For 64 seats, 128 handshakes and their like.
const _SLOTS := 320

## A server's own address or name; "*" is all of them.
var bind_address := "*"


func listen(port: int) -> MultiplayerPeer:
	var address := _resolve_own(bind_address)
	if not address:
		return null
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(address)
	problem = _why_not_listening(port)
	return peer if peer.create_server(port, _SLOTS) == OK else null


func reach(host: String, port: int) -> MultiplayerPeer:
	var address := host if host.is_valid_ip_address() else IP.resolve_hostname(host, IP.TYPE_IPV4)
	if not address:
		problem = ActionNetAddress.why_not_found(host)
		return null
	var peer := ENetMultiplayerPeer.new()
	problem = "No connection to %s can be opened." % host
	return peer if peer.create_client(address, port) == OK else null
