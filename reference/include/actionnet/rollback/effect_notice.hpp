#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "actionnet/world/effect.hpp"
#include "actionnet/world/tick.hpp"

namespace actionnet {

enum class EffectStatus : uint8_t {
  played,     ///< Start the sound.
  confirmed,  ///< The effect also happened on the server.
  cancelled,  ///< The effect was mispredicted; fade it out.
};
constexpr std::array<std::string_view, 3> names_of(EffectStatus /*tag*/) {
  return {"played", "confirmed", "cancelled"};
}

/// Each effect is reported once as played, and later as either confirmed or cancelled. Both notices
/// have the same serial number.
struct EffectNotice {
  EffectStatus status{};
  uint32_t serial = 0;
  Tick tick{};
  Effect effect;

  static constexpr auto fields() {
    return field_list(Field{"status", &EffectNotice::status},
                      Field{"serial", &EffectNotice::serial}, Field{"tick", &EffectNotice::tick},
                      Field{"effect", &EffectNotice::effect});
  }
};

using EffectListener = std::function<void(const EffectNotice&)>;

struct TimedEffect {
  Tick tick{};
  Effect effect;

  static constexpr auto fields() {
    return field_list(Field{"tick", &TimedEffect::tick}, Field{"effect", &TimedEffect::effect});
  }
};

}  // namespace actionnet
