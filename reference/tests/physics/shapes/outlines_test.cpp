// [shapes.pieces], [shapes.mass], against sums over a fine grid of points.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

using ::testing::HasSubstr;

bool is_inside(const std::vector<Vec2>& outline, double x, double y) {
  bool inside = false;
  for (size_t i = 0, j = outline.size() - 1; i < outline.size(); j = i++) {
    const Vec2 p = outline[i];
    const Vec2 q = outline[j];
    if ((p.y > y) != (q.y > y) && x < p.x + (y - p.y) * (q.x - p.x) / (q.y - p.y)) inside = !inside;
  }
  return inside;
}

double twice_area_of(const auto& outline) {
  double sum = 0;
  for (size_t i = 0; i < outline.size(); ++i) {
    sum += static_cast<double>(cross(outline[i], outline[(i + 1) % outline.size()]));
  }
  return sum;
}

RC_GTEST_PROP(AConcaveOutline, IsSplitIntoConvexPiecesThatFillItExactly, (uint64_t seed)) {
  Rng rng(seed);
  // On a coarse grid many of the vertices are in line, and many outlines are not simple.
  std::vector<Vec2> outline = kit::random_polygon(rng, px(100), rng.between(3, 40), false);
  const int32_t grid = rng.pick({1, px(10)});
  for (Vec2& point : outline) point = {point.x / grid * grid, point.y / grid * grid};
  const auto compound = make_compound(std::array{Collider{Outline::polygon(outline)}});
  RC_PRE(static_cast<bool>(compound));
  double sum = 0;
  for (const Piece& piece : (*compound)->pieces) {
    const auto& vertices = piece.convex.vertices;
    for (size_t i = 0; i < vertices.size(); ++i) {
      const Vec2 next = piece.convex.end_of(i);
      RC_ASSERT(cross(next - vertices[i], piece.convex.end_of((i + 1) % vertices.size()) - next) >
                0);
    }
    const Vec2 sum_of_three = vertices[0] + vertices[1] + vertices[2];
    RC_ASSERT(is_inside(outline, sum_of_three.x / 3.0, sum_of_three.y / 3.0));
    sum += twice_area_of(vertices);
  }
  RC_ASSERT(sum == std::abs(twice_area_of(outline)));
}

TEST(ABodysMass, IsThatOfItsOutlinesAndTheirDensities) {
  Rng rng(1);
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Collider> colliders;
    for (int i = rng.between(1, 3); i > 0; --i) {
      colliders.push_back(kit::random_collider(rng, px(30), false));
      colliders.back().sensor = false;
    }
    std::array<double, 4> sums{};
    for (const Collider& collider : colliders) {
      const std::vector<Vec2> outline = points_of(collider);
      for (int column = 0; column < 400; ++column) {
        for (int row = 0; row < 400; ++row) {
          const double x = (column - 199.5) * 350 + row % 7 * 50;
          const double y = (row - 199.5) * 350 + column % 7 * 50;
          const double weight = is_inside(outline, x, y) ? collider.density : 0;
          sums = {sums[0] + weight, sums[1] + weight * x, sums[2] + weight * y,
                  sums[3] + weight * (x * x + y * y)};
        }
      }
    }
    Sim sim;
    const MassData mass = mass_data_of(sim.world, sim[put(sim.world, {}, colliders)]);
    const double x = sums[1] / sums[0];
    const double y = sums[2] / sums[0];
    EXPECT_NEAR(mass.centre.x, x, 200) << trial;
    EXPECT_NEAR(mass.centre.y, y, 200) << trial;
    const double gyration = 1.0 * mass.radius * mass.radius * q20_one / raw(mass.turn_factor);
    EXPECT_NEAR(gyration / (sums[3] / sums[0] - x * x - y * y), 1, 0.02) << trial;
  }
}

TEST(APlainCapsule, HasTheMassOfTheSameCollider) {
  for (const Vec2 half : {px(10, 10), px(30, 5), px(2, 400)}) {
    Sim sim;
    const MassData plain =
        mass_data_of(sim.world, sim[sim.add({.shape = Shape::capsule(half.x, half.y)})]);
    const MassData built =
        mass_data_of(sim.world, sim[put(sim.world, {}, {{Outline::capsule(half.x, half.y)}})]);
    EXPECT_EQ(plain.radius, built.radius);
    EXPECT_NEAR(raw(plain.turn_factor), raw(built.turn_factor), 500);
  }
}

TEST(ASensor, HasNoMassAndLeavesTheInertiaAsItWas) {
  Sim sim;
  Collider zone{Outline::circle(px(150)), px(40, 0)};
  zone.sensor = true;
  const MassData mass =
      mass_data_of(sim.world, sim[put(sim.world, {}, {{Outline::circle(px(8))}, zone})]);
  EXPECT_EQ(mass.centre, Vec2{});
  EXPECT_NEAR(1.0 * mass.radius * mass.radius * q20_one / raw(mass.turn_factor), 32e6, 1e4);
}

TEST(ABody, TurnsAboutItsCentreOfMass) {
  Sim sim;
  const BodyId id = put(sim.world, {.spin = rad_per_s(2)}, {slab(20, 20, 100, 0)});
  sim.run(30, [&] {
    ASSERT_EQ(sim[id].position + rotate(px(100, 0), rotation(sim[id].angle)), px(100, 0));
  });
}

TEST(Rounding, KeepsTheEdgesWhereTheyAre) {
  for (const Specimen& specimen : specimens()) {
    Sim sim = under_gravity();
    put_floor(sim, 500);
    const BodyId id = specimen.put_in(sim, {.position = px(0, -15), .friction = 500});
    sim.run(2);
    EXPECT_NEAR(y_of(sim[id]), -10, 0.03) << specimen.name;
    EXPECT_TRUE(sim[id].asleep) << specimen.name;
  }
}

TEST(AnOutline, AsPeopleTypeItIsAccepted) {
  const auto vertices_of = [](const std::vector<Vec2>& outline) {
    const auto compound = *make_compound(std::array{Collider{Outline::polygon(outline)}});
    return compound->pieces.size() == 1 ? compound->pieces[0].convex.vertices.size() : 0;
  };
  EXPECT_EQ(vertices_of(points({{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}})), 4U);
  EXPECT_EQ(vertices_of(points({{0, 10}, {10, 10}, {10, 10}, {10, 5}, {10, 0}, {0, 0}})), 4U);
}

TEST(AnOutline, ThatIsBadIsANamedErrorThatChangesNothing) {
  Sim sim;
  const BodyId id = sim.add({});
  const World before = sim.world;
  const auto code_for = [&](const Collider& collider, Body body = {}) {
    const ErrorCode code = error_of(add_body(sim.world, body, std::array{slab(4, 4), collider}));
    EXPECT_EQ(replace_colliders(sim.world, id, std::array{collider})->code, code);
    EXPECT_EQ(sim.world, before);
    return code;
  };
  using enum ErrorCode;
  EXPECT_EQ(code_for({Outline::polygon(points({{0, 0}, {10, 10}, {10, 0}, {0, 10}}))}),
            self_intersecting);
  EXPECT_EQ(code_for({Outline::polygon(points({{0, 0}, {20, 0}, {10, 0}, {10, 10}}))}),
            self_intersecting);
  EXPECT_EQ(code_for({Outline::polygon(points({{0, 0}, {50, 0}, {100, 0}}))}), sliver);
  EXPECT_EQ(code_for({Outline::polygon(points({{0, 0}, {50, 0.5}, {100, 0}}))}), sliver);
  EXPECT_EQ(code_for({Outline::segment({}, {})}), sliver);
  EXPECT_EQ(code_for({Outline::segment({}, px(10, 0))}), out_of_range);
  EXPECT_EQ(code_for(slab(20, 20, 495)), out_of_range);
  EXPECT_EQ(code_for({.outline = Outline::polygon(points({{0, 0}, {30, 0}, {0, 40}})),
                      .rounding = px(11)}),
            out_of_range);
  EXPECT_THAT(add_body(sim.world, {}, std::array{slab(4, 4), slab(0, 4)}).error().message,
              HasSubstr("collider 1: half"));
}

TEST(AGeometry, IsSharedAndGoesWithItsLastBody) {
  Sim sim;
  const BodyId first = put(sim.world, {}, {slab(4, 4)});
  const BodyId second = put(sim.world, {}, {slab(4, 4)});
  const BodyId other = put(sim.world, {}, {slab(6, 6)});
  EXPECT_EQ(sim[first].shape, sim[second].shape);
  ASSERT_FALSE(remove_body(sim.world, first));
  EXPECT_EQ(sim.world.geometries.all().size(), 2U);
  ASSERT_FALSE(replace_colliders(sim.world, second, std::array{slab(6, 6)}));
  EXPECT_EQ(sim.world.geometries.all().size(), 1U);
  EXPECT_EQ(sim[put(sim.world, {}, {slab(8, 8)})].shape.geometry, 1);
  EXPECT_EQ(colliders_of(sim.world, sim[other])[0], slab(6, 6));
}

TEST(Revision1, RefusesAllThatRevision2Adds) {
  Sim sim(baseline_settings);
  const BodyId a = sim.add({});
  const BodyId b = sim.add({});
  EXPECT_FALSE(add_body(sim.world, {.shape = Shape::capsule(px(4), px(2))}));
  EXPECT_THAT(add_body(sim.world, {}, std::array{slab(4, 4)}).error().message,
              HasSubstr("revision 2"));
  EXPECT_FALSE(add_joint(sim.world, {.a = a, .b = b}));
  EXPECT_TRUE(set_character(sim.world, a, {}));
}

}  // namespace
}  // namespace actionnet::testing
