#pragma once

#include <cstdint>

#include "actionnet/world/schema.hpp"

namespace actionnet {

/// [rollback.effect] A sound or a spark. Rules emit it, and it changes nothing.
struct Effect {
  EffectKind kind{};
  uint32_t key = 0;  ///< Tells it from others of its kind: usually a seat or a body's id.
  Vec2 position;
  int32_t strength = 0;

  friend bool operator==(const Effect&, const Effect&) = default;
  static constexpr auto fields() {
    return field_list(Field{"kind", &Effect::kind}, Field{"key", &Effect::key},
                      Field{"position", &Effect::position}, Field{"strength", &Effect::strength});
  }
};

}  // namespace actionnet
