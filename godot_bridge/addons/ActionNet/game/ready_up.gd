class_name ActionNetReadyUp
extends LogicHandler
## Starts a round when everyone in the lobby is ready, or when enough have been ready for a while.

var _least_players: int
var _countdown_ticks: int
var _most_wait_ticks: int
var _waited_ticks := 0


## With a [param most_wait_ticks] of 0, it waits for everyone for ever.
func _init(least_players := 2, countdown_ticks := 120, most_wait_ticks := 1800) -> void:
	_least_players = least_players
	_countdown_ticks = countdown_ticks
	_most_wait_ticks = most_wait_ticks


func _server_tick(_server: ActionNetAuthority, _events: Array[ActionNetEvent]) -> void:
	if room.round_number() != 0 or room.members().filter(_is_ready).size() < _least_players:
		_waited_ticks = 0
		return
	_waited_ticks += 1
	if room.is_everyone_ready() or _waited_ticks == _most_wait_ticks:
		room.start_round(0, _countdown_ticks)


static func _is_ready(member: ActionNetMember) -> bool:
	return member.seat != 0 and member.is_ready and not member.is_away
