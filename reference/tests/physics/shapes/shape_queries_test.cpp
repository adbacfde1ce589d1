// [shapes.manifold], [shapes.queries], against distances in floating point.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

double distance_to_face(Vec2 point, Vec2 p, Vec2 q) {
  const auto squared = static_cast<double>(dot(q - p, q - p));
  const double t =
      squared == 0 ? 0 : std::clamp(static_cast<double>(dot(point - p, q - p)) / squared, 0.0, 1.0);
  return std::hypot(p.x + t * (q.x - p.x) - point.x, p.y + t * (q.y - p.y) - point.y);
}

// For two whose cores are apart.
double distance_between(const Convex& a, const Convex& b) {
  double least = 1e18;
  for (const auto& [from, to] : {std::pair{&a, &b}, {&b, &a}}) {
    for (const Vec2 vertex : from->vertices) {
      for (size_t i = 0; i < to->vertices.size(); ++i) {
        least = std::min(least, distance_to_face(vertex, to->vertices[i], to->end_of(i)));
      }
    }
  }
  return least - a.rounding - b.rounding;
}

bool has_flat_corner(const Convex& convex) {
  const size_t count = convex.normals.size();
  for (size_t i = 0; i < count; ++i) {
    if (project(raw(convex.normals[i]), convex.normals[(i + 1) % count]) > q20_one - 160) {
      return true;
    }
  }
  return false;
}

Convex any_convex(Rng& rng, Vec2 position, bool may_be_line) {
  const auto compound = *make_compound(std::array{kit::random_convex(rng, px(20), may_be_line)});
  return transformed(compound->pieces[0].convex, position,
                     rng.one_in(2) ? x_axis : rotation(rng.angle()));
}

RC_GTEST_PROP(TwoConvexShapes, ThatNearlyTouchHaveAPointWithTheirTrueGap, (uint64_t seed)) {
  Rng rng(seed);
  for (int trial = 0; trial < 20; ++trial) {
    const Convex a = any_convex(rng, {}, true);
    const Direction way = rotation(rng.angle());
    Convex b = any_convex(rng, along(way, px(120)), false);
    for (int step = 0; step < 12 && distance_between(a, b) > 40; ++step) {
      b = transformed(b, along(-way, std::llround(distance_between(a, b)) - 20), x_axis);
    }
    const double distance = distance_between(a, b);
    const Manifold manifold = ConvexPhysics::collide(a, b);
    RC_ASSERT(manifold.separation <= distance * (1 + 0x1p-18) + 3);  // A normal has 20 bits.
    if (distance > 40 || (a.rounding + b.rounding == 0 && manifold.points.empty())) continue;
    // Two faces that are nearly one line can tie, and the point then waits for an overlap.
    if (has_flat_corner(a) || has_flat_corner(b)) continue;
    RC_ASSERT(!manifold.points.empty());
    RC_ASSERT(std::abs(nearest_point(manifold).gap - distance) <= 20);
    const Convex touch{{nearest_point(manifold).on_a}};
    RC_ASSERT(std::abs(distance_between(a, touch)) <= 30);
  }
}

RC_GTEST_PROP(ARay, StopsWhereAPointQueryFirstFindsTheCollider, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim;
  Collider collider = kit::random_collider(rng, px(40), false);
  collider.layer.reset();
  const BodyId id =
      put(sim.world, {.position = rng.within(px(900'000)), .angle = rng.angle()}, {collider});
  const QueryFilter all{all_layers, true};
  const Vec2 from = sim[id].position + along(rotation(rng.angle()), px(120));
  const Vec2 to = sim[id].position + rng.within(px(40));
  const std::optional<RayHit> hit = *sim.manager.cast_ray(sim.world, from, to, all);
  const Direction way = normalise(to - from);
  const int64_t clear = hit ? hit->distance : length(to - from);
  const auto is_within = [&](Vec2 point, int32_t radius) {
    return !sim.manager.bodies_overlapping(sim.world, Shape::circle(radius), point, {}, all)
                ->empty();
  };
  for (int64_t distance = 0; distance < clear - 300; distance += 500) {
    RC_ASSERT(sim.manager.bodies_at(sim.world, from + along(way, distance), all)->empty());
  }
  if (!hit) return;
  RC_ASSERT(is_within(hit->point, 12));
  RC_ASSERT(project(raw(way), hit->normal) <= 0);
}

RC_GTEST_PROP(AShapeCast, StopsJustTouchingAndPassesNothing, (uint64_t seed)) {
  Rng rng(seed);
  Sim sim(kit::busy_world(rng, 5, kit::Reach::shapes));
  const QueryShape probe = *QueryShape::of(kit::random_collider(rng, px(10), false));
  const Angle angle = rng.angle();
  const Vec2 from = along(rotation(rng.angle()), px(rng.pick({200, 9000})));
  const Vec2 to = rng.within(px(30));
  const auto overlaps_at = [&](Vec2 position) {
    return !sim.manager.colliders_overlapping(sim.world, probe, position, angle)->empty();
  };
  const std::optional<RayHit> hit = *sim.manager.cast_shape(sim.world, probe, from, to, angle);
  const Direction way = normalise(to - from);
  const int64_t clear = hit ? hit->distance : length(to - from);
  for (int64_t back = 400; back < px(100); back += 700) {
    RC_ASSERT(!overlaps_at(from + along(way, clear - back)));
  }
  if (!hit) return;
  RC_ASSERT(overlaps_at(from + along(way, clear) - along(hit->normal, 40)));
}

TEST(AShapeCast, SlidesAlongTilesAndLeavesWhatItStartsIn) {
  Sim sim;
  for (int i = 0; i < 10; ++i) sim.add_static({.shape = crate(16, 16), .position = px(16 * i, 8)});
  const BodyId wall = put_level(sim, {slab(4, 4, 0, -500), slab(10, 100, 105)});
  for (const Shape& shape : {crate(10, 10), ball(5), Shape::capsule(px(5), px(5))}) {
    const RayHit hit = **sim.manager.cast_shape(sim.world, shape, px(0, -5), px(150, -5));
    EXPECT_EQ(std::tuple(hit.body, hit.collider, hit.distance, hit.normal),
              std::tuple(wall, 1, px(95), -x_axis));
    EXPECT_FALSE(*sim.manager.cast_shape(sim.world, shape, px(0, -4), px(0, -50)));
    EXPECT_EQ((*sim.manager.cast_shape(sim.world, shape, px(0, -4), px(0, 50)))->distance, 0);
  }
  EXPECT_FALSE(sim.manager.cast_shape(sim.world, ball(5), {}, px(16'001, 0)));
}

TEST(ARay, DoesNotSlipBetweenTheSegmentsOfALoop) {
  Sim sim;
  Rng rng(3);
  const std::vector<Vec2> outline = kit::random_polygon(rng, px(5000), 40, false);
  put_level(sim, {{Outline::loop(outline)}});
  for (const Vec2 vertex : outline) {
    EXPECT_TRUE(*sim.manager.cast_ray(sim.world, {}, vertex + vertex));
  }
  EXPECT_THAT(*sim.manager.bodies_at(sim.world, {}), IsEmpty());
}

TEST(ARay, FromInsideAConcaveColliderHitsOnlyTheOthers) {
  Sim sim;
  put_level(sim, {{Outline::polygon(points({{0, 0}, {100, 0}, {100, 50}, {50, 20}, {0, 50}}))},
                  slab(10, 100, 200)});
  const RayHit hit = **sim.manager.cast_ray(sim.world, px(5, 10), px(300, 10));
  EXPECT_EQ(hit.collider, 1);
  EXPECT_EQ(hit.point, px(195, 10));
}

TEST(AQuery, NamesEachColliderOnceAndUsesItsFilter) {
  Sim sim;
  std::vector<Collider> colliders{
      {Outline::polygon(points({{-50, -9}, {50, -9}, {50, 50}, {0, 9}, {-50, 50}}))},
      slab(10, 10),
      slab(10, 10)};
  colliders[1].layer = 2;
  colliders[2].sensor = true;
  const BodyId id = put(sim.world, {}, colliders);
  EXPECT_THAT(*sim.manager.colliders_at(sim.world, {}),
              ElementsAre(ColliderId{id, 0}, ColliderId{id, 1}));
  EXPECT_THAT(*sim.manager.colliders_overlapping(sim.world, ball(40), {}, {}, {1, true}),
              ElementsAre(ColliderId{id, 0}, ColliderId{id, 2}));
  EXPECT_THAT(*sim.manager.bodies_overlapping(sim.world, ball(40), {}), ElementsAre(id));
  EXPECT_FALSE(sim.manager.bodies_overlapping(sim.world, sim[id].shape, {}));
}

}  // namespace
}  // namespace actionnet::testing
