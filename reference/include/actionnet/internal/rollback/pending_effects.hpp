#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "actionnet/rollback/effect_notice.hpp"

namespace actionnet {

/// [rollback.effects-once] Remembers the effects that have been played and not yet confirmed.
class PendingEffects {
 public:
  /// Two effects of one kind and key that are at most `slack_ticks` apart may be the same one.
  PendingEffects(int32_t slack_ticks, EffectListener listener)
      : slack_ticks_(slack_ticks), listener_(std::move(listener)) {}

  /// A predicted tick has emitted it.
  void add_predicted(const TimedEffect& predicted);
  /// The predicted ticks are about to be run again.
  void unclaim_all();

  /// The server's tick has emitted it.
  void settle(const TimedEffect& confirmed);
  /// Every effect of the server's up to `tick` has been settled.
  void close(Tick tick);

 private:
  struct Waiting {
    uint32_t serial;
    TimedEffect latest;
    bool claimed;
  };
  using Place = std::vector<Waiting>::iterator;

  Place match_or_play(const TimedEffect& wanted, bool claimed_too);
  void notify(EffectStatus status, const Waiting& waiting) const;

  int32_t slack_ticks_;
  EffectListener listener_;
  uint32_t last_serial_ = 0;
  std::vector<Waiting> waiting_;  // In order of serial.
};

}  // namespace actionnet
