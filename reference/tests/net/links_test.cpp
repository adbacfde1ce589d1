// Links that are narrow, slow or dead, and servers that run at the wrong speed.

#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

using ::testing::HasSubstr;

class Runners : public Game {
 public:
  explicit Runners(int32_t tick_rate)
      : Game({.name = "runners", .max_players = 4, .settings = {.tick_rate = tick_rate}}) {}

  const Button run = add_button("run");
  const Axis steer = add_axis("steer");
  const BlueprintId runner = add_blueprint("runner", SpawnWhen::per_player, {});
};

int64_t longest_queue_us_over(Netsim& sim, int64_t duration_us) {
  int64_t longest = 0;
  for (; duration_us > 0; duration_us -= 20 * ms) {
    sim.run_for(20 * ms);
    for (const Netsim::Player& player : sim.players()) {
      longest = std::max(longest, player.queue_us(sim.now_us()));
    }
  }
  return longest;
}

LinkConditions narrow_link(int32_t down_bytes_per_s, int32_t queue_bytes, int32_t rtt_ms = 100) {
  return {.rtt_us = rtt_ms * millisecond_us,
          .down_bytes_per_s = down_bytes_per_s,
          .queue_bytes = queue_bytes};
}

// The longest wait in a queue, from 10 to 30 s after a stall.
int64_t queue_after_stall_us(const LinkConditions& link, int64_t stall_us, Replication replication,
                             Policy policy = Policy::adaptive) {
  Netsim sim(soccer(), *start_match(soccer()), 1, {.replication = replication, .policy = policy});
  for (int i = 0; i < 8; ++i) sim.add_player({.link = link, .client = {.policy = policy}});
  sim.run_for(10 * seconds);
  sim.stall_links(stall_us);
  sim.run_for(stall_us + 10 * seconds);
  const int64_t longest = longest_queue_us_over(sim, 20 * seconds);
  if (policy == Policy::adaptive) expect_all_playing(sim);
  return longest;
}

TEST(ANarrowLink, DrainsWithin10SecondsOfAStall) {
  const LinkConditions link = narrow_link(8000, 32'000);
  EXPECT_GT(queue_after_stall_us(link, 3 * seconds, Replication::inputs, Policy::steady),
            3 * seconds);
  EXPECT_LT(queue_after_stall_us(link, 3 * seconds, Replication::inputs), 250 * ms);
}

class NarrowLinks : public EitherWay {};
RUN_EITHER_WAY(NarrowLinks);

TEST_P(NarrowLinks, DrainWhateverTheirRateQueueAndRoundTrip) {
  for (const auto& [link, stall_us] : std::vector<std::pair<LinkConditions, int64_t>>{
           {narrow_link(7000, 64'000), 1 * seconds},
           {narrow_link(8000, 8000, 30), 5 * seconds},
           {narrow_link(12'000, 256'000, 300), 6 * seconds},
           {narrow_link(32'000, 32'000, 200), 2 * seconds},
           {{.rtt_us = 100'000,
           .jitter_us = 10'000,
           .loss = 20'000,
           .down_bytes_per_s = 10'000,
           .up_bytes_per_s = 4000},
            3 * seconds}}) {
    EXPECT_LT(queue_after_stall_us(link, stall_us, GetParam()), 250 * ms) << link.down_bytes_per_s;
  }
}

TEST_P(NarrowLinks, CarryFreshStateWhenTheGameWantsMoreAndAllOfItOnceTheyWiden) {
  Netsim& sim = start(8, {100'000});
  sim.run_for(10 * seconds);
  const Netsim::Player& player = sim.players()[0];
  const auto received_over = [&](int64_t duration_us) {
    const int64_t before = player.transport.traffic.received_bytes;
    sim.run_for(duration_us);
    return player.transport.traffic.received_bytes - before;
  };
  const int64_t usual = received_over(10 * seconds);
  sim.set_links(narrow_link(narrow(usual / 10), 64'000));
  sim.run_for(15 * seconds);
  EXPECT_LT(longest_queue_us_over(sim, 10 * seconds), 400 * ms);
  EXPECT_LT(ticks_between(player.client->predictor()->ghost().tick, sim.server().state().tick), 45);
  sim.set_links({100'000});
  sim.run_for(10 * seconds);
  EXPECT_GT(received_over(10 * seconds), usual * 7 / 10);
  expect_all_playing(sim);
}

TEST(RandomLossAndALongerRoute, AreNotTakenForCongestion) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  const Netsim::Player& player = sim.add_player({{50'000, 5000}});
  const auto received_over_20_s = [&] {
    sim.run_for(10 * seconds);
    const int64_t before = player.transport.traffic.received_bytes;
    sim.run_for(20 * seconds);
    return player.transport.traffic.received_bytes - before;
  };
  const int64_t usual = received_over_20_s();
  sim.set_links({400'000, 5000, 200'000});
  EXPECT_GT(received_over_20_s(), usual * 9 / 10);
}

struct Following {
  double lead_ticks;
  double rollback_ticks;
  double on_time;
};

Following following(int32_t drift, const LinkConditions& link) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  for (int i = 0; i < 2; ++i) sim.add_player({link, drift});
  sim.run_for(15 * seconds);
  const PredictionStats before = sim.players()[0].prediction_stats();
  const NetsimCounts counts = counts_over(sim, 45 * seconds);
  const PredictionStats after = sim.players()[0].prediction_stats();
  expect_all_playing(sim);
  return {lead_ticks(counts),
          static_cast<double>(after.resimulated_ticks - before.resimulated_ticks) /
              static_cast<double>(after.rollbacks - before.rollbacks),
          on_time(counts)};
}

TEST(TheLead, FollowsAServerThatIsSlowerOrFaster) {
  for (const LinkConditions& link : {LinkConditions{100'000}, good_link, bad_link}) {
    const Following normal = following(0, link);
    for (const int32_t drift : {10'000, 50'000, -50'000, 120'000, -120'000, 250'000}) {
      SCOPED_TRACE(std::to_string(drift) + " at " + std::to_string(link.rtt_us));
      const Following drifting = following(drift, link);
      EXPECT_NEAR(drifting.lead_ticks, normal.lead_ticks, std::abs(drift) <= 50'000 ? 2 : 6);
      EXPECT_NEAR(drifting.rollback_ticks, normal.rollback_ticks, 6);
      EXPECT_GT(drifting.on_time, 0.99);
    }
  }
}

TEST(ALongRoundTrip, WorksAtEveryTickRate) {
  for (const int32_t rate : {limits::least_tick_rate, 60, 128, limits::tick_rate}) {
    for (const int32_t rtt_ms : {500, 1000, 1900}) {
      const Runners game(rate);
      Netsim sim(game, *start_match(game), 1);
      sim.add_player({{rtt_ms * millisecond_us, 5000, 10'000}});
      sim.run_for(20 * seconds);
      EXPECT_GT(on_time(counts_over(sim, 10 * seconds)), 0.99)
          << rate << " Hz, " << rtt_ms << " ms";
      expect_all_playing(sim);
    }
  }
}

TEST(ALongRoundTrip, PastItsBoundEndsWithAMessage) {
  const auto message_at = [](int32_t rate, int32_t rtt_ms, int32_t history) {
    const Runners game(rate);
    Netsim sim(game, *start_match(game), 1);
    const Netsim::Player& player =
        sim.add_player({.link = {100'000}, .client = {.history = history}});
    sim.run_for(5 * seconds);
    sim.set_links({rtt_ms * millisecond_us});
    sim.run_for(40 * seconds);
    return player.client->ending().value_or(Ending{}).message;
  };
  for (const int32_t rate : {30, 240}) {
    EXPECT_THAT(message_at(rate, 2600, 0), HasSubstr("round trip"));
  }
  EXPECT_THAT(message_at(240, 500, 100), HasSubstr("round trip"));
  EXPECT_EQ(message_at(240, 500, 0), "");
}

// For how long the server goes on with a player's button down, once that player's link has died.
int32_t held_after_death_us(int32_t rate, const ServerOptions& options) {
  const Runners game(rate);
  Netsim sim(game, *start_match(game), 1, options);
  Netsim::Player& player =
      sim.add_player({{20'000}}, {.before_tick = [&](const GameView&, Seat, InputSampler& held) {
                       held.set_button(game.run, true);
                       held.set_axis(game.steer, 1, 1);
                     }});
  sim.run_for(3 * seconds);
  const Seat seat = *player.client->seat();
  const auto is_neutral = [&] {
    const Player* runner = find_player(sim.server().state(), seat);
    return runner == nullptr || runner->input == Input{};
  };
  EXPECT_FALSE(is_neutral());
  cut_off(player);
  const int64_t died_us = sim.now_us();
  run_until(sim, 20 * seconds, is_neutral);
  const int32_t held_us = narrow(sim.now_us() - died_us);
  if (held_us > 5 * seconds) return held_us;
  cut_off(player, false);
  EXPECT_TRUE(run_until(sim, 3 * seconds, std::not_fn(is_neutral)));
  return held_us;
}

TEST(ADeadLink, ReleasesItsButtonsAfterTheGamesTimeout) {
  for (const int32_t rate : {30, 60, 240}) {
    EXPECT_NEAR(held_after_death_us(rate, {}), 300 * ms, 60 * ms) << rate;
    EXPECT_NEAR(held_after_death_us(rate, {.input_timeout_ms = 100}), 150 * ms, 60 * ms) << rate;
    EXPECT_NEAR(held_after_death_us(rate, {.input_timeout_ms = 2000}), 2050 * ms, 60 * ms) << rate;
    EXPECT_GT(held_after_death_us(rate, {.input_timeout_ms = 0}), 9 * seconds) << rate;
  }
}

TEST(TheInputDelay, FollowsTheRoundTripWithinTheGamesLimitsAndLosesNoInput) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  const Netsim::Player& player =
      sim.add_player({.link = {30'000}, .client = {.input_delay = 1, .max_input_delay = 6}});
  for (const auto& [rtt_ms, delay] :
       std::vector<std::pair<int32_t, int32_t>>{{30, 1}, {120, 4}, {300, 6}, {80, 2}, {20, 1}}) {
    sim.set_links({rtt_ms * millisecond_us});
    sim.run_for(10 * seconds);
    EXPECT_NEAR(player.client->stats().input_delay, delay, delay == 1 || delay == 6 ? 0 : 1)
        << rtt_ms;
    EXPECT_EQ(on_time(counts_over(sim, 5 * seconds)), 1) << rtt_ms;
  }
}

}  // namespace
}  // namespace actionnet::testing
