#pragma once

// The parts of the packet protocol that a game uses.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace actionnet {

namespace limits {
inline constexpr size_t packet_bytes = 1160;  ///< 40 short of what any path carries.
}  // namespace limits

enum class Replication : uint8_t {
  state,   ///< Snapshots, each a delta against the last acknowledged one.
  inputs,  ///< Frames, with a periodic hash of the state.
};
constexpr std::array<std::string_view, 2> names_of(Replication /*tag*/) {
  return {"state", "inputs"};
}

/// Why a connection ended or was refused.
enum class Reason : uint8_t {
  left,
  closed,
  timed_out,
  kicked,
  misbehaved,
  full,
  busy,
  other_version,
  other_game,
  denied,
};
constexpr std::array<std::string_view, 10> names_of(Reason /*tag*/) {
  return {"left", "closed", "timed_out",     "kicked",     "misbehaved",
          "full", "busy",   "other_version", "other_game", "denied"};
}

}  // namespace actionnet
