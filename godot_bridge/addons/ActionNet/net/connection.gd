extends RefCounted
## A session on its link, from its opening to its last goodbye.

# For so long after leaving, goodbyes are repeated and the socket stays open.
const LINGER_MS := 400
# A process that is ending cannot linger. This gives the other side a few frames to read.
const LAST_PAUSE_MS := 60

const LISTEN_EVERY_MS := 500
const MOST_LISTENS := 6

const News := preload("news.gd")

var session: ActionNetSession
var link: ActionNetLink
var news := News.new()
## Whether a rule or a [LogicHandler] may be running.
var is_updating := false
## On a server, it gives a new peer or null.
var listen_again: Callable

var _closes_at_ms := 0
var _listens_at_ms := 0
var _failed_listens := 0


func _init(opened: ActionNetSession, over: ActionNetLink) -> void:
	session = opened
	link = over
	link.received.connect(session.receive)
	link.authenticated.connect(session.set_key)
	link.lost.connect(session.lose)
	news.unseated.connect(link.shut_out)


func update() -> void:
	is_updating = true
	session._wait_for_link(link.is_connecting())
	session.update(Time.get_ticks_usec())
	link.close_the_overdue()
	is_updating = false


## Godot's ENet closes a server when a send fails, as when a network goes away. Call this once a
## frame to listen again. False if that keeps failing.
func keep_listening() -> bool:
	var now := Time.get_ticks_msec()
	if not listen_again.is_valid() or not link.is_closed() or now < _listens_at_ms:
		return true
	if _failed_listens == 0:
		push_error("ActionNet: the server's connection has closed, and its players are cut off. It will listen again.")
	_listens_at_ms = now + LISTEN_EVERY_MS
	var peer: MultiplayerPeer = listen_again.call()
	_failed_listens = 0 if peer else _failed_listens + 1
	if peer:
		link.replace_peer(peer)
	return _failed_listens < MOST_LISTENS


## Why a client's match is over, for its player; or "" if it goes on.
func why_ended() -> String:
	var client := session as ActionNetClient
	var sealed := link.sealed_peer()
	if client and sealed and sealed.problem and news.stage == ActionNetSession.STAGE_GREETING and not client._has_servers_word():
		return sealed.problem
	if client and client.stage() == ActionNetSession.STAGE_ENDED:
		return client.end_message()
	if client and news.stage == ActionNetSession.STAGE_GREETING and link.is_closed():
		return "The server could not be reached, or closed the connection at once. Check its address, and that it is running."
	return ""


## On a server, Godot's id for the peer in a seat; or 0.
func peer_of(seat: int) -> int:
	if seat in news.numbers:
		return link.id_of(news.numbers[seat])
	return int(session is ActionNetServer and seat != 0 and seat == session.seat())


## On a server, the seat of the peer with that id; or 0.
func seat_of(peer_id: int) -> int:
	for seat: int in news.numbers.keys() + [session.seat()]:
		if peer_id != 0 and peer_of(seat) == peer_id:
			return seat
	return 0


func leave(text: String) -> void:
	session.worsen_link(0, 0, 0)
	session.leave(text)
	update()
	_closes_at_ms = Time.get_ticks_msec() + LINGER_MS


## After leaving, in place of [method update]. False once it has closed.
func linger() -> bool:
	update()
	session.take_notices()
	if Time.get_ticks_msec() < _closes_at_ms and not link.is_closed():
		return true
	link.close()
	return false


## After leaving, if there is no time to linger.
func close_now() -> void:
	if not link.is_closed():
		OS.delay_msec(LAST_PAUSE_MS)
	link.close()
