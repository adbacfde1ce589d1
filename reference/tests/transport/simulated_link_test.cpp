#include "actionnet/internal/world/codec.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {
namespace {

constexpr int32_t packets_sent = 50'000;

struct Flight {
  int32_t number;
  int32_t delay_us;

  friend bool operator==(const Flight&, const Flight&) = default;
};

// One packet each millisecond, in the order that they arrive.
std::vector<Flight> fly(const LinkConditions& conditions, uint64_t seed = 1) {
  SimulatedLink link(conditions, seed);
  for (int32_t number = 0; number < packets_sent; ++number) {
    Bytes bytes;
    write_value(bytes, number);
    link.send(bytes, number * ms);
  }
  std::vector<Flight> flights;
  for (int64_t due = link.next_arrival_us(); due != INT64_MAX; due = link.next_arrival_us()) {
    EXPECT_FALSE(link.receive(due - 1));
    const auto number = ByteReader(*link.receive(due)).read<int32_t>();
    flights.push_back({number, narrow(due - number * ms)});
  }
  return flights;
}

TEST(ASimulatedLink, DelaysByHalfTheRoundTripWithinTheJitter) {
  const std::vector<Flight> flights = fly({100'000, 10'000});
  const auto [least, most] =
      std::minmax_element(flights.begin(), flights.end(),
                          [](const Flight& a, const Flight& b) { return a.delay_us < b.delay_us; });
  EXPECT_EQ(flights.size(), packets_sent);
  EXPECT_NEAR(least->delay_us, 40'005, 5);
  EXPECT_NEAR(most->delay_us, 59'995, 5);
}

TEST(ASimulatedLink, LosesItsShareSinglyOrInBursts) {
  for (const int32_t burst : {1, 5}) {
    const std::vector<Flight> flights = fly({.loss = 100'000, .burst = burst});
    int gaps = 0;
    for (size_t i = 1; i < flights.size(); ++i) {
      gaps += flights[i].number > flights[i - 1].number + 1 ? 1 : 0;
    }
    const double lost = packets_sent - static_cast<double>(flights.size());
    EXPECT_NEAR(lost / packets_sent, 0.1, 0.01);
    EXPECT_NEAR(lost / gaps, burst, 0.3);
  }
}

TEST(ASimulatedLink, RepeatsReordersAndBlacksOut) {
  EXPECT_NEAR(narrow(std::ssize(fly({.duplication = 100'000}))), 55'000, 300);
  const std::vector<Flight> flights = fly({.reordering = 100'000});
  const auto is_held = [](const Flight& flight) { return flight.delay_us > 0; };
  EXPECT_NEAR(narrow(std::count_if(flights.begin(), flights.end(), is_held)), 5000, 300);
  EXPECT_THAT(fly({.blackout = true}), IsEmpty());
}

TEST(ASimulatedLink, IsReproducedByItsSeed) {
  EXPECT_TRUE(fly(bad_link, 3) == fly(bad_link, 3));
  EXPECT_FALSE(fly(bad_link, 3) == fly(bad_link, 4));
}

TEST(ADriftingClock, GainsItsShareAndWraps) {
  const DriftingClock clock{UINT32_MAX - 5, 1000};
  EXPECT_EQ(us_between(clock.at(0), clock.at(1000 * seconds)), 1001 * seconds);
}

}  // namespace
}  // namespace actionnet::testing
