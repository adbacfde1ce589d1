#pragma once

// The numbers in the clauses of a tick that both code paths use.

#include <cstdint>

#include "actionnet/math/vector.hpp"
#include "actionnet/physics/limits.hpp"

namespace actionnet::stages {

// [physics.contacts]
/// Shapes this close are in contact even when they are not closing.
inline constexpr int32_t contact_margin = pixel;
inline constexpr Vec2 bounds_margin{contact_margin / 2, contact_margin / 2};
/// Bodies that touched go on touching until they are farther apart than this.
inline constexpr int32_t release_gap = pixel / 10;

// [physics.seams]
inline constexpr int32_t nearly_parallel = q20_one - q20_one / 16;

// [physics.solve-order]
inline constexpr uint32_t colour_count = 32;

// [physics.bounce]
inline constexpr int bounce_rounds = 16;
inline constexpr int bounce_passes = 8;
/// An impact counts as simultaneous with a body's earliest if it is no farther behind than this.
inline constexpr int32_t together = 50;

/// [physics.substeps] Substeps run at least 240 times a second, so that stacks are as firm at 20 Hz
/// as at 240 Hz.
constexpr int32_t substep_count(int32_t tick_rate) { return narrow(div_ceil(240, tick_rate)); }

// [physics.room], [physics.soft-pass]
inline constexpr int32_t loaded_slop = 20;
inline constexpr int32_t most_solver_gap = 1 << 30;
/// A contact is a stiff, heavily damped spring. Each soft pass gives up 2^-give of the impulse.
inline constexpr int softness_between_bodies = 4;
inline constexpr int softness_against_fixed = 5;
inline constexpr int32_t stiffer_beyond = 1 << 17;
inline constexpr int32_t max_push_back = 100 * pixel;

// [physics.shock]
inline constexpr int shock_passes = 64;
inline constexpr int32_t shock_speed = 4 * pixel;
inline constexpr int32_t lopsided_ratio = 4;

// [physics.parting]
inline constexpr int parting_passes = 4;
inline constexpr int32_t parting_speed = 300 * pixel;
inline constexpr int32_t longest_shove = 1 << 16;

// [physics.rest]
/// Slower than this, what moves a body in contact is rounding.
inline constexpr int32_t rest_speed = pixel / 10;
/// Its velocity is left to build up unless that is smaller still, so that a gentle slope starts a
/// ball.
inline constexpr int32_t rest_acceleration = 1200;

// [physics.guard]
/// After this many rounds a pair that still fails is stopped outright, so that the rounds end.
inline constexpr int gentle_rounds = 4;

}  // namespace actionnet::stages
