extends "support/suite.gd"

const Toy := preload("support/toy.gd")


func _packed(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func _hash_with(change: Callable) -> String:
	var body := ActionNetPhysObject2D.new()
	change.call(body)
	var game := ActionNetGame.new()
	game.add_blueprint("thing", _packed(body))
	return game.schema_hash()


func test_the_hash_has_a_bodys_physics_and_not_its_look() -> void:
	var plain := _hash_with(func(_body: Node) -> void: pass)
	expect_equal(_hash_with(func(body: ActionNetPhysObject2D) -> void: body.color = Color.RED), plain)
	expect(_hash_with(func(body: ActionNetPhysObject2D) -> void: body.mass = 1001) != plain)


func test_scenes_and_keys_stay_out_of_the_hash() -> void:
	var manager := ActionNetManagerNode.new()
	add_child(manager)
	manager.register_game(Toy.new())
	manager.register_button("jump", KEY_J)
	manager.register_axis("lean", "ui_left", [KEY_K, "ui_right"])
	manager.register_blueprint("pawn", _packed(Sprite2D.new()))
	expect_equal(manager.game.schema_hash(), Toy.new().schema_hash())


func test_the_manager_declares_only_until_it_is_given_a_game() -> void:
	var manager := ActionNetManagerNode.new()
	add_child(manager)
	expect_equal(manager.register_button("duck", KEY_D), manager.game.find_button("duck"))
	expect(manager.game.find_button("duck") != 0)
	manager.register_game(Toy.new())
	expect_equal(manager.register_axis("laen", KEY_A, KEY_D), 0)
	expect_error('declares no such thing as "laen"')
	expect_equal(manager.game.schema_hash(), Toy.new().schema_hash())


func test_a_source_that_could_never_be_pressed_is_reported() -> void:
	var manager := ActionNetManagerNode.new()
	add_child(manager)
	manager.register_button("duck", ["no_such_action", MOUSE_BUTTON_LEFT])
	expect_error('"no_such_action" is neither a Key nor an action')
	expect_error("A mouse or a joypad needs an action")


func test_a_scene_stores_a_bodys_values_as_integers() -> void:
	var body := ActionNetPhysObject2D.new()
	body.radius = 12_500
	body.restitution = 750
	body.position = Vector2(0.25, 7)
	body.notification(NOTIFICATION_EDITOR_PRE_SAVE)
	ResourceSaver.save(_packed(body), scratch("body.tscn"))
	for line: String in ["radius = 12500", "restitution = 750", "start_position = Vector2i(250, 7000)"]:
		expect_text(FileAccess.get_file_as_string(scratch("body.tscn")), line)


func test_bad_settings_are_warned_of_and_refused() -> void:
	var body := ActionNetPhysObject2D.new()
	expect_equal(body._get_configuration_warnings(), PackedStringArray())
	body.mass = 0
	body.scale = Vector2(2, 2)
	expect_text(body._get_configuration_warnings()[0], "mass is 0, but must be from 0.1 to 1000.")
	expect_text(body._get_configuration_warnings()[1], "never scaled")
	body.scale = Vector2.ONE
	var game := ActionNetGame.new()
	game.add_blueprint("feather", _packed(body))
	expect_text(game.check(), 'blueprint "feather": mass is 0')
	expect(ActionNetMatch.open(game) == null)
	expect_error("mass is 0")


func test_a_scene_with_the_wrong_root_is_named() -> void:
	var game := ActionNetGame.new()
	game.add_blueprint("ghost", _packed(Sprite2D.new()))
	expect_text(game.check(), 'blueprint "ghost": its scene needs an ActionNetPhysObject2D')


func test_a_setting_that_does_not_fit_is_named() -> void:
	var game := Toy.new()
	game.max_players = 300
	expect_text(game.check(), "max_players is 300")


func test_a_level_is_spawned_where_it_stands() -> void:
	var game := ActionNetGame.new()
	game.gravity = Physics.vec2(0, 500)
	game.add_level(preload("support/level.tscn"))
	var played := ActionNetMatch.open(game)
	var rock := played.bodies(game.find_blueprint("Rock"))[0]
	expect_equal(played.position(played.bodies(game.find_blueprint("Floor"))[0]), Vector2i(100_500, 300_000))
	expect(absi(played.angle(rock) - Physics.QUARTER_TURN) < 100)
	played.play(180)
	expect(absi(played.position(rock).y - 280_000) < 500, "the rock rests on the floor")
	var look := game.scene_of(game.find_blueprint("Floor")).instantiate()
	expect(look.has_node("Paint"))
	look.free()


func test_a_level_may_group_its_bodies_but_not_move_a_group() -> void:
	for offset: int in [0, 10]:
		var root := Node2D.new()
		var group := Node2D.new()
		var wall := ActionNetPhysObject2D.new()
		group.name = "Walls"
		group.position.x = offset
		wall.name = "Left"
		root.add_child(group)
		group.add_child(wall)
		group.owner = root
		wall.owner = root
		var game := ActionNetGame.new()
		game.add_level(_packed(root))
		expect_equal(game.find_blueprint("Walls/Left") != 0, offset == 0)
		expect_equal('"Walls/Left" is below a node that is moved' in game.check(), offset != 0)


func test_a_built_in_game_gives_its_settings() -> void:
	var tag := TagGame.new()
	expect_equal([tag.game_name, tag.has_lobby, tag.world_size], ["tag", true, Physics.vec2(2400, 1600)])
	expect_equal(tag.name_of(tag.battery), "battery")
	expect(not ActionNetGame.new().use_built_in("chess"))
	expect_error('no C++ game "chess"')


func test_soccer_has_the_schema_of_the_one_in_cpp() -> void:
	var built_in := ActionNetGame.new()
	built_in.use_built_in("soccer")
	expect_equal(SoccerGame.new().describe(), built_in.describe())
