class_name ActionNetENet
extends ActionNetTransport
## UDP over IPv4 and IPv6, which is the default. The kit's [code]serve[/code], [code]bot[/code] and
## [code]fuzz server[/code] commands speak it too.
##
## ENet's own headers cannot be authenticated, so only a plaintext match is framed by ENet.

const UdpCarrier := preload("carriers/udp_carrier.gd")

# For 64 seats, 128 handshakes and their like.
const _SLOTS := 320

## A server's own address or name; "*" is all of them.
var bind_address := "*"


func listen(port: int) -> MultiplayerPeer:
	var addresses := _resolve_own(bind_address)
	if not addresses:
		return null
	problem = _why_not_listening(port)
	if not security.is_plaintext:
		var carrier := UdpCarrier.new()
		return _sealed_over(carrier) if carrier.listen(addresses, port) else null
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(addresses[0])
	return peer if peer.create_server(port, _SLOTS) == OK else null


func reach(host: String, port: int) -> MultiplayerPeer:
	var addresses := ActionNetAddress.resolve(host)
	if not addresses:
		problem = ActionNetAddress.why_not_found(host)
		return null
	problem = "No connection to %s can be opened." % host
	if not security.is_plaintext:
		var carrier := UdpCarrier.new()
		return _sealed_over(carrier) if carrier.reach(addresses, port, ActionNetAddress.name_of(host, port)) else null
	var peer := ENetMultiplayerPeer.new()
	return peer if peer.create_client(addresses[0], port) == OK else null
