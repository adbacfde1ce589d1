
#include <map>

#include "actionnet/rollback/input_registry.hpp"
#include "actionnet/rollback/world_state_registry.hpp"
#include "support/allocations.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

TEST(InputRegistry, RefusesDuplicateLateAndFarFutureInputs) {
  InputRegistry inputs(Tick{20'000});
  EXPECT_EQ(inputs.store(one, Tick{20'001}, {1}), Arrival::stored);
  EXPECT_EQ(inputs.store(one, Tick{20'001}, {2}), Arrival::duplicate);
  EXPECT_EQ(inputs.exact(one, Tick{20'001})->buttons, 1);
  EXPECT_EQ(inputs.store(one, Tick{20'000}, {}), Arrival::late);
  EXPECT_EQ(inputs.store(one, Tick{10'000}, {}), Arrival::late);
  EXPECT_EQ(inputs.store(one, Tick{20'120}, {}), Arrival::stored);
  EXPECT_EQ(inputs.store(one, Tick{20'121}, {}), Arrival::too_early);
  EXPECT_EQ(inputs.store(one, Tick{30'000}, {}), Arrival::too_early);
  EXPECT_EQ(inputs.store(Seat::none, Tick{20'002}, {}), Arrival::no_such_seat);
  EXPECT_EQ(inputs.store(Seat{65}, Tick{20'002}, {}), Arrival::no_such_seat);
}

TEST(InputRegistry, KeepsThreeHundredTicksAndAllocatesNothingOnceWarm) {
  InputRegistry inputs;
  const auto play = [&](uint32_t ticks) {
    for (; ticks > 0; --ticks) {
      const Tick next = tick_after(inputs.now());
      inputs.store(one, next, {raw(next)});
      inputs.seal(next);
    }
  };
  EXPECT_GT(allocations_in([&] { play(1); }), 0);
  EXPECT_EQ(allocations_in([&] { play(999); }), 0);
  EXPECT_EQ(inputs.exact(one, Tick{700}), nullptr);
  EXPECT_EQ(inputs.exact(one, Tick{701})->buttons, 701);
  EXPECT_EQ(inputs.fallback(one, Tick{5000}).buttons, 1000);
  EXPECT_EQ(inputs.fallback(two, Tick{1000}), Input{});
  inputs.forget(one);
  EXPECT_EQ(inputs.fallback(one, Tick{1000}), Input{});
}

RC_GTEST_PROP(InputRegistry, AgreesWithASortedMapAcrossTheWrap, (uint64_t seed)) {
  Rng rng(seed);
  int64_t now = (int64_t{1} << 32) - rng.between(0, 60);
  const auto wrapped = [](int64_t tick) { return tick_after(Tick{}, tick); };
  InputRegistry inputs(wrapped(now), 7, 5);
  std::map<int64_t, uint32_t> model;
  for (uint32_t turn = 1; turn <= 200; ++turn) {
    const int64_t tick = now + rng.between(-9, 7);
    const bool fits = !model.contains(tick) && tick > now && tick <= now + 5;
    RC_ASSERT((inputs.store(one, wrapped(tick), {turn}) == Arrival::stored) == fits);
    if (fits) model[tick] = turn;
    if (model.size() > 7) model.erase(model.begin());
    inputs.seal(wrapped(now += rng.pick({0, 0, 1, 1, 12})));

    const int64_t asked = now + rng.between(-15, 7);
    const auto after = model.upper_bound(asked);
    RC_ASSERT((inputs.exact(one, wrapped(asked)) != nullptr) == model.contains(asked));
    RC_ASSERT(inputs.fallback(one, wrapped(asked)).buttons ==
              (after == model.begin() ? 0 : std::prev(after)->second));
  }
}

class History : public ::testing::Test {
 protected:
  void play_to(uint32_t tick) {
    while (world.state().tick != Tick{tick}) {
      world.step(frames[raw(world.state().tick) + 1]);
      snapshots.keep(world.state());
    }
  }
  void rewind_to(uint32_t tick) { world.restore(*snapshots.find(Tick{tick})); }

  WorldManager world{drill(), two_players(Tick{})};
  WorldStateRegistry snapshots;
  std::map<uint32_t, Frame> frames;
};

TEST_F(History, BringsBackADespawnedBodyWhole) {
  frames[1] = {
      .commands = {SetVelocity{first_pawn, px(30, 4), 999}, SetVariable{raw(drill().life), 6, 7}}};
  frames[2] = {.commands = {Despawn{first_pawn}}};
  play_to(1);
  const State before = world.state();
  play_to(3);
  ASSERT_EQ(world.find(first_pawn), nullptr);
  rewind_to(1);
  EXPECT_EQ(world.state(), before);
  EXPECT_EQ(GameView(world.state()).get(drill().life, first_pawn), 7);
}

TEST_F(History, LacksASpawnedBodyUntilItsTick) {
  frames[100] = {.commands = {SpawnBlueprint{drill().shot, one, px(9, 9)}}};
  play_to(102);
  rewind_to(95);
  for (uint32_t tick = 95; tick <= 100; ++tick) {
    play_to(tick);
    EXPECT_EQ(world.find(BodyId{10}) != nullptr, tick == 100);
  }
}

TEST_F(History, AppliesAnImpulseOnceAtItsTick) {
  frames[50] = {.commands = {Impulse{first_pawn, {{0, px(90)}}}}};
  play_to(55);
  const State straight = world.state();
  rewind_to(48);
  play_to(49);
  EXPECT_EQ(world.find(first_pawn)->velocity, Vec2{});
  play_to(50);
  EXPECT_EQ(world.find(first_pawn)->velocity, px(0, 90));
  play_to(55);
  EXPECT_EQ(world.state(), straight);
}

TEST_F(History, KeepsAHundredAndTwentyAndDropsAnAbandonedFuture) {
  play_to(200);
  EXPECT_EQ(snapshots.find(Tick{80}), nullptr);
  EXPECT_EQ(snapshots.find(Tick{201}), nullptr);
  rewind_to(81);
  play_to(82);
  EXPECT_EQ(snapshots.find(Tick{83}), nullptr);
  EXPECT_EQ(snapshots.size(), 2);
}

TEST_F(History, GoesOnAcrossTheWrap) {
  world.restore(two_players(Tick{UINT32_MAX - 50}));
  play_to(50);
  for (const uint32_t tick : {UINT32_MAX - 49, UINT32_MAX, 0U, 50U}) {
    rewind_to(tick);
    EXPECT_EQ(world.state().tick, Tick{tick});
  }
}

TEST_F(History, AllocatesNothingOnceWarm) {
  const auto fight = [&] {
    size_t allocations = 0;
    for (int tick = 0; tick < 300; ++tick) {
      world.step(tick % 12 == 0 ? holding(one, drill().fire) : letting_go(one));
      allocations += allocations_in([&] {
        snapshots.keep(world.state());
        rewind_to(raw(world.state().tick));
      });
    }
    return allocations;
  };
  EXPECT_GT(fight(), 0);
  fight();
  EXPECT_EQ(fight(), 0);
}

}  // namespace
}  // namespace actionnet::testing
