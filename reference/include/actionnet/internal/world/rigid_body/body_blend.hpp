#pragma once

// [rooms.blend]

#include <algorithm>
#include "actionnet/internal/base/merged.hpp"
#include "actionnet/world/picture.hpp"

namespace actionnet {

/// [rooms.teleport] Whether its velocities cannot explain how it moved.
bool was_teleported(const Body& earlier, const Body& later, int32_t ticks, int32_t tick_rate);

/// Calls `visit(mover, the same in other or null)` for each mover of `world`, in id order.
void for_each_mover_of(const World& world, const World& other, auto visit) {
  Merged<Body> others(other.awake, other.sleepers.all());
  for (Merged<Body> movers(world.awake, world.sleepers.all()); const Body* mover = movers.pop();) {
    while (others.front() != nullptr && others.front()->id < mover->id) others.pop();
    const Body* same = others.front();
    visit(*mover, same != nullptr && same->id == mover->id ? same : nullptr);
  }
}

/// [shapes.view] Gives `body`, which is from `source`, the number that its geometry has in `world`,
/// and adds the geometry there if need be. False if there is no room for it.
bool borrow_geometry(World& world, const World& source, Body& body);

/// [rooms.rewind] Replaces the moving bodies of `picture` that are chosen with those of `source`
/// that are. `adjust(body)` may change each of the new ones.
void replace_bodies(Picture& picture, const Picture& source, auto is_chosen, auto adjust) {
  std::vector<Body>& movers = picture.world.awake;
  std::erase_if(movers, is_chosen);
  const size_t kept = movers.size();
  for (Body body : source.world.awake) {
    // A predicted spawn may have guessed the id of a body that has since come into view.
    if (!is_chosen(body) || find_in(std::span(movers).first(kept), body.id) != nullptr) continue;
    if (!borrow_geometry(picture.world, source.world, body)) continue;  // [shapes.view]
    adjust(body);
    movers.push_back(body);
  }
  std::sort(movers.begin(), movers.end(), [](const Body& a, const Body& b) { return a.id < b.id; });
}

}  // namespace actionnet
