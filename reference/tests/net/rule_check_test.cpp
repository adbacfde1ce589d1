// With `state` replication, whether a client notices that its rules are not the server's.

#include "actionnet/internal/net/bot_client.hpp"
#include "actionnet/rollback/replay.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

// Two builds with one schema. They differ on every tick whose number is a multiple of `every`.
class Scorer : public Game {
 public:
  Scorer(int32_t bonus, uint32_t every)
      : Game({.name = "counter", .max_players = 2}), bonus_(bonus), every_(every) {}
  void before_physics(Simulation& sim) const override {
    if (raw(sim.state().tick) % every_ == 0) sim.add(count_, bonus_);
  }

 private:
  WorldVariable count_ = add_world_variable("count");
  int32_t bonus_;
  uint32_t every_;
};

std::vector<DesyncReport> reports_of(const Game& served, const Game& played) {
  std::vector<DesyncReport> reports;
  Netsim sim(served, *start_match(served), 1);
  Netsim::Player& player = sim.add_player({{.rtt_us = 100'000}});
  player.member = nullptr;
  player.client = std::make_unique<BotClient>(
      played, player.clock.at(0), 1, ClientOptions{},
      ClientListeners{.on_desync = [&](const DesyncReport& one) { reports.push_back(one); }});
  sim.run_for(8 * seconds);
  EXPECT_EQ(player.client->stage(), Stage::playing);
  EXPECT_EQ(player.client->prediction_stats().desyncs, std::ssize(reports));
  return reports;
}

TEST(TheRuleCheck, ReportsARuleThatDiffersOnASingleTick) {
  const std::vector<DesyncReport> reports = reports_of(Scorer(1, 301), Scorer(2, 301));
  ASSERT_EQ(reports.size(), 1);
  EXPECT_EQ(reports[0].tick, Tick{302});
  const Replay replay = *read_replay(reports[0].file);
  EXPECT_EQ(replay.ticks(), 2);
  EXPECT_EQ(replay.keyframes.back().state.values.at(0).value, 2);
  EXPECT_EQ(replay.witness->values.at(0).value, 1);
}

TEST(TheRuleCheck, ReportsAboutOnceASecondAtMost) {
  EXPECT_EQ(reports_of(Scorer(1, 1), Scorer(2, 1)).size(), 8);
  EXPECT_THAT(reports_of(Scorer(1, 1), Scorer(1, 1)), IsEmpty());
}

TEST(TheRuleCheck, RaisesNoFalseAlarmOnABadLinkWithCommandsAndJoins) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  for (const LinkConditions& link : {LinkConditions{}, good_link, bad_link, awful_link}) {
    sim.add_player({link});
    sim.server().give(Impulse{BodyId{5}, {{9000, 100}}});
    sim.run_for(5 * seconds);
  }
  for (const Netsim::Player& player : sim.players()) {
    EXPECT_EQ(player.prediction_stats().desyncs, 0);
    EXPECT_GT(player.prediction_stats().checked_ticks, 0);
  }
  EXPECT_GT(sim.players()[0].prediction_stats().checked_ticks, 1150);
}

TEST(TheRuleCheck, IsNotMadeIfEitherSideLacksIt) {
  const auto checked = [](const Game& game, bool by_server, bool by_client) {
    Netsim sim(game, *start_match(game), 1, {.checks_rules = by_server});
    const Netsim::Player& player = sim.add_player({.client = {.checks_rules = by_client}});
    sim.run_for(2 * seconds);
    EXPECT_EQ(player.client->stage(), Stage::playing);
    return player.prediction_stats().checked_ticks;
  };
  EXPECT_EQ(checked(soccer(), false, true), 0);
  EXPECT_EQ(checked(soccer(), true, false), 0);
  EXPECT_EQ(checked(tag(), false, true), 0);
  EXPECT_GT(checked(tag(), true, true), 0);
}

// It has a secret, which changes what everyone sees.
class SecretScorer : public RoomGame {
 public:
  explicit SecretScorer(int32_t bonus)
      : RoomGame({.name = "counter", .max_players = 4}), bonus_(bonus) {}
  void before_physics(Simulation& sim) const override {
    sim.add(secret_, 1000);
    sim.add(count_, sim.get(secret_) + bonus_);
  }

 private:
  WorldVariable count_ = add_world_variable("count");
  WorldVariable secret_ = seen_by(Audience::server, add_world_variable("secret"));
  int32_t bonus_;
};

TEST(TheRuleCheck, ReportsInAGameThatHidesAndRevealsNothing) {
  EXPECT_THAT(reports_of(SecretScorer(1), SecretScorer(1)), IsEmpty());
  const std::vector<DesyncReport> reports = reports_of(SecretScorer(1), SecretScorer(2));
  ASSERT_EQ(reports.size(), 8);
  const Replay replay = *read_replay(reports.back().file);
  EXPECT_EQ(replay.keyframes.back().state.values.at(0).value,
            replay.witness->values.at(0).value + 2);
  EXPECT_EQ(replay.witness->values.at(1).value, 2000);
}

TEST(TheRuleCheck, GivesEachPeerOfAGameThatHidesItsTurnWithNoFalseAlarm) {
  Netsim sim(tag(), *start_match(tag()), 1);
  for (const LinkConditions& link : {LinkConditions{}, good_link, good_link, bad_link}) {
    sim.add_player({link});
  }
  sim.run_for(20 * seconds);
  int64_t all_ticks = 0;
  for (const Netsim::Player& player : sim.players()) {
    EXPECT_EQ(player.prediction_stats().desyncs, 0);
    EXPECT_GT(player.prediction_stats().checked_ticks, 120);
    all_ticks += player.prediction_stats().checked_ticks;
  }
  EXPECT_LE(all_ticks, 1200);
}

}  // namespace
}  // namespace actionnet::testing
