#pragma once

#include <string_view>

#include "actionnet/net/server.hpp"

namespace actionnet {

/// [net.goodbye] Drops the peer that has the seat, at once. Unlike `ActionNetServer::kick`, it
/// leaves a player that has no peer.
void kick_peer(ActionNetServer& server, Seat seat, std::string_view text);

}  // namespace actionnet
