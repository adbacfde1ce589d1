#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using enum EventKind;

std::vector<EventKind> kinds_over(Sim& sim, int ticks) {
  std::vector<EventKind> kinds;
  for (; ticks > 0; --ticks) {
    for (const Event& event : sim.step()) kinds.push_back(event.kind);
  }
  return kinds;
}

TEST(ContactEvents, ALandingBeginsOnceAndSaysWhereAndHowHard) {
  Sim sim({.gravity = px(0, 500), .size = px(400, 600)});
  const BodyId id = sim.add({.shape = ball(10), .position = px(200, 589), .velocity = px(0, 120)});
  const std::span<const Event> events = sim.step();
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0],
            (Event{contact_begin, {BodyId::bottom_wall, id}, px(200, 600), -y_axis, px(120)}));
  EXPECT_THAT(kinds_over(sim, 300), IsEmpty());
}

TEST(ContactEvents, ABounceBeginsAndEnds) {
  Sim sim({.size = px(400, 600), .wall_restitution = 1000});
  sim.add({.shape = ball(10), .position = px(200, 555), .velocity = px(0, 700)});
  EXPECT_THAT(kinds_over(sim, 20), ElementsAre(contact_begin, contact_end));
}

TEST(ContactEvents, RemovingABodyEndsItsContactsOnTheNextTick) {
  Sim sim({.gravity = px(0, 500), .size = px(400, 600)});
  const BodyId id = sim.add({.shape = ball(10), .position = px(200, 590)});
  sim.run(1);
  ASSERT_FALSE(remove_body(sim.world, id));
  EXPECT_THAT(kinds_over(sim, 1), ElementsAre(contact_end));
}

TEST(Sensors, ReportEnteringAndLeavingAndPushNothing) {
  Sim sim;
  sim.add_static({.shape = crate(40, 40), .sensor = true});
  const BodyId id = sim.add({.shape = ball(10), .position = px(-40, 0), .velocity = px(60, 0)});
  EXPECT_THAT(kinds_over(sim, 10), IsEmpty());  // Now they touch, which is not to overlap.
  EXPECT_THAT(kinds_over(sim, 1), ElementsAre(sensor_begin));
  EXPECT_THAT(kinds_over(sim, 58), IsEmpty());
  EXPECT_THAT(kinds_over(sim, 1), ElementsAre(sensor_end));
  EXPECT_EQ(sim[id].velocity, px(60, 0));
}

TEST(Sensors, SeeABulletThatCrossesWithinOneTick) {
  Sim sim;
  sim.add_static({.shape = crate(2, 40), .sensor = true});
  sim.add({.shape = ball(1), .position = px(-60, 0), .velocity = px(8000, 0)});
  EXPECT_THAT(kinds_over(sim, 1), ElementsAre(sensor_begin, sensor_end));
}

TEST(Sensors, SeeABallThatBouncesInAndOutWithinOneTick) {
  Sim sim({.size = px(400, 400), .wall_restitution = 1000});
  sim.add_static({.shape = crate(4, 100), .position = px(398, 200), .sensor = true});
  sim.add({.shape = ball(10), .position = px(350, 200), .velocity = px(4800, 0)});
  EXPECT_THAT(kinds_over(sim, 1), ElementsAre(contact_begin, sensor_begin, sensor_end));
}

TEST(Layers, BothBodiesMustAdmitEachOther) {
  for (const auto& [mask, meets] : {std::pair{2U, true}, std::pair{1U, false}}) {
    Sim sim;
    sim.add({.shape = ball(10), .mask = mask});
    sim.add({.shape = ball(10), .position = px(5, 0), .layer = 2});
    EXPECT_EQ(sim.step().size(), meets ? 1 : 0);
  }
}

TEST(Layers, WallsHoldABodyThatMeetsNothingElse) {
  Sim sim({.gravity = px(0, 500), .size = px(100, 100)});
  const BodyId id = sim.add({.shape = ball(10), .position = px(50, 50), .layer = 0, .mask = 0});
  sim.run(2);
  EXPECT_NEAR(y_of(sim[id]), 90, 0.1);
}

}  // namespace
}  // namespace actionnet::testing
