// What holds for any world.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

RC_GTEST_PROP(AnyWorld, MovesTheSameAnywhere, (uint64_t seed)) {
  Sim here = crowd(seed);
  Sim there = crowd(seed);
  const Vec2 offset = Rng(seed).within(limits::position - px(20'000));
  for (Body& body : there.world.awake) body.position = body.position + offset;
  for (Body& body : there.world.statics.edit()) body.position = body.position + offset;
  for (int tick = 0; tick < 20; ++tick) {
    here.step();
    there.step();
  }
  for (Body& body : there.world.awake) body.position = body.position - offset;
  RC_ASSERT(there.world.awake == here.world.awake);
  RC_ASSERT(there.world.contacts == here.world.contacts);
}

RC_GTEST_PROP(AnyWorld, IsNotAffectedByWhatHappensFarAway, (uint64_t seed)) {
  Sim alone = crowd(seed);
  Sim together = crowd(seed);
  for (Body body : all_bodies(crowd(seed + 1).world)) {
    body.position.x += px(100'000);
    together.add(body);
  }
  for (int tick = 0; tick < 20; ++tick) {
    alone.step();
    together.step();
  }
  together.world.awake.resize(alone.world.awake.size());
  RC_ASSERT(together.world.awake == alone.world.awake);
}

RC_GTEST_PROP(AnyWorld, StepsTheSameWithAFreshManagerOrOneThatServedAnother, (uint64_t seed)) {
  Sim sim = crowd(seed);
  World copy = sim.world;
  Sim other = crowd(seed + 1);
  for (int tick = 0; tick < 10; ++tick) {
    sim.step();
    other.step();
    (tick % 2 == 0 ? other.manager.step(copy) : CollisionManager().step(copy));
  }
  RC_ASSERT(copy == sim.world);
}

// `narrow` asserts in this build, and the sanitizers' build traps any signed overflow.
RC_GTEST_PROP(AnyWorld, StaysLegalAtTheCornersOfTheLimits, (uint64_t seed)) {
  Sim sim = world_at_the_limits(seed);
  for (int tick = 0; tick < 6; ++tick) {
    sim.step();
    for (const Body& body : sim.world.awake) RC_ASSERT(!check_body(body).violation());
  }
}

RC_GTEST_PROP(BroadPhase, FindsWhatTryingAllPairsFinds, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim;
  for (int i = rng.between(0, 150); i > 0; --i) {
    const bool moves = !rng.one_in(3);
    sim.add({.type = moves ? BodyType::dynamic : BodyType::fixed,
             .shape = rng.shape(px(1), px(rng.one_in(10) ? 500 : 20)),
             .position = rng.within(px(rng.one_in(10) ? 1'000'000 : 500)),
             .angle = rng.angle(),
             .velocity = moves ? rng.within(px(3000)) : Vec2{},
             .layer = 1U << rng.between(0, 1),
             .mask = static_cast<uint32_t>(rng.between(1, 3))});
  }
  stages::Scene scene;
  stages::fly(sim.world, scene);
  stages::find_pairs(scene);

  std::set<Pair> expected;
  for (const stages::Actor& a : scene.actors) {
    for (const stages::Actor& b : scene.movers()) {
      const bool in_order = is_static(*a.body) || a.body->id < b.body->id;
      const bool admitted =
          (a.body->layer & b.body->mask) != 0 && (b.body->layer & a.body->mask) != 0;
      if (in_order && admitted && overlap(a.bounds, b.bounds)) {
        expected.insert({a.body->id, b.body->id});
      }
    }
  }
  RC_ASSERT(std::equal(expected.begin(), expected.end(), scene.pairs.begin(), scene.pairs.end(),
                       [](const Pair& x, const stages::ActorPair& y) { return x == y.ids; }));
}

// Counts rectangles tested, not time. One body in a hundred is up to 1,000 px across, and the rest
// 2 to 20.
double tests_per_body(int side) {
  Rng rng(1);
  std::vector<Bounds> all;
  BoundsTree tree;
  for (int i = 0; i < side * side; ++i) {
    const Vec2 centre = rng.within(px(50) * side);
    const int32_t half = rng.between(px(1), px(i % 100 == 0 ? 500 : 10));
    tree.add(all.emplace_back(grown({centre, centre}, {half, half})), 0);
  }
  tree.build();
  double tests = 0;
  for (const Bounds& bounds : all) {
    const auto counted = [&](const Bounds& other) {
      ++tests;
      return overlap(bounds, other);
    };
    tree.search(counted, [](uint32_t /*value*/) {});
  }
  return tests / (side * side);
}

TEST(LevelTree, StaysNearLinearWithMixedSizes) {
  const double growth = tests_per_body(316) / tests_per_body(32);
  print_figure("work per search of the level, 100,000 against 1,000", growth);
  EXPECT_LT(growth, 2);
}

}  // namespace
}  // namespace actionnet::testing
