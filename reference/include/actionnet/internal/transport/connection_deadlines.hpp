#pragma once

#include <map>
#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/net/outbox.hpp"

namespace actionnet {

/// When a server's transport closes each connection that has no seat.
class ConnectionDeadlines {
 public:
  /// A transport allows an address more connections than the server does, so that a player who is
  /// over the server's limit is told why.
  static int32_t connections_per_origin(int32_t peers_per_origin) {
    return 2 * std::clamp(peers_per_origin, 1, INT32_MAX / 2);
  }

  void begin(PeerId peer, Time now) { deadlines_[peer] = {now, unseated_us}; }
  /// It has a seat, or it has gone.
  void remove(PeerId peer) { deadlines_.erase(peer); }
  void close_soon(PeerId peer, Time now) { deadlines_[peer] = {now, closing_us}; }
  bool is_closing(PeerId peer) const {
    const auto found = deadlines_.find(peer);
    return found != deadlines_.end() && found->second.duration_us == closing_us;
  }

  /// One that has had its time, or the oldest if there are too many.
  std::optional<PeerId> overdue(Time now) const {
    for (const auto& [peer, deadline] : deadlines_) {
      if (deadlines_.size() > most_unseated ||
          has_passed(deadline.duration_us, deadline.since, now)) {
        return peer;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr size_t most_unseated = 192;
  static constexpr int32_t unseated_us = 25 * second_us;  // Longer than a peer can be pending.
  // A disconnection that came right behind a goodbye could overtake it, and hide the reason.
  static constexpr int32_t closing_us = second_us;

  struct Deadline {
    Time since;
    int32_t duration_us;
  };

  std::map<PeerId, Deadline> deadlines_;
};

}  // namespace actionnet
