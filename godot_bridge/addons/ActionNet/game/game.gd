class_name ActionNetGame
extends ActionNetSchema
## A game: what it declares, and the rules that every machine runs.
##
## [codeblock]
## class_name Sumo
## extends ActionNetGame
##
## var wrestler := add_blueprint("wrestler", preload("wrestler.tscn"), SPAWN_PER_PLAYER)
## var lean := add_axis("lean")
##
## func _before_physics(sim: ActionNetSimulation) -> void:
##     for seat in sim.seats():
##         sim.apply_force(sim.body_of(seat), Vector2i(3000 * sim.axis(seat, lean), 0))
## [/codeblock]
## Rules run again in every rollback. So they use only integers, touch no node, and keep all that
## they remember in declared variables; [method ActionNetTools.sync_test] finds what does not.

## A rule, a [LogicHandler] or a bot has made a mistake. Each is told once, and is printed too.
signal script_failed(message: String)

const ErrorWatch := preload("error_watch.gd")
const SceneCheck := preload("scene_check.gd")

## Replays, vectors and servers know the game by this.
var game_name := "game"
## Raise it when the rules change, since the schema's hash cannot see them.
var version := 1
## Up to 64.
var max_players := 8
## Revision 1 of the physics has only circles and boxes. A replay keeps the one that it was made with.
var solver_revision := 2
## From 20 to 240.
var tick_rate := 60
## Such as [code]Physics.vec2(0, 500)[/code], in pixels per second squared.
var gravity := Vector2i.ZERO
## Walls stand around (0, 0) to here. With zero there are none.
var world_size := Vector2i.ZERO
## In thousandths.
var wall_restitution := 0
## In thousandths.
var wall_friction := 0
## Slower impacts do not bounce.
var bounce_threshold := 50 * Physics.PIXEL
## A supported body sleeps if it stays slower. At 0 none does.
var sleep_speed := 500
## A player is sent only the bodies within this distance. With 0 it sees everything.
var sight_radius := 0
## How much further a body may go before it is hidden again.
var sight_margin := 0

## Players wait for [method ActionNetRoom.start_round]; see [ActionNetReadyUp].
var has_lobby := false
## Otherwise one who comes during a round waits for the next.
var admits_late := true
## How long a player who drops keeps its seat and its body.
var grace_ms := 60_000
## How many may watch.
var max_spectators := 16
## How far back a shot may claim to have been aimed.
var rewind_ms := 500

var _scenes: Dictionary[int, PackedScene] = {}


## Declares a kind of body, from a scene whose root is an [ActionNetPhysObject2D]. Only the root's
## physical properties are in the schema, so the scene may move and its look may change.
func add_blueprint(
		name: String, scene: PackedScene, when: SpawnWhen = SPAWN_BY_COMMAND) -> int:
	var root: Node = scene.instantiate() if scene else null
	var body := root as ActionNetPhysObject2D
	if not body:
		_actionnet_refuse('blueprint "%s": its scene needs an ActionNetPhysObject2D as its root' % name)
	elif SceneCheck.fault_of_body(body):
		_actionnet_refuse('blueprint "%s": %s' % [name, SceneCheck.fault_of_body(body)])
	var blueprint := add_body(name, when, body.fields() if body else {})
	if body:
		set_scene(blueprint, scene)
	if root:
		root.free()
	return blueprint


## Declares each [ActionNetPhysObject2D] in the scene as a blueprint that is spawned at the start
## where it stands. Its name is its path, such as "Walls/Left". Nodes that group them must be left at
## the origin, since adding up transforms takes floats. Any other physics, such as a tile map that
## collides, is a mistake, unless its node is in the group "actionnet_ignored".
func add_level(scene: PackedScene) -> void:
	var root: Node = scene.instantiate() if scene else null
	if root is ActionNetPhysObject2D:
		_actionnet_refuse("a level's root cannot be a body; use add_blueprint(), or put it below a Node2D")
	elif not root or _actionnet_add_bodies(root, "", true) == 0:
		_actionnet_refuse("the level has no ActionNetPhysObject2D")
	if root:
		root.free()


## Gives a blueprint another look, and leaves its body as it was declared.
func set_scene(blueprint: int, scene: PackedScene) -> void:
	_scenes[blueprint] = scene


## Null if it has none.
func scene_of(blueprint: int) -> PackedScene:
	return _scenes.get(blueprint)


## A rule: once, after the blueprints that are spawned at the start.
func _start(_sim: ActionNetSimulation) -> void:
	pass


## A rule: after a player's bodies are spawned.
func _joined(_sim: ActionNetSimulation, _seat: int) -> void:
	pass


## A rule: before a player and its bodies are removed.
func _leaving(_sim: ActionNetSimulation, _seat: int) -> void:
	pass


## A rule: in each tick, where inputs become forces.
func _before_physics(_sim: ActionNetSimulation) -> void:
	pass


## A rule: in each tick, with what has touched.
func _after_physics(_sim: ActionNetSimulation, _events: Array[ActionNetEvent]) -> void:
	pass


## A rule: carries out one of the game's own commands.
func _command(_sim: ActionNetSimulation, _given: int, _arguments: PackedInt64Array) -> void:
	pass


## Whether a body that is [constant ActionNetSchema.SEEN_BY_CUSTOM] is sent to a seat.
func _shows_body(_view: ActionNetView, _seat: int, _body: int, is_near: bool) -> bool:
	return is_near


## The same, for an effect.
func _shows_effect(
		_view: ActionNetView, _seat: int, _effect: ActionNetEffect, is_near: bool) -> bool:
	return is_near


## Override it to give a new one of the game's own logic, for each server and client. If it then
## fails or gives null, no server opens.
func _make_logic() -> LogicHandler:
	return null


## Override it to give a new bot. Otherwise bots press things at random.
func _make_bot() -> ActionNetBot:
	return null


static func _static_init() -> void:
	if not Engine.is_editor_hint():
		OS.add_logger(ErrorWatch.new())


static func _actionnet_is_overridden(object: Object, function: String) -> bool:
	var script: Script = object.get_script()
	return script.get_script_method_list().filter(
			func(method: Dictionary) -> bool: return method.name == function).size() > 1


static func _actionnet_packed_alone(node: Node) -> PackedScene:
	node.scene_file_path = ""
	for part in node.find_children("*", "", true, false):
		part.scene_file_path = ""
		part.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	return scene


# Gives how many it found. `prefix` is the node's path and a slash, or "" for the root.
func _actionnet_add_bodies(node: Node, prefix: String, is_in_place: bool) -> int:
	var fault := SceneCheck.fault_of_scenery(node)
	if fault:
		_actionnet_refuse('the level\'s node "%s": %s' % [prefix.trim_suffix("/") if prefix else str(node.name), fault])
	is_in_place = is_in_place and not SceneCheck.is_moved(node)
	var count := 0
	for child in node.get_children():
		var path := prefix + child.name
		if child.is_in_group(SceneCheck.IGNORED):
			continue
		if child is not ActionNetPhysObject2D:
			count += _actionnet_add_bodies(child, path + "/", is_in_place)
			continue
		count += 1
		if is_in_place:
			add_blueprint(path, _actionnet_packed_alone(child), SPAWN_AT_START)
		else:
			_actionnet_refuse('the level\'s body "%s" is below a node that is moved; move the body' % path)
	return count


# The extension calls the rest.
func _actionnet_settings() -> Dictionary:
	return {
		name = game_name,
		version = version,
		max_players = max_players,
		room = {radius = sight_radius, margin = sight_margin},
		settings = {
			solver = solver_revision,
			tick_rate = tick_rate,
			gravity = gravity,
			size = world_size,
			wall_restitution = wall_restitution,
			wall_friction = wall_friction,
			bounce_threshold = bounce_threshold,
			sleep_speed = sleep_speed,
		},
	}


func _actionnet_room_options() -> Dictionary:
	return {
		has_lobby = has_lobby,
		admits_late = admits_late,
		grace_ms = grace_ms,
		spectators = max_spectators,
		rewind_ms = rewind_ms,
	}


func _actionnet_adopt(schema: Dictionary, options: Dictionary) -> void:
	game_name = schema.name
	version = schema.version
	max_players = schema.max_players
	sight_radius = schema.room.radius
	sight_margin = schema.room.margin
	world_size = schema.settings.size
	solver_revision = schema.settings.solver
	max_spectators = options.spectators
	var same_names: Dictionary = schema.settings
	for setting: String in same_names.merged(options):
		if setting in self:
			set(setting, options.get(setting, same_names.get(setting)))


func _actionnet_overrides(function: String) -> bool:
	return _actionnet_is_overridden(self, function)


# A release export reports no error, so null is the only sign of one.
func _actionnet_accepts_logic(made: Variant) -> bool:
	return made is LogicHandler or not _actionnet_overrides("_make_logic")


func _actionnet_seat_bot(seat: int, bot_seed: int) -> ActionNetBot:
	var bot := _make_bot()
	if bot:
		bot.seat = seat
		bot.random.seed = bot_seed
	return bot


func _actionnet_report_fault(message: String) -> void:
	push_error(message)
	script_failed.emit(message)
