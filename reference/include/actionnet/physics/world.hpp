#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "actionnet/base/error.hpp"
#include "actionnet/base/shared_list.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/body.hpp"
#include "actionnet/physics/character.hpp"
#include "actionnet/physics/collider.hpp"
#include "actionnet/physics/joint.hpp"

namespace actionnet {

// [physics.settings] A revision of the rigid body solver never changes once it is released.

/// The only revision that the operations of the released conformance layers support.
inline constexpr uint8_t first_solver_revision = 1;
/// [shapes.revision] The first with capsules, colliders, joints and characters.
inline constexpr uint8_t second_solver_revision = 2;
/// The highest revision that this build can run, and the revision that a new world gets. No format
/// depends on either.
inline constexpr uint8_t newest_solver_revision = 2;
inline constexpr uint8_t default_solver_revision = 2;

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
  // [shapes.pairs] Which of each body's colliders, or 0 for a body with a plain shape.
  uint16_t collider_a = 0;
  uint16_t collider_b = 0;
  // Which convex piece of each collider. Only the contact cache tells pieces apart.
  uint16_t piece_a = 0;
  uint16_t piece_b = 0;

  friend bool operator==(const Pair&, const Pair&) = default;
  /// [physics.pair-order]
  friend bool operator<(const Pair& x, const Pair& y) {
    if (x.a == y.a && x.b == y.b) return x.parts() < y.parts();
    return x.b != y.b ? x.b < y.b : x.a < y.a;
  }
  /// [shapes.pairs]
  std::tuple<uint16_t, uint16_t, uint16_t, uint16_t> parts() const {
    return {collider_b, collider_a, piece_b, piece_a};
  }
  /// `auto [a, b] = pair` gives the two bodies.
  template <size_t Index>
  BodyId get() const {
    return Index == 0 ? a : b;
  }
  static constexpr auto later_fields() {
    return field_list(Field{"collider_a", &Pair::collider_a},
                      Field{"collider_b", &Pair::collider_b}, Field{"piece_a", &Pair::piece_a},
                      Field{"piece_b", &Pair::piece_b});
  }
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
  int32_t rolling = 0;  ///< [shapes.rolling]

  friend bool operator==(const CachedContact&, const CachedContact&) = default;
  static constexpr auto fields() {
    return field_list(Field{"pair", &CachedContact::pair}, Field{"points", &CachedContact::points},
                      Field{"friction", &CachedContact::friction});
  }
  static constexpr auto later_fields() {
    return field_list(Field{"rolling", &CachedContact::rolling});
  }
};

constexpr Pair key_of(const Pair& pair) { return pair; }
constexpr Pair key_of(const CachedContact& contact) { return contact.pair; }

struct Compound;

/// [shapes.geometry] A list of colliders. All the bodies that have the same list share one.
struct Geometry {
  uint16_t number = 0;
  bool kept = false;  ///< Whether it stays when no body has it, as a blueprint's does.
  std::shared_ptr<const Compound> compound;

  std::span<const Collider> colliders() const;
  friend bool operator==(const Geometry& x, const Geometry& y);
};

constexpr uint16_t key_of(const Geometry& geometry) { return geometry.number; }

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

  // [shapes.world] These are empty in revision 1.
  SharedList<Geometry> geometries;       ///< By number.
  SharedList<Joint> joints;              ///< By id.
  std::vector<CachedJoint> joint_cache;  ///< The entries whose body b is not asleep.
  SharedList<CachedJoint> sleeping_joint_cache;
  std::vector<Character> characters;  ///< By the id of the body.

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

/// [shapes.geometry] Empty for a body with a plain shape. Valid until the world changes.
std::span<const Collider> colliders_of(const World& world, const Body& body);
/// [shapes.mass] `body` must be one of the world's.
MassData mass_data_of(const World& world, const Body& body);

// Each is null if there is no such thing, and is valid until the world changes.
const Joint* find_joint(const World& world, JointId id);
const Character* find_character(const World& world, BodyId id);
/// [joints.reaction]
Result<JointReading> read_joint(const World& world, JointId id);

// Each function below checks its argument, and changes nothing if it fails. If it succeeds, it
// wakes the body and the sleeping bodies around it ([world.wake]).

/// [world.spawn] Gives the body the next id.
Result<BodyId> add_body(World& world, Body body);
/// [shapes.commands] The same, with colliders in place of its shape.
Result<BodyId> add_body(World& world, Body body, std::span<const Collider> colliders);
/// [shapes.commands] Gives a body colliders in place of those, or of the shape, that it had.
[[nodiscard]] Refusal replace_colliders(World& world, BodyId id,
                                        std::span<const Collider> colliders);
/// [shapes.drop] Moves a body that rests on a one-way collider just far enough to fall through it.
/// Any other body is only woken.
[[nodiscard]] Refusal drop_through(World& world, BodyId id);
/// [world.despawn] Also removes the body's joints.
[[nodiscard]] Refusal remove_body(World& world, BodyId id);
/// [world.set-body] Replaces the body that has `body.id`.
[[nodiscard]] Refusal replace_body(World& world, Body body);
/// [world.push] Like `replace_body`, for a change of motion only. Wakes no neighbouring body.
[[nodiscard]] Refusal replace_motion(World& world, Body body);

/// [joints.commands] Gives the joint the next id.
Result<JointId> add_joint(World& world, Joint joint);
/// [joints.commands] Replaces the joint that has `joint.id`.
[[nodiscard]] Refusal replace_joint(World& world, const Joint& joint);
/// [joints.commands]
[[nodiscard]] Refusal remove_joint(World& world, JointId id);

/// [character.commands] Makes a dynamic body a character, or changes a character's settings. It
/// also locks the body's rotation.
[[nodiscard]] Refusal set_character(World& world, BodyId id, const CharacterSettings& settings);
/// [character.commands] Makes it an ordinary body again.
[[nodiscard]] Refusal remove_character(World& world, BodyId id);

/// The error for an id that `find_body` does not find.
Error no_such_body(BodyId id);

}  // namespace actionnet

template <>
struct std::tuple_size<actionnet::Pair> : std::integral_constant<size_t, 2> {};
template <size_t Index>
struct std::tuple_element<Index, actionnet::Pair> {
  using type = actionnet::BodyId;
};
