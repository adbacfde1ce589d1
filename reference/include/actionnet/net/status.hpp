#pragma once

// The status and statistics of a connection.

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

/// How a side decides what to send, and how far ahead to run.
enum class Policy : uint8_t {
  adaptive,  ///< [links.policy] Follows the link's bandwidth and the server's speed.
  steady,    ///< [tuning.client] Sends at fixed rates, and has bounds in ticks.
};

struct Ending {
  Reason reason{};
  Stage stage{};  ///< The stage in which the connection ended.
  /// A message for the player. It may quote the server, so display it as plain text, not as markup.
  std::string message;
  bool is_servers_word = false;  ///< The server sent the reason, in a goodbye or a refusal.
  /// The server showed another key than the one that was given or remembered.
  bool is_key_refused = false;
};

struct LineStats {
  int32_t rtt_us = 0;
  int32_t jitter_us = 0;  ///< The typical deviation of a round trip from `rtt_us`.
  int32_t incoming_loss_per_mille = 0;
  int32_t outgoing_loss_per_mille = 0;  ///< As the other side reports it.
  // Byte counts exclude the transport's overhead. Rates cover the last second.
  int64_t sent_bytes = 0;
  int64_t received_bytes = 0;
  int32_t sent_bytes_per_s = 0;
  int32_t received_bytes_per_s = 0;
  // From congestion control. These are 0 and false unless both sides have the adaptive policy.
  int32_t allowed_bytes_per_s = 0;  ///< What this side may send, including all overhead.
  int32_t queue_us = 0;             ///< How long this side's packets wait in queues on their way.
  bool is_stalled = false;          ///< The other side has stopped confirming what is sent.
};

/// Returns nanoseconds from an arbitrary origin, as `steady_ns` does. It is used only for the step
/// times in the statistics.
using Stopwatch = int64_t (*)();

}  // namespace actionnet
