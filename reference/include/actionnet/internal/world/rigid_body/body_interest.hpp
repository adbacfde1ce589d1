#pragma once

// [rooms.near] Which bodies a viewer is sent.

#include "actionnet/internal/world/visibility.hpp"

namespace actionnet {

/// Whether each of its ids is a wall or a body of the world.
bool has_both_bodies(const World& world, Pair pair);

/// By its axis-aligned bounds.
bool is_within(const World& world, const Body& body, int32_t distance, Vec2 point);

/// One that `was_shown` in the viewer's last view may be further away, by the room's margin.
bool is_visible(const Body& body, const Visibility& visibility, bool was_shown);

}  // namespace actionnet
