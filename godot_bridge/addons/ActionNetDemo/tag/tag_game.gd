class_name TagGame
extends ActionNetGame
## Tag, whose rules, server logic and bots are the kit's C++ ones. This only gives it a look, and names.

enum Phase { WAITING, CHASING, RESTING }

const ROUNDS := 5
const COLORS: Array[Color] = [
	Color(0.95, 0.35, 0.3), Color(0.98, 0.65, 0.2), Color(0.95, 0.88, 0.35),
	Color(0.3, 0.65, 0.98), Color(0.65, 0.45, 0.95), Color(0.98, 0.55, 0.78),
]
const INFECTED_COLOR := Color(0.45, 0.95, 0.25)

var _is_built_in := use_built_in("tag")

var chest := find_blueprint("chest")
var phase := find_variable("phase")
var clock := find_variable("clock")
var score := find_variable("score")
var infected := find_variable("infected")
var colour := find_variable("colour")
var stun := find_variable("stun")
var battery := find_item("battery")
var caught := find_effect("catch")
var zapped := find_effect("zap")
var chat := find_message("chat")
var fire := find_message("fire")
var winner := find_message("winner")


func _init() -> void:
	assert(_is_built_in)
	for name: String in ["runner", "wall", "pillar", "chest"]:
		var scene: PackedScene = load("res://addons/ActionNetDemo/tag/bodies/%s.tscn" % name)
		set_scene(find_blueprint(name), scene)


func color_of(view: ActionNetView, seat: int) -> Color:
	return COLORS[posmod(view.player_var(colour, seat), COLORS.size())]
