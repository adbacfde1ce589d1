#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "actionnet/math/vector.hpp"

namespace actionnet {
namespace {

constexpr double radians_per_unit = 2 * std::numbers::pi / full_turn;

double atan2_error_turns(int32_t y, int32_t x) {
  const double exact = std::atan2(static_cast<double>(y), static_cast<double>(x));
  const double error = raw(atan2(y, x)) - exact / radians_per_unit;
  return std::abs(std::remainder(error / full_turn, 1.0));
}

TEST(Sine, IsWithinOneUnitAndNeverAboveOne) {
  for (int64_t turn = 0; turn < full_turn; turn += 4093) {
    const Angle angle = turned(Angle{}, turn);
    ASSERT_NEAR(raw(sin(angle)), std::sin(raw(angle) * radians_per_unit) * q20_one, 1) << turn;
    ASSERT_NEAR(raw(cos(angle)), std::cos(raw(angle) * radians_per_unit) * q20_one, 1) << turn;
    ASSERT_LE(std::abs(raw(sin(angle))), q20_one);
  }
}

TEST(Sine, IsExactOnTheAxes) {
  EXPECT_EQ(rotation(degrees(0)), x_axis);
  EXPECT_EQ(rotation(degrees(90)), y_axis);
  EXPECT_EQ(rotation(degrees(180)), -x_axis);
  EXPECT_EQ(rotation(degrees(-90)), -y_axis);
}

RC_GTEST_PROP(Sine, IsOdd, (uint32_t bits)) {
  RC_ASSERT(raw(sin(Angle{bits})) == -raw(sin(Angle{0 - bits})));
}

TEST(Atan2, IsExactOnAxesAndDiagonalsAndZeroAtTheOrigin) {
  EXPECT_EQ(atan2(0, 0), Angle{});
  EXPECT_EQ(atan2(0, 1), degrees(0));
  EXPECT_EQ(atan2(7, 7), degrees(45));
  EXPECT_EQ(atan2(INT32_MAX, 0), degrees(90));
  EXPECT_EQ(atan2(0, INT32_MIN), degrees(180));
  EXPECT_EQ(atan2(INT32_MIN, INT32_MIN), degrees(225));
}

TEST(Atan2, IsWithinItsBoundAcrossTheTable) {
  for (int32_t y = -100'000; y <= 100'000; ++y) {
    ASSERT_LT(atan2_error_turns(y, 99'991), 0x1p-22) << y;
  }
}

RC_GTEST_PROP(Atan2, IsWithinItsBound, (int32_t y, int32_t x)) {
  RC_ASSERT(atan2_error_turns(y, x) < 0x1p-22);
}

TEST(Angles, WrapAndTakeTheShortestTurn) {
  EXPECT_EQ(turned(degrees(270), 3 * full_turn + half_turn), degrees(90));
  EXPECT_EQ(turn_between(degrees(315), degrees(45)), quarter_turn);
  EXPECT_EQ(turn_between(degrees(0), degrees(180)), -half_turn);
}

TEST(Length, HoldsTheLongestVector) {
  EXPECT_EQ(length({INT32_MAX, -INT32_MAX}), 3'037'000'498);
  EXPECT_EQ(length({-3000, 4000}), 5000);
}

RC_GTEST_PROP(Normalise, IsWithinHalfAUnitAtAnyLength, (int32_t x, int32_t y)) {
  RC_PRE((x != 0 || y != 0) && x != INT32_MIN && y != INT32_MIN);
  const Direction unit = normalise({x, y});
  const double exact = std::hypot(x, y);
  RC_ASSERT(std::abs(raw(unit.x) - x / exact * q20_one) < 0.51);
  RC_ASSERT(std::abs(raw(unit.y) - y / exact * q20_one) < 0.51);
}

TEST(Normalise, LeavesZeroAlone) { EXPECT_EQ(normalise({}), Direction{}); }

RC_GTEST_PROP(Rotate, MatchesTrigonometryAndIsUndoneByUnrotate,
              (int16_t x, int16_t y, uint32_t a)) {
  const Direction by = rotation(Angle{a});
  const Vec2 rotated = rotate(Vec2{x, y}, by);
  const double radians = a * radians_per_unit;
  RC_ASSERT(std::abs(rotated.x - (x * std::cos(radians) - y * std::sin(radians))) < 0.6);
  RC_ASSERT(std::abs(rotated.y - (x * std::sin(radians) + y * std::cos(radians))) < 0.6);
  RC_ASSERT(length(unrotate(rotated, by) - Vec2{x, y}) <= 1);
}

}  // namespace
}  // namespace actionnet
