extends "support/suite.gd"
## What a level has is imported, or refused.


func _body(body_name: String) -> ActionNetPhysObject2D:
	var body := ActionNetPhysObject2D.new()
	body.name = body_name
	return body


func _tiles(has_physics: bool) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	if has_physics:
		layer.tile_set.add_physics_layer()
	return layer


func _with(parent: Node, child: Node) -> Node:
	parent.add_child(child, true)
	return parent


func _changed(node: Node, property: String, value: Variant) -> Node:
	node.set(property, value)
	return node


func _packed(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _check(root: Node) -> String:
	var game := ActionNetGame.new()
	game.add_level(_packed(root))
	return game.check()


func _check_beside_a_floor(node: Node) -> String:
	return _check(_with(_with(Node2D.new(), _body("Floor")), node))


func test_what_cannot_be_imported_is_named() -> void:
	var cases: Dictionary[Node, String] = {
		_tiles(true): "TileMapLayer with a physics layer",
		_with(StaticBody2D.new(), CollisionPolygon2D.new()): "StaticBody2D",
		Area2D.new(): "Area2D",
		_with(_body("A"), CollisionPolygon2D.new()): "CollisionPolygon2D",
		_with(_body("A"), CollisionShape2D.new()): "CollisionShape2D",
		_with(_body("A"), _with(Node2D.new(), _body("B"))): "another body",
		_changed(_body("A"), "scale", Vector2(4, 1)): "scaled",
		_changed(_body("A"), "skew", 0.3): "skewed",
		_with(_changed(Control.new(), "position", Vector2(300, 0)), _body("A")): "moved",
	}
	for node: Node in cases.keys():
		var words := cases[node]
		expect_text(_check_beside_a_floor(node), words)


func test_so_is_a_root_that_is_moved_or_a_body_and_a_level_with_none() -> void:
	expect_text(_check(_with(_changed(Node2D.new(), "scale", Vector2(2, 2)), _body("A"))), "moved")
	expect_text(_check(_body("A")), "root cannot be a body")
	expect_text(_check(Node2D.new()), "has no ActionNetPhysObject2D")


func test_a_blueprint_is_held_to_the_same() -> void:
	var game := ActionNetGame.new()
	game.add_blueprint("cart", _packed(_with(_body("Cart"), _body("Wheel"))))
	expect_text(game.check(), '"Wheel"')


func test_a_look_and_what_is_marked_are_passed_over() -> void:
	var marked := StaticBody2D.new()
	marked.add_to_group(&"actionnet_ignored", true)
	for node: Node in [_tiles(false), _changed(_tiles(true), "collision_enabled", false),
			Sprite2D.new(), marked, _changed(_body("A"), "scale", Vector2(-1, 1)),
			_with(_body("A"), _with(Area2D.new(), CollisionShape2D.new()))]:
		expect_equal(_check_beside_a_floor(node), "")


func test_too_many_bodies_on_one_spot_are_reported() -> void:
	var game := ActionNetGame.new()
	for number in 400:
		game.add_body("ball %d" % number, ActionNetSchema.SPAWN_AT_START, {})
	ActionNetMatch.open(game).play(2)
	expect_error("too many bodies overlap")
