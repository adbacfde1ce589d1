#pragma once

// [wire.coasting] What a baseline's record is expected to have become.

#include <cstdint>

#include "actionnet/internal/base/trace.hpp"
#include "record_forms.hpp"

namespace actionnet::delta {

/// For the bodies that are awake. See NoExtrapolation.
struct BodyExtrapolation {
  /// The velocity and the spin come before this word, and the position and the angle from it.
  static constexpr size_t first_derived = 4;

  int32_t phase = 0;
  int32_t rate = 0;
  int32_t age = 0;

  Body expected(const Body& body) const { return extrapolated(body, body.velocity, body.spin); }

  Body extrapolated(Body body, Vec2 velocity, int32_t spin) const {
    const int64_t turn =
        div_nearest(mean(body.spin, spin) * angle_per_radian, int64_t{rate} * radian_per_second);
    body.angle = Angle{raw(body.angle) + static_cast<uint32_t>(age * turn)};
    body.position = {moved(body.position.x, mean(body.velocity.x, velocity.x)),
                     moved(body.position.y, mean(body.velocity.y, velocity.y))};
    ACTIONNET_TRACE(about(body.id); note("wire.coasting", "age v position w angle", age,
                                         std::array{mean(body.velocity.x, velocity.x),
                                                    mean(body.velocity.y, velocity.y)},
                                         body.position, mean(body.spin, spin), body.angle);
                    about(RecordId{}));
    body.velocity = velocity;
    body.spin = spin;
    return body;
  }

  /// Makes the position and the angle in `reference` those that the new velocity and spin lead to.
  void derive(const Body& old, const Words<Body>& words, Words<Body>& reference) const {
    const auto number = [&](size_t index) { return static_cast<int32_t>(words[index]); };
    const Words<Body> derived = words_of(extrapolated(old, {number(1), number(2)}, number(3)));
    std::copy_n(&derived[first_derived], 3, &reference[first_derived]);
  }

 private:
  static int64_t mean(int64_t before, int64_t after) { return div_trunc(before + after, 2); }

  int32_t moved(int32_t position, int64_t speed) const {
    return static_cast<int32_t>(position + div_trunc(speed * (phase + age), rate) -
                                div_trunc(speed * phase, rate));
  }
};

}  // namespace actionnet::delta
