// Once its lists have grown to a match's needs, nothing on the way of a tick allocates.

#include "actionnet/games/soccer.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "support/allocations.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

class Allocation : public ::testing::TestWithParam<CodePath> {
 protected:
  void SetUp() override {
    if (const Refusal refusal = force_code_path(GetParam())) GTEST_SKIP() << refusal->message;
  }
  void TearDown() override { EXPECT_FALSE(force_code_path(usual_)); }

 private:
  CodePath usual_ = default_code_path();
};

INSTANTIATE_TEST_SUITE_P(EachCodePath, Allocation,
                         ::testing::Values(CodePath::plain, CodePath::avx2),
                         [](const auto& test) { return std::string(name_of(test.param)); });

// Within 40 ticks both boxes fall asleep, and the ball wakes one.
Sim boxes_that_sleep_and_wake() {
  Sim sim({.gravity = px(0, 500), .size = px(400, 400)});
  sim.add({.shape = crate(20, 20), .position = px(100, 390)});
  sim.add({.shape = crate(20, 20), .position = px(200, 390)});
  sim.add({.shape = ball(5), .position = px(100, 275)});
  return sim;
}

TEST_P(Allocation, NoneInASteadyTickHashSaveOrRestore) {
  for (const Sim& scene :
       {swarm(200), pyramid(), crowd(1), crowd(2), boxes_that_sleep_and_wake()}) {
    WorldManager world(State{.world = scene.world});
    State start;
    State latest;
    world.save(start);
    const auto play = [&] {
      world.restore(start);
      for (int tick = 0; tick < 40; ++tick) {
        EXPECT_NE(hash_events(world.step().events), world.hash());
        world.save(latest);
      }
    };
    EXPECT_GT(allocations_in(play), 0);
    play();  // Lists that are swapped or pooled have by now each had every role.
    EXPECT_EQ(allocations_in(play), 0);
  }
}

TEST_P(Allocation, NoneInPredictingAndRollingBackSoccer) {
  const Soccer game;
  Match server(game, *start_match(game), 1);
  for (uint8_t seat = 1; seat <= 8; ++seat) server.add_bot(Seat{seat});
  server.play();
  int rollbacks = 0;
  Predictor client(game, server.state(), {one},
                   {.on_rollback = [&](const Rollback& /*rollback*/) { ++rollbacks; }});
  for (int lead = 0; lead < 6; ++lead) client.advance();
  const auto play = [&](int ticks) {
    size_t count = 0;
    for (; ticks > 0; --ticks) {
      server.play();
      count += allocations_in([&] {
        EXPECT_FALSE(client.confirm(server.state().tick, server.frame()));
        client.advance();
      });
    }
    return count;
  };
  EXPECT_GT(play(6000), 0);
  rollbacks = 0;
  EXPECT_EQ(play(600), 0);
  EXPECT_GT(rollbacks, 100);
}

}  // namespace
}  // namespace actionnet::testing
