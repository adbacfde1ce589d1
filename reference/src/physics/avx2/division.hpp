#pragma once

// Division and roots, which AVX2 has only for doubles. A double holds every integer below 2^53.
// Below 2^52, a quotient of two of them that is not whole is more than one unit of the last place
// from the nearest whole number, so rounding it in any mode cannot change its integer part. No
// divisor is ever 0, even in an unused lane, in case the program traps that.

#include "actionnet/math/fixed.hpp"
#include "lanes.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// Eight doubles.
struct Reals {
  Reals(double all) : low(_mm256_set1_pd(all)), high(low) {}
  explicit Reals(Ints a)
      : low(_mm256_cvtepi32_pd(_mm256_castsi256_si128(a.v))),
        high(_mm256_cvtepi32_pd(_mm256_extracti128_si256(a.v, 1))) {}
  Reals(__m256d first, __m256d last) : low(first), high(last) {}
  __m256d low;
  __m256d high;
};

inline Reals operator+(Reals a, Reals b) {
  return {_mm256_add_pd(a.low, b.low), _mm256_add_pd(a.high, b.high)};
}
inline Reals operator-(Reals a, Reals b) {
  return {_mm256_sub_pd(a.low, b.low), _mm256_sub_pd(a.high, b.high)};
}
inline Reals operator*(Reals a, Reals b) {
  return {_mm256_mul_pd(a.low, b.low), _mm256_mul_pd(a.high, b.high)};
}
inline Reals operator/(Reals a, Reals b) {
  return {_mm256_div_pd(a.low, b.low), _mm256_div_pd(a.high, b.high)};
}
inline Reals min(Reals a, Reals b) {
  return {_mm256_min_pd(a.low, b.low), _mm256_min_pd(a.high, b.high)};
}
inline Reals max(Reals a, Reals b) {
  return {_mm256_max_pd(a.low, b.low), _mm256_max_pd(a.high, b.high)};
}
inline Reals abs(Reals a) { return max(a, 0.0 - a); }
inline Reals clamp_to(Reals a, double limit) { return min(max(a, -limit), limit); }
inline Reals floor(Reals a) { return {_mm256_floor_pd(a.low), _mm256_floor_pd(a.high)}; }
inline Reals ceil(Reals a) { return {_mm256_ceil_pd(a.low), _mm256_ceil_pd(a.high)}; }
inline Reals trunc(Reals a) {
  constexpr int mode = _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC;
  return {_mm256_round_pd(a.low, mode), _mm256_round_pd(a.high, mode)};
}
inline Reals sqrt(Reals a) { return {_mm256_sqrt_pd(a.low), _mm256_sqrt_pd(a.high)}; }

/// `size`, which is not negative, with the sign of `sign`.
inline Reals with_sign(Reals size, Reals sign) {
  const __m256d bit = _mm256_set1_pd(-0.0);
  return {_mm256_or_pd(size.low, _mm256_and_pd(sign.low, bit)),
          _mm256_or_pd(size.high, _mm256_and_pd(sign.high, bit))};
}

/// Toward zero, for a result that fits.
inline Ints whole(Reals a) {
  return _mm256_set_m128i(_mm256_cvttpd_epi32(a.high), _mm256_cvttpd_epi32(a.low));
}

// Each numerator below is less than 2^50 in size, and each divisor is positive.

/// [math.div-nearest] A number whose integer part is the result.
inline Reals nearest_quotient(Reals a, Reals b) { return (a + with_sign(b * 0.5, a)) / b; }
/// [math.div-nearest]
inline Ints div_nearest(Reals a, Reals b) { return whole(nearest_quotient(a, b)); }
/// [math.scale]
inline Ints ratio(Ints a, Reals b) { return div_nearest(Reals(a) * q20_one, b); }
inline Ints ratio(Ints a, Ints b) { return ratio(a, Reals(b)); }

/// [math.isqrt] Of a number below 2^61, given to within a double's rounding, and also by its low 32
/// bits. The nearest root is the result or one more, and what it leaves over fits 32 bits.
inline Ints isqrt(Reals value, Ints low_bits) {
  const Ints nearest = whole(sqrt(value) + 0.5);
  return nearest + ((low_bits - nearest * nearest) >> 31);
}

/// [math.isqrt] Of a number below 2^50.
inline Ints isqrt(Reals value) { return whole(sqrt(value)); }

/// [math.div-nearest] By multiplying, for a divisor up to 1000 and a result that fits. A quotient
/// is then a tie or at least 1/2000 from one, and the product's error is far less than the nudge.
inline Ints div_nearest_small(Reals a, int32_t divisor) {
  return whole(a * (1.0 / divisor) + with_sign(0.5 + 1.0 / 4096, a));
}

/// [math.portion] One part of whatever it is given, without dividing.
class Portion {
 public:
  Portion(int32_t index, int32_t parts)
      : before_(static_cast<double>(index) / parts), after_((index + 1.0) / parts) {}

  /// For a total from 0 to 2^36, and a result that fits.
  Ints of_size(Reals total) const {
    return whole(floor(total * after_ + nudge) - floor(total * before_ + nudge));
  }
  Ints of(Ints total) const { return times_sign(of_size(Reals(abs(total))), total); }

 private:
  // More than a product's error, and less than its distance from the next whole number, which with
  // at most 480 parts is at least 1/480.
  static constexpr double nudge = 1.0 / 1024;

  double before_;
  double after_;
};

/// The same in integers, which is quicker, for totals within ±2^24 and at most 256 parts.
class SmallPortion {
 public:
  SmallPortion(int32_t index, int32_t parts)
      : before_(fraction(index, parts)), after_(fraction(index + 1, parts)) {}

  Ints of(Ints total) const {
    return times_sign(times(abs(total), after_) - times(abs(total), before_), total);
  }

 private:
  // Q32, and too small by at most one unit. A product is so at most 2^24 units short, and adding
  // that many leaves it less than 1/256 too large.
  static Ints fraction(int32_t count, int32_t parts) {
    const uint64_t exact = (static_cast<uint64_t>(count) << 32) / static_cast<uint64_t>(parts);
    return unsigned_ints(exact - (exact >> 32));
  }
  static Ints times(Ints size, Ints fraction) {
    const Wides low{_mm256_mul_epu32(size.v, fraction.v),
                    _mm256_mul_epu32(odd_lanes(size.v), fraction.v)};
    return shift_floor(low + wides(1 << 24), 32);
  }

  Ints before_;
  Ints after_;
};

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
