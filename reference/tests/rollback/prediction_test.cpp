#include "support/client.hpp"

namespace actionnet::testing {
namespace {

TEST(Prediction, DoesNotRollBackWhenItWasRight) {
  Client client;
  client.tap(drill().fire);
  client.advance(20);
  client.confirm_quiet(20);
  EXPECT_THAT(client.rollbacks, IsEmpty());
  EXPECT_EQ(client.predictor.predicted(), client.predictor.ghost());
}

TEST(Prediction, ReportsTheDepthAndTheFirstFieldThatDiffered) {
  Client client;
  client.advance(10);
  client.confirm_quiet(2);
  client.confirm({.commands = {SetVelocity{second_pawn, px(0, 7)}}});
  ASSERT_EQ(client.rollbacks.size(), 1);
  const Rollback& rollback = client.rollbacks[0];
  EXPECT_EQ(rollback.tick, Tick{4});
  EXPECT_EQ(rollback.depth, 7);
  EXPECT_EQ(rollback.first,
            (Difference{StatePart::body, {}, second_pawn, {}, "velocity.y", "7000", "0"}));
}

TEST(Prediction, RollsBackOnceForSeveralConfirmations) {
  Client client;
  client.advance(10);
  ASSERT_FALSE(client.predictor.confirm(Tick{2}, holding(two, drill().fire)));
  ASSERT_FALSE(client.predictor.confirm(Tick{3}, holding(two, drill().brake)));
  client.advance(2);
  EXPECT_EQ(client.rollbacks.size(), 1);
}

TEST(Prediction, RunsEveryPlayerOnWithTheirLastInput) {
  Client client;
  client.advance(30);
  client.confirm({.inputs = {{two, {0, {100}}}}});
  EXPECT_GT(find_body(client.predictor.predicted().world, second_pawn)->position.x, px(190));
}

TEST(Prediction, GivesTheIdOfACancelledSpawnToTheNextOneAsTheServerDoes) {
  Client client;
  client.tap(drill().fire);
  client.advance(4);
  ASSERT_EQ(find_body(client.predictor.predicted().world, BodyId{10})->owner, one);
  client.confirm({}, false);
  EXPECT_EQ(find_body(client.predictor.predicted().world, BodyId{10}), nullptr);
  client.confirm(holding(two, drill().fire));
  EXPECT_EQ(find_body(client.predictor.predicted().world, BodyId{10})->owner, two);
  EXPECT_EQ(find_body(client.predictor.ghost().world, BodyId{10})->owner, two);
}

TEST(Prediction, StartsItsHistoryAtTheJoin) {
  Client client(two_players(Tick{100'000}));
  EXPECT_EQ(client.predictor.previous().tick, Tick{100'000});
  client.advance(3);
  EXPECT_EQ(client.predictor.previous().tick, Tick{100'002});
  EXPECT_EQ(client.predictor.snapshots().size(), 4);
  EXPECT_EQ(client.predictor.input_for(Tick{100'000}), nullptr);
  EXPECT_EQ(code_of(client.predictor.confirm(Tick{1}, {})), ErrorCode::wrong_tick);
  EXPECT_EQ(code_of(client.predictor.confirm(two_players(Tick{99'999}))), ErrorCode::wrong_tick);
  client.confirm(holding(two, drill().fire));
  EXPECT_EQ(client.rollbacks.at(0).depth, 2);
}

TEST(Prediction, DoesNotNoticeTheWrap) {
  const auto play = [](Tick start) {
    Client client(two_players(start), {one, 2});
    client.advance(9);
    for (int tick = 0; tick < 40; ++tick) {
      client.tap(drill().fire);
      client.advance(1);
      client.confirm(tick % 7 == 0 ? holding(two, drill().fire) : letting_go(two));
    }
    State state = client.predictor.predicted();
    state.tick = {};
    return std::tuple(hash_state(state), client.rollbacks.size(), client.heard(drill().fired));
  };
  EXPECT_EQ(play(Tick{UINT32_MAX - 20}), play(Tick{500}));
  EXPECT_EQ(play(Tick{INT32_MAX - 20}), play(Tick{500}));
}

TEST(Prediction, StallsAtTheEndOfItsHistoryAndCanStillRollBackAllOfIt) {
  Client client;
  client.advance(120);
  EXPECT_FALSE(client.predictor.advance());
  State corrected = two_players();
  corrected.world.awake[0].position.x += 1;
  ASSERT_FALSE(client.predictor.confirm(corrected));
  client.confirm_quiet(1);
  EXPECT_EQ(client.rollbacks.at(0).depth, 119);
  EXPECT_TRUE(client.predictor.advance());
}

TEST(Prediction, ReanchorsAfterAFreezeLongerThanItsHistoryAndItsInputsCountAgain) {
  Client client;
  client.advance(5);
  ASSERT_FALSE(client.predictor.confirm(two_players(Tick{10'000})));
  client.tap(drill().fire);
  client.advance(3);
  EXPECT_EQ(client.rollbacks.at(0).depth, 0);
  EXPECT_EQ(client.predictor.predicted().tick, Tick{10'003});
  InputRegistry server(Tick{10'000});
  EXPECT_EQ(server.store(one, Tick{10'001}, *client.predictor.input_for(Tick{10'001})),
            Arrival::stored);
  client.confirm_quiet(3);
  EXPECT_EQ(GameView(client.predictor.ghost()).get(drill().shots), 1);
  EXPECT_EQ(client.rollbacks.size(), 1);
}

TEST(Prediction, DelaysAnInputByTheInputDelay) {
  Client client(two_players(), {one, 3});
  client.advance(1);
  client.tap(drill().fire);
  client.advance(4);
  EXPECT_EQ(client.notices.at(0).tick, Tick{6});
}

TEST(Prediction, GivesEachTickOneInputWhileTheDelayAndTheLeadChange) {
  Client client;
  int taps = 0;
  for (const auto& [delay, ticks] :
       {std::pair{0, 3}, {5, 2}, {1, 1}, {1, 0}, {1, 9}, {0, 2}, {4, 1}, {0, 9}}) {
    client.predictor.set_input_delay(delay);
    client.tap(drill().brake);
    ++taps;
    client.advance(ticks);
  }
  int presses = 0;
  for (uint32_t tick = 2; tick <= 28; ++tick) {
    ASSERT_NE(client.predictor.input_for(Tick{tick}), nullptr) << tick;
    client.confirm();
    presses += client.predictor.ghost().players[0].just_pressed(drill().brake) ? 1 : 0;
  }
  EXPECT_EQ(client.predictor.last_input_tick(), Tick{28});
  EXPECT_EQ(presses, taps - 1);  // Three of them waited for one sample, and the sampler keeps two.
  EXPECT_THAT(client.rollbacks, IsEmpty());
}

TEST(Prediction, SeesAPlayerLeaveOnTheSameTickAsEveryoneElse) {
  for (const int lead : {3, 4, 30}) {
    Client client;
    client.advance(lead);
    client.confirm_quiet(2);
    EXPECT_EQ(client.predictor.snapshots().find(Tick{3})->players.size(), 2);
    client.confirm({.leaves = {two}});
    EXPECT_EQ(client.predictor.snapshots().find(Tick{4})->players.size(), 1);
    EXPECT_EQ(find_body(client.predictor.predicted().world, second_pawn), nullptr);
  }
}

TEST(Prediction, LetsASpectatorPlayNobody) {
  Client client(two_players(), {});
  client.tap(drill().fire);
  client.advance(3);
  EXPECT_THAT(client.notices, IsEmpty());
}

TEST(Effects, PlayOnceWhenTheirTickIsReplayedFiveTimes) {
  Client client;
  client.tap(drill().fire);
  client.advance(20);
  for (int32_t i = 1; i <= 5; ++i) {
    client.confirm({.commands = {SetVariable{raw(drill().bank), 0, i}}});
  }
  EXPECT_EQ(client.rollbacks.size(), 5);
  EXPECT_THAT(client.heard(drill().hit), ElementsAre("played"));
  client.confirm_quiet(15);
  EXPECT_THAT(client.heard(drill().hit), ElementsAre("played", "confirmed"));
}

TEST(Effects, PlayOnceWhenOnlyACorrectionHasThem) {
  Client client(two_players(), {two});
  client.advance(20);
  client.confirm(holding(one, drill().fire), false);
  EXPECT_THAT(client.heard(drill().fired), ElementsAre("played", "confirmed"));
  EXPECT_THAT(client.heard(drill().hit), ElementsAre("played"));
  client.confirm_quiet(19);
  EXPECT_THAT(client.heard(drill().hit), ElementsAre("played", "confirmed"));
}

TEST(Effects, AreCancelledWhenTheServerNeverHasThem) {
  Client client;
  client.tap(drill().fire);
  client.advance(30);
  client.confirm({}, false);
  client.confirm_quiet(29);
  EXPECT_THAT(client.heard(drill().hit), ElementsAre("played", "cancelled"));
  EXPECT_EQ(client.notices.back().serial, 2);
}

TEST(Effects, AreNotHeardTwiceWhenACorrectionMovesThemWithinTheSlack) {
  const auto heard_with = [](int32_t slack) {
    Client client(two_players(), {.seat = one, .effect_slack = slack});
    client.tap(drill().fire);
    client.advance(30);
    client.confirm({.commands = {Teleport{second_pawn, px(175, 150)}}});
    client.confirm_quiet(29);
    return client.heard(drill().hit);
  };
  EXPECT_THAT(heard_with(6), ElementsAre("played", "confirmed"));
  EXPECT_THAT(heard_with(0), ElementsAre("played", "played", "cancelled", "confirmed"));
}

}  // namespace
}  // namespace actionnet::testing
