#pragma once

// Eight integers side by side, with the operations of the math layer under the same names. Sums and
// low products wrap.

#include <cstddef>
#include <cstdint>

#include "target.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

inline constexpr uint32_t lane_count = 8;

/// Eight int32. A single number converts to eight of itself.
struct alignas(32) Ints {
  Ints() = default;
  Ints(int32_t all) : v(_mm256_set1_epi32(all)) {}
  Ints(__m256i lanes) : v(lanes) {}
  // Left to itself, GCC copies a struct of these in halves, and the next read waits for both.
  Ints(const Ints& other) : v(other.v) {}
  Ints& operator=(const Ints& other) {
    v = other.v;
    return *this;
  }
  __m256i v;
};

/// Eight truths, each all ones or all zeros.
struct alignas(32) Mask {
  __m256i v;
};

/// Eight int64: those of the even lanes, and those of the odd.
struct Wides {
  __m256i even;
  __m256i odd;
};

inline Ints lane_numbers() { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }

inline Ints unsigned_ints(size_t all) { return static_cast<int32_t>(all); }

inline Ints operator+(Ints a, Ints b) { return _mm256_add_epi32(a.v, b.v); }
inline Ints operator-(Ints a, Ints b) { return _mm256_sub_epi32(a.v, b.v); }
inline Ints operator-(Ints a) { return 0 - a; }
inline Ints operator*(Ints a, Ints b) { return _mm256_mullo_epi32(a.v, b.v); }
inline Ints operator&(Ints a, Ints b) { return _mm256_and_si256(a.v, b.v); }
inline Ints operator|(Ints a, Ints b) { return _mm256_or_si256(a.v, b.v); }
inline Ints operator^(Ints a, Ints b) { return _mm256_xor_si256(a.v, b.v); }
inline Ints operator<<(Ints a, int bits) { return _mm256_slli_epi32(a.v, bits); }
inline Ints operator<<(Ints a, Ints bits) { return _mm256_sllv_epi32(a.v, bits.v); }
inline Ints operator>>(Ints a, int bits) { return _mm256_srai_epi32(a.v, bits); }
inline Ints shift_unsigned(Ints a, Ints bits) { return _mm256_srlv_epi32(a.v, bits.v); }
inline Ints min(Ints a, Ints b) { return _mm256_min_epi32(a.v, b.v); }
inline Ints max(Ints a, Ints b) { return _mm256_max_epi32(a.v, b.v); }
inline Ints min_unsigned(Ints a, Ints b) { return _mm256_min_epu32(a.v, b.v); }
inline Ints abs(Ints a) { return _mm256_abs_epi32(a.v); }
/// `a`, 0 or `-a`, as `sign` is positive, 0 or negative.
inline Ints times_sign(Ints a, Ints sign) { return _mm256_sign_epi32(a.v, sign.v); }
inline Ints clamp(Ints a, Ints low, Ints high) { return min(max(a, low), high); }
inline Ints clamp_to(Ints a, Ints limit) { return clamp(a, -limit, limit); }
inline Ints half_of(Ints a) { return times_sign(abs(a) >> 1, a); }

inline Mask all_or_none(bool truth) { return {Ints(truth ? -1 : 0).v}; }
inline Mask operator&(Mask a, Mask b) { return {_mm256_and_si256(a.v, b.v)}; }
inline Mask operator|(Mask a, Mask b) { return {_mm256_or_si256(a.v, b.v)}; }
inline Mask operator^(Mask a, Mask b) { return {_mm256_xor_si256(a.v, b.v)}; }
inline Mask operator~(Mask a) { return a ^ all_or_none(true); }
inline Mask operator==(Ints a, Ints b) { return {_mm256_cmpeq_epi32(a.v, b.v)}; }
inline Mask operator!=(Ints a, Ints b) { return ~(a == b); }
inline Mask operator>(Ints a, Ints b) { return {_mm256_cmpgt_epi32(a.v, b.v)}; }
inline Mask operator<(Ints a, Ints b) { return b > a; }
inline Mask operator>=(Ints a, Ints b) { return ~(b > a); }
inline Mask operator<=(Ints a, Ints b) { return ~(a > b); }
/// For a single bit.
inline Mask has(Ints a, int32_t bit) { return (a & bit) == bit; }

/// A bit for each lane.
inline uint32_t bits_of(Mask mask) {
  return static_cast<uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(mask.v)));
}
inline bool any(Mask mask) { return bits_of(mask) != 0; }
inline bool any_nonzero(Ints a) { return _mm256_testz_si256(a.v, a.v) == 0; }

inline Ints select(Mask mask, Ints yes, Ints no) {
#ifdef __CHAR_UNSIGNED__
  // GCC 12 rewrites the blend as a test of whether plain chars are negative, which then none is.
  return _mm256_or_si256(_mm256_and_si256(mask.v, yes.v), _mm256_andnot_si256(mask.v, no.v));
#else
  return _mm256_blendv_epi8(no.v, yes.v, mask.v);
#endif
}
inline Mask choose(Mask mask, Mask yes, Mask no) { return {select(mask, yes.v, no.v).v}; }
/// `a`, and 0 in the other lanes.
inline Ints where(Mask mask, Ints a) { return _mm256_and_si256(mask.v, a.v); }
inline Ints unless(Mask mask, Ints a) { return _mm256_andnot_si256(mask.v, a.v); }

inline Ints numbers_from(size_t first) { return lane_numbers() + unsigned_ints(first); }

/// The lanes that hold items, in the batch that begins at item `first` of `count`.
inline Mask filled(size_t first, size_t count) {
  return lane_numbers() < static_cast<int32_t>(count - first);
}

inline Ints lane_of(Ints a, uint32_t lane) {
  return _mm256_permutevar8x32_epi32(a.v, Ints(static_cast<int32_t>(lane)).v);
}
inline int32_t first_of(Ints a) { return _mm256_cvtsi256_si32(a.v); }

/// Calls `action(lane)` for each lane that is true.
inline void each_lane(Mask mask, auto action) {
  for (uint32_t bits = bits_of(mask); bits != 0; bits &= bits - 1) action(_tzcnt_u32(bits));
}

// This shuffle costs nothing when its operand comes from memory.
inline __m256i odd_lanes(__m256i a) {
  return _mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(a)));
}

inline Wides product(Ints a, Ints b) {
  return {_mm256_mul_epi32(a.v, b.v), _mm256_mul_epi32(odd_lanes(a.v), odd_lanes(b.v))};
}
inline Wides operator+(Wides a, Wides b) {
  return {_mm256_add_epi64(a.even, b.even), _mm256_add_epi64(a.odd, b.odd)};
}
inline Wides operator-(Wides a, Wides b) {
  return {_mm256_sub_epi64(a.even, b.even), _mm256_sub_epi64(a.odd, b.odd)};
}
inline Wides wides(int64_t all) { return {_mm256_set1_epi64x(all), _mm256_set1_epi64x(all)}; }

/// [math.shift] For up to 32 bits. Only the low 32 bits of the result are kept.
inline Ints shift_floor(Wides a, int bits) {
  return _mm256_blend_epi32(_mm256_srli_epi64(a.even, bits), _mm256_slli_epi64(a.odd, 32 - bits),
                            0xAA);
}

/// [math.shift-round] Likewise.
inline Ints shift_round(Wides a, int bits) {
  return shift_floor(a + wides(int64_t{1} << (bits - 1)), bits);
}

/// [math.scale] For a result that fits.
inline Ints scale(Ints value, Ints factor) { return shift_round(product(value, factor), 20); }

/// The even lanes' products alone, which are half the work.
struct Evens {
  __m256i v;
};

inline Evens even_product(Ints a, Ints b) { return {_mm256_mul_epi32(a.v, b.v)}; }
inline Evens operator+(Evens a, Evens b) { return {_mm256_add_epi64(a.v, b.v)}; }
inline Evens operator-(Evens a, Evens b) { return {_mm256_sub_epi64(a.v, b.v)}; }
inline Ints shift_round(Evens a, int bits) {
  return _mm256_srli_epi64((a + Evens{_mm256_set1_epi64x(int64_t{1} << (bits - 1))}).v, bits);
}

/// The same within ±2^49. Any other value becomes one between that and 2^50 in size.
inline Evens saturated(Evens a) {
  return {clamp(a.v, _mm256_set1_epi64x(-(int64_t{1} << 49) - (int64_t{1} << 31)),
                _mm256_set1_epi64x((int64_t{1} << 49) + INT32_MAX))
              .v};
}
inline Wides saturated(Wides a) { return {saturated(Evens{a.even}).v, saturated(Evens{a.odd}).v}; }

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
