#pragma once

#include <cstdint>

#include "actionnet/world/schema.hpp"

namespace actionnet {

/// [rollback.effect] A cosmetic event, such as a sound or a spark. Rules emit effects. An effect
/// does not change the state.
struct Effect {
  EffectKind kind{};
  uint32_t key = 0;  ///< Distinguishes effects of the same kind. Usually a seat or a body's id.
  Vec2 position;
  int32_t strength = 0;

  friend bool operator==(const Effect&, const Effect&) = default;
  static constexpr auto fields() {
    return field_list(Field{"kind", &Effect::kind}, Field{"key", &Effect::key},
                      Field{"position", &Effect::position}, Field{"strength", &Effect::strength});
  }
};

}  // namespace actionnet
