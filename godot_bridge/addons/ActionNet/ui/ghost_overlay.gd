extends Node2D
## Draws over a world: the outlines of the bodies that the server has confirmed, and a ring on each
## body that causes a rollback.

const _GHOST_COLOR := Color(0.3, 1.0, 1.0)
const _ROLLBACK_COLOR := Color(1.0, 0.25, 0.9)
const _MARK_MS := 400.0

var _world: ActionNetWorld2D
var _shows_ghosts: bool
# By body: when it was last mispredicted, and by how many ticks.
var _marked_ms: Dictionary[int, int] = {}
var _depths: Dictionary[int, int] = {}
var _blueprints := PackedInt64Array()
var _game: ActionNetGame


func _init(world: ActionNetWorld2D, shows_ghosts: bool, shows_rollbacks: bool) -> void:
	_world = world
	_shows_ghosts = shows_ghosts
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	if shows_rollbacks:
		world.manager.rolled_back.connect(_mark)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var ghost := _world.manager.confirmed
	if ghost and _shows_ghosts:
		for blueprint in _declared_blueprints():
			for body in ghost.movers(blueprint):
				_draw_ghost(ghost, body)
	draw_set_transform(Vector2.ZERO)
	for body: int in _marked_ms.keys():
		var age := (Time.get_ticks_msec() - _marked_ms[body]) / _MARK_MS
		var node := _world.node_of(body)
		if node and age < 1:
			_draw_mark(node.position, age, _depths[body])
		else:
			_marked_ms.erase(body)
			_depths.erase(body)


func _mark(ticks: int, body: int, _where: String) -> void:
	_marked_ms[body] = Time.get_ticks_msec()
	_depths[body] = ticks


func _declared_blueprints() -> PackedInt64Array:
	if _game != _world.manager.game:
		_game = _world.manager.game
		_blueprints.clear()
		for blueprint: Dictionary in _game.describe().blueprints:
			_blueprints.append(_game.find_blueprint(str(blueprint.name)))
	return _blueprints


func _draw_ghost(ghost: ActionNetView, body: int) -> void:
	draw_set_transform(Physics.to_pixels(ghost.position(body)), Physics.to_radians(ghost.angle(body)))
	for outline: Array in ghost.outlines(body):
		draw_polyline(PackedVector2Array(outline.map(Physics.to_pixels)), _GHOST_COLOR, 2, true)


func _draw_mark(at: Vector2, age: float, ticks: int) -> void:
	var color := Color(_ROLLBACK_COLOR, 1 - age)
	draw_circle(at, 30 + 14 * age, color, false, 3, true)
	draw_string(ThemeDB.fallback_font, at + Vector2(34, -24), str(ticks), HORIZONTAL_ALIGNMENT_LEFT,
			-1, 16, color)
