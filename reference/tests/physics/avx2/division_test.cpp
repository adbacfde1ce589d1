// Where the AVX2 code path uses doubles, it gives exactly the integers of the math layer: at and
// beside the ties, over the whole range that it claims, and in every rounding mode.

#include <gtest/gtest.h>

#include <cfenv>

#include "physics/avx2/flying.hpp"
#include "support/scenes.hpp"

// Each of these does one operation in every lane, and returns the first.
ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2::probe {
namespace {

int32_t nearest(double a, double b) { return first_of(div_nearest(Reals(a), Reals(b))); }
int32_t nearest_small(double a, int32_t b) { return first_of(div_nearest_small(a, b)); }
int32_t small_root(double value) { return first_of(isqrt(Reals(value))); }
int32_t root(double value, int32_t low_bits) { return first_of(isqrt(Reals(value), low_bits)); }
int32_t part(double total, int32_t index, int32_t parts) {
  return first_of(Portion(index, parts).of_size(total));
}
int32_t small_part(int32_t total, int32_t index, int32_t parts) {
  return first_of(SmallPortion(index, parts).of(total));
}
Vec2 direction(Vec2 v) {
  const Polar found = polar({v.x, v.y});
  return {first_of(found.direction.x), first_of(found.direction.y)};
}
Vec2 facing(uint32_t angle) {
  const Vecs found = rotation(unsigned_ints(angle));
  return {first_of(found.x), first_of(found.y)};
}
int64_t turn(int32_t spin, const stages::Scene& scene) {
  const Paths paths = PathMaker(scene).of({0, 0}, spin);
  return int64_t{first_of(paths.high)} * q20_one + first_of(paths.low);
}

}  // namespace
}  // namespace actionnet::avx2::probe
ACTIONNET_END_AVX2

namespace actionnet::testing {
namespace {

namespace probe = avx2::probe;

class Avx2Arithmetic : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!is_available(CodePath::avx2)) GTEST_SKIP() << "This processor has no AVX2.";
    ASSERT_EQ(std::fesetround(GetParam()), 0);
  }
  void TearDown() override { std::fesetround(FE_TONEAREST); }

  // From 1 to 2^bits, of any size, and often near the top.
  int32_t up_to(int bits) {
    const int32_t most = 1 << (rng_.one_in(2) ? bits : rng_.between(0, bits));
    return rng_.one_in(4) ? std::max(most - rng_.between(0, 3), 1) : rng_.between(1, most);
  }
  int32_t sign() { return rng_.pick({-1, 1}); }
  int32_t slip() { return rng_.between(-1, 1); }

  static constexpr int tries = 100'000;
  Rng rng_{1};
};

INSTANTIATE_TEST_SUITE_P(EachRounding, Avx2Arithmetic,
                         ::testing::Values(FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO));

TEST_P(Avx2Arithmetic, DividesExactlyBesideEachTie) {
  for (int i = 0; i < tries; ++i) {
    const int bits = rng_.between(20, 30);
    const int64_t divisor = up_to(bits);
    const int64_t tie = up_to(50 - bits) * divisor - divisor / 2;
    const int64_t a = (tie + slip()) * (i % 2 == 0 ? 1 : -1);
    ASSERT_EQ(probe::nearest(static_cast<double>(a), static_cast<double>(divisor)),
              div_nearest(a, divisor));

    const int32_t small = rng_.between(1, 1000);
    const int64_t small_tie = int64_t{up_to(30)} * small + small / 2;
    const int64_t b = (small_tie + slip()) * (i % 2 == 0 ? 1 : -1);
    ASSERT_EQ(probe::nearest_small(static_cast<double>(b), small), div_nearest(b, small));
  }
}

TEST_P(Avx2Arithmetic, TakesRootsExactlyBesideEachSquare) {
  for (int i = 0; i < tries; ++i) {
    const int64_t small = up_to(25);
    const int64_t value = small * small + slip();
    ASSERT_EQ(probe::small_root(static_cast<double>(value)), isqrt(value));

    const int64_t large = int64_t{up_to(30)} * 1414 / 1000;
    const int64_t square = large * large + (i % 2 == 0 ? 0 : large) + slip();
    ASSERT_EQ(probe::root(static_cast<double>(square), static_cast<int32_t>(square)),
              isqrt(square));
  }
}

TEST_P(Avx2Arithmetic, CutsPortionsExactly) {
  for (int i = 0; i < tries; ++i) {
    const int32_t parts = rng_.between(40, 480);
    const int32_t index = rng_.extreme(0, parts - 1);
    const int64_t whole = int64_t{up_to(30)} * 64 / parts * parts;
    const int64_t total = std::max<int64_t>(whole + slip(), 0);
    ASSERT_EQ(probe::part(static_cast<double>(total), index, parts), portion(total, index, parts));

    const int32_t few = rng_.between(1, 240);
    const int32_t size = up_to(24);
    const int32_t speed = size * sign();
    ASSERT_EQ(probe::small_part(speed, index % few, few), portion(speed, index % few, few));
  }
}

TEST_P(Avx2Arithmetic, GivesTheSameDirectionsAndTurns) {
  stages::Scene scene;
  for (int i = 0; i < tries; ++i) {
    const Vec2 v{up_to(29), -up_to(29) + 1};
    ASSERT_EQ(probe::direction(v), raw(normalise(v)));

    const uint32_t step = raw(rng_.angle()) >> (i % 3 == 0 ? 30 : 20) << (i % 3 == 0 ? 30 : 20);
    const Angle angle = i % 3 == 2 ? rng_.angle() : turned(Angle{step}, slip());
    ASSERT_EQ(probe::facing(raw(angle)), raw(rotation(angle)));

    const int32_t rate = scene.settings.tick_rate = rng_.between(20, 240);
    const int32_t size = i % 2 == 0 ? up_to(30) : up_to(9) * rate * 8192;
    const int32_t spin = size * sign();
    ASSERT_EQ(probe::turn(spin, scene),
              div_nearest(spin * angle_per_radian, int64_t{rate} * radian_per_second));
  }
}

}  // namespace
}  // namespace actionnet::testing
