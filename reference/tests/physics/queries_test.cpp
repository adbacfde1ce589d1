#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The distance from a point to a shape in floating point; negative inside.
double signed_distance(const Body& body, Vec2 point) {
  const double dx = point.x / 1000.0 - x_of(body);
  const double dy = point.y / 1000.0 - y_of(body);
  if (body.shape.is_circle()) return std::hypot(dx, dy) - body.shape.half.x / 1000.0;
  const double angle = angle_of(body);
  const double x =
      std::abs(dx * std::cos(angle) + dy * std::sin(angle)) - body.shape.half.x / 1000.0;
  const double y =
      std::abs(dy * std::cos(angle) - dx * std::sin(angle)) - body.shape.half.y / 1000.0;
  return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) + std::min(std::max(x, y), 0.0);
}

RC_GTEST_PROP(Manifolds, ACirclesSeparationIsItsTrueDistance, (uint64_t seed)) {
  Rng rng(seed);
  const Body body{.shape = rng.shape(px(1), px(500)), .angle = rng.angle()};
  const Body circle{.shape = ball(rng.between(1, 500)), .position = rng.within(px(700))};
  const double expected = signed_distance(body, circle.position) - circle.shape.half.x / 1000.0;
  RC_ASSERT(std::abs(collide(place(body), place(circle)).separation / 1000.0 - expected) < 0.003);
  RC_ASSERT(std::abs(collide(place(circle), place(body)).separation / 1000.0 - expected) < 0.003);
}

RC_GTEST_PROP(Manifolds, EachPointOfTwoBoxesLiesOnBothOutlines, (uint64_t seed)) {
  Rng rng(seed);
  const Body a{.shape = crate(rng.between(2, 200), rng.between(2, 200)), .angle = rng.angle()};
  const Body b{.shape = crate(rng.between(2, 200), rng.between(2, 200)),
               .position = rng.within(px(120)),
               .angle = rng.angle()};
  const Manifold manifold = collide(place(a), place(b));
  RC_ASSERT(manifold.separation >= 0 || !manifold.points.empty());
  RC_PRE(manifold.points.size() == 2);
  for (const ManifoldPoint& point : manifold.points) {
    RC_ASSERT(std::abs(signed_distance(a, point.on_a)) < 0.005);
    RC_ASSERT(std::abs(signed_distance(b, point.on_a + along(manifold.normal, point.gap))) < 0.005);
    RC_ASSERT(point.gap >= manifold.separation - 3);
  }
}

TEST(Manifolds, ABoxAsWideAsTheWorldIsAsExactAsASmallOne) {
  const Placed box = place(crate(20, 20), px(900'000, -11), degrees(10));
  const Manifold huge = collide(place(crate(2'000'000, 100), px(0, 50), {}), box);
  const Manifold small = collide(place(crate(100, 100), px(900'000, 50), {}), box);
  ASSERT_EQ(huge.points.size(), 2);
  EXPECT_EQ(huge.points[0].on_a, small.points[0].on_a);
  EXPECT_EQ(huge.points[1].gap, small.points[1].gap);
}

TEST(Queries, APointOnTheOutlineIsInsideButTouchingIsNotOverlapping) {
  Sim sim;
  const BodyId box = sim.add_static({.shape = crate(20, 20)});
  const BodyId round = sim.add({.shape = ball(10), .position = px(20, 0)});
  EXPECT_THAT(*sim.manager.bodies_at(sim.world, px(10, 0)), ElementsAre(box, round));
  EXPECT_THAT(*sim.manager.bodies_overlapping(sim.world, ball(5), px(-15, 0)), IsEmpty());
  EXPECT_THAT(*sim.manager.bodies_overlapping(sim.world, ball(5), px(-14.999, 0)),
              ElementsAre(box));
}

TEST(Queries, SeeSensorsOnlyWhenAskedAndOnlyTheLayersOfTheMask) {
  Sim sim;
  const BodyId sensor = sim.add({.sensor = true});
  const BodyId second = sim.add({.layer = 2});
  EXPECT_THAT(*sim.manager.bodies_at(sim.world, {}), ElementsAre(second));
  EXPECT_THAT(*sim.manager.bodies_at(sim.world, {}, {.mask = 1, .sensors = true}),
              ElementsAre(sensor));
}

TEST(Queries, RefuseAPointOutsideTheWorld) {
  Sim sim;
  EXPECT_EQ(sim.manager.bodies_at(sim.world, {INT32_MIN, 0}).error().code, ErrorCode::out_of_range);
  EXPECT_EQ(sim.manager.cast_ray(sim.world, {}, {0, INT32_MAX}).error().code,
            ErrorCode::out_of_range);
}

TEST(Rays, HitATwoPixelBallAcrossTheWholeWorld) {
  Sim sim;
  const BodyId id = sim.add({.shape = ball(1), .position = px(999'000, 699'300)});
  const RayHit hit =
      sim.manager.cast_ray(sim.world, px(-1e6, -7e5), px(1e6, 7e5))->value_or(RayHit{});
  EXPECT_EQ(hit.body, id);
  EXPECT_NEAR(static_cast<double>(hit.distance) / 1000, std::hypot(1'999'000, 1'399'300) - 1, 0.01);
}

RC_GTEST_PROP(Rays, StopOnTheOutlineOfTheFirstBodyInTheirWay, (uint64_t seed)) {
  Sim sim = crowd(seed);
  Rng rng(seed + 1);
  const Vec2 from = rng.within(px(150));
  const Vec2 to = rng.within(px(150));
  const std::optional<RayHit> hit = *sim.manager.cast_ray(sim.world, from, to, {.sensors = true});
  if (hit) {
    RC_ASSERT(std::abs(signed_distance(sim[hit->body], hit->point)) < 0.005);
    RC_ASSERT(std::abs(signed_distance(sim[hit->body], hit->point + along(hit->normal, pixel)) -
                       1) < 0.01);
  }
  const Vec2 clear = (hit ? hit->point : to) - from;
  for (const Body& body : all_bodies(sim.world)) {
    if (signed_distance(body, from) < 0.005) continue;
    for (int step = 0; step <= 100; ++step) {
      RC_ASSERT(signed_distance(body, from + Vec2{clear.x * step / 100, clear.y * step / 100}) >
                -0.005);
    }
  }
}

}  // namespace
}  // namespace actionnet::testing
