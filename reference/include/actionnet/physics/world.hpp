#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/body.hpp"

namespace actionnet {

inline constexpr uint8_t solver_revision = 1;

/// [physics.settings]
struct Settings {
  uint8_t solver = solver_revision;
  int32_t tick_rate = 60;
  Vec2 gravity;
  Vec2 size;  ///< Walls stand around (0, 0) to here; (0, 0) means no walls.
  int32_t wall_restitution = 0;
  int32_t wall_friction = 0;
  int32_t bounce_threshold = 50 * pixel;  ///< Slower impacts do not bounce.

  friend bool operator==(const Settings&, const Settings&) = default;
  static constexpr auto fields() {
    return std::tuple{Field{"solver", &Settings::solver},
                      Field{"tick_rate", &Settings::tick_rate},
                      Field{"gravity", &Settings::gravity},
                      Field{"size", &Settings::size},
                      Field{"wall_restitution", &Settings::wall_restitution},
                      Field{"wall_friction", &Settings::wall_friction},
                      Field{"bounce_threshold", &Settings::bounce_threshold}};
  }
};

[[nodiscard]] RangeCheck check_settings(const Settings& settings);

/// [physics.walls] The static boxes that the walls behave as: four, or none.
ShortList<Body, 4> walls_of(const Settings& settings);

/// [physics.pairs] `a` is the sensor, or the body that is not dynamic, or else the lower id.
struct Pair {
  BodyId a{};
  BodyId b{};

  friend bool operator==(const Pair&, const Pair&) = default;
  /// [physics.pair-order]
  friend bool operator<(const Pair& x, const Pair& y) { return x.b != y.b ? x.b < y.b : x.a < y.a; }
  static constexpr auto fields() { return std::tuple{Field{"a", &Pair::a}, Field{"b", &Pair::b}}; }
};

struct CachedPoint {
  uint16_t feature = 0;
  int32_t impulse = 0;

  friend bool operator==(const CachedPoint&, const CachedPoint&) = default;
  static constexpr auto fields() {
    return std::tuple{Field{"feature", &CachedPoint::feature},
                      Field{"impulse", &CachedPoint::impulse}};
  }
};

/// [physics.cache] Two bodies that touch, and the impulses that held them apart last.
struct CachedContact {
  Pair pair;
  ShortList<CachedPoint, 2> points;
  int32_t friction = 0;

  friend bool operator==(const CachedContact&, const CachedContact&) = default;
  static constexpr auto fields() {
    return std::tuple{Field{"pair", &CachedContact::pair}, Field{"points", &CachedContact::points},
                      Field{"friction", &CachedContact::friction}};
  }
};

/// Static bodies in id order. Copies share one list until either is edited, so that saving a world
/// does not copy its level.
class StaticBodies {
 public:
  std::span<const Body> all() const { return shared_ ? shared_->bodies : std::span<const Body>{}; }
  std::vector<Body>& edit();

  /// Whether both are still the same unedited list.
  bool shares_with(const StaticBodies& other) const { return shared_ == other.shared_; }

  /// The result of `compute()`, which is called again only after an edit.
  uint32_t cached_hash(auto compute) const {
    uint32_t hash = shared_ ? shared_->hash.load(std::memory_order_relaxed) : 0;
    if (hash == 0) hash = compute();
    if (shared_) shared_->hash.store(hash, std::memory_order_relaxed);
    return hash;
  }

  friend bool operator==(const StaticBodies& a, const StaticBodies& b) {
    return a.shares_with(b) ||
           std::equal(a.all().begin(), a.all().end(), b.all().begin(), b.all().end());
  }

 private:
  struct Shared {
    std::vector<Body> bodies;
    std::atomic<uint32_t> hash{0};  // 0 until known. Atomic, as copies may be on other threads.
  };
  std::shared_ptr<Shared> shared_;
};

/// [physics.world] Everything that the next tick of physics depends on: a plain value.
struct World {
  Settings settings;
  int32_t phase = 0;  ///< Which tick of the second comes next.
  BodyId next_id = BodyId::first;
  std::vector<Body> movers;  ///< Dynamic and kinematic bodies, in id order.
  StaticBodies statics;
  std::vector<CachedContact> contacts;  ///< In pair order.
  std::vector<Pair> overlaps;           ///< Sensors and what is in them, in pair order.

  friend bool operator==(const World&, const World&) = default;
};

/// Null if there is none; walls are not found. The pointer lasts until the world next changes.
const Body* find_body(const World& world, BodyId id);

/// Movers and statics together, in id order.
std::vector<Body> all_bodies(const World& world);

// Each of these checks its argument, and changes nothing when it refuses.

/// [world.spawn] Gives the body the next id.
Result<BodyId> add_body(World& world, Body body);
/// [world.despawn]
[[nodiscard]] Refusal remove_body(World& world, BodyId id);
/// [world.set-body] Replaces the body that has `body.id`.
[[nodiscard]] Refusal replace_body(World& world, const Body& body);

/// The error for an id that `find_body` does not find.
Error no_such_body(BodyId id);

}  // namespace actionnet
