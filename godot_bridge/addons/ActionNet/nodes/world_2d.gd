class_name ActionNetWorld2D
extends Node2D
## Shows the match: it has an instance of a blueprint's scene for each body, and moves it in every frame.
##
## Its own transform places the world, at one unit to the pixel. Movement is blended between
## ticks, and the jump of a rollback is spread over the next frames. It owns those nodes: one that
## you free is replaced, since its body is still there.

## A node has begun to show a body.
signal body_appeared(node: ActionNetPhysObject2D)

## Every world is in this group.
const GROUP := &"actionnet_worlds"
const _MOST_POOLED := 256

## Leave it empty for the autoload.
@export var manager: ActionNetManagerNode

var _shown: ActionNetPicture
var _level_edits := -1
var _movers: Dictionary[int, ActionNetPhysObject2D] = {}
var _statics: Dictionary[int, ActionNetPhysObject2D] = {}
# By blueprint, and then by the body that each showed last.
var _pools: Dictionary[int, Dictionary] = {}


## The node that shows a body, or null.
func node_of(body: int) -> ActionNetPhysObject2D:
	return _movers.get(body, _statics.get(body))


## The node of the body of the player on this machine, or null. Have a camera follow it.
func own_node() -> ActionNetPhysObject2D:
	return node_of(manager.predicted.body_of(manager.seat)) if manager.session else null


func _ready() -> void:
	add_to_group(GROUP)
	process_priority = -50
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	if not manager:
		manager = ActionNetManagerNode.autoload_for(self)
	set_process(manager != null)


func _process(_delta: float) -> void:
	var picture := manager.picture
	if picture != _shown:
		_free_all()
		_shown = picture
	if not picture:
		return
	if picture.level_edits() != _level_edits:
		_level_edits = picture.level_edits()
		_follow(_statics, picture.static_poses())
	_follow(_movers, picture.moving_poses())


func _follow(nodes: Dictionary[int, ActionNetPhysObject2D], poses: PackedInt64Array) -> void:
	var places: Dictionary[int, int] = {}
	for at in range(0, poses.size(), ActionNetPicture.POSE_SIZE):
		places[poses[at]] = at
	var displaced: Dictionary[Vector2i, int] = {}
	# A predicted spawn may have guessed an id that the server then gave to something else.
	for body: int in nodes.keys():
		var node: ActionNetPhysObject2D = nodes.get(body)
		if node and (body not in places or node.blueprint != poses[places[body] + 1]
				or node.owner_seat != poses[places[body] + 2]):
			nodes.erase(body)
			if body in places:
				displaced[Vector2i(node.blueprint, node.owner_seat)] = body
			_put_in_pool(node)
	var heirs := _heirs_of(displaced, nodes, poses)
	for body in places:
		var at := places[body]
		var node: ActionNetPhysObject2D = nodes.get(body)
		if not node:
			node = heirs[body] if body in heirs else _take_from_pool(poses[at + 1], body)
		if not node:
			continue
		node.position = Vector2(poses[at + 3], poses[at + 4]) / Physics.PIXEL
		node.rotation = Physics.to_radians(poses[at + 5])
		if body not in nodes:
			nodes[body] = node
			node._show_body(body, poses[at + 1], poses[at + 2])
			body_appeared.emit(node)


# A node whose guess was wrong goes on showing its owner's spawn, under the id that that really has.
# `displaced` has the ids that such nodes showed, by blueprint and owner.
func _heirs_of(
		displaced: Dictionary[Vector2i, int], nodes: Dictionary[int, ActionNetPhysObject2D],
		poses: PackedInt64Array) -> Dictionary[int, ActionNetPhysObject2D]:
	var heirs: Dictionary[int, ActionNetPhysObject2D] = {}
	for at in range(0, poses.size() if displaced else 0, ActionNetPicture.POSE_SIZE):
		var kind := Vector2i(poses[at + 1], poses[at + 2])
		if poses[at] not in nodes and kind in displaced:
			heirs[poses[at]] = _take_from_pool(kind.x, displaced[kind])
			displaced.erase(kind)
	return heirs


# A body that comes back gets the node that it had, if that is still free.
func _take_from_pool(blueprint: int, body: int) -> ActionNetPhysObject2D:
	var pool: Dictionary = _pools.get_or_add(blueprint, {})
	if pool.is_empty():
		return _instantiate(blueprint)
	var last_body: int = body if body in pool else pool.keys()[0]
	var node: ActionNetPhysObject2D = pool[last_body]
	pool.erase(last_body)
	return node


func _put_in_pool(node: ActionNetPhysObject2D) -> void:
	var pool := _pools[node.blueprint]
	node._retire()
	if pool.size() < _MOST_POOLED and node._last_body not in pool:
		pool[node._last_body] = node
	else:
		_discard(node)


func _discard(node: ActionNetPhysObject2D) -> void:
	node._dying.disconnect(_forget)
	node.queue_free()


func _instantiate(blueprint: int) -> ActionNetPhysObject2D:
	var scene := manager.game.scene_of(blueprint)
	if not scene:
		return null
	var root := scene.instantiate()
	var node := root as ActionNetPhysObject2D
	# Any scene will do as a look.
	if not node:
		node = ActionNetPhysObject2D.new()
		node.color = Color.TRANSPARENT
		node.add_child(root)
	node.manager = manager
	node._dying.connect(_forget)
	add_child(node)
	return node


func _forget(node: ActionNetPhysObject2D) -> void:
	for nodes: Dictionary in [_movers, _statics, _pools[node.blueprint]]:
		if nodes.get(node._last_body) == node:
			nodes.erase(node._last_body)
	_level_edits = -1


func _free_all() -> void:
	_follow(_movers, PackedInt64Array())
	_follow(_statics, PackedInt64Array())
	for pool: Dictionary in _pools.values():
		for node: ActionNetPhysObject2D in pool.values():
			_discard(node)
	_pools.clear()
	_level_edits = -1
