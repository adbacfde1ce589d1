extends RefCounted
## What has happened in a session since the last frame, as the manager's signals.
##
## Each notice is an Array of a signal's name and its arguments. Only [code]stage_changed[/code]
## comes before [code]connected[/code], so a game that sets itself up then has missed nothing.

## On a server, with the link's number for a connection that is no longer in the room.
signal unseated(number: int)

const _MOST_TICKS := 10_000

## The last that was told of.
var stage := ActionNetSession.STAGE_GREETING
## On a server: by seat, the link's number for its connection.
var numbers: Dictionary[int, int] = {}

var _tick := 0
var _seats := PackedInt64Array()
var _held: Array[Array] = []


func take(session: ActionNetSession) -> Array[Array]:
	var notices := _of_stage(session)
	_hold(session.take_notices())
	if stage == ActionNetSession.STAGE_PLAYING:
		notices += _of_seats(session.confirmed.seats()) + _held + _of_ticks(session.predicted.tick())
		_held = []
	return notices


func _of_stage(session: ActionNetSession) -> Array[Array]:
	var notices: Array[Array] = []
	if session.stage() == stage or session.stage() == ActionNetSession.STAGE_ENDED:
		return notices
	stage = session.stage()
	_tick = session.predicted.tick()
	if session is ActionNetClient:
		notices.append(["stage_changed", stage])
	if stage == ActionNetSession.STAGE_PLAYING:
		notices.append(["connected"])
	return notices


func _hold(notices: Array) -> void:
	for notice: Array in notices:
		match notice:
			["_seated", var number, var seat]:
				numbers[seat] = number
			["_unseated", var number, var seat]:
				if numbers.get(seat) == number:
					numbers.erase(seat)
				unseated.emit(number)
			_:
				_held.append(notice)


func _of_seats(seats: PackedInt64Array) -> Array[Array]:
	var notices: Array[Array] = []
	for seat in _seats:
		if seat not in seats:
			notices.append(["player_left", seat])
	for seat in seats:
		if seat not in _seats:
			notices.append(["player_joined", seat])
	_seats = seats
	return notices


func _of_ticks(tick: int) -> Array[Array]:
	var notices: Array[Array] = []
	# Ticks wrap at 32 bits, and a healed client may go back.
	var ahead := (tick - _tick) & 0xFFFF_FFFF
	if ahead < 1 << 31:
		_tick = tick
		notices.resize(mini(ahead, _MOST_TICKS))
		notices.fill(["ticked"])
	return notices
