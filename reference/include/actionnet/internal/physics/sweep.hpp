#pragma once

#include <cstdint>
#include <optional>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet {

/// [physics.path] What a body does over one tick, at an even pace.
struct Path {
  Vec2 move;
  int64_t turn = 0;

  friend bool operator==(const Path&, const Path&) = default;
  static constexpr auto fields() {
    return field_list(Field{"move", &Path::move}, Field{"turn", &Path::turn});
  }
};

/// Times within a tick are Q20, from 0 to this.
inline constexpr Q20 end_of_tick{q20_one};

/// [physics.path] The part of `path` that is done by `time`.
constexpr Path path_until(const Path& path, Q20 time) {
  return {{narrow(scale(path.move.x, time)), narrow(scale(path.move.y, time))},
          scale(path.turn, time)};
}

/// A shape on its path.
struct Moving {
  Placed start;
  Angle angle{};
  int32_t radius = 0;  ///< The outer radius; for a piece, that of its core.
  Path path;
};

inline Moving at_rest(const Shape& shape, Vec2 centre, Angle angle) {
  return {place(shape, centre, angle), angle, outer_radius(shape)};
}

/// [physics.path]
Placed placed_at(const Moving& moving, Q20 time);

/// [physics.path] The farthest that turning moves any point of the outline; 0 for a circle.
int32_t swing_of(const Moving& moving);

/// [physics.bounds] Holds the shape at every time.
Bounds swept_bounds(const Moving& moving);

/// [physics.sweep] No part of one shape gains more than this on the other along `normal` in a tick.
int64_t closing_bound(const Moving& a, const Moving& b, Direction normal);

/// [physics.sweep] All are lengths.
struct SweepRule {
  int32_t target_depth;  ///< Each step advances as far as is sure to overlap by no more than this,
  int32_t min_advance;   ///< but always by this much.
  int32_t limit;         ///< A deeper overlap is a hit.
};

struct SweepHit {
  Q20 before{};  ///< The last time tried that was within the limit.
  Q20 time{};
  Manifold manifold;

  static constexpr auto fields() {
    return field_list(Field{"before", &SweepHit::before}, Field{"time", &SweepHit::time},
                      Field{"manifold", &SweepHit::manifold});
  }
};

/// [physics.sweep] Conservative advancement, which needs no quadratic and so fits int64.
std::optional<SweepHit> sweep(const Moving& a, const Moving& b, const SweepRule& rule);
/// For a caller that has their manifold at the start.
std::optional<SweepHit> sweep(const Moving& a, const Moving& b, const SweepRule& rule,
                              const Manifold& at_start);

}  // namespace actionnet
