class_name SoccerGame
extends ActionNetGame
## Soccer's declarations and rules: the example to copy. It gives the same bits as the kit's C++
## soccer, so the two play together.
##
## Running, kicking and the timers are rules, which clients predict. Teams, goals, boxes and the end
## of the match are the referee's, so a client never shows a goal and then takes it back.

enum Phase { KICKOFF, PLAYING, CELEBRATING, ENDED }
enum Team { NONE, LEFT, RIGHT }

const PX := Physics.PIXEL
const CENTRE := Vector2i(640 * PX, 360 * PX)
## Between the centres of a player and a ball that it can kick.
const REACH := 56 * PX
const RUNNING_FORCE := 2_000_000
const DIAGONAL_FORCE := 1_414_000
const KICK_IMPULSE := 300_000
const AUDIBLE_SPEED := 100 * PX
const ROWS: Array[int] = [-60, 60, -180, 180]

const MATCH_TICKS := 5 * 60 * 60
const KICKOFF_TICKS := 120
const CELEBRATION_TICKS := 180
const INTERVAL_TICKS := 600
const KICK_WAIT_TICKS := 20

# The walls have the ids 1 to 4, and what is spawned at the start has the next.
const THE_BALL := 5
const THE_LEFT_GOAL := 6
const THE_RIGHT_GOAL := 7

var ball := add_blueprint("ball", _scene("ball"), SPAWN_AT_START)
var left_goal := add_blueprint("left_goal", _scene("left_goal"), SPAWN_AT_START)
var right_goal := add_blueprint("right_goal", _scene("right_goal"), SPAWN_AT_START)
var bank := add_blueprint("bank", _scene("bank"))
var corner := add_blueprint("corner", _scene("corner"))
var runner := add_blueprint("player", _scene("player"), SPAWN_PER_PLAYER)
var box := add_blueprint("box", _scene("box"))

var left := add_button("left")
var right := add_button("right")
var up := add_button("up")
var down := add_button("down")
var kick := add_button("kick")
var drop_box := add_button("box")

# Times are in ticks.
var phase := add_world_variable("phase")
var timer := add_world_variable("timer", KICKOFF_TICKS)
var clock := add_world_variable("clock", MATCH_TICKS)
var left_score := add_world_variable("left_score")
var right_score := add_world_variable("right_score")
var team := add_player_variable("team")
var kick_wait := add_player_variable("kick_wait")
var box_wait := add_player_variable("box_wait")
var life := add_body_variable("life")

var kicked := add_effect("kick")
var bounced := add_effect("bounce")
var scored := add_effect("goal")
var whistled := add_effect("whistle")

var assign := add_command("assign", 2)
var goal := add_command("goal", 1)
var kickoff := add_command("kickoff", 1)
var finish := add_command("finish")


func _init() -> void:
	game_name = "soccer"
	solver_revision = 1 # That of the C++ game, which it plays with.
	max_players = 64
	world_size = Physics.vec2(1280, 720)
	grace_ms = 10_000


func _make_logic() -> LogicHandler:
	return SoccerReferee.new(self)


func _make_bot() -> ActionNetBot:
	return SoccerBot.new(self)


func _start(sim: ActionNetSimulation) -> void:
	for x: int in [30, 1250]:
		for y: int in [125, 595]:
			sim.spawn(bank, Physics.vec2(x, y))
	# Cut corners, so that the ball cannot be shut in one.
	for x: int in [60, 1220]:
		for y: int in [0, 720]:
			sim.spawn(corner, Physics.vec2(x, y), 0, Physics.degrees(45))


# [games.soccer-play]
func _before_physics(sim: ActionNetSimulation) -> void:
	for seat in sim.seats():
		_count_down_for(sim, kick_wait, seat)
		_count_down_for(sim, box_wait, seat)
		var body := sim.body_of(seat)
		if sim.world_var(phase) == Phase.KICKOFF or not sim.has_body(body):
			continue
		var way := Vector2i(sim.button_axis(seat, left, right), sim.button_axis(seat, up, down))
		sim.apply_force(body, way * (DIAGONAL_FORCE if way.x and way.y else RUNNING_FORCE))
		if sim.is_just_pressed(seat, kick) and sim.player_var(kick_wait, seat) <= 0:
			_try_kick(sim, seat, sim.position(body))


# [games.soccer-time]
func _after_physics(sim: ActionNetSimulation, events: Array[ActionNetEvent]) -> void:
	for event in events:
		var other := event.other(THE_BALL)
		if other and event.kind == ActionNetEvent.CONTACT_BEGIN and event.speed >= AUDIBLE_SPEED:
			sim.emit_effect(bounced, other, event.point, event.speed)
	for dropped in sim.movers(box):
		if sim.body_var(life, dropped) == 1:
			sim.despawn(dropped)
		elif sim.body_var(life, dropped) > 1:
			sim.increase_body_var(life, dropped, -1)
	_count_down(sim, timer)
	if sim.world_var(phase) != Phase.ENDED:
		_count_down(sim, clock)
	if sim.world_var(phase) == Phase.KICKOFF and sim.world_var(timer) <= 0:
		sim.set_world_var(phase, Phase.PLAYING)
		sim.emit_effect(whistled)


# [games.soccer-commands]
func _command(sim: ActionNetSimulation, given: int, arguments: PackedInt64Array) -> void:
	if given == assign and sim.has_player(arguments[0]):
		sim.set_player_var(team, arguments[0], arguments[1])
		_line_up(sim, arguments[0])
	elif given == goal:
		var scorer := Team.LEFT if arguments[0] == Team.LEFT else Team.RIGHT
		sim.increase_world_var(left_score if scorer == Team.LEFT else right_score, 1)
		_begin_phase(sim, Phase.CELEBRATING, CELEBRATION_TICKS)
		sim.emit_effect(scored, scorer)
	elif given == kickoff:
		_kick_off(sim, arguments[0])
	elif given == finish:
		_begin_phase(sim, Phase.ENDED, INTERVAL_TICKS)
		sim.emit_effect(whistled, 1)


func _try_kick(sim: ActionNetSimulation, seat: int, from: Vector2i) -> void:
	sim.set_player_var(kick_wait, seat, KICK_WAIT_TICKS)
	var target := sim.position(THE_BALL)
	if sim.has_body(THE_BALL) and Physics.length(target - from) <= REACH:
		sim.apply_impulse(THE_BALL, Physics.along(Physics.normalise(target - from), KICK_IMPULSE))
		sim.emit_effect(kicked, seat, target)


func _begin_phase(sim: ActionNetSimulation, next: Phase, ticks: int) -> void:
	sim.set_world_var(phase, next)
	sim.set_world_var(timer, ticks)


func _kick_off(sim: ActionNetSimulation, offset: int) -> void:
	if sim.world_var(phase) == Phase.ENDED:
		sim.set_world_var(left_score, 0)
		sim.set_world_var(right_score, 0)
		sim.set_world_var(clock, MATCH_TICKS)
	_begin_phase(sim, Phase.KICKOFF, KICKOFF_TICKS)
	for dropped in sim.movers(box):
		sim.despawn(dropped)
	_place_at_rest(sim, THE_BALL, CENTRE + Vector2i(0, clampi(offset, -300 * PX, 300 * PX)))
	for seat in sim.seats():
		_line_up(sim, seat)


func _line_up(sim: ActionNetSimulation, seat: int) -> void:
	var side := sim.player_var(team, seat)
	if side != Team.LEFT and side != Team.RIGHT:
		return
	var rank := 0
	for other in sim.seats():
		if other < seat and sim.player_var(team, other) == side:
			rank = mini(rank + 1, 31)
	var back := 140 + 55 * Physics.div_trunc(rank, 4)
	var spot := Physics.vec2(-back if side == Team.LEFT else back, ROWS[rank % 4])
	_place_at_rest(sim, sim.body_of(seat), CENTRE + spot)


static func _place_at_rest(sim: ActionNetSimulation, body: int, position: Vector2i) -> void:
	sim.teleport(body, position, 0)
	sim.set_velocity(body, Vector2i.ZERO, 0)


static func _count_down(sim: ActionNetSimulation, variable: int) -> void:
	if sim.world_var(variable) > 0:
		sim.increase_world_var(variable, -1)


static func _count_down_for(sim: ActionNetSimulation, variable: int, seat: int) -> void:
	if sim.player_var(variable, seat) > 0:
		sim.increase_player_var(variable, seat, -1)


# The scenes' looks name this class, so they cannot be preloaded by it.
static func _scene(name: String) -> PackedScene:
	return load("res://addons/ActionNetDemo/soccer/bodies/%s.tscn" % name)
