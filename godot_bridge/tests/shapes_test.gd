extends "support/suite.gd"
## Colliders, joints and characters.

const STATIC := ActionNetPhysObject2D.BodyType.STATIC


class Yard extends ActionNetGame:
	var road := add_body("road", SPAWN_AT_START, {type = STATIC, friction = 1000})
	var wheel := add_body("wheel", SPAWN_BY_COMMAND, {shape = {circle = 10_000}, friction = 1000})
	var cart := add_body("cart", SPAWN_PER_PLAYER, {shape = {box = Physics.vec2(40, 5)}})
	var once := Callable()
	var events: Array[ActionNetEvent] = []

	func _init() -> void:
		gravity = Physics.vec2(0, 980)
		set_blueprint_colliders(road, [
			{chain = [Physics.vec2(-500, 25), Physics.vec2(5000, 25)]},
			{circle = 20_000, offset = Physics.vec2(-300, 0), sensor = true},
		])
		for x: int in [-30, 30]:
			var tyre := add_blueprint_part(cart, wheel, Physics.vec2(x, 15))
			add_blueprint_joint(cart, JOINT_WHEEL, 0, tyre, Physics.vec2(x, 15), {motor_torque = 9_000_000})

	func _before_physics(sim: ActionNetSimulation) -> void:
		var rule := once
		once = Callable()
		if rule.is_valid():
			rule.call(sim)

	func _after_physics(_sim: ActionNetSimulation, given: Array[ActionNetEvent]) -> void:
		events += given


var game := Yard.new()


func _parked() -> ActionNetMatch:
	var played := ActionNetMatch.open(game)
	played.join(1)
	played.play(10)
	game.events.clear()
	return played


func _example_of(page: String) -> ActionNetGame:
	var text := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://").path_join("../docs/" + page))
	var script := GDScript.new()
	script.source_code = text.get_slice("```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	return script.new()


func test_the_manuals_platformer_jumps_drops_and_climbs() -> void:
	var platformer := _example_of("characters.md")
	var played := ActionNetMatch.open(platformer)
	var input := played.join(1)
	played.play(20)
	var hero := played.body_of(1)
	for turn: Array in [["jump", 1], ["duck", 0]]:
		input.set_button(platformer.find_button(str(turn[0])), true)
		played.play(60)
		expect(played.is_on_floor(hero))
		expect_equal(played.character(hero).floor.collider, turn[1])
	input.set_axis(platformer.find_axis("run"), 1)
	played.play(80)
	expect(played.floor_normal(hero).x < -Physics.ONE / 3.0)
	expect(not played.is_on_wall(hero) and not played.is_on_ceiling(hero))


func test_a_blueprints_motors_drive_its_parts() -> void:
	var played := _parked()
	var cart := played.body_of(1)
	var axles := played.joints_of(cart)
	game.once = func(sim: ActionNetSimulation) -> void:
		sim.set_motor_speed(axles[0], Physics.joint_degrees(720))
		sim.set_joint(axles[1], {motor_torque = 0})
	played.play(120)
	expect(absi(played.velocity(cart).x - 125_664) < 1000, str(played.velocity(cart)))
	expect_equal(played.joint(axles[1]).kind, ActionNetSchema.JOINT_WHEEL)
	var force: Dictionary = played.read_joint(axles[1]).force
	var weight: int = force.y
	expect(weight > 400_000 and weight < 580_000, str(force))


func test_a_rope_breaks_in_an_explosion() -> void:
	var played := _parked()
	var made := []
	game.once = func(sim: ActionNetSimulation) -> void:
		var bob := sim.spawn(game.wheel, Physics.vec2(500, -100))
		made.append(sim.add_distance_joint(5, bob, Physics.vec2(500, -200), Physics.vec2(500, -100), {break_force = 5_000_000}))
		made.append(sim.add_joint(ActionNetSchema.JOINT_WELD, 5, 999, Vector2i.ZERO))
	played.play(10)
	expect_equal(made[1], 0)
	expect_equal(game.events.size(), 0)
	game.once = func(sim: ActionNetSimulation) -> void: sim.explode(Physics.vec2(500, -130), 60_000, 900_000)
	played.play()
	expect_equal([game.events[0].kind, game.events[0].joint], [ActionNetEvent.JOINT_BREAK, made[0]])


func test_queries_and_events_name_colliders() -> void:
	var played := _parked()
	expect_equal(played.colliders_at(Physics.vec2(-300, 0), Physics.ALL_LAYERS, true), [{body = 5, collider = 1}])
	expect_equal(played.colliders_overlapping({capsule = Physics.vec2(4, 9)}, Physics.vec2(200, 20)), [{body = 5, collider = 0}])
	var hit := played.cast_shape({box = Physics.vec2(5, 5)}, Physics.vec2(200, 0), Physics.vec2(200, 90))
	expect_equal([hit.body, hit.collider, hit.distance], [5, 0, 20_000])
	game.once = func(sim: ActionNetSimulation) -> void: sim.spawn(game.wheel, Physics.vec2(-300, 0))
	played.play()
	expect_equal([game.events[0].kind, game.events[0].collider_a], [ActionNetEvent.SENSOR_BEGIN, 1])


func test_colliders_are_read_back_as_they_are_given() -> void:
	var played := _parked()
	var cart := played.body_of(1)
	var outline: Array = played.outlines(cart)[0]
	expect_equal(outline.size(), 5)
	game.once = func(sim: ActionNetSimulation) -> void:
		sim.set_colliders(cart, [{box = Physics.vec2(10, 5), offset = Physics.vec2(20, 0), friction = 300}])
		sim.set_colliders(cart, sim.colliders(cart))
	played.play()
	var collider: Dictionary = played.colliders(cart)[0]
	expect_equal([collider.box, collider.friction, collider.restitution], [Physics.vec2(10, 5), 300, null])
	expect(absi(played.centre_of_mass(cart).x - played.position(cart).x - 20_000) < 10)


func test_a_bad_outline_is_named() -> void:
	var bow_tie := [Vector2i.ZERO, Physics.vec2(9, 9), Physics.vec2(9, 0), Physics.vec2(0, 9)]
	game.set_blueprint_colliders(game.wheel, [{polygon = bow_tie}])
	expect_text(game.check(), "crosses or touches itself")
	game.set_blueprint_colliders(game.wheel, [{circle = 5000, box = Physics.vec2(1, 1)}])
	expect_error("exactly one of circle")


func test_revision_1_refuses_colliders() -> void:
	game.solver_revision = 1
	expect_text(game.check(), "need solver revision 2")
