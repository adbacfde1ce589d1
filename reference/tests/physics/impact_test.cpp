// Bounces, against closed-form mechanics and the laws of conservation.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

RC_GTEST_PROP(Impact, TwoBallsPartAsTheClosedFormSays, (uint64_t seed)) {
  Rng rng(seed);
  const double speed = rng.between(100, 3900);
  const double sine = rng.between(-900, 900) / 1000.0;
  const double cosine = std::sqrt(1 - sine * sine);
  const double meeting = rng.between(50, 250) / 1000.0;
  Sim sim({.tick_rate = 20 * rng.between(1, 12), .bounce_threshold = 0});
  const BodyId a = sim.add({.shape = ball(20),
                            .position = px(-50 * cosine - speed * meeting, -50 * sine),
                            .velocity = px(speed, 0),
                            .mass = rng.between(100, 100'000),
                            .restitution = rng.between(100, 1000)});
  const BodyId b = sim.add({.shape = ball(30), .mass = rng.between(100, 100'000)});
  sim.run(0.5);

  const double given = speed * cosine * (1 + sim[a].restitution / 1000.0) * sim[a].mass /
                       (sim[a].mass + sim[b].mass);
  const double tolerance = speed / 500;
  RC_ASSERT(std::hypot(vx_of(sim[b]) - given * cosine, vy_of(sim[b]) - given * sine) < tolerance);
  // No time is lost in the tick of the impact.
  RC_ASSERT(std::abs(x_of(sim[b]) - given * cosine * (0.5 - meeting)) < tolerance);
}

TEST(Impact, ABallHittingAPlankOffCentreSpinsItAsTheClosedFormSays) {
  Sim sim;
  const BodyId plank = sim.add({.shape = crate(10, 100), .mass = 3000});
  const BodyId shot = sim.add(
      {.shape = ball(5), .position = px(-50, 30), .velocity = px(600, 0), .restitution = 500});
  sim.run(0.1);
  const double impulse = 1.5 * 600 / (1 + 1 / 3.0 + 30 * 30 / inertia_of(sim[plank]));
  EXPECT_NEAR(vx_of(sim[shot]), 600 - impulse, 0.05);
  EXPECT_NEAR(vx_of(sim[plank]), impulse / 3, 0.05);
  EXPECT_NEAR(spin_of(sim[plank]), -30 * impulse / inertia_of(sim[plank]), 0.005);
}

// Two shapes on a collision course, not overlapping.
Sim duel(Rng& rng) {
  Sim sim({.tick_rate = rng.between(20, 240)});
  for (const int side : {-1, 1}) {
    sim.add({.shape = rng.shape(px(5), px(40)),
             .position = px(60 * side, rng.between(-20, 20)),
             .angle = rng.angle(),
             .velocity = px(-side * rng.between(100, 1500), 0),
             .spin = rng.between(-rad_per_s(5), rad_per_s(5)),
             .mass = rng.between(100, 10'000),
             .restitution = rng.one_in(3) ? 0 : rng.extreme(0, 1000),
             .friction = rng.extreme(0, 1000)});
  }
  return sim;
}

RC_GTEST_PROP(Impact, KeepsMomentumAndGainsNoEnergy, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim = duel(rng);
  const auto centre_velocity = [&] {
    const Body& a = sim.world.awake[0];
    const Body& b = sim.world.awake[1];
    return std::pair{(vx_of(a) * a.mass + vx_of(b) * b.mass) / (a.mass + b.mass),
                     (vy_of(a) * a.mass + vy_of(b) * b.mass) / (a.mass + b.mass)};
  };
  const auto before = centre_velocity();
  const double energy = sim.kinetic_energy();
  sim.run(1);
  const auto after = centre_velocity();
  RC_ASSERT(std::hypot(after.first - before.first, after.second - before.second) < 0.05);
  // A box's outer radius is rounded, which puts its inertia off by up to 2 units in 7,000 here.
  RC_ASSERT(sim.kinetic_energy() < energy * 1.0003);
}

RC_GTEST_PROP(Impact, BodiesThatPinEachOtherToWallsGainNoEnergy, (uint64_t seed, bool elastic)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.pick({20, 60, 240}),
           .size = px(300, 150),
           .wall_friction = elastic ? 0 : 500});
  for (int i = 0; i < 4; ++i) {
    sim.add({.shape = rng.shape(px(4), px(24)),
             .position = px(40 + 73 * i, rng.between(40, 110)),
             .angle = rng.angle(),
             .velocity = rng.within(px(1000)),
             .mass = rng.pick({1000, 10'000, 100'000}),
             .restitution = elastic ? 1000 : rng.pick({0, 500, 1000}),
             .friction = 500});
  }
  const double energy = sim.kinetic_energy();
  sim.run(0.5, [&] { RC_ASSERT(sim.kinetic_energy() < energy * 1.002); });
}

// It takes more impacts than one tick has rounds for. The box reaches ten times the ball's speed,
// which must stay under the limit for the energy to be kept.
TEST(Impact, AHeavyElasticBallReboundsFromALightBoxAgainstAWall) {
  Sim sim({.size = px(300, 150)});
  sim.add({.shape = ball(20),
           .position = px(150, 50),
           .velocity = px(0, 700),
           .mass = 100'000,
           .restitution = 1000});
  sim.add({.shape = crate(80, 10), .position = px(150, 110), .restitution = 1000});
  const double energy = sim.kinetic_energy();
  sim.run(0.5, [&] { ASSERT_NEAR(sim.kinetic_energy() / energy, 1, 0.01); });
}

TEST(Impact, AnElasticBallKeepsItsHeight) {
  for (const int rate : {20, 60, 240}) {
    Sim sim(
        {.tick_rate = rate, .gravity = px(0, 980), .size = px(400, 600), .wall_restitution = 1000});
    const BodyId id = sim.add({.shape = ball(10), .position = px(200, 283)});
    sim.run(120, [&] {
      const double summit = y_of(sim[id]) - std::pow(vy_of(sim[id]), 2) / (2 * 980);
      ASSERT_NEAR(summit, 283, 0.5) << rate;
    });
  }
}

TEST(Impact, AnElasticBallKeepsItsSpeedAtWallsAndInCorners) {
  for (const Vec2 velocity : {px(300, 300), px(5600, 5600), px(7000, -1234), px(60, 3000)}) {
    Sim sim({.size = px(400, 400), .wall_restitution = 1000});
    const BodyId id = sim.add({.shape = ball(10), .position = px(200, 200), .velocity = velocity});
    sim.run(20);
    EXPECT_EQ(std::abs(sim[id].velocity.x), std::abs(velocity.x));
    EXPECT_EQ(std::abs(sim[id].velocity.y), std::abs(velocity.y));
  }
}

TEST(Impact, AGlancingBallLeavesTheWall) {
  Sim sim({.size = px(10'000, 400), .wall_restitution = 1000, .bounce_threshold = 0});
  const BodyId id =
      sim.add({.shape = ball(10), .position = px(100, 385), .velocity = px(3000, 10)});
  sim.run(1.5);
  EXPECT_EQ(sim[id].velocity, px(3000, -10));
  EXPECT_NEAR(y_of(sim[id]), 380, 0.01);
}

TEST(Impact, OneSlowerThanTheThresholdDoesNotBounce) {
  for (const auto& [speed, rebound] : {std::pair{49.999, 0.0}, std::pair{50.0, -50.0}}) {
    Sim sim({.size = px(100, 100), .wall_restitution = 1000});
    const BodyId id =
        sim.add({.shape = ball(10), .position = px(70, 50), .velocity = px(speed, 0)});
    sim.run(1);
    EXPECT_NEAR(vx_of(sim[id]), rebound, 0.02);
  }
}

TEST(Impact, BouncingEndsUnderStrongGravity) {
  for (const int rate : {20, 60, 240}) {
    Sim sim(
        {.tick_rate = rate, .gravity = px(0, 20'000), .size = px(400, 600), .bounce_threshold = 0});
    const BodyId id = sim.add({.shape = ball(10), .position = px(200, 100), .restitution = 900});
    sim.run(6);
    const Vec2 rest = sim[id].position;
    sim.run(1, [&] { ASSERT_EQ(sim[id].position, rest) << rate; });
    EXPECT_NEAR(y_of(sim[id]), 590, 0.25);
  }
}

TEST(Impact, ABoxDroppedFlatReboundsStraight) {
  for (const Shape shape : {crate(50, 50), crate(10, 100), crate(200, 4)}) {
    Sim sim({.gravity = px(0, 500), .size = px(400, 600), .wall_friction = 500});
    const BodyId id =
        sim.add({.shape = shape, .position = px(200, 200), .restitution = 700, .friction = 500});
    double rebound = 0;
    sim.run(4, [&] {
      rebound = std::max(rebound, -vy_of(sim[id]));
      ASSERT_NEAR(angle_of(sim[id]), 0, 0.002);
    });
    EXPECT_GT(rebound, 350);
    EXPECT_NEAR(x_of(sim[id]), 200, 0.1);
  }
}

TEST(Impact, PassesDownARowOfTouchingBalls) {
  Sim sim;
  const BodyId first = sim.add(
      {.shape = ball(10), .position = px(-57, 0), .velocity = px(400, 0), .restitution = 1000});
  BodyId last{};
  for (int i = 0; i < 6; ++i) {
    last = sim.add({.shape = ball(10), .position = px(20 * i, 0), .restitution = 1000});
  }
  sim.run(0.5);
  EXPECT_EQ(sim[first].velocity, Vec2{});
  EXPECT_EQ(sim[last].velocity, px(400, 0));
}

TEST(Impact, ABallBouncesOffACrateThatRestsOnTheFloor) {
  Sim sim({.gravity = px(0, 500), .size = px(400, 600)});
  const BodyId box = sim.add({.shape = crate(50, 50), .position = px(200, 575)});
  const BodyId id = sim.add({.shape = ball(10), .position = px(200, 290), .restitution = 800});
  sim.run(1.1);
  double summit = 600;
  sim.run(1, [&] {
    summit = std::min(summit, y_of(sim[id]));
    ASSERT_NEAR(y_of(sim[box]), 575, 0.1);
  });
  EXPECT_NEAR(540 - summit, 250 * 0.64, 4);
}

TEST(Impact, FrictionTurnsASlantingBounceIntoSpin) {
  Sim sim({.size = px(4000, 400), .wall_restitution = 1000, .wall_friction = 1000});
  const BodyId id = sim.add(
      {.shape = ball(10), .position = px(100, 350), .velocity = px(300, 300), .friction = 1000});
  sim.run(0.5);
  EXPECT_NEAR(vx_of(sim[id]), 200, 0.01);
  EXPECT_NEAR(spin_of(sim[id]), 20, 0.01);
}

TEST(Impact, AThousandElasticBodiesKeepTheirEnergy) {
  Sim sim = swarm(1000);
  const double energy = sim.kinetic_energy();
  sim.run(10);
  print_figure("energy kept", sim.kinetic_energy() / energy);
  EXPECT_NEAR(sim.kinetic_energy() / energy, 1, 0.005);
}

}  // namespace
}  // namespace actionnet::testing
