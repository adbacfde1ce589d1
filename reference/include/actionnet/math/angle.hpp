#pragma once

#include <array>
#include <cstdint>

#include "actionnet/math/fixed.hpp"

namespace actionnet {

/// [math.angle] A full turn is 2^32. Angles increase from +x toward +y, which is clockwise on a
/// screen, where y points down.
enum class Angle : uint32_t {};

inline constexpr int64_t quarter_turn = int64_t{1} << 30;
inline constexpr int64_t half_turn = int64_t{1} << 31;
inline constexpr int64_t full_turn = int64_t{1} << 32;
inline constexpr int64_t angle_per_radian = 683'565'276;

/// [math.angle] Adds a signed turn of any size to `angle`. The result wraps around.
constexpr Angle turned(Angle angle, int64_t turn) {
  return Angle{raw(angle) + static_cast<uint32_t>(turn)};
}

/// [math.angle] The shortest signed turn between two angles; a half turn is negative.
constexpr int32_t turn_between(Angle from, Angle to) {
  return static_cast<int32_t>(raw(to) - raw(from));
}

constexpr Angle degrees(int32_t count) {
  return turned(Angle{}, div_nearest(count % 360 * full_turn, 360));
}

/// The lookup tables for sin, cos and atan2. The compiler generates them using only integers.
struct PhysicsTables {
  static const std::array<int32_t, 1025> sine;       ///< [math.sine-table] A quarter wave, in Q30.
  static const std::array<int32_t, 257> arctangent;  ///< [math.atan-table] Of 0 to 1, as angles.
};

Q20 sin(Angle angle);               ///< [math.sin]
Q20 cos(Angle angle);               ///< [math.cos]
Angle atan2(int32_t y, int32_t x);  ///< [math.atan2]

}  // namespace actionnet
