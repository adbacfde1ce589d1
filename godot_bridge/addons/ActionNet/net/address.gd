class_name ActionNetAddress
extends RefCounted
## A host and a port, as a player types or pastes them.

## A name or an IP address.
var host := ""
var port := 0
## What is wrong with them, for the player to read; or "".
var problem := ""


## A port after the host, as in "example.com:9050", wins over [param port_text].
func _init(host_text: String, port_text: String) -> void:
	host = host_text.strip_edges()
	if host.count(":") == 1 or "]:" in host:
		port_text = host.substr(host.rfind(":") + 1)
		host = host.left(host.rfind(":"))
	host = host.trim_prefix("[").trim_suffix("]")
	port_text = port_text.strip_edges()
	port = port_text.to_int() if port_text.length() <= 5 and port_text.is_valid_int() else 0
	if not host:
		problem = "Enter the server's address."
	elif not host.is_valid_ip_address() and not _is_host_name(host):
		problem = '"%s" is neither a host name nor an IP address.' % host.left(60)
	elif port < 1 or port > 65535:
		problem = "The port must be a number from 1 to 65535."


## For the player to read.
static func why_not_found(name: String) -> String:
	return 'No host called "%s" was found. Check its spelling, and your connection.' % name


## A host's IP addresses, with those of IPv4 first. Looking up a name can take seconds.
static func resolve(name: String) -> PackedStringArray:
	if name.is_valid_ip_address():
		return [name]
	var all := Array(IP.resolve_hostname_addresses(name))
	var is_v6 := func(address: String) -> bool: return ":" in address
	var is_v4 := func(address: String) -> bool: return ":" not in address
	return all.filter(is_v4) + all.filter(is_v6)


## What a server's key is remembered under.
static func name_of(name: String, port_number: int) -> String:
	return ("[%s]:%d" if ":" in name else "%s:%d") % [name.to_lower(), port_number]


## Looks the host up without holding up a frame, so that joining it need not. Await it.
func look_up(tree: SceneTree) -> void:
	if problem or host.is_valid_ip_address():
		return
	var query := IP.resolve_hostname_queue_item(host)
	while IP.get_resolve_item_status(query) == IP.RESOLVER_STATUS_WAITING:
		await tree.process_frame
	if IP.get_resolve_item_status(query) != IP.RESOLVER_STATUS_DONE:
		problem = why_not_found(host)
	IP.erase_resolve_item(query)


# One that ends in a number is a mistyped IP address.
static func _is_host_name(text: String) -> bool:
	var labels := text.trim_suffix(".").split(".")
	var pattern := RegEx.create_from_string("^[A-Za-z0-9_]([A-Za-z0-9_-]{0,61}[A-Za-z0-9])?$")
	for label in labels:
		if not pattern.search(label):
			return false
	return text.length() <= 253 and not labels[-1].is_valid_int()
