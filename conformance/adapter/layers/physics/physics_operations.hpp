#pragma once

// The arguments of the physics layer's operations.

#include <array>
#include <string_view>
#include <vector>

#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/world.hpp"
#include "adapter/adapter.hpp"

namespace actionnet::kit {

struct PlainGeometry {
  uint16_t number = 0;
  bool kept = false;
  std::vector<Collider> colliders;

  friend bool operator==(const PlainGeometry&, const PlainGeometry&) = default;
  static constexpr auto fields() {
    return field_list(Field{"number", &PlainGeometry::number}, Field{"kept", &PlainGeometry::kept},
                      Field{"colliders", &PlainGeometry::colliders});
  }
};

/// A World with all its bodies in one list, so that a port needs no decoder to take one.
struct PlainWorld {
  Settings settings = baseline_settings;
  int32_t phase = 0;
  std::vector<Body> bodies;
  std::vector<CachedContact> contacts;
  std::vector<Pair> overlaps;
  std::vector<PlainGeometry> geometries;
  std::vector<Joint> joints;
  std::vector<CachedJoint> joint_cache;
  std::vector<Character> characters;

  static constexpr auto fields() {
    return field_list(Field{"settings", &PlainWorld::settings}, Field{"phase", &PlainWorld::phase},
                      Field{"bodies", &PlainWorld::bodies},
                      Field{"contacts", &PlainWorld::contacts},
                      Field{"overlaps", &PlainWorld::overlaps});
  }
  static constexpr auto later_fields() {
    return field_list(Field{"geometries", &PlainWorld::geometries},
                      Field{"joints", &PlainWorld::joints},
                      Field{"joint_cache", &PlainWorld::joint_cache},
                      Field{"characters", &PlainWorld::characters});
  }
};

PlainWorld plain(const World& world);

/// It leaves no id to give, and leaves out a geometry that is not legal. It checks nothing else.
World world_from(const PlainWorld& given);

/// `use(world)`, if `given` is legal and of no newer revision.
Answer with_world(const PlainWorld& given, uint8_t revision,
                  const std::function<Answer(World&)>& use);

/// Those of `stage_operations`, in the layer that has that revision.
void add_stage_operations(Operations& operations, uint8_t revision);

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
