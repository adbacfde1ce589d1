extends RefCounted
## Finds what a blueprint's or a level's scene has that would silently take no part in the match.

## A node in this group is passed over, with all that is below it.
const IGNORED := &"actionnet_ignored"


## What is wrong with a body and its look, or "".
static func fault_of_body(body: ActionNetPhysObject2D) -> String:
	# Both shapes are symmetric, so a mirrored one is the same.
	if not body.scale.abs().is_equal_approx(Vector2.ONE) or not is_zero_approx(body.skew):
		return "it is scaled or skewed, and a body never is; change its radius or size"
	return _fault_of_look(body, body)


## What is wrong with a node of a level that is neither a body nor below one, or "".
static func fault_of_scenery(node: Node) -> String:
	if node is CollisionObject2D or _is_physics(node):
		return "it is " + _refusal_of(node)
	return ""


## Whether what is below it is anywhere but where its own position says.
static func is_moved(node: Node) -> bool:
	if node is CanvasLayer:
		return (node as CanvasLayer).transform != Transform2D.IDENTITY
	return node is CanvasItem and (node as CanvasItem).get_transform() != Transform2D.IDENTITY


# An Area2D may be part of a look, as for picking with the mouse.
static func _fault_of_look(node: Node, body: Node) -> String:
	for child in node.get_children():
		if child.is_in_group(IGNORED):
			continue
		var path := body.get_path_to(child)
		if child is ActionNetPhysObject2D:
			return 'it has another body, "%s", below it; put the two side by side' % path
		if _is_physics(child) and node is not Area2D:
			return '"%s" is %s' % [path, _refusal_of(child)]
		var fault := _fault_of_look(child, body)
		if fault:
			return fault
	return ""


static func _refusal_of(node: Node) -> String:
	var kind := node.get_class() + (" with a physics layer" if "tile_set" in node else "")
	return 'a %s, which cannot be imported; use ActionNetPhysObject2D, or put it in the group "%s"' % [kind, IGNORED]


static func _is_physics(node: Node) -> bool:
	if node.is_class("TileMapLayer") or node.is_class("TileMap"):
		var tiles: TileSet = node.get("tile_set")
		return tiles != null and tiles.get_physics_layers_count() > 0 and node.get("collision_enabled") != false
	return (node is PhysicsBody2D or node is CollisionShape2D or node is CollisionPolygon2D
			or node is Joint2D)
