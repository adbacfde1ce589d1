#pragma once

// What `netsim` runs.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "actionnet/internal/transport/netsim.hpp"
#include "matches/match_stats.hpp"
#include "matches/report_folder.hpp"
#include "matches/timeline.hpp"

namespace actionnet::kit {

/// Something that befalls the match.
struct Incident {
  enum class Kind : uint8_t { blackout, stall, new_rtt, corruption };

  Kind kind{};
  int64_t at_us = 0;
  int64_t amount_us = 0;  ///< The length of the blackout or the stall, or the round trip.
};

struct SimulationPlan {
  int32_t clients = 8;
  int64_t duration_us = 60 * int64_t{second_us};
  int64_t stagger_us = 0;  ///< Between one client's arrival and the next.
  LinkConditions link{.rtt_us = 100 * millisecond_us};
  int32_t drift = 0;       ///< In millionths. Every other client's clock runs slow by as much.
  int32_t frame_rate = 0;  ///< With 0, a client is updated whenever something is due.
  int32_t input_delay = 0;
  int32_t max_input_delay = 0;
  ServerOptions server;
  std::vector<Incident> incidents;
};

/// Each may be left out.
struct SimulationWatchers {
  Timeline* timeline = nullptr;
  std::function<void(const Frame&, const WorldManager&)> on_tick;
  std::function<void(int64_t now_us)> on_progress;
};

/// Adds one match to `figures`, and gives the server's last state.
State simulate_match(const Game& game, const State& start, const SimulationPlan& plan,
                     uint64_t seed, MatchStats& match_stats, ReportFolder& reports,
                     const SimulationWatchers& watchers = {});

/// "100 ± 10 ms and 2% loss"
std::string described(const LinkConditions& link);

}  // namespace actionnet::kit
