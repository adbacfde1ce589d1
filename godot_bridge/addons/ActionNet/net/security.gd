class_name ActionNetSecurity
extends RefCounted
## The keys that encrypt a match. See [member ActionNetManagerNode.security].
##
## Every connection is encrypted with no set-up. A key is made on first use, and a client remembers
## each server's key and refuses a change.

## No encryption, as in release 1. Both sides must set it.
var is_plaintext := false
## For a client, the 64 hex digits of the only server that it accepts.
var server_key := ""
## Where this machine keeps its keys, and those of the servers that it has visited. The environment
## variable ACTIONNET_KEYS replaces the default.
var key_folder := OS.get_environment("ACTIONNET_KEYS") if OS.get_environment("ACTIONNET_KEYS") else "user://actionnet"
## The server's secret key. By default, server.key in [member key_folder].
var server_key_file := "":
	get: return server_key_file if server_key_file else key_folder.path_join("server.key")
## The player's secret key, which owns the player's identity. By default, player.key in [member key_folder].
var player_key_file := "":
	get: return player_key_file if player_key_file else key_folder.path_join("player.key")
## By default, known-servers.txt in [member key_folder].
var known_servers_file := "":
	get: return known_servers_file if known_servers_file else key_folder.path_join("known-servers.txt")


## The player's public key, which a server's operator needs to move an identity to this machine. If
## its file cannot be read, it logs why and gives "".
func player_key() -> String:
	var found := ActionNetSealing._public_key_in(system_path(player_key_file))
	if found.problem:
		push_error("ActionNet: %s." % found.problem)
	return found.get("key", "")


## What the native code opens for one of Godot's paths.
static func system_path(path: String) -> String:
	return ProjectSettings.globalize_path(path)
