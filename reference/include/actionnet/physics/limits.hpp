#pragma once

// [physics.units], [physics.limits]. Lengths are in thousandths of a pixel, and so are speeds (per
// second) and accelerations (per second squared). Masses and coefficients are in thousandths.

#include <cstddef>
#include <cstdint>

namespace actionnet {

inline constexpr int32_t pixel = 1000;
inline constexpr int32_t per_mille = 1000;
/// A spin of one radian a second.
inline constexpr int32_t radian_per_second = 1 << 16;

namespace limits {

inline constexpr int32_t position = 1'000'000 * pixel;
inline constexpr int32_t speed = 8'000 * pixel;
inline constexpr int32_t acceleration = 1'000'000 * pixel;
inline constexpr int32_t gravity = 100'000 * pixel;
inline constexpr int32_t gravity_scale = 10 * per_mille;

inline constexpr int32_t least_half_size = 1 * pixel;
inline constexpr int32_t moving_half_size = 500 * pixel;
inline constexpr int32_t static_half_size = 5'000 * pixel;

inline constexpr int32_t least_mass = per_mille / 10;
inline constexpr int32_t mass = 1'000 * per_mille;
inline constexpr int32_t restitution = per_mille;
inline constexpr int32_t friction = 10 * per_mille;
inline constexpr int32_t drag = 60 * per_mille;

/// Applies to each component of a force or an impulse.
inline constexpr int64_t force = 1'000'000'000'000;
/// Applies to a torque or an angular impulse.
inline constexpr int64_t torque = 1'000'000'000'000'000;
/// How far from a body's centre a force may act, in each component.
inline constexpr int32_t lever = 1'000 * pixel;
/// Applies to the impulse of a contact.
inline constexpr int32_t contact_impulse = 1 << 26;

inline constexpr int32_t least_tick_rate = 20;
inline constexpr int32_t tick_rate = 240;
inline constexpr int32_t idle = tick_rate / 2;
inline constexpr size_t bodies = 100'000;
/// The maximum number of colliding pairs in one tick. A pile has about four pairs per body, but
/// when bodies are at the same position, every two of them form a pair. Each pair uses up to 3 kB.
constexpr size_t pairs(size_t awake_bodies) { return 50'000 + 32 * awake_bodies; }
/// Like `pairs`, but also counts the pairs that cannot collide because of their layers or types.
inline constexpr size_t overlaps = size_t{1} << 24;
inline constexpr int32_t players = 64;

}  // namespace limits
}  // namespace actionnet
