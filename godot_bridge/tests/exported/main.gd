extends Node
## A release export reports no script error, and runs on. That must admit nobody.

const Wire := preload("wire.gd")


class Accounts extends LogicHandler:
	var accounts := {good = {is_active = true}}

	func _admit(applicant: ActionNetApplicant) -> void:
		if accounts[applicant.display_name].is_active:
			applicant.admit()
		else:
			applicant.deny("Unknown.")


class OnlyBans extends LogicHandler:
	var accounts := {}

	func _admit(applicant: ActionNetApplicant) -> void:
		if accounts[applicant.display_name].is_banned:
			applicant.deny("Banned.")


class WithBrokenLogic extends ActionNetGame:
	var config := {}

	func _make_logic() -> LogicHandler:
		return config["logic"]


func _is_admitted(handler: LogicHandler, display_name: String) -> bool:
	var wire := Wire.new(ActionNetGame.new(), [handler])
	wire.add_client({display_name = display_name})
	wire.run(60)
	return not wire.server.room.members().is_empty()


func _ready() -> void:
	var found := [
		OS.is_debug_build(),
		_is_admitted(Accounts.new(), "good"),
		_is_admitted(Accounts.new(), "unknown"),
		_is_admitted(OnlyBans.new(), "unknown"),
		Wire.new(WithBrokenLogic.new()).server != null,
	]
	var is_right := found == [false, true, false, false, false]
	print("In a release export, only a known account is admitted." if is_right else "Wrong: %s" % [found])
	get_tree().quit(0 if is_right else 1)
