#pragma once

// How a connection is doing.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "actionnet/wire/protocol.hpp"

namespace actionnet {

/// [net.stages]
enum class Stage : uint8_t { greeting, measuring, spawning, loading, syncing, playing, ended };
constexpr std::array<std::string_view, 7> names_of(Stage /*tag*/) {
  return {"greeting", "measuring", "spawning", "loading", "syncing", "playing", "ended"};
}

struct Ending {
  Reason reason{};
  Stage stage{};  ///< That it was in.
  /// For the player. It may quote the server, so show it as plain text.
  std::string message;
  bool is_servers_word = false;  ///< It came in a goodbye or a refusal.
};

struct LineStats {
  int32_t rtt_us = 0;
  int32_t jitter_us = 0;  ///< How far a round trip usually is from `rtt_us`.
  int32_t incoming_loss_per_mille = 0;
  int32_t outgoing_loss_per_mille = 0;  ///< As the other side reports it.
  // Bytes are those of the packets, without a transport's own. Rates are of the last second.
  int64_t sent_bytes = 0;
  int64_t received_bytes = 0;
  int32_t sent_bytes_per_s = 0;
  int32_t received_bytes_per_s = 0;
};

/// Nanoseconds from any origin, for the step times in the statistics; `steady_ns` is one. It
/// affects nothing else.
using Stopwatch = int64_t (*)();

}  // namespace actionnet
