#pragma once

// The reference's server and clients play each other over a poor link. What each was asked is then
// a case for the tuning layer, or for the links layer.

#include <deque>
#include <map>

#include "generator/cases/net/conversation.hpp"

namespace actionnet::kit {

/// The way to one side.
struct Route {
  int32_t delay_ms = 20;
  int32_t jitter_ms = 0;
  int32_t loss_percent = 0;
  int32_t repeat_percent = 0;
  int32_t bytes_per_s = 0;  ///< With 0 there is no limit. Otherwise packets queue for up to 2 s.
};

class RecordedMatch {
 public:
  struct Side {
    Route route;
    /// It is given what has come, and then updated `updates` times.
    int32_t every_us = 16'667;
    uint16_t updates = 3;
    bool spoils_a_hash = false;  ///< The next that comes to it.

    PeerId peer{};
    int64_t next_us = 0;
    int64_t busy_until_us = 0;                ///< Of the way to it.
    std::multimap<int64_t, Datagram> coming;  ///< By when.
    Oracle port{Games{}};
    std::vector<Step> steps;

    Json ask(const std::string& op, const auto&... args) {
      steps.push_back({op, Json::array({"n", to_json(args)...})});
      return port.perform(op, steps.back().args).ok;
    }
    void stall(int32_t duration_ms) { next_us += 1000 * duration_ms; }
  };

  /// With `adaptive`, the sides are those of the links layer.
  RecordedMatch(Rng& rng, const ServerSetup& setup, const State& start, GameId game = drill_id(),
                const std::optional<AdaptiveSetup>& adaptive = {});

  Side& server() { return sides_.front(); }
  Side& add_client(const Route& route);

  /// Each client's player changes its input now and then.
  void play(int32_t duration_ms);

 private:
  Time time_at(int64_t us) const;
  void update(Side& side);
  void post(const Side& from, Side& to, Hex packet);

  Rng& rng_;
  GameId game_;
  std::optional<AdaptiveSetup> adaptive_;
  std::deque<Side> sides_;
  int64_t now_us_ = 0;
};

/// The drill with so many moving bodies that a delta snapshot has several fragments.
State with_a_heap(Rng& rng, int bodies);

/// A case in which a port is asked all that the side was, and must send exactly what it did.
void record_side(Recorder& recorder, const RecordedMatch::Side& side);

}  // namespace actionnet::kit
