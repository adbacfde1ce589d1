// Continuous collision.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

Body projectile(Rng& rng) {
  Body body{.shape = rng.shape(px(1), px(rng.one_in(2) ? 1 : 40)),
            .angle = rng.angle(),
            .restitution = rng.extreme(0, 1000),
            .friction = rng.extreme(0, 1000)};
  const int32_t spin = max_spin(outer_radius(body.shape));
  if (rng.one_in(2)) body.spin = rng.extreme(-spin, spin);
  return body;
}

RC_GTEST_PROP(Tunnelling, NothingPassesATwoPixelWallAtTopSpeed, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.extreme(20, 240)});
  const Angle facing = rng.one_in(2) ? Angle{} : rng.angle();
  const Direction through = rotation(facing);
  sim.add_static({.shape = crate(2, 10'000), .angle = facing, .friction = 500});
  Body body = projectile(rng);
  body.position = along(through, -rng.between(px(60), px(500)));
  const Direction heading = rotate(through, rotation(degrees(rng.between(-80, 80))));
  body.velocity = limit_speed(along(heading, limits::speed), limits::speed);
  const BodyId id = sim.add(body);
  sim.run(0.5, [&] { RC_ASSERT(project(sim[id].position, through) < 0); });
}

RC_GTEST_PROP(Tunnelling, NothingEscapesAThinCageFullOfBullets, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.extreme(20, 240)});
  for (const int side : {-200, 200}) {
    sim.add_static({.shape = crate(2, 402), .position = px(side, 0)});
    sim.add_static({.shape = crate(402, 2), .position = px(0, side)});
  }
  for (const Vec2 corner : {px(-100, -100), px(100, -100), px(-100, 100), px(100, 100)}) {
    Body body = projectile(rng);
    body.position = corner;
    body.velocity = limit_speed(rng.within(2 * limits::speed), limits::speed);
    body.mass = rng.extreme(limits::least_mass, limits::mass);
    sim.add(body);
  }
  for (int tick = 0; tick < 20; ++tick) sim.step();
  for (const Body& body : all_movers(sim.world)) {
    RC_ASSERT(std::max(std::abs(x_of(body)), std::abs(y_of(body))) < 200);
  }
}

RC_GTEST_PROP(Tunnelling, TwoBulletsMeetHeadOn, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.between(20, 240)});
  const BodyId a = sim.add({.shape = rng.shape(px(1), px(1)),
                            .position = {-rng.between(px(2), px(900)), 0},
                            .velocity = px(8000, 0)});
  const BodyId b = sim.add({.shape = rng.shape(px(1), px(1)), .velocity = px(-8000, 0)});
  sim.run(0.25, [&] { RC_ASSERT(sim[a].position.x < sim[b].position.x); });
  RC_ASSERT(speed_of(sim[a]) < 1);
}

TEST(Tunnelling, BulletsWhosePathsCrossAtDifferentTimesMiss) {
  Sim sim({.tick_rate = 20});
  const BodyId a = sim.add({.shape = ball(2), .position = px(-100, 0), .velocity = px(8000, 0)});
  sim.add({.shape = ball(2), .position = px(0, -120), .velocity = px(0, 8000)});
  EXPECT_TRUE(sim.step().empty());
  EXPECT_EQ(sim[a].velocity, px(8000, 0));
}

RC_GTEST_PROP(Tunnelling, NothingBouncesOffWhatItOnlyPassesClosely, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.between(20, 240)});
  const Body obstacle{.type = rng.one_in(2) ? BodyType::fixed : BodyType::dynamic,
                      .shape = rng.shape(px(1), px(50))};
  Body body{.shape = rng.shape(px(1), px(50)),
            .velocity = px(rng.between(150, 8000), 0),
            .restitution = 1000};
  body.position = {-rng.between(px(101), px(140)),
                   obstacle.shape.half.y + body.shape.half.y + rng.extreme(2, px(2))};
  sim.add(obstacle);
  const BodyId id = sim.add(body);
  sim.run(1);
  RC_ASSERT(sim[id].velocity == body.velocity);
}

TEST(Tunnelling, ABulletDoesNotHitWhatIsBehindTheWallThatStopsIt) {
  Sim sim;
  sim.add_static({.shape = crate(2, 100)});
  const BodyId behind = sim.add({.shape = ball(5), .position = px(20, 0), .restitution = 1000});
  sim.add({.shape = ball(2), .position = px(-40, 0), .velocity = px(8000, 0)});
  sim.run(0.2);
  EXPECT_EQ(sim[behind].velocity, Vec2{});
}

RC_GTEST_PROP(Tunnelling, AHeavyBodyCannotSqueezeALightOneThroughAWall, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.between(20, 240), .gravity = px(rng.extreme(0, 5000), 0)});
  sim.add_static({.shape = crate(2, 10'000)});
  const BodyId light = sim.add({.shape = rng.shape(px(1), px(10)),
                                .position = px(-rng.between(12, 30), 0),
                                .mass = limits::least_mass});
  sim.add({.shape = crate(100, 100),
           .position = px(-200, 0),
           .velocity = px(rng.between(100, 8000), 0),
           .mass = limits::mass});
  sim.run(0.5, [&] { RC_ASSERT(sim[light].position.x < 0); });
}

RC_GTEST_PROP(Tunnelling, ASpinningPlankDoesNotSweepThroughABall, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.extreme(20, 240)});
  const Shape shape = crate(400, 4);
  const int32_t fastest = max_spin(outer_radius(shape));
  const BodyId plank = sim.add({.type = rng.one_in(2) ? BodyType::kinematic : BodyType::dynamic,
                                .shape = shape,
                                .spin = rng.extreme(fastest / 4, fastest),
                                .mass = limits::mass});
  const BodyId id =
      sim.add({.shape = ball(rng.between(1, 10)), .position = px(0, rng.between(40, 190))});
  // While it is within reach, the ball stays ahead of the arm that meets it.
  bool within_reach = true;
  sim.run(0.5, [&] {
    const Vec2 local = unrotate(sim[id].position - sim[plank].position, rotation(sim[plank].angle));
    within_reach = within_reach && length(local) < px(198);
    RC_ASSERT(!within_reach || local.y > 0);
  });
  RC_ASSERT(speed_of(sim[id]) > 300);
}

RC_GTEST_PROP(Tunnelling, ASpinningPlankDoesNotSweepThroughTheFloor, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim({.tick_rate = rng.extreme(20, 240), .gravity = px(0, 500)});
  sim.add_static({.shape = crate(100'000, 2), .friction = 500});
  const Shape shape = crate(rng.between(50, 400), 4);
  const int32_t fastest = max_spin(outer_radius(shape));
  const BodyId id = sim.add({.shape = shape,
                             .position = px(0, -rng.between(4, 100)),
                             .spin = rng.extreme(-fastest, fastest),
                             .friction = 500});
  sim.run(1, [&] { RC_ASSERT(sim.deepest_overlap() < 1.3 && sim[id].position.y < 0); });
}

}  // namespace
}  // namespace actionnet::testing
