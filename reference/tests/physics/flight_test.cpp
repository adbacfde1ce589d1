// Bodies that touch nothing, against closed-form mechanics.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/physics/forces.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

TEST(Flight, OnePixelASecondIsRightAtEveryTickRate) {
  for (int rate = 20; rate <= 240; ++rate) {
    Sim sim({.tick_rate = rate});
    const BodyId id = sim.add({.velocity = px(1, -1)});
    int ticks = 0;
    sim.run(
        2, [&] { ASSERT_NEAR(x_of(sim[id]), ++ticks / static_cast<double>(rate), 0.001) << rate; });
    EXPECT_EQ(sim[id].position, px(2, -2)) << rate;
  }
}

RC_GTEST_PROP(Flight, FreeFallFollowsTheParabola, ()) {
  const int rate = *rc::gen::inRange(20, 241);
  const int gravity = *rc::gen::inRange(-2000, 2000);
  const int launch = *rc::gen::inRange(-2000, 2000);
  Sim sim({.tick_rate = rate, .gravity = px(0, gravity)});
  const BodyId id = sim.add({.velocity = px(0, launch)});
  sim.run(2);
  RC_ASSERT(sim[id].velocity == px(0, launch + 2 * gravity));
  RC_ASSERT(std::abs(y_of(sim[id]) - (2 * launch + 2 * gravity)) < 0.25);
}

TEST(Flight, AFallAgainstDragIsTheSameAtEveryTickRate) {
  for (const int rate : {20, 30, 60, 144, 240}) {
    Sim sim({.tick_rate = rate, .gravity = px(0, 500)});
    const BodyId id = sim.add({.drag = 2000});
    sim.run(3);
    const double decayed = 1 - std::exp(-6.0);
    EXPECT_NEAR(vy_of(sim[id]), 250 * decayed, 0.25) << rate;
    EXPECT_NEAR(y_of(sim[id]), 750 - 125 * decayed, 0.75) << rate;
  }
}

TEST(Flight, DragBringsABodyToExactlyZeroFromEitherSign) {
  for (const int drag : {1000, 7000, limits::drag}) {
    for (const int rate : {20, 240}) {
      Sim sim({.tick_rate = rate});
      const BodyId id = sim.add(
          {.velocity = px(300, -300), .spin = -rad_per_s(5), .drag = drag, .angular_drag = drag});
      sim.run(15, [&] { ASSERT_TRUE(sim[id].velocity.x >= 0 && sim[id].spin <= 0); });
      EXPECT_EQ(sim[id].velocity, Vec2{});
      EXPECT_EQ(sim[id].spin, 0);
      EXPECT_EQ(sim[id].position.x, -sim[id].position.y);
    }
  }
}

TEST(Flight, SpinTurnsABodyAtItsRate) {
  Sim sim;
  const BodyId id = sim.add({.shape = crate(30, 10), .spin = rad_per_s(-1.5)});
  sim.run(2);
  EXPECT_NEAR(angle_of(sim[id]), -3, 1e-6);
}

TEST(Flight, TopSpeedBoundsTheLengthOfTheVelocity) {
  Sim sim({.gravity = px(3000, 4000)});
  const BodyId id = sim.add({.max_speed = px(100)});
  sim.run(1, [&] { ASSERT_LE(speed_of(sim[id]), 100); });
  EXPECT_NEAR(vx_of(sim[id]), 60, 0.01);
  EXPECT_LE(std::hypot(x_of(sim[id]), y_of(sim[id])), 100);
}

TEST(Flight, AKinematicBodyIgnoresGravityAndDrag) {
  Sim sim({.gravity = px(0, 500)});
  const BodyId id = sim.add({.type = BodyType::kinematic, .velocity = px(10, 0), .drag = 5000});
  sim.run(1);
  EXPECT_EQ(sim[id].position, px(10, 0));
}

TEST(Flight, TheEdgeOfTheWorldClampsAPosition) {
  Sim sim;
  const BodyId id = sim.add({.position = {limits::position - 5, 0}, .velocity = px(8000, 0)});
  sim.run(1);
  EXPECT_EQ(sim[id].position.x, limits::position);
}

TEST(Loads, AnImpulseOffCentreSpinsABodyByItsInertia) {
  for (const Shape shape : {ball(20), crate(60, 20)}) {
    Body body{.shape = shape, .mass = 4000};
    ASSERT_FALSE(apply_impulse(body, {.linear = widen(px(0, 200)), .offset = px(10, 0)}));
    EXPECT_EQ(body.velocity, px(0, 50));
    EXPECT_NEAR(spin_of(body), 10 * 200 / inertia_of(body), 1e-3);
  }
}

TEST(Loads, ForcesAddUpAndLastOneTick) {
  Sim sim({.tick_rate = 50});
  const BodyId id = sim.add({.shape = ball(10), .mass = 2000});
  ASSERT_FALSE(apply_force(sim.world.awake[0], {.linear = widen(px(300, 0))}));
  ASSERT_FALSE(apply_force(sim.world.awake[0], {.linear = widen(px(700, 0)), .angular = px(5000)}));
  sim.run(1);
  EXPECT_EQ(sim[id].velocity, px(10, 0));
  EXPECT_NEAR(spin_of(sim[id]), 5000 / inertia_of(sim[id]) / 50, 1e-3);
}

TEST(Loads, TheLargestIsClampedAndALargerOneRefused) {
  Body body{.shape = crate(2, 2), .mass = limits::least_mass};
  const Load largest{
      {limits::force, -limits::force}, {-limits::lever, -limits::lever}, limits::torque};
  ASSERT_FALSE(apply_impulse(body, largest));
  ASSERT_FALSE(apply_force(body, largest));
  EXPECT_FALSE(check_body(body).violation());

  const Body before = body;
  const Refusal refusal = apply_impulse(body, {.linear = {limits::force + 1, 0}});
  EXPECT_TRUE(refusal && refusal->code == ErrorCode::out_of_range);
  EXPECT_EQ(body, before);
}

TEST(Loads, ALockedBodyDoesNotTurn) {
  Body body{.shape = crate(20, 20), .lock_rotation = true};
  ASSERT_FALSE(
      apply_impulse(body, {.linear = widen(px(0, 200)), .offset = px(10, 0), .angular = 99}));
  EXPECT_EQ(body.spin, 0);
}

}  // namespace
}  // namespace actionnet::testing
