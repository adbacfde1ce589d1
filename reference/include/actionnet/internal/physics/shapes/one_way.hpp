#pragma once

// [shapes.one-way] A one-way collider needs no memory of where a body came from: continuous
// collision keeps whatever lands on it shallower than anything that it lets through.

#include "actionnet/internal/physics/shapes/piece_set.hpp"

namespace actionnet {

inline constexpr int32_t one_way_depth_limit = pixel;
/// What is deeper than this is on its way through.
inline constexpr int32_t one_way_margin = one_way_depth_limit + one_way_depth_limit / 4;

inline bool is_one_way(const Proxy& proxy) {
  return proxy.piece() != nullptr && proxy.piece()->owner->one_way;
}

/// Whether a contact with that normal, from a to b, is on the top of each that is one-way.
bool faces_top(const Proxy& a, const Proxy& b, Direction normal);

/// Whether the pair collides, given its separation at the start and the normal where it meets.
inline bool is_solid(const Proxy& a, const Proxy& b, int32_t separation, Direction normal) {
  return (!is_one_way(a) && !is_one_way(b)) ||
         (separation >= -one_way_margin && faces_top(a, b, normal));
}

}  // namespace actionnet
