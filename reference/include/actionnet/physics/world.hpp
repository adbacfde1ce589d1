#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/base/error.hpp"
#include "actionnet/base/shared_list.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/body.hpp"

namespace actionnet {

// [physics.settings] A revision of the rigid body solver never changes once it is released.

/// The only revision that the operations of the released conformance layers support.
inline constexpr uint8_t first_solver_revision = 1;
/// The highest revision that this build can run, and the revision that a new world gets. No format
/// depends on either.
inline constexpr uint8_t newest_solver_revision = 1;
inline constexpr uint8_t default_solver_revision = 1;

/// [physics.settings]
struct Settings {
  uint8_t solver = default_solver_revision;
  int32_t tick_rate = 60;
  Vec2 gravity;
  Vec2 size;  ///< Walls enclose the area from (0, 0) to `size`. (0, 0) means no walls.
  int32_t wall_restitution = 0;
  int32_t wall_friction = 0;
  int32_t bounce_threshold = 50 * pixel;  ///< Slower impacts do not bounce.
  int32_t sleep_speed = pixel / 2;  ///< A supported body sleeps if it stays slower; at 0 none does.

  friend bool operator==(const Settings&, const Settings&) = default;
  static constexpr auto fields() {
    return field_list(Field{"solver", &Settings::solver}, Field{"tick_rate", &Settings::tick_rate},
                      Field{"gravity", &Settings::gravity}, Field{"size", &Settings::size},
                      Field{"wall_restitution", &Settings::wall_restitution},
                      Field{"wall_friction", &Settings::wall_friction},
                      Field{"bounce_threshold", &Settings::bounce_threshold},
                      Field{"sleep_speed", &Settings::sleep_speed});
  }
};

/// The defaults of the formats: JSON omits a field that has the value given here, and a full
/// snapshot is encoded relative to these settings.
inline constexpr Settings baseline_settings{.solver = first_solver_revision};

/// [physics.walls] The walls, as static boxes: four boxes, or none if there are no walls.
ShortList<Body, 4> walls_of(const Settings& settings);

/// [physics.pairs] `a` is the sensor, or else the body that is not dynamic, or else the lower id.
struct Pair {
  BodyId a{};
  BodyId b{};

  friend bool operator==(const Pair&, const Pair&) = default;
  /// [physics.pair-order]
  friend bool operator<(const Pair& x, const Pair& y) { return x.b != y.b ? x.b < y.b : x.a < y.a; }
  static constexpr auto fields() { return field_list(Field{"a", &Pair::a}, Field{"b", &Pair::b}); }
};

struct CachedPoint {
  uint16_t feature = 0;
  int32_t impulse = 0;

  friend bool operator==(const CachedPoint&, const CachedPoint&) = default;
  static constexpr auto fields() {
    return field_list(Field{"feature", &CachedPoint::feature},
                      Field{"impulse", &CachedPoint::impulse});
  }
};

/// [physics.cache] Two touching bodies and their latest contact impulses, for warm starting.
struct CachedContact {
  Pair pair;
  ShortList<CachedPoint, 2> points;
  int32_t friction = 0;

  friend bool operator==(const CachedContact&, const CachedContact&) = default;
  static constexpr auto fields() {
    return field_list(Field{"pair", &CachedContact::pair}, Field{"points", &CachedContact::points},
                      Field{"friction", &CachedContact::friction});
  }
};

constexpr Pair key_of(const Pair& pair) { return pair; }
constexpr Pair key_of(const CachedContact& contact) { return contact.pair; }

/// [physics.world] Everything that the next physics tick depends on, as a plain value. The lists of
/// bodies are in id order, and the other lists are in pair order.
struct World {
  Settings settings;
  int32_t phase = 0;  ///< The index of the next tick within its second.
  BodyId next_id = BodyId::first;
  std::vector<Body> awake;  ///< The dynamic and kinematic bodies that are not asleep.
  SharedList<Body> statics;
  std::vector<CachedContact> contacts;  ///< The contacts whose body b is not asleep.
  std::vector<Pair> overlaps;           ///< Each pairs a sensor with a body that overlaps it.
  SharedList<Body> sleepers;
  SharedList<CachedContact> sleeping_contacts;

  friend bool operator==(const World&, const World&) = default;
};

/// Null if there is no such body, or if `id` is a wall. The pointer is valid until the world
/// changes.
const Body* find_body(const World& world, BodyId id);

/// Like `find_body`, but searches one list.
const Body* find_in(std::span<const Body> bodies, BodyId id);

size_t count_bodies(const World& world);

// These include sleeping bodies and their contacts. A mover is a dynamic or kinematic body.
std::vector<Body> all_bodies(const World& world);
std::vector<Body> all_movers(const World& world);
std::vector<CachedContact> all_contacts(const World& world);

// Each function below checks its argument, and changes nothing if it fails. If it succeeds, it
// wakes the body and the sleeping bodies around it ([world.wake]).

/// [world.spawn] Gives the body the next id.
Result<BodyId> add_body(World& world, Body body);
/// [world.despawn]
[[nodiscard]] Refusal remove_body(World& world, BodyId id);
/// [world.set-body] Replaces the body that has `body.id`.
[[nodiscard]] Refusal replace_body(World& world, Body body);
/// [world.push] Like `replace_body`, for a change of motion only. Wakes no neighbouring body.
[[nodiscard]] Refusal replace_motion(World& world, Body body);

/// The error for an id that `find_body` does not find.
Error no_such_body(BodyId id);

}  // namespace actionnet
