extends RefCounted
## For a rule to call.


static func is_cheating() -> bool:
	return Input.is_key_pressed(KEY_F1)


func reads_keys() -> int:
	return int(Input.is_key_pressed(KEY_F2))
