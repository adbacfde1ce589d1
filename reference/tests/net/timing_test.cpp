// Whether inputs come in time, and no earlier than they need to.

#include "support/networks.hpp"

namespace actionnet::testing {
namespace {

using Inputs = EitherWay;
RUN_EITHER_WAY(Inputs);

TEST_P(Inputs, AreOnTimeOnEachLinkWithASmallLeadAfterAQuickHandshake) {
  struct Target {
    LinkConditions link;
    double on_time;
    double lead;
    int64_t handshake_us;
  };
  for (const Target& target :
       {Target{good_link, 0.999, 3, 600 * ms}, Target{bad_link, 0.999, 4.5, 1200 * ms},
        Target{awful_link, 0.998, 7, 2500 * ms}}) {
    Netsim& sim = start(4, target.link);
    sim.run_for(40 * seconds);
    expect_all_playing(sim);
    EXPECT_GE(on_time(sim.counts()), target.on_time);
    EXPECT_LE(lead_ticks(sim.counts()), target.lead);
    const auto is_quick = [&](const Netsim::Player& player) {
      return player.client->stats().handshake_us <= target.handshake_us;
    };
    EXPECT_GE(std::count_if(sim.players().begin(), sim.players().end(), is_quick), 2);
  }
}

TEST_P(Inputs, AndTheirRepliesFitTheBudgetOfBytes) {
  Netsim& sim = start(8, good_link);
  sim.run_for(20 * seconds);
  for (const Netsim::Player& player : sim.players()) {
    EXPECT_LE(player.transport.traffic.sent_bytes / 20, 2300);
    EXPECT_LE(player.transport.traffic.received_bytes / 20,
              GetParam() == Replication::state ? 8000 : 2800);
  }
}

TEST_P(Inputs, AreOnTimeAgainWithin2SecondsOfABlackout) {
  Netsim& sim = start(3, good_link);
  sim.run_for(5 * seconds);
  sim.set_links({.blackout = true});
  EXPECT_LT(on_time(counts_over(sim, 3 * seconds)), 0.1);
  sim.set_links(good_link);
  sim.run_for(2 * seconds);
  const NetsimCounts after = counts_over(sim, 3 * seconds);
  EXPECT_GE(on_time(after), 0.995);
  EXPECT_LE(lead_ticks(after), 3);
  expect_all_playing(sim);
}

TEST_P(Inputs, SurviveABlackoutOfOneWayAlone) {
  for (const auto way :
       {&SimulatedNetwork::ClientTransport::up, &SimulatedNetwork::ClientTransport::down}) {
    Netsim& sim = start(1, good_link);
    sim.run_for(3 * seconds);
    SimulatedLink& link = sim.players()[0].transport.*way;
    link.conditions.blackout = true;
    sim.run_for(8 * seconds);
    link.conditions.blackout = false;
    sim.run_for(2 * seconds);
    EXPECT_GE(on_time(counts_over(sim, 2 * seconds)), 0.99);
    expect_all_playing(sim);
    EXPECT_EQ(sim.players()[0].client->prediction_stats().desyncs, 0);
  }
}

TEST_P(Inputs, FollowTheRoundTripUpAndDownWithoutAJump) {
  Netsim& sim = start(3, {50'000, 5'000});
  sim.run_for(5 * seconds);
  const double lead_before = lead_ticks(counts_over(sim, 2 * seconds));
  const int64_t jumps = sim.players()[0].client->stats().jumps;
  sim.set_links({300'000, 5'000});
  EXPECT_LT(on_time(counts_over(sim, 2 * seconds)), 0.9);
  EXPECT_EQ(on_time(counts_over(sim, 3 * seconds)), 1);
  sim.set_links({50'000, 5'000});
  sim.run_for(4 * seconds);
  EXPECT_NEAR(lead_ticks(counts_over(sim, 2 * seconds)), lead_before, 0.5);
  EXPECT_EQ(sim.players()[0].client->stats().jumps, jumps);
}

TEST_P(Inputs, CountAgainAfterAFreezeThatIsLongerThanTheHistory) {
  Netsim& sim = start(2, good_link);
  sim.run_for(3 * seconds);
  sim.players()[0].asleep_until_us = sim.now_us() + 6 * seconds;
  sim.run_for(7 * seconds);
  EXPECT_GE(on_time(counts_over(sim, 2 * seconds)), 0.99);
  expect_all_playing(sim);
}

TEST_P(Inputs, WaitForAServerThatHasFrozen) {
  Netsim& sim = start(2, good_link);
  sim.run_for(3 * seconds);
  const Tick before = sim.server().state().tick;
  sim.server_asleep_until_us = sim.now_us() + 2 * seconds;
  sim.run_for(2 * seconds);
  EXPECT_EQ(ticks_between(before, sim.server().state().tick), 15) << "catching up is capped";
  sim.run_for(3 * seconds);
  const NetsimCounts after = counts_over(sim, 2 * seconds);
  EXPECT_GE(on_time(after), 0.99);
  EXPECT_LE(lead_ticks(after), 3);
}

TEST_P(Inputs, AreOnTimeAtAnyFrameRateOrDelay) {
  for (const SimulatedClientOptions& options : {SimulatedClientOptions{good_link, 0, 33'333},
                                                {good_link, 0, 16'000},
                                                {good_link, 0, 4'000},
                                                {good_link, 0, 0, {.input_delay = 3}},
                                                {{}, 0, 0, {.input_delay = 60}}}) {
    Netsim& sim = start(0, {});
    sim.add_player(options);
    sim.run_for(3 * seconds);
    const NetsimCounts counts = counts_over(sim, 20 * seconds);
    EXPECT_GE(on_time(counts), 0.998) << options.frame_us;
    EXPECT_EQ(counts.ticks, 20 * 60) << "60 Hz is not 62.5";
    expect_all_playing(sim);
  }
}

TEST_P(Inputs, AreOnTimeWhenPacketsAreRepeatedAndReordered) {
  Netsim& sim = start(3, {100'000, 10'000, 20'000, 1, 200'000, 100'000});
  sim.run_for(20 * seconds);
  EXPECT_GE(on_time(sim.counts()), 0.998);
  expect_all_playing(sim);
}

TEST_P(Inputs, AreOnTimeAtTheLowestAndTheHighestTickRate) {
  for (const int32_t rate : {limits::least_tick_rate, limits::tick_rate}) {
    const Game game({.name = "empty", .max_players = 1, .settings = {.tick_rate = rate}});
    Netsim& sim = start(1, bad_link, game);
    sim.run_for(30 * seconds);
    EXPECT_GE(on_time(sim.counts()), 0.995) << rate;
    expect_all_playing(sim);
    start(0, {});  // While the game is still there.
  }
}

TEST_P(Inputs, DoNotNoticeTheTickWrap) {
  for (const uint32_t tick : {UINT32_MAX - 200, uint32_t{INT32_MAX} - 200, (1U << 24) - 200}) {
    Netsim& sim = start(drill(), two_players(Tick{tick}));
    sim.add_player({{100'000}});
    sim.run_for(7 * seconds);
    EXPECT_EQ(on_time(sim.counts()), 1);
    expect_all_playing(sim);
  }
}

TEST(TheLead, IsSteadyWhenEveryRoundTripIs0) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  const ActionNetClient& client = *sim.add_player().client;
  sim.run_for(10 * seconds);
  EXPECT_EQ(client.stats().line.rtt_us, 0);
  EXPECT_EQ(on_time(sim.counts()), 1);
  EXPECT_NEAR(lead_ticks(sim.counts()), 1.5, 0.5);
}

TEST(TheLead, DoesNotFlipAndIsWhatBothSidesSayItIs) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  const ActionNetClient& client = *sim.add_player({bad_link}).client;
  sim.run_for(10 * seconds);
  for (int second = 0; second < 20; ++second) {
    const Tick before = client.predictor()->predicted().tick;
    const double lead = lead_ticks(counts_over(sim, seconds)) + 7.5;
    EXPECT_NEAR(ticks_between(before, client.predictor()->predicted().tick), 60, 1);
    EXPECT_NEAR(client.stats().pace, 1000, 30);
    EXPECT_NEAR(client.stats().lead_milliticks / 1000.0, lead, 1);
    EXPECT_NEAR(sim.server().stats().seated[0].lead_milliticks / 1000.0, lead, 1.5);
  }
  for (const LineStats& line : {client.stats().line, sim.server().stats().seated[0].line}) {
    EXPECT_NEAR(line.rtt_us, 250'000, 20'000);
    EXPECT_NEAR(line.jitter_us, 20'000, 10'000);
    EXPECT_NEAR(line.incoming_loss_per_mille, 100, 40);
    EXPECT_NEAR(line.outgoing_loss_per_mille, 100, 40);
    EXPECT_GT(std::min(line.sent_bytes_per_s, line.received_bytes_per_s), 500);
  }
  EXPECT_EQ(client.stats().missed_ticks, sim.counts().ticks - sim.counts().on_time);
  EXPECT_EQ(sim.server().stats().seated[0].input_ticks, sim.counts().ticks);
}

// The clocks wrap on the way, too.
TEST(TheLead, StaysBoundedForAnHourOfClocksThatDrift) {
  const Game game({.name = "empty", .max_players = 2});
  Netsim sim(game, *start_match(game), 1, {.interval = 30});
  for (const int32_t drift : {1000, -1000}) sim.add_player({good_link, drift});
  for (int minute = 0; minute < 60; minute += 5) {
    const NetsimCounts counts = counts_over(sim, 300 * seconds);
    EXPECT_GE(on_time(counts), 0.999);
    EXPECT_LE(lead_ticks(counts), 3);
  }
  expect_all_playing(sim);
}

}  // namespace
}  // namespace actionnet::testing
