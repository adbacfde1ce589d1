#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "actionnet/world/effect.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

enum class EffectStatus : uint8_t {
  played,     ///< Start the sound.
  confirmed,  ///< The server had it too.
  cancelled,  ///< It never happened; fade it out.
};
constexpr std::array<std::string_view, 3> names_of(EffectStatus /*tag*/) {
  return {"played", "confirmed", "cancelled"};
}

/// Each effect is played once, and later either confirmed or cancelled, under one serial number.
struct EffectNotice {
  EffectStatus status{};
  uint32_t serial = 0;
  Tick tick{};
  Effect effect;

  static constexpr auto fields() {
    return std::tuple{Field{"status", &EffectNotice::status},
                      Field{"serial", &EffectNotice::serial}, Field{"tick", &EffectNotice::tick},
                      Field{"effect", &EffectNotice::effect}};
  }
};

using EffectListener = std::function<void(const EffectNotice&)>;

struct TimedEffect {
  Tick tick{};
  Effect effect;

  static constexpr auto fields() {
    return std::tuple{Field{"tick", &TimedEffect::tick}, Field{"effect", &TimedEffect::effect}};
  }
};

/// [rollback.effects-once] Remembers the effects that have been played and not yet confirmed.
class EffectLedger {
 public:
  /// Two effects of one kind and key that are at most `slack_ticks` apart may be the same one.
  EffectLedger(int32_t slack_ticks, EffectListener listener)
      : slack_ticks_(slack_ticks), listener_(std::move(listener)) {}

  /// A predicted tick has emitted it.
  void sight(const TimedEffect& predicted);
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
