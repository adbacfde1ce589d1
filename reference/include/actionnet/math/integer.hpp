#pragma once

// Division, shifts and square roots. The names say how the results are rounded.

#include <algorithm>
#include <cassert>
#include <cstdint>

namespace actionnet {

/// [math.div-nearest] The absolute value. Also defined for INT64_MIN.
constexpr uint64_t magnitude(int64_t value) {
  const auto bits = static_cast<uint64_t>(value);
  return value < 0 ? 0 - bits : bits;
}

/// `value` must fit in an int32.
constexpr int32_t narrow(int64_t value) {
  assert(value >= INT32_MIN && value <= INT32_MAX);
  return static_cast<int32_t>(value);
}

/// `value`, clamped to ±`limit`.
constexpr int32_t clamp_to(int64_t value, int32_t limit) {
  return static_cast<int32_t>(std::clamp<int64_t>(value, -limit, limit));
}

// Every division needs b != 0 and a quotient that fits, which rules out INT64_MIN / -1.

/// [math.div-trunc] Toward zero.
constexpr int64_t div_trunc(int64_t a, int64_t b) { return a / b; }

/// [math.div-floor] Toward negative infinity.
constexpr int64_t div_floor(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// [math.div-ceil] Toward positive infinity.
constexpr int64_t div_ceil(int64_t a, int64_t b) {
  return a / b + (a % b != 0 && (a < 0) == (b < 0) ? 1 : 0);
}

/// [math.div-nearest] To the nearest integer, ties away from zero.
constexpr int64_t div_nearest(int64_t a, int64_t b) {
  const uint64_t rest = magnitude(a % b);
  const int64_t away = (a < 0) == (b < 0) ? 1 : -1;
  return a / b + away * static_cast<int64_t>(rest >= magnitude(b) - rest);
}

/// [math.remainder] With the sign of `a`.
constexpr int64_t rem_trunc(int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }

/// [math.remainder] With the sign of `b`.
constexpr int64_t rem_floor(int64_t a, int64_t b) {
  const int64_t rest = rem_trunc(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// Every shift divides by 2^bits, for bits from 0 to 62.

/// [math.shift]
constexpr int64_t shift_floor(int64_t a, int bits) { return a >> bits; }

/// [math.shift]
constexpr int64_t shift_ceil(int64_t a, int bits) {
  return (a >> bits) + ((a & ((int64_t{1} << bits) - 1)) != 0 ? 1 : 0);
}

/// [math.shift]
constexpr int64_t shift_trunc(int64_t a, int bits) {
  return a < 0 ? shift_ceil(a, bits) : shift_floor(a, bits);
}

/// [math.shift] To the nearest integer, ties away from zero.
constexpr int64_t shift_nearest(int64_t a, int bits) { return div_nearest(a, int64_t{1} << bits); }

/// [math.shift-round] To the nearest integer, ties upward. Every fixed-point product is rounded
/// this way, because it takes two SIMD instructions.
constexpr int64_t shift_round(int64_t a, int bits) {
  if (bits <= 1) return a - (bits == 0 ? 0 : a >> 1);
  return ((a >> (bits - 1)) + 1) >> 1;
}

/// [math.portion] Splits `total` into `parts` nearly equal integers that sum to `total`, and
/// returns the one at `index`.
constexpr int64_t portion(int64_t total, int64_t index, int64_t parts) {
  return div_trunc(total * (index + 1), parts) - div_trunc(total * index, parts);
}

/// [math.isqrt] The square root of `value` >= 0, rounded down.
int64_t isqrt(int64_t value);

}  // namespace actionnet
