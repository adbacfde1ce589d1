#include "actionnet/rollback/clock.hpp"

#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

TEST(Clock, DoesNotDriftOverADayInWhichTimeWrapsTwentyTimes) {
  constexpr uint64_t day_us = 86'400'000'000;
  for (const int32_t rate : {20, 60, 144, 239}) {
    Rng rng(rate);
    ActionNetClock clock(rate, Time{});
    int64_t ticks = 0;
    for (uint64_t now = 0; now < day_us;) {
      now = std::min<uint64_t>(now + rng.between(1, 200'000), day_us);
      ticks += clock.advance(time_from_us(now));
    }
    EXPECT_EQ(ticks, int64_t{86'400} * rate);
    EXPECT_EQ(clock.fraction(), Q20{});
  }
}

TEST(Clock, CapsCatchUpWhenStepsAreSlowerThanRealTime) {
  ActionNetClock clock(60, Time{});
  uint64_t now = 20'000;
  int32_t due = 0;
  for (int frame = 0; frame < 50; ++frame) {
    due = clock.advance(time_from_us(now));
    now += uint64_t{40'000} * due;
  }
  EXPECT_EQ(due, 15);
  EXPECT_GT(clock.dropped_ticks(), 0);
}

TEST(Clock, OwesNothingAfterAStall) {
  ActionNetClock clock(60, Time{}, 4);
  EXPECT_EQ(clock.advance(Time{10'000'000}), 4);
  EXPECT_EQ(clock.dropped_ticks(), 596);
  EXPECT_EQ(clock.advance(Time{10'016'667}), 1);
}

TEST(Clock, GivesTheFractionOfATickAndTheTimeToTheNext) {
  ActionNetClock clock(50, Time{100});
  EXPECT_EQ(clock.advance(Time{25'100}), 1);
  EXPECT_EQ(clock.fraction(), Q20{q20_one / 4});
  EXPECT_EQ(clock.us_until_next_tick(), 15'000);
  EXPECT_EQ(clock.advance(Time{40'099}), 0);
  EXPECT_EQ(clock.advance(Time{40'100}), 1);
}

TEST(Clock, CarriesOnFromATimeThatWentBack) {
  ActionNetClock clock(50, Time{5'000'000});
  EXPECT_EQ(clock.advance(Time{1000}), 0);
  EXPECT_EQ(clock.advance(Time{21'000}), 1);
}

TEST(Clock, KeepsTickingAtAnyPace) {
  for (const auto& [pace, ticks] : {std::pair{1001, 6006}, {0, 3000}, {INT32_MAX, 12'000}}) {
    ActionNetClock clock(60, Time{}, INT32_MAX);
    clock.set_pace(pace);
    EXPECT_EQ(clock.advance(Time{100'000'000}), ticks);
  }
}

}  // namespace
}  // namespace actionnet::testing
