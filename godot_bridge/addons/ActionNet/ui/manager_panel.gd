extends Control
## What an [ActionNetManagerUI] shows. It grows downward, so that an error moves no button.

const _STAGES: Array[String] = [
	"Calling the server…",
	"Measuring the connection…",
	"Asking for a seat…",
	"Loading the world…",
	"Catching up…",
]

var manager: ActionNetManagerNode
var title := ""
var option_names: Dictionary[String, PackedStringArray] = {}

# The one whose host is being looked up.
var _wanted: ActionNetAddress
var _rows := PackedStringArray()

@onready var _title: Label = %Title
@onready var _menu: Control = %Menu
@onready var _player_name: LineEdit = %PlayerName
@onready var _address: LineEdit = %Address
@onready var _port: LineEdit = %Port
@onready var _rejoin: Button = %Rejoin
@onready var _trust_key: Button = %TrustKey
@onready var _waiting: Control = %Waiting
@onready var _stage: Label = %Stage
@onready var _progress: ProgressBar = %Progress
@onready var _lobby: Control = %Lobby
@onready var _members: ItemList = %Members
@onready var _choices: Control = %Choices
@onready var _countdown: Label = %Countdown
@onready var _is_ready: Button = %Ready
@onready var _add_bot: Button = %AddBot
@onready var _problem: Label = %Problem


func _ready() -> void:
	var actions: Dictionary[Button, Callable] = {
		%Host: _serve.bind(manager.host),
		%Dedicated: _serve.bind(manager.create_server),
		%Join: _join,
		%Cancel: _leave,
		%Leave: _leave,
		_rejoin: manager.rejoin,
		_trust_key: manager.trust_new_server_key,
		_add_bot: func() -> void: manager.server.add_bot(),
	}
	for button in actions:
		button.pressed.connect(_show_problem.bind(""))
		button.pressed.connect(actions[button])
	_address.text_submitted.connect(_join.unbind(1))
	_is_ready.toggled.connect(func(is_on: bool) -> void: manager.session.set_ready(is_on))
	manager.connected.connect(_offer_choices)
	manager.round_began.connect(_is_ready.set_pressed_no_signal.bind(false).unbind(2))
	manager.connection_failed.connect(_show_problem)
	manager.disconnected.connect(_explain_ending)
	_show_problem("")


func _process(_delta: float) -> void:
	var stage := manager.session.stage() if manager.session else ActionNetSession.STAGE_GREETING
	var is_in := stage >= ActionNetSession.STAGE_PLAYING
	_menu.visible = not manager.session and not _wanted
	_waiting.visible = not _menu.visible and not is_in
	_lobby.visible = is_in and _is_in_lobby()
	visible = not is_in or _lobby.visible
	_title.text = title if title else manager.game.game_name.capitalize()
	_rejoin.visible = manager.can_rejoin()
	_trust_key.visible = manager.has_server_key_changed()
	if _waiting.visible:
		_stage.text = "Looking up %s…" % _wanted.host if _wanted else _STAGES[stage]
		_progress.value = stage + 0.5
	if _lobby.visible:
		_show_lobby()


func _is_in_lobby() -> bool:
	if not manager.game.has_lobby:
		return false
	if manager.server:
		return manager.server.room.round_number() == 0
	return manager.session.own_member() != null and manager.session.round_number() == 0


func _serve(open: Callable) -> void:
	var address := ActionNetAddress.new("localhost", _port.text)
	_show_problem(address.problem)
	if not address.problem:
		_take_name()
		open.call(address.port)


func _join() -> void:
	var address := ActionNetAddress.new(_address.text, _port.text)
	_wanted = address
	await address.look_up(get_tree())
	if _wanted != address:
		return
	_wanted = null
	_show_problem(address.problem)
	if not address.problem:
		_take_name()
		manager.join(address.host, address.port)


func _take_name() -> void:
	if _player_name.text.strip_edges():
		manager.player.display_name = _player_name.text.strip_edges()


func _leave() -> void:
	_wanted = null
	manager.close()


func _show_problem(message: String) -> void:
	_problem.text = message
	_problem.visible = message != ""


func _explain_ending(reason: ActionNetSession.Reason, message: String) -> void:
	_show_problem("" if reason == ActionNetSession.REASON_LEFT else message)


func _offer_choices() -> void:
	_is_ready.set_pressed_no_signal(false)
	for old in _choices.get_children():
		old.free()
	var schema := manager.game.describe()
	for choice: Dictionary in schema.choices:
		var choice_name: String = schema.variables[choice.variable].name
		var names: PackedStringArray = option_names.get(choice_name, PackedStringArray())
		var picker := OptionButton.new()
		picker.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		for option: int in choice.options:
			var label := names[option] if option < names.size() else str(option + 1)
			picker.add_item("%s: %s" % [choice_name.capitalize(), label])
		picker.item_selected.connect(_choose.bind(manager.game.find_variable(choice_name)))
		_choices.add_child(picker)


func _choose(option: int, choice: int) -> void:
	manager.session.choose(choice, option)


func _show_lobby() -> void:
	_is_ready.visible = manager.seat != 0
	_is_ready.text = "Not ready" if _is_ready.button_pressed else "Ready"
	_choices.visible = manager.seat != 0
	_add_bot.visible = manager.server != null
	var members := manager.members()
	var rows := PackedStringArray(members.map(_row_for))
	if rows != _rows:
		_rows = rows
		_members.clear()
		for row in rows:
			_members.add_item(row, null, false)
	var ticks := manager.session.ticks_until_round()
	_countdown.text = "Waiting for everyone to be ready."
	if members.size() < 2:
		_countdown.text = "Waiting for more players."
	if ticks >= 0:
		_countdown.text = "Starting in %d…" % ceili(ticks / float(manager.game.tick_rate))


func _row_for(member: ActionNetMember) -> String:
	var status := "ready" if member.is_ready else "not ready"
	if member.is_away:
		status = "away"
	elif member.seat == 0:
		status = "watching"
	var who := " (you)" if member.seat != 0 and member.seat == manager.seat else ""
	return "%s%s  ·  %s" % [member.display_name, " (bot)" if member.is_bot else who, status]
