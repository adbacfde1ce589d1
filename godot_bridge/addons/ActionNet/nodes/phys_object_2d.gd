@tool
class_name ActionNetPhysObject2D
extends Node2D
## The root of a blueprint's scene: a body's shape and properties, and its look as its children.
##
## In a match an [ActionNetWorld2D] moves it to wherever its body is. Moving it yourself, or changing
## these properties then, does nothing to the body. They are integers, in thousandths of a pixel or
## of a unit, which the inspector shows as decimals. Nodes are pooled, so set one up when it emits
## [signal appeared], and not in [code]_ready[/code].

## It now shows a body. The same body may appear again, after a rollback, on coming into view, or
## with another owner.
signal appeared
## Its body has gone, and it waits in the pool, hidden and not processing.
signal vanished
signal _dying(node: ActionNetPhysObject2D)

enum Shape { CIRCLE, BOX }
enum BodyType {
	DYNAMIC, ## Moved by forces and contacts.
	KINEMATIC, ## Moves at its own velocity, and nothing stops it.
	STATIC, ## Never moves.
}

const _EDITOR_COLOR := Color(0.2, 0.8, 1.0, 0.9)
const _SENSOR_COLOR := Color(1.0, 0.8, 0.2, 0.9)

@export var body_type := BodyType.DYNAMIC:
	set(value):
		body_type = value
		_note_change()
@export var shape := Shape.CIRCLE:
	set(value):
		shape = value
		notify_property_list_changed()
		_note_change()
## From 1 to 500 px, or 5000 px if it is static.
@export var radius := 16_000:
	set(value):
		radius = value
		_note_change()
## The whole width and height.
@export var size := Vector2i(32_000, 32_000):
	set(value):
		size = value
		_note_change()
## It reports overlaps, and touches nothing.
@export var sensor := false:
	set(value):
		sensor = value
		_note_change()
## The shape is filled with this in the game. Make it clear once the scene has a look of its own.
@export var color := Color.WHITE:
	set(value):
		color = value
		queue_redraw()

@export_group("Material")
## From 0.1 to 1000.
@export var mass := 1000
## From 0 to 1. A pair takes the larger.
@export var restitution := 0
## From 0 to 10. A pair takes the geometric mean.
@export var friction := 0

@export_group("Motion")
## That it has when it is spawned at the start or for a player.
@export var velocity := Vector2i.ZERO
## The part of its speed that it loses, per second; up to 60.
@export var drag := 0
## The same for its spin.
@export var angular_drag := 0
## From -10 to 10.
@export var gravity_scale := 1000
## Up to 8000 px/s.
@export var max_speed := 8_000_000
## Nothing can turn it.
@export var lock_rotation := false

@export_group("Collision", "collision_")
## The layers that it is on.
@export_flags_2d_physics var collision_layer := 1
## The layers that it meets.
@export_flags_2d_physics var collision_mask := 0xFFFF_FFFF

## Where it is spawned at the start or for a player. The editor sets it from the position.
@export_storage var start_position := Vector2i.ZERO
## The same for the rotation.
@export_storage var start_angle := 0

## The body that it shows, or 0.
var body := 0
## That body's.
var blueprint := 0
## The seat that owns that body, or 0.
var owner_seat := 0
## Whose match it shows.
var manager: ActionNetManagerNode

var _last_body := 0


## Whether its body belongs to the player on this machine.
func is_own() -> bool:
	return body != 0 and owner_seat != 0 and owner_seat == manager.seat


## Its body, as [method ActionNetSchema.add_body] takes it.
func fields() -> Dictionary:
	_follow_transform()
	return {
		type = body_type,
		shape = {circle = radius} if shape == Shape.CIRCLE else {box = Physics.scale(size, 1, 2)},
		position = start_position,
		angle = start_angle,
		velocity = velocity,
		mass = mass,
		restitution = restitution,
		friction = friction,
		drag = drag,
		angular_drag = angular_drag,
		gravity_scale = gravity_scale,
		max_speed = max_speed,
		layer = collision_layer,
		mask = collision_mask,
		sensor = sensor,
		lock_rotation = lock_rotation,
	}


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_DRAW:
			_draw_shape()
		NOTIFICATION_EDITOR_PRE_SAVE:
			_follow_transform()
		NOTIFICATION_ENTER_TREE when Engine.is_editor_hint():
			set_notify_local_transform(true)
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			_note_change()
		NOTIFICATION_PREDELETE:
			_dying.emit(self)


func _validate_property(property: Dictionary) -> void:
	if property.name == ("size" if shape == Shape.CIRCLE else "radius"):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var problem := Physics.check_body(fields())
	if problem:
		problem = problem.replace("shape", "radius" if shape == Shape.CIRCLE else "half size")
		warnings.append("Its %s." % _in_decimals(problem))
	if not scale.is_equal_approx(Vector2.ONE) or not is_zero_approx(skew):
		warnings.append("A body is never scaled or skewed. Change its radius or size instead.")
	if collision_layer == 0 or collision_mask == 0:
		warnings.append("With no layer or no mask it meets nothing.")
	if sensor and body_type == BodyType.DYNAMIC and gravity_scale != 0:
		warnings.append("A dynamic sensor falls through everything, if there is gravity.")
	if not find_children("*", "CollisionObject2D", true, false).is_empty():
		warnings.append("Godot's own physics bodies below it take no part in the match.")
	return warnings


# As the inspector shows them.
static func _in_decimals(problem: String) -> String:
	var numbers := RegEx.create_from_string(r"\d+").search_all(problem)
	numbers.reverse()
	for number in numbers:
		var decimal := String.num(number.get_string().to_int() / 1000.0, 3).trim_suffix(".0")
		problem = problem.left(number.get_start()) + decimal + problem.substr(number.get_end())
	return problem


func _note_change() -> void:
	queue_redraw()
	update_configuration_warnings()


# The integers stand, unless the node has been moved since they were stored.
func _follow_transform() -> void:
	if not Physics.to_pixels(start_position).is_equal_approx(position):
		start_position = Physics.from_pixels(position)
	if not is_zero_approx(angle_difference(Physics.to_radians(start_angle), rotation)):
		start_angle = Physics.from_radians(rotation)


func _draw_shape() -> void:
	var outline := _SENSOR_COLOR if sensor else _EDITOR_COLOR
	var half := Physics.to_pixels(size) / 2
	var reach := radius / float(Physics.PIXEL)
	if color.a > 0 and shape == Shape.CIRCLE:
		draw_circle(Vector2.ZERO, reach, color, true, -1, true)
	elif color.a > 0:
		draw_rect(Rect2(-half, 2 * half), color)
	if Engine.is_editor_hint() and shape == Shape.CIRCLE:
		draw_circle(Vector2.ZERO, reach, outline, false, 1.5, true)
		draw_line(Vector2.ZERO, Vector2(reach, 0), outline, 1.5, true)
	elif Engine.is_editor_hint():
		draw_rect(Rect2(-half, 2 * half), outline, false, 1.5)


func _show_body(id: int, of_blueprint: int, seat: int) -> void:
	body = id
	_last_body = id
	blueprint = of_blueprint
	owner_seat = seat
	process_mode = Node.PROCESS_MODE_INHERIT
	show()
	appeared.emit()


func _retire() -> void:
	vanished.emit()
	body = 0
	process_mode = Node.PROCESS_MODE_DISABLED
	hide()
