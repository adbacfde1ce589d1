#include "actionnet/math/angle.hpp"

#include <cstddef>
#include <cstdlib>
#include <span>

#include "actionnet/internal/base/trace.hpp"

namespace actionnet {
namespace {

constexpr int64_t q30_one = int64_t{1} << 30;

// [math.sine-table] Taylor's series to x^17, by Horner's rule.
constexpr int32_t sine_entry(int64_t index) {
  constexpr int64_t half_pi_q40 = 1'727'108'826'179;
  const int64_t x = shift_round(index * half_pi_q40, 20);
  const int64_t x_squared = shift_round(x * x, 30);
  int64_t sum = q30_one;
  for (int64_t k = 16; k >= 2; k -= 2) {
    sum = q30_one - div_nearest(shift_round(x_squared * sum, 30), k * (k + 1));
  }
  return narrow(std::min(shift_round(x * sum, 30), q30_one));
}

// [math.atan-table] Euler's series, whose terms at least halve, with eight guard bits.
constexpr int32_t arctangent_entry(int64_t index) {
  constexpr int64_t angle_per_radian_q8 = 174'992'710'548;
  const int64_t hypotenuse_squared = index * index + 65'536;
  int64_t term = div_nearest(angle_per_radian_q8 * index * 256, hypotenuse_squared);
  int64_t sum = 0;
  for (int64_t k = 2; term != 0; k += 2) {
    sum += term;
    term = div_trunc(term * k * index * index, (k + 1) * hypotenuse_squared);
  }
  return narrow(shift_round(sum, 8));
}

template <size_t Size>
constexpr std::array<int32_t, Size> tabulate(int32_t (*entry)(int64_t)) {
  std::array<int32_t, Size> table{};
  for (size_t i = 0; i < Size; ++i) table[i] = entry(static_cast<int64_t>(i));
  return table;
}

// [math.sin] The table's value at `position`, which has `bits` fractional bits.
int64_t interpolate(std::span<const int32_t> table, int64_t position, int bits) {
  const auto index = static_cast<size_t>(position >> bits);
  const int64_t fraction = position & ((int64_t{1} << bits) - 1);
  if (fraction == 0) return table[index];
  return table[index] + shift_round((table[index + 1] - table[index]) * fraction, bits);
}

}  // namespace

constinit const std::array<int32_t, 1025> PhysicsTables::sine = tabulate<1025>(sine_entry);
constinit const std::array<int32_t, 257> PhysicsTables::arctangent =
    tabulate<257>(arctangent_entry);

// [math.sin]
Q20 sin(Angle angle) {
  const int64_t within_half = raw(angle) % half_turn;
  const int64_t folded = std::min(within_half, half_turn - within_half);
  const Q20 value{narrow(shift_round(interpolate(PhysicsTables::sine, folded, 20), 10))};
  ACTIONNET_TRACE(note("math.sin", "angle h position i fraction interpolate value", angle,
                       within_half, folded, folded >> 20, folded % q20_one,
                       interpolate(PhysicsTables::sine, folded, 20), value));
  return raw(angle) < half_turn ? value : -value;
}

// [math.cos]
Q20 cos(Angle angle) { return sin(turned(angle, quarter_turn)); }

// [math.atan2]
Angle atan2(int32_t y, int32_t x) {
  if (x == 0 && y == 0) return Angle{};
  const int64_t across = std::abs(int64_t{x});
  const int64_t down = std::abs(int64_t{y});
  const int64_t slope = div_trunc(std::min(across, down) * q30_one, std::max(across, down));
  int64_t turn = interpolate(PhysicsTables::arctangent, slope, 22);
  ACTIONNET_TRACE(note("math.atan2", "slope t", slope, turn));
  if (down > across) turn = quarter_turn - turn;
  if (x < 0) turn = half_turn - turn;
  return turned(Angle{}, y < 0 ? -turn : turn);
}

}  // namespace actionnet
