#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "actionnet/internal/transport/netsim.hpp"
#include "actionnet/internal/world/subtick.hpp"

namespace actionnet::kit {

/// Follows one simulated client from an incident until its inputs are on time again.
class RecoveryWatch {
 public:
  /// The player must outlive this.
  explicit RecoveryWatch(const Netsim::Player& player) : player_(&player) {}

  /// The links have changed. During a blackout or a stall no recovery can begin.
  void note_change(int64_t now_us, bool is_outage) {
    if (!at_incident_) at_incident_ = player_->counts;
    changed_us_ = is_outage ? std::nullopt : std::optional(now_us);
    calm_from_us_ = now_us;
    on_time_ = player_->counts.on_time;
  }

  /// Call it at intervals of more than a tick.
  void update(int64_t now_us) {
    if (!at_incident_ || !changed_us_) return;
    // A client that has gone has no late inputs either.
    const bool has_sent_any = player_->counts.on_time != on_time_;
    on_time_ = player_->counts.on_time;
    calm_from_us_ = std::max(calm_from_us_, has_sent_any ? player_->last_late_us : now_us);
    // Over any longer, the link's usual share of late inputs would be blamed on the incident.
    if (now_us - calm_from_us_ < second_us / 2) return;
    slowest_us_ = std::max(slowest_us_.value_or(0), calm_from_us_ - *changed_us_);
    excused_ += player_->counts - *std::exchange(at_incident_, {});
  }

  bool is_waiting() const { return at_incident_.has_value(); }
  /// Of the recoveries that have come.
  std::optional<int64_t> slowest_us() const { return slowest_us_; }
  /// Without the ticks from each incident to the end of its recovery.
  NetsimCounts usual_tally() const { return at_incident_.value_or(player_->counts) - excused_; }

 private:
  const Netsim::Player* player_;
  std::optional<NetsimCounts> at_incident_;
  std::optional<int64_t> changed_us_;
  int64_t calm_from_us_ = 0;
  int64_t on_time_ = 0;
  std::optional<int64_t> slowest_us_;
  NetsimCounts excused_;
};

}  // namespace actionnet::kit
