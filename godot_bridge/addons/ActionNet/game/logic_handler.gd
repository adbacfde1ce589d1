class_name LogicHandler
extends RefCounted
## What a game does on one side alone: a referee, a spawner, a camera.
##
## It is never rolled back, so it may keep members, use floats and touch nodes. On the server it
## changes the match through an [ActionNetAuthority], and clients are sent the result. Return one
## from [method ActionNetGame._make_logic], or give it to
## [method ActionNetManagerNode.register_logic_handler].

## Null on a client.
var room: ActionNetRoom


## On the server, after each tick's physics and rules.
func _server_tick(_server: ActionNetAuthority, _events: Array[ActionNetEvent]) -> void:
	pass


## For a player, a hosting one too, in each frame before it is drawn.
func _client_update(_predicted: ActionNetView, _confirmed: ActionNetView, _seat: int) -> void:
	pass


## On the server, when somebody asks to join. If you override it, the applicant is denied unless you
## call [method ActionNetApplicant.admit]. It may await, for up to five seconds.
## [codeblock]
## func _admit(applicant: ActionNetApplicant) -> void:
##     if await accounts.is_good(applicant.ticket):
##         applicant.admit()
##     else:
##         applicant.deny("Sign in first.")
## [/codeblock]
func _admit(applicant: ActionNetApplicant) -> void:
	applicant.admit()


## On the server, when a round begins on another level. Every body with no owner has just gone.
## If it spawns nothing for level 0, the bodies of the first state come back.
func _build_level(_server: ActionNetAuthority, _level: int) -> void:
	pass


## On the server, when a member's player has joined. Give its body slots here at the latest.
func _entered(_server: ActionNetAuthority, _member: ActionNetMember) -> void:
	pass


## On the server, on the first tick of each round.
func _begin_round(_server: ActionNetAuthority) -> void:
	pass


## On the server, on the tick before a member's player leaves.
func _retiring(_server: ActionNetAuthority, _member: ActionNetMember) -> void:
	pass


## On the server, for every member's message. False keeps it from being passed on.
func _on_message(_server: ActionNetAuthority, _message: ActionNetMessage) -> bool:
	return true


## On the server, for each request on inventories. By default one that makes or destroys items is
## not allowed.
func _allows(
		_view: ActionNetView, _seat: int, _steps: Array[ActionNetItemStep],
		is_allowed: bool) -> bool:
	return is_allowed


func _actionnet_ask(applicant: ActionNetApplicant) -> void:
	@warning_ignore("redundant_await")
	await _admit(applicant)
	applicant._finish()


func _actionnet_enter_room(entered: ActionNetRoom) -> void:
	room = entered
