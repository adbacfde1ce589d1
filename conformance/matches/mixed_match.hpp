#pragma once

// What `mix` runs: adapters as the server and the clients of one match, on a simulated network.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/transport/simulated_link.hpp"
#include "runner/ports/oracle.hpp"

namespace actionnet::kit {

struct MixPlan {
  int64_t duration_us = 60'000'000;
  LinkConditions link{.rtt_us = 100'000};
  Replication replication = Replication::inputs;
  uint8_t interval = 1;
  uint64_t seed = 1;
  std::optional<double> least_on_time;  ///< As in Figures.
};

/// How it went for the server, or for one client.
struct MixedSide {
  std::string role;  ///< "server", or "client 1" and so on.
  PortIdentity port;
  uint32_t ticks = 0;    ///< The last that it reached.
  int64_t compared = 0;  ///< How many of its states' hashes.
  std::optional<Seat> seat;
  /// The first thing that it did wrong, if any; the match ends there.
  std::string fault;
};

struct MixResult {
  std::vector<MixedSide> sides;  ///< The server, and then the clients.
  int64_t inputs = 0;            ///< The server's ticks, from each client's first input on.
  int64_t inputs_on_time = 0;

  bool passed() const;
};

/// Each may be left out.
struct MixWatchers {
  /// Each of the server's states that this build could follow, with the frame that led to it if
  /// that was sent.
  std::function<void(const State&, const Frame*)> on_state;
  std::function<void(int64_t now_us)> on_progress;
};

/// The first adapter serves, and the game's bots give the others their inputs. Every hash is
/// compared with the server's, and the server's with this build's reading of its packets. Throws
/// PortError if one cannot take its part.
MixResult play_mixed_match(const Game& game, std::vector<Oracle> adapters, const MixPlan& plan,
                           const MixWatchers& watchers = {});

}  // namespace actionnet::kit
