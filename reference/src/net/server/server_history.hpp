#pragma once

#include <functional>
#include <optional>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/net/server.hpp"
#include "frame_log.hpp"
#include "net/checkpoints.hpp"
#include "net/view_check.hpp"
#include "snapshots.hpp"

namespace actionnet {

/// [net.frames] What a server's peers share: its past, and its bandwidth.
class ServerHistory {
 public:
  /// The world must outlive this, and `options` must be within their limits.
  ServerHistory(const WorldManager& world, const ServerOptions& options, Time now);

  const ServerOptions& options() const { return options_; }
  bool is_adaptive() const { return options_.policy == Policy::adaptive; }
  const SectionTable& sections() const { return sections_; }
  Tick tick() const { return world_.state().tick; }

  /// After each tick.
  void add(const Frame& frame, Time now);

  /// Of the true state.
  Snapshots& snapshots() { return snapshots_; }
  /// Of some other, for one peer.
  Snapshots snapshots_of(std::function<void(State&)> capture) {
    return {std::move(capture), sections_, encoding_};
  }
  /// [net.resync] Null if it is not one of the last.
  SharedSnapshot checkpoint(Tick tick) const;
  bool offers_rule_check() const {
    return options_.checks_rules && options_.replication == Replication::state;
  }
  FrameLog& frames() { return *frames_; }
  /// For the rule check, between two snapshots that a peer is sent, of which `end` is the current.
  std::optional<packets::Frames> frames_to_check(const State& start, const State& end);

  /// [tuning.bucket] For the fragments of whole snapshots.
  TokenBucket& loading() { return loading_; }

 private:
  const WorldManager& world_;
  ServerOptions options_;
  SectionTable sections_;
  TokenBucket loading_;
  TokenBucket encoding_;
  Snapshots snapshots_;
  RingBuffer<SharedSnapshot> checkpoints_{remembered_checkpoints};
  std::optional<FrameLog> frames_;
  std::optional<ViewCheck> view_check_;
};

}  // namespace actionnet
