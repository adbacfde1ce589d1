class_name ActionNetWebSocket
extends ActionNetTransport
## WebSocket, for where UDP does not get through. A lost packet holds up those behind it.

# A second of the fastest that a server sends.
const _BUFFER_BYTES := 1 << 18

## A server's own address or name; "*" is all of them.
var bind_address := "*"
## With these it is WSS.
var tls: TLSOptions


func listen(port: int) -> MultiplayerPeer:
	var addresses := _resolve_own(bind_address)
	if not addresses:
		return null
	var peer := _new_peer()
	problem = _why_not_listening(port)
	return peer if peer.create_server(port, addresses[0], tls) == OK else null


func reach(host: String, port: int) -> MultiplayerPeer:
	var peer := _new_peer()
	var url := "%s://%s:%d" % ["wss" if tls else "ws", "[%s]" % host if ":" in host else host, port]
	problem = "No connection to %s can be opened." % host
	return peer if peer.create_client(url, tls) == OK else null


static func _new_peer() -> WebSocketMultiplayerPeer:
	var peer := WebSocketMultiplayerPeer.new()
	peer.inbound_buffer_size = _BUFFER_BYTES
	peer.outbound_buffer_size = _BUFFER_BYTES
	peer.handshake_timeout = 10
	return peer
