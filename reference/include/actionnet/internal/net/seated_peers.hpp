#pragma once

#include <string_view>

#include "actionnet/net/server.hpp"

namespace actionnet {

/// [net.goodbye] Drops the peer that has the seat, at once. Unlike `ActionNetServer::kick`, it
/// leaves a player that has no peer.
void kick_peer(ActionNetServer& server, Seat seat, std::string_view text);

/// Whether the server's last tick had an input from the peer that has the seat.
bool had_input(const ActionNetServer& server, Seat seat);

}  // namespace actionnet
