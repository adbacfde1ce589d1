#pragma once

#include <cstdint>

#include "actionnet/base/fields.hpp"
#include "actionnet/math/integer.hpp"

namespace actionnet {

/// A fixed-point number with 20 fractional bits.
enum class Q20 : int32_t {};
inline constexpr int32_t q20_one = 1 << 20;

/// [math.scale] value × factor.
constexpr int64_t scale(int64_t value, Q20 factor) { return shift_round(value * raw(factor), 20); }

/// [math.scale] numerator ÷ denominator. The quotient must be within ±2047.
constexpr Q20 ratio(int64_t numerator, int64_t denominator) {
  return Q20{narrow(div_nearest(numerator * q20_one, denominator))};
}

constexpr Q20 operator-(Q20 value) { return Q20{-raw(value)}; }

}  // namespace actionnet
