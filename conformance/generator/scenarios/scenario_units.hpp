#pragma once

// Between a scenario's pixels, seconds and degrees and the specification's integers.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet::kit {

inline constexpr double spin_per_degree = radian_per_second * std::numbers::pi / 180;

/// The nearest integer to value × units, ties away from zero. One that does not fit `T` comes out
/// past every limit, so that the usual check refuses it.
template <class T = int32_t>
T to_units(double value, double units = pixel) {
  constexpr double most = sizeof(T) == 4 ? INT32_MAX : 0x1p62;
  // A tie in decimal, such as 1.0005, is seldom one in binary; six more places put it back.
  const double scaled = std::clamp(value * units, -most, most);
  const double whole = std::trunc(scaled);
  return static_cast<T>(whole + std::round(std::round((scaled - whole) * 1e6) / 1e6));
}

template <class T = int32_t>
Vector<T> to_units(Vector<double> value, double units = pixel) {
  return {to_units<T>(value.x, units), to_units<T>(value.y, units)};
}

inline Angle to_angle(double count_of_degrees) {
  return turned(Angle{}, to_units<int64_t>(std::fmod(count_of_degrees, 360) / 360, full_turn));
}

/// Of any length, for `normalise`.
inline Vec2 to_direction(Vector<double> value) {
  const double longest = std::max(std::abs(value.x), std::abs(value.y));
  return longest == 0 ? Vec2{}
                      : to_units(Vector<double>{value.x / longest, value.y / longest}, 0x1p29);
}

inline double in_pixels(int32_t length) { return length / double{pixel}; }

/// Above -180 and up to 180, to a millionth of a degree.
inline double in_degrees(Angle angle) {
  const double millionths =
      std::round(-static_cast<double>(turn_between(angle, Angle{})) * 360e6 / full_turn);
  return millionths / 1e6 + 0.0;
}

/// Adding zero turns -0 into 0.
inline double to_thousandths(double value) { return std::round(value * 1000) / 1000 + 0.0; }

/// A thousandth of a degree a second is about one unit.
inline double in_degrees_per_second(int32_t spin) { return to_thousandths(spin / spin_per_degree); }

}  // namespace actionnet::kit
