// Stacks, slopes, seams and overlaps.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

// Sleep would hide any creep.
Sim room(int tick_rate = 60) {
  return Sim({.tick_rate = tick_rate,
              .gravity = px(0, 500),
              .size = px(4000, 1000),
              .wall_friction = 500,
              .sleep_speed = 0});
}

bool stays_still(Sim& sim, double seconds) {
  const std::vector<Body> before = sim.world.awake;
  sim.run(seconds);
  return std::equal(
      before.begin(), before.end(), sim.world.awake.begin(),
      [](const Body& a, const Body& b) { return a.position == b.position && a.angle == b.angle; });
}

double worst_sideways_drift(Sim& sim, double seconds) {
  const std::vector<Body> start = sim.world.awake;
  double drift = 0;
  sim.run(seconds, [&] {
    for (size_t i = 0; i < start.size(); ++i) {
      drift = std::max(drift, std::abs(x_of(sim.world.awake[i]) - x_of(start[i])));
    }
  });
  return drift;
}

TEST(Stacks, APyramidStandsForAMinute) {
  Sim sim = pyramid();
  const double drift = worst_sideways_drift(sim, 60);
  print_figure("drift, px", drift);
  EXPECT_LT(drift, 0.5);
  EXPECT_TRUE(stays_still(sim, 1));
}

TEST(Stacks, APyramidStandsAtAnyTickRateAndInAnyOrderOfIds) {
  for (const int rate : {20, 144, 240}) {
    Sim sim = pyramid(rate);
    std::vector<Body> bodies = std::exchange(sim.world.awake, {});
    if (rate == 144) std::reverse(bodies.begin(), bodies.end());
    for (const Body& body : bodies) sim.add(body);
    EXPECT_LT(worst_sideways_drift(sim, 2), 0.5) << rate;
  }
}

TEST(Stacks, APileSettlesWithShallowOverlaps) {
  Sim sim = pile();
  sim.run(10);
  print_figure("deepest overlap, px", sim.deepest_overlap());
  EXPECT_LE(sim.deepest_overlap(), 1.2);
  for (const Body& body : sim.world.awake) ASSERT_LT(speed_of(body), 2);
}

TEST(Stacks, ADroppedTowerComesToACompleteStop) {
  Sim sim = room();
  for (int i = 0; i < 6; ++i) {
    sim.add({.shape = crate(50, 50), .position = px(500 + i % 3, 970 - 52 * i), .friction = 500});
  }
  sim.run(5);
  EXPECT_TRUE(stays_still(sim, 10));
  EXPECT_NEAR(y_of(sim.world.awake.back()), 725, 0.5);
}

TEST(Stacks, ABodyHoldsAHundredTimesItsMassEvenDroppedOnIt) {
  for (const Shape light : {crate(20, 20), ball(10)}) {
    Sim sim = room();
    const BodyId under = sim.add({.shape = light, .position = px(500, 990), .friction = 500});
    const BodyId over =
        sim.add({.shape = ball(25), .position = px(500, 755), .mass = 100'000, .friction = 500});
    sim.run(3, [&] {
      ASSERT_LT(sim.deepest_overlap(), 4);
      ASSERT_GT(vy_of(sim[over]), -25);
    });
    EXPECT_LT(sim.deepest_overlap(), 0.6);
    EXPECT_NEAR(x_of(sim[under]), 500, 0.1);
  }
}

// A static ramp through the origin that falls toward +x, with `body` resting on it.
std::pair<Sim, BodyId> on_a_slope(int slope_degrees, Body body, int tick_rate = 60) {
  Sim sim({.tick_rate = tick_rate, .gravity = px(0, 500)});
  body.angle = degrees(slope_degrees);
  body.position = rotate(Vec2{0, -px(10) - body.shape.half.y}, rotation(body.angle));
  sim.add_static({.shape = crate(9000, 20), .angle = body.angle, .friction = body.friction});
  const BodyId id = sim.add(body);
  return {std::move(sim), id};
}

constexpr double radians(double count) { return count * std::numbers::pi / 180; }

TEST(Friction, HoldsABoxOnASlopeWithoutCreep) {
  for (const int rate : {20, 60, 240}) {
    auto [sim, id] = on_a_slope(25, {.shape = crate(40, 30), .friction = 500}, rate);
    sim.run(1);
    EXPECT_TRUE(stays_still(sim, 30)) << rate;
  }
}

RC_GTEST_PROP(Friction, ABoxSlidesDownASteeperSlopeAsTheClosedFormSays, ()) {
  const int slope = *rc::gen::inRange(25, 60);
  const int friction = *rc::gen::inRange(0, 400);
  auto [sim, id] =
      on_a_slope(slope, {.shape = crate(40, 20), .friction = friction}, *rc::gen::inRange(20, 241));
  sim.run(1);
  const double expected =
      500 * (std::sin(radians(slope)) - friction / 1000.0 * std::cos(radians(slope)));
  // On a rotated face the gap is rounded by a unit or two, which the friction of a substep feels.
  RC_ASSERT(std::abs(speed_of(sim[id]) - expected) < 1 + 0.03 * 500 * friction / 1000);
}

RC_GTEST_PROP(Friction, ABallRollsDownASlopeAsTheClosedFormSays, ()) {
  const int slope = *rc::gen::inRange(1, 45);
  const int radius = *rc::gen::inRange(2, 200);
  auto [sim, id] =
      on_a_slope(slope, {.shape = ball(radius), .friction = 1000}, *rc::gen::inRange(20, 241));
  sim.run(1);
  const double expected = 500 * std::sin(radians(slope)) * 2 / 3;
  RC_ASSERT(std::abs(speed_of(sim[id]) - expected) < 1);
  RC_ASSERT(std::abs(spin_of(sim[id]) * radius - expected) < 1);
}

TEST(Friction, StopsASlidingBoxInTheDistanceThatThePairsMeanGives) {
  Sim sim = room();
  const BodyId id = sim.add(
      {.shape = crate(40, 20), .position = px(100, 990), .velocity = px(300, 0), .friction = 125});
  sim.run(4);
  EXPECT_NEAR(x_of(sim[id]) - 100, 300 * 300 / (2 * 0.25 * 500), 1);
  EXPECT_EQ(sim[id].velocity, Vec2{});
}

TEST(Friction, AKinematicPlatformCarriesItsLoad) {
  Sim sim({.gravity = px(0, 500)});
  const BodyId platform = sim.add({.type = BodyType::kinematic,
                                   .shape = crate(400, 20),
                                   .velocity = px(50, -30),
                                   .friction = 800});
  const BodyId load = sim.add({.shape = crate(20, 20), .position = px(0, -20), .friction = 800});
  sim.run(3);
  EXPECT_NEAR(vx_of(sim[load]), 50, 0.05);
  EXPECT_NEAR(y_of(sim[load]) - y_of(sim[platform]), -20, 0.1);
}

// A frictionless floor of 32 px tiles whose top is y = 0, laid before or after `body`.
std::pair<Sim, BodyId> on_tiles(const Body& body, int tick_rate, bool tiles_first) {
  Sim sim({.tick_rate = tick_rate, .gravity = px(0, 980)});
  BodyId id = tiles_first ? BodyId{} : sim.add(body);
  for (int i = -3; i < 130; ++i) {
    sim.add_static({.shape = crate(32, 32), .position = px(32 * i, 16)});
  }
  if (tiles_first) id = sim.add(body);
  return {std::move(sim), id};
}

RC_GTEST_PROP(Seams, NeitherSnagNorKickWhatSlidesOverThem, (uint64_t seed)) {
  Rng rng(seed);
  const int32_t speed =
      rng.one_in(2) ? rng.between(px(20), px(400)) : rng.between(px(400), px(7900));
  Body body{
      .shape = rng.shape(px(3), px(40)), .velocity = {speed, 0}, .lock_rotation = rng.one_in(3)};
  body.position = {rng.between(0, px(32)), -body.shape.half.y};
  const int rate = rng.between(20, 240);
  auto [sim, id] = on_tiles(body, rate, rng.one_in(2));
  sim.run(0.45, [&, &sim = sim, id = id] {
    RC_ASSERT(std::abs(sim[id].velocity.x - speed) < px(0.5));
    RC_ASSERT(std::abs(sim[id].position.y - body.position.y) < px(0.5));
  });
}

RC_GTEST_PROP(Seams, DoNotDeflectABouncingBall, (uint64_t seed)) {
  Rng rng(seed);
  const Body body{.shape = ball(rng.between(2, 40)),
                  .position = {rng.between(px(10), px(22)), -px(100)},
                  .velocity = px(rng.one_in(2) ? 0 : rng.between(0, 1500), rng.between(0, 1500)),
                  .restitution = 600};
  auto [sim, id] = on_tiles(body, rng.between(20, 240), true);
  sim.run(2);
  RC_ASSERT(std::abs(sim[id].velocity.x - body.velocity.x) < px(0.5));
}

RC_GTEST_PROP(Overlaps, PartWithoutGainingSpeed, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim;
  for (int i = rng.between(2, 6); i > 0; --i) {
    sim.add({.shape = rng.shape(px(5), px(20)),
             .position = rng.one_in(2) ? Vec2{} : rng.within(px(10)),
             .angle = rng.angle(),
             .restitution = 1000});
  }
  sim.run(2, [&] { RC_ASSERT(sim.kinetic_energy() == 0); });
  RC_ASSERT(sim.deepest_overlap() < 0.02);
}

TEST(Overlaps, ABoxHalfSunkIntoSmallTilesRisesOutOfThem) {
  for (int x = 32; x <= 48; ++x) {
    Sim sim({.gravity = px(0, 500)});
    const BodyId id = sim.add({.shape = crate(20, 20), .position = px(x, -8)});
    for (int i = 0; i < 8; ++i) sim.add_static({.shape = crate(16, 16), .position = px(16 * i, 0)});
    sim.run(2);
    EXPECT_NEAR(y_of(sim[id]), -18, 0.1) << x;
  }
}

TEST(Overlaps, OfOneUnitPart) {
  Sim sim;
  sim.add({.shape = ball(10)});
  sim.add({.shape = ball(10), .position = {14'142, 14'142}});
  ASSERT_EQ(sim.deepest_overlap(), 0.001);
  sim.step();
  EXPECT_EQ(sim.deepest_overlap(), 0);
}

TEST(Overlaps, ABoxPlacedInTheFloorRisesWithoutJumping) {
  Sim sim = room();
  const BodyId id =
      sim.add({.shape = crate(40, 40), .position = px(500, 1010), .restitution = 500});
  sim.run(2, [&] { ASSERT_GT(y_of(sim[id]), 979.9); });
  EXPECT_NEAR(y_of(sim[id]), 980, 0.1);
}

}  // namespace
}  // namespace actionnet::testing
