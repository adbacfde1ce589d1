#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

/// A family of worlds whose next tick tests something.
struct Situation {
  std::string name;
  std::string purpose;
  std::string_view op;  ///< The stage where that shows.
  std::vector<std::string> clauses;
  int count;
  World (*make)(Rng& rng, int index);
};

std::vector<Situation> contact_situations();
std::vector<Situation> solver_situations();
std::vector<Situation> sleep_situations();
std::vector<Situation> all_situations();

// What both are built from.

World after(World world, int ticks);
/// The world just before the first tick that has an event.
World on_the_brink(World world);
/// At some tick rate and phase.
World empty_world(Rng& rng, Vec2 gravity = {}, Vec2 size = {});
/// With walls, gravity and a floor at y = 600 px.
World room(Rng& rng);
/// Two bodies that meet in the next tick.
World colliding(Rng& rng, int index);
/// One to three bodies on the floor of a room, new or settled.
World stacked(Rng& rng, int index);

}  // namespace actionnet::kit
