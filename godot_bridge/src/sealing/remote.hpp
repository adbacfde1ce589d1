#pragma once

#include <string>

#include "actionnet/internal/sealing/datagrams.hpp"

namespace actionnet::godot {

/// Where a datagram comes from or goes, as a script names it.
struct Remote {
  std::string address;  ///< An IP address as Godot prints it, or empty if that is not known.
  int32_t number = 0;   ///< A UDP port, or a MultiplayerPeer's id.
};

sealing::Path path_to(const Remote& remote);
Remote remote_at(std::span<const uint8_t> path);
/// With no address, each remote is its own origin.
Origin origin_for(const Remote& remote);

}  // namespace actionnet::godot
