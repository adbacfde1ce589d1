#pragma once

// A character while it moves, and the tests of its shape against what is around it.

#include <optional>

#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {

/// [character.cast] A character keeps this far from every surface, so it never meets the corner
/// between two flush shapes.
inline constexpr int32_t skin = 20;

/// Part of a tick.
struct Interval {
  Q20 from{};
  Q20 to{};
};

/// Where a character meets something.
struct Obstacle {
  const Actor* actor = nullptr;
  Proxy proxy;
  Q20 when{};  ///< The time in the tick.
  Vec2 point;
  Direction normal;  ///< From the obstacle to the character.
  int32_t separation = 0;
  Q20 fraction{};  ///< Of a cast: how much of its move is free.
};

struct Walker {
  Actor& actor;
  Character& record;
  Scene& scene;
  Vec2 centre;
  Vec2 velocity;  ///< Relative to the floor, while it has one.
  std::optional<Obstacle> floor;

  Direction up() const { return record.settings.up; }
  Direction side() const { return perp(up()); }
  /// [character.settings]
  bool has_up() const { return up() != Direction{}; }
};

enum class SurfaceKind : uint8_t { floor, wall, ceiling };

/// [character.surfaces] `centre` is where the character is when it touches the obstacle.
SurfaceKind kind_of(const Walker& walker, Vec2 centre, const Obstacle& obstacle);
/// [character.surfaces] The normal that is reported for a floor.
Direction floor_normal(const Walker& walker, const Obstacle& floor);
/// [character.surfaces] Two steep slopes that hold a character are a level floor, or it could never
/// jump out.
inline Obstacle as_pit(const Walker& walker, Obstacle slope) {
  slope.normal = walker.up();
  return slope;
}
/// [character.surfaces] How far `point` is above the character's lowest point.
int64_t height_above_feet(const Walker& walker, Vec2 centre, Vec2 point);

/// [character.cast] The first obstacle that the character meets as it moves by `move` from `from`.
std::optional<Obstacle> cast(Walker& walker, Vec2 from, Vec2 move, Interval interval);
/// [character.snap] The floor that it would reach by going down no farther than `distance`.
std::optional<Obstacle> cast_down(Walker& walker, Vec2 from, int32_t distance, Q20 when);
/// [character.recover] What it is most deeply in, of all that is well within its skin.
std::optional<Obstacle> deepest_obstacle(Walker& walker, Q20 when, bool is_at_rest_only);
/// [character.solved] The wall or the ceiling that it touches at the end of the tick.
Surface deepest_surface(Walker& walker, SurfaceKind kind);

/// [character.carry] How far the obstacle's point moves in the interval.
Vec2 displacement_of(const Obstacle& obstacle, Interval interval);
/// [character.carry] The velocity of the obstacle's surface at its point, at the end of the tick.
Vec2 surface_velocity(const Obstacle& obstacle);
/// [shapes.conveyor]
int32_t belt_speed(const Obstacle& obstacle);

}  // namespace actionnet::stages
