// Once its lists have grown to a match's needs, nothing on the way of a tick allocates.

#include "actionnet/games/soccer.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "support/allocations.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

TEST(Allocation, NoneInASteadyTickHashSaveOrRestore) {
  for (const Sim& scene : {swarm(200), pyramid(), crowd(1), crowd(2)}) {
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
    EXPECT_EQ(allocations_in(play), 0);
  }
}

TEST(Allocation, NoneInPredictingAndRollingBackSoccer) {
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
