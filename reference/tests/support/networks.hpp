#pragma once

#include "actionnet/games/soccer.hpp"
#include "actionnet/internal/transport/netsim.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {

inline constexpr int64_t ms = millisecond_us;
inline constexpr int64_t seconds = second_us;

inline constexpr LinkConditions good_link{100'000, 10'000, 20'000};
inline constexpr LinkConditions bad_link{250'000, 30'000, 100'000};
inline constexpr LinkConditions awful_link{600'000, 50'000, 250'000};

inline const Soccer& soccer() {
  static const Soccer game;
  return game;
}

inline double on_time(const NetsimCounts& counts) {
  return static_cast<double>(counts.on_time) / static_cast<double>(counts.ticks);
}
inline double lead_ticks(const NetsimCounts& counts) {
  return static_cast<double>(counts.lead_us) * 60e-6 / static_cast<double>(counts.leads);
}

/// What is counted while it runs for so long.
inline NetsimCounts counts_over(Netsim& sim, int64_t duration_us) {
  const NetsimCounts before = sim.counts();
  sim.run_for(duration_us);
  return sim.counts() - before;
}

inline void expect_all_playing(Netsim& sim) {
  for (const Netsim::Player& player : sim.players()) {
    const std::optional<Ending>& ending = player.client->ending();
    EXPECT_EQ(player.client->stage(), Stage::playing) << (ending ? ending->message : "");
  }
  EXPECT_EQ(sim.counts().desyncs, 0);
}

/// A test that runs once with each way of replicating.
class EitherWay : public ::testing::TestWithParam<Replication> {
 protected:
  Netsim& start(const Game& game, State state, ServerOptions options = {},
                ServerListeners listeners = {}) {
    options.replication = GetParam();
    return sim_.emplace(game, std::move(state), 1, options, std::move(listeners));
  }
  Netsim& start(int players, const LinkConditions& link, const Game& game = soccer()) {
    Netsim& sim = start(game, *start_match(game));
    for (; players > 0; --players) sim.add_player({link});
    return sim;
  }

 private:
  std::optional<Netsim> sim_;
};

#define RUN_EITHER_WAY(suite)                                                                   \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::Values(Replication::state, Replication::inputs), \
                           [](const auto& way) { return std::string(name_of(way.param)); })

}  // namespace actionnet::testing
