#pragma once

// What `netsim --html` plots.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/internal/transport/netsim.hpp"
#include "matches/match_stats.hpp"

namespace actionnet::kit {

/// One value for each client that has one.
struct Spread {
  double least = 0;
  double most = 0;
  double sum = 0;
  int32_t count = 0;

  void add(double value);
  double mean() const { return ratio(sum, count); }
};

/// Each is of the time since the reading before.
struct Reading {
  int64_t at_us = 0;
  Spread rtt_ms;  ///< As the clients measure it.
  Spread link_rtt_ms;
  Spread queue_ms;
  Spread lead_ticks;
  Spread wanted_lead_ticks;
  Spread late_percent;
  Spread rollbacks_per_s;
  Spread rollback_ticks;
  Spread down_kb_per_s;
  Spread up_kb_per_s;
};

/// A stretch of time, or a point in it, that is marked on every plot.
struct Mark {
  int64_t from_us = 0;
  int64_t to_us = 0;
  std::string label;
};

class Timeline {
 public:
  /// Adds a reading, for the present.
  void observe(const Netsim& sim, int32_t tick_rate);

  std::vector<Reading> readings;
  std::vector<Mark> marks;

 private:
  struct Counters {
    NetsimCounts counts;
    PredictionStats prediction;
    Traffic traffic;
  };
  std::vector<Counters> before_;  // By player.
};

/// One page with no script. `setting` is a sentence that says what was simulated.
std::string timeline_page(const std::string& game, const std::string& setting,
                          const MatchStats& match_stats, const Timeline& timeline);

}  // namespace actionnet::kit
