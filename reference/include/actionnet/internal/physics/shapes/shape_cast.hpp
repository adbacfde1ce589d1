#pragma once

#include <optional>

#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet {

struct CastHit {
  int64_t distance = 0;
  Vec2 point;        ///< On the target.
  Direction normal;  ///< From the target to the probe.
};

/// [shapes.cast] Moves the probe by `move`, which is not (0, 0), against a target at rest.
std::optional<CastHit> cast_against(const Placed& target, const Placed& probe, Vec2 move);

}  // namespace actionnet
