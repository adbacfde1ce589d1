#pragma once

// The arithmetic of one body's tick that several stages share, for eight bodies.

#include <algorithm>
#include <cstddef>
#include <span>

#include "rectangles.hpp"
#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// A Body is six records, each named here for its first field.
namespace part {
inline constexpr size_t id = 0;              // id, type, kind of shape, half width
inline constexpr size_t half_height = 16;    // half height, position, angle
inline constexpr size_t velocity = 32;       // velocity, spin, mass
inline constexpr size_t restitution = 48;    // restitution, friction, drag, angular drag
inline constexpr size_t gravity_scale = 64;  // gravity scale, top speed, layer, mask
inline constexpr size_t sensor = 80;         // switches and idle, acceleration, rim acceleration
}  // namespace part

static_assert(offsetof(Body, type) == 4 && offsetof(Body, shape) == 8 &&
              offsetof(Body, position) == 20 && offsetof(Body, angle) == 28 &&
              offsetof(Body, velocity) == 32 && offsetof(Body, spin) == 40 &&
              offsetof(Body, mass) == 44 && offsetof(Body, restitution) == 48 &&
              offsetof(Body, friction) == 52 && offsetof(Body, drag) == 56 &&
              offsetof(Body, angular_drag) == 60 && offsetof(Body, gravity_scale) == 64 &&
              offsetof(Body, max_speed) == 68 && offsetof(Body, layer) == 72 &&
              offsetof(Body, mask) == 76 && offsetof(Body, sensor) == 80 &&
              offsetof(Body, lock_rotation) == 81 && offsetof(Body, idle) == 83 &&
              offsetof(Body, acceleration) == 84 && offsetof(Body, rim_acceleration) == 92);

/// The bodies of a batch. If there are fewer than eight, the last fills the other lanes.
template <bool IsFull>
struct Bodies {
  char* address(int lane, size_t offset) const {
    return reinterpret_cast<char*>(first + (IsFull ? lane : std::min(lane, count - 1))) + offset;
  }
  Four read(size_t offset) const {
    return read_each([&](int lane) { return address(lane, offset); });
  }
  void write(size_t offset, const Four& fields) const {
    alignas(16) char unused[16];
    write_each([&](int lane) { return IsFull || lane < count ? address(lane, offset) : unused; },
               fields);
  }

  Body* first;
  int count;
};

/// Calls `action(bodies, first actor)` for each batch.
inline void each_batch_of_movers(World& world, const Actors& actors, auto action) {
  const std::span<Body> movers = world.awake;
  size_t i = 0;
  for (; i + lane_count <= movers.size(); i += lane_count) {
    look_ahead<lane_count * sizeof(Body)>(&movers[i]);
    action(Bodies<true>{&movers[i], lane_count}, actors.first_mover + i);
  }
  if (i == movers.size()) return;
  action(Bodies<false>{&movers[i], static_cast<int>(movers.size() - i)}, actors.first_mover + i);
}

/// [physics.speed-limit]
inline Vecs limit_speed(Vecs velocity, Ints most) {
  // Most bodies are far from the limit, and this shows it cheaply.
  if (!any(abs(velocity.x) + abs(velocity.y) > most)) return velocity;
  const Mask still = is_zero(velocity);
  const Ints low_bits = unless(still, shift_floor(dot(velocity, velocity), 0) - 1);
  const Ints speed = isqrt(max(squared(velocity) - 1.0, 0.0), low_bits) + 1;
  const auto shortened = [&](Ints component) {
    return whole(Reals(component) * Reals(min(most, speed)) / Reals(speed));
  };
  return {shortened(velocity.x), shortened(velocity.y)};
}

/// [physics.drag] One half of a tick's.
class Drag {
 public:
  Drag(int half, stages::Scene& plain)
      : plain_(plain), portion_(2 * plain.phase + half, 2 * plain.settings.tick_rate) {}

  Vecs on(Vecs velocity, Ints drag) {
    if (!any_nonzero(drag)) return velocity;
    const Ints rate = rate_of(drag);
    return {dragged(velocity.x, rate), dragged(velocity.y, rate)};
  }
  Ints on(Ints spin, Ints drag) { return any_nonzero(drag) ? dragged(spin, rate_of(drag)) : spin; }

 private:
  // Once for each value, of which a game has few.
  Ints rate_of(Ints drag) {
    const Mask as_last = drag == plain_.last_drag.first;
    Ints rates = where(as_last, raw(plain_.last_drag.second));
    for (uint32_t left = bits_of((drag > 0) & ~as_last); left != 0;) {
      const Ints value = lane_of(drag, _tzcnt_u32(left));
      rates = rates | where(drag == value, raw(stages::drag_rate(first_of(value), plain_)));
      left &= ~bits_of(drag == value);
    }
    return rates;
  }

  Ints dragged(Ints value, Ints rate) const {
    const Wides loss = product(abs(value), rate) + wides(q20_one - 1);
    const Reals per_second =
        Reals(shift_floor(loss, 32)) * 4096.0 + Reals(shift_floor(loss, 20) & 4095);
    return value - times_sign(portion_.of_size(per_second), value);
  }

  stages::Scene& plain_;
  Portion portion_;
};

/// [physics.rim] The spin for a rim speed. `start` has its own as its note.
inline Ints spin_of(Ints rim, const Motions& start, Ints radius) {
  const Mask same = rim == start.rim;
  if (!any(~same)) return start.note;
  return select(same, start.note, div_nearest(Reals(rim) * radian_per_second, Reals(radius)));
}

/// [physics.finish] Likewise, within its limit.
inline Ints final_spin(Ints rim, const Motions& start, Ints radius) {
  const Ints spin = spin_of(rim, start, radius);
  // A unit of spin is at most 11 of rim speed.
  if (!any(abs(rim) > limits::speed - 16)) return spin;
  return clamp_to(spin, whole(Reals(double{limits::speed} * radian_per_second) / Reals(radius)));
}

struct Paths {
  Vecs move;
  Ints high;  ///< See Turning.
  Ints low;
};

/// Adds a whole turn of less than 2^50.
inline void add_turn(Paths& paths, Reals turn) {
  const Reals high = floor(turn * (1.0 / q20_one));
  paths.high = paths.high + whole(high);
  paths.low = paths.low + whole(turn - high * q20_one);
}

/// [physics.flight] `path_of`.
class PathMaker {
 public:
  explicit PathMaker(const stages::Scene& plain)
      : portion_(plain.phase, plain.settings.tick_rate),
        divisor_(plain.settings.tick_rate * radian_per_second),
        turn_per_spin_(static_cast<double>(angle_per_radian) / divisor_) {}

  Paths of(Vecs mean, Ints spin) const {
    Paths paths{{portion_.of(mean.x), portion_.of(mean.y)}, 0, 0};
    if (!any_nonzero(spin)) return paths;
    // The product has 59 bits. The estimate is the turn or one less, and the remainder says which.
    add_turn(paths, floor(Reals(abs(spin)) * turn_per_spin_));
    const Ints remainder = abs(spin) * static_cast<int32_t>(angle_per_radian) -
                           ((paths.high << 20) + paths.low) * divisor_;
    paths.low = times_sign(paths.low + where(remainder > divisor_ / 2 - 1, 1), spin);
    paths.high = times_sign(paths.high, spin);
    return paths;
  }

 private:
  SmallPortion portion_;
  int32_t divisor_;
  double turn_per_spin_;
};

/// [physics.path] For the lanes that are boxes.
inline Ints swing_of(const Paths& paths, Ints radius, Mask round) {
  if (!any_nonzero(unless(round, paths.high | paths.low))) return 0;
  const Reals turn = abs(Reals(paths.high) * q20_one + Reals(paths.low));
  return unless(round, whole(ceil(turn * Reals(radius) / static_cast<double>(angle_per_radian))));
}

/// [physics.bounds] A circle's facing gives it the right extents too.
inline Rectangles swept_bounds(Vecs centre, Vecs facing, Vecs half, Ints radius, Vecs move,
                               Ints swing, int32_t margin) {
  const Vecs reach{min(project(half, abs(facing)) + swing, radius) + margin,
                   min(project(half, swapped(abs(facing))) + swing, radius) + margin};
  return {centre + min(move, {0, 0}) - reach, centre + max(move, {0, 0}) + reach};
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
