#include "actionnet/math/integer.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <vector>

namespace actionnet {
namespace {

__extension__ using Int128 = __int128;

std::vector<int64_t> edge_integers() {
  std::vector<int64_t> values{INT64_MIN, INT64_MIN + 1, INT64_MAX - 1, INT64_MAX, 5, -5, 6, -6};
  for (const int bit : {0, 1, 2, 20, 31, 32, 53, 62}) {
    for (const int offset : {-1, 0, 1}) {
      values.push_back((int64_t{1} << bit) + offset);
      values.push_back(-values.back());
    }
  }
  return values;
}

// Each rounding is held to its definition, an inequality on what the quotient leaves over.
bool divides_as_defined(int64_t a, int64_t b) {
  const Int128 size = magnitude(b);
  const Int128 dividend = b < 0 ? -Int128{a} : Int128{a};
  const auto left_over = [&](int64_t quotient) { return dividend - quotient * size; };
  const Int128 below = left_over(div_floor(a, b));
  const Int128 above = left_over(div_ceil(a, b));
  const Int128 away = 2 * left_over(div_nearest(a, b)) * (dividend < 0 ? -1 : 1);
  return below >= 0 && below < size && above <= 0 && above > -size && away >= -size &&
         away < size && left_over(div_trunc(a, b)) == (dividend < 0 ? above : below) &&
         rem_trunc(a, b) == a - Int128{b} * div_trunc(a, b) &&
         rem_floor(a, b) == a - Int128{b} * div_floor(a, b);
}

bool shifts_as_defined(int64_t a, int bits) {
  const int64_t b = int64_t{1} << bits;
  return shift_floor(a, bits) == div_floor(a, b) && shift_ceil(a, bits) == div_ceil(a, b) &&
         shift_trunc(a, bits) == div_trunc(a, b) && shift_nearest(a, bits) == div_nearest(a, b) &&
         shift_round(a, bits) == (Int128{a} + b / 2) >> bits;
}

bool is_floor_root(int64_t value) {
  const Int128 root = isqrt(value);
  return root * root <= value && (root + 1) * (root + 1) > value;
}

TEST(Division, MeetsItsDefinitionAtEveryPairOfEdges) {
  for (const int64_t a : edge_integers()) {
    for (const int64_t b : edge_integers()) {
      if (b == 0 || (a == INT64_MIN && b == -1)) continue;
      EXPECT_TRUE(divides_as_defined(a, b)) << a << " / " << b;
    }
  }
}

RC_GTEST_PROP(Division, MeetsItsDefinition, (int64_t a, int64_t b)) {
  RC_PRE(b != 0 && b != -1);
  RC_ASSERT(divides_as_defined(a, b));
}

TEST(Division, TheLeastIntegerLeavesNoRemainderByMinusOne) {
  EXPECT_EQ(rem_trunc(INT64_MIN, -1), 0);
  EXPECT_EQ(rem_floor(INT64_MIN, -1), 0);
}

TEST(Shift, EqualsDivisionAtEveryEdgeAndWidth) {
  for (const int64_t a : edge_integers()) {
    for (int bits = 0; bits <= 62; ++bits) EXPECT_TRUE(shifts_as_defined(a, bits)) << a << bits;
  }
}

RC_GTEST_PROP(Shift, EqualsDivision, (int64_t a)) {
  RC_ASSERT(shifts_as_defined(a, *rc::gen::inRange(0, 63)));
}

RC_GTEST_PROP(Portion, PartsAreNearEqualAndSumToTheTotal, (int32_t total)) {
  const int parts = *rc::gen::inRange(1, 481);
  int64_t sum = 0;
  for (int index = 0; index < parts; ++index) {
    const int64_t part = portion(total, index, parts);
    RC_ASSERT(part >= div_floor(total, parts) && part <= div_ceil(total, parts));
    sum += part;
  }
  RC_ASSERT(sum == total);
}

TEST(SquareRoot, IsExactAroundSquaresUpToTheTopOfItsRange) {
  for (int64_t root = 3'037'000'499; root > 0; root = root * 9 / 10) {
    for (const int offset : {-1, 0, 1}) EXPECT_TRUE(is_floor_root(root * root + offset)) << root;
  }
  EXPECT_TRUE(is_floor_root(INT64_MAX));
}

RC_GTEST_PROP(SquareRoot, IsTheFloorOfTheRoot, (uint64_t bits)) {
  RC_ASSERT(is_floor_root(static_cast<int64_t>(bits >> 1)));
}

}  // namespace
}  // namespace actionnet
