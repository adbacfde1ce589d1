#pragma once

// The arguments of the physics layer's operations.

#include <array>
#include <string_view>
#include <vector>

#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet::kit {

/// A World with all its bodies in one list, so that a port needs no decoder to take one.
struct PlainWorld {
  Settings settings;
  int32_t phase = 0;
  std::vector<Body> bodies;
  std::vector<CachedContact> contacts;
  std::vector<Pair> overlaps;

  static constexpr auto fields() {
    return field_list(Field{"settings", &PlainWorld::settings}, Field{"phase", &PlainWorld::phase},
                      Field{"bodies", &PlainWorld::bodies},
                      Field{"contacts", &PlainWorld::contacts},
                      Field{"overlaps", &PlainWorld::overlaps});
  }
};

inline PlainWorld plain(const World& world) {
  return {world.settings, world.phase, all_bodies(world), all_contacts(world), world.overlaps};
}

/// It checks nothing, and leaves no id to give.
World world_from(const PlainWorld& given);

/// A shape somewhere, and for a sweep where it is going.
struct Figure {
  Shape shape;
  Vec2 position;
  Angle angle{};
  Path path;

  static constexpr auto fields() {
    return field_list(Field{"shape", &Figure::shape}, Field{"position", &Figure::position},
                      Field{"angle", &Figure::angle}, Field{"path", &Figure::path});
  }
};

/// An operation that takes a world, runs a tick up to the end of one stage, and shows its result.
struct StageOperation {
  std::string_view op;
  std::string_view clause;
};

/// In the order of the tick.
inline constexpr std::array<StageOperation, 12> stage_operations{{
    {"physics.flight", "physics.flight"},
    {"physics.pairs", "physics.pairs"},
    {"physics.contacts", "physics.contacts"},
    {"physics.rows", "physics.rows"},
    {"physics.cache", "physics.cache"},
    {"physics.bounce", "physics.bounce"},
    {"physics.room", "physics.room"},
    {"physics.soft_pass", "physics.soft-pass"},
    {"physics.solve", "physics.substeps"},
    {"physics.paths", "physics.parting"},
    {"physics.guard", "physics.guard"},
    {"physics.tick", "physics.finish"},
}};

}  // namespace actionnet::kit
