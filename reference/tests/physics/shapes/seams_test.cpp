// [shapes.seams], [shapes.exit], [shapes.stiffening]

#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

enum class Ground {
  tiles,
  platforms,
  moving_platforms,
  chain,
  triangles,
  one_body,
  one_way,
  crates
};

// Flush shapes from x = -100 to 700, whose tops are at y = 0.
void lay(Sim& sim, Ground ground, double tile) {
  std::vector<Collider> colliders;
  std::vector<Vec2> line;
  for (int i = 0; i * tile <= 800; ++i) {
    const double x = i * tile - 100;
    Body body{.type = BodyType::kinematic, .shape = crate(tile, 16), .position = px(x, 8)};
    if (ground == Ground::tiles) body.type = BodyType::fixed;
    if (ground == Ground::moving_platforms) body.velocity = px(30, 0);
    if (ground == Ground::crates) body.type = BodyType::dynamic;
    if (ground <= Ground::moving_platforms || ground == Ground::crates) sim.add(body);
    if (ground == Ground::triangles) {
      put_level(sim, {{Outline::polygon(points({{x, 0}, {x + tile, 0}, {x + tile / 3, 16}}))}});
    }
    colliders.push_back(slab(tile, 16, x, 8));
    colliders.back().one_way = ground == Ground::one_way;
    line.push_back(px(x, 0));
  }
  if (ground == Ground::chain) put_level(sim, {{Outline::chain(line)}});
  if (ground == Ground::one_body || ground == Ground::one_way) put_level(sim, colliders);
  if (ground == Ground::crates) sim.add_static({.shape = crate(2000, 20), .position = px(0, 26)});
}

TEST(Seams, OfAnyFlushShapesDoNotSlowAnyBody) {
  for (int ground = 0; ground <= static_cast<int>(Ground::crates); ++ground) {
    for (const auto& [rate, speed, size, tile] : {std::tuple{60, 120.0, 24.0, 100.0},
                                                  {20, 500.0, 12.0, 16.0},
                                                  {240, 60.0, 50.0, 7.0},
                                                  {60, 45.0, 6.0, 16.0}}) {
      for (const Specimen& specimen : specimens(size)) {
        Sim sim = under_gravity(rate);
        lay(sim, static_cast<Ground>(ground), tile);
        const BodyId id =
            specimen.put_in(sim, {.position = px(1, -size / 2), .velocity = px(speed, 0)});
        double highest = 0;
        const double start = y_of(sim[id]);
        sim.run(1, [&] { highest = std::max(highest, start - y_of(sim[id])); });
        SCOPED_TRACE(specimen.name + " on ground " + std::to_string(ground) + " at " +
                     std::to_string(rate));
        EXPECT_NEAR(vx_of(sim[id]), speed, ground == static_cast<int>(Ground::crates) ? 1.5 : 0.2);
        EXPECT_LT(highest, 0.1);
      }
    }
  }
}

TEST(Seams, DoNotHoldABoxThatStartsFromRestOnOne) {
  for (int ground = 0; ground <= static_cast<int>(Ground::crates); ++ground) {
    Sim sim = under_gravity();
    lay(sim, static_cast<Ground>(ground), 100);
    const BodyId id = sim.add(
        {.shape = crate(24, 24), .position = px(ground == 3 || ground == 4 ? -12 : 38, -12)});
    sim.run(0.3);
    set_velocity(sim, id, px(ground == 2 ? 32 : 2, 0));
    sim.run(0.3);
    EXPECT_NEAR(vx_of(sim[id]), ground == 2 ? 32 : 2, 0.2) << ground;
  }
}

TEST(Seams, InAWallDoNotCatchABoxThatIsPressedToIt) {
  Sim sim(Settings{.gravity = px(400, 980)});
  for (int i = 0; i < 40; ++i) {
    sim.add({.type = BodyType::kinematic, .shape = crate(16, 16), .position = px(8, 16 * i)});
  }
  const BodyId id =
      sim.add({.shape = crate(14, 28), .position = px(-7, 10), .lock_rotation = true});
  sim.run(1);
  EXPECT_NEAR(vy_of(sim[id]), 980, 0.5);
}

TEST(Seams, UnderARaftDoNotCatchAPost) {
  Sim sim = under_gravity();
  sim.add_static({.shape = crate(30, 30), .position = px(0, 15)});
  std::vector<Collider> planks;
  for (int i = -10; i <= 10; ++i) planks.push_back(slab(20, 10, 20 * i));
  const BodyId id = put(
      sim.world, {.position = px(-150, -5), .velocity = px(200, 0), .lock_rotation = true}, planks);
  sim.run(1.5);
  EXPECT_NEAR(vx_of(sim[id]), 200, 0.2);
}

TEST(TheFootOfARamp, DoesNotStopWhatSlidesOntoIt) {
  for (const int rate : {20, 60, 240}) {
    for (const bool is_chain : {false, true}) {
      for (int start = 0; start < 12; ++start) {
        Sim sim = under_gravity(rate);
        if (is_chain) {
          put_level(sim, {{Outline::chain(points({{-200, 0}, {0, 0}, {400, -100}}))}});
        } else {
          put_floor(sim);
          put_level(sim, {{Outline::polygon(points({{0, 0}, {400, 0}, {400, -100}}))}});
        }
        const BodyId id = sim.add({.shape = crate(20, 20),
                                   .position = px(-60 - 0.83 * start, -10),
                                   .velocity = px(300, 0),
                                   .lock_rotation = true});
        double highest = 0;
        sim.run(1.6, [&] { highest = std::max(highest, -10 - y_of(sim[id])); });
        // It keeps the part of its velocity that is along the ramp.
        EXPECT_NEAR(highest, 300 * 300 * 16 / 17.0 / 2 / 980, 1.5)
            << rate << " " << is_chain << " " << start;
      }
    }
  }
}

TEST(AChain, CarriesABallThroughAValleyAndUpTheOtherSide) {
  Sim sim = under_gravity();
  std::vector<Vec2> bowl;
  for (int i = 0; i <= 90; ++i) bowl.push_back(along(rotation(degrees(2 * i)), px(200)));
  put_level(sim, {{Outline::chain(bowl)}});
  const BodyId id =
      sim.add({.shape = ball(10), .position = along(rotation(degrees(30)), px(189.9))});
  double highest = 200;
  sim.run(1.8, [&] { highest = x_of(sim[id]) < 0 ? std::min(highest, y_of(sim[id])) : highest; });
  // It starts at 95, and each of 60 corners takes sin²(2°) of its energy.
  EXPECT_NEAR(highest, 100, 2.5);
}

// Rows of tiles whose top is at y = 0.
void tile(Sim& sim, double size, int rows, BodyType type = BodyType::fixed) {
  const int columns = static_cast<int>(640 / size);
  for (int i = 0; i < rows * columns; ++i) {
    const int row = i / columns;
    sim.add({.type = type,
             .shape = crate(size, size),
             .position = px(size * (i % columns) - 320, size * (row + 0.5))});
  }
}

TEST(Tiles, PushOutABodyAsTheSlabThatTheyMakeWould) {
  for (const auto& [size, rows, depth, type] : {std::tuple{16.0, 1, 12.0, BodyType::fixed},
                                                {16.0, 12, 90.0, BodyType::fixed},
                                                {4.0, 10, 17.0, BodyType::fixed},
                                                {64.0, 3, 70.0, BodyType::kinematic}}) {
    for (const Specimen& specimen : specimens(16)) {
      for (const double x : {0.0, 8.0, 3.3}) {
        Sim sim = under_gravity();
        tile(sim, size, rows, type);
        const BodyId id =
            specimen.put_in(sim, {.position = px(x, depth - 8), .lock_rotation = true});
        double highest = 100;
        sim.run(1.5, [&] { highest = std::min(highest, y_of(sim[id])); });
        SCOPED_TRACE(specimen.name + " in tiles of " + std::to_string(size) + " at " +
                     std::to_string(x));
        EXPECT_NEAR(y_of(sim[id]), -8, 0.05);
        // A sharp corner can meet the side of a tile that is smaller than the overlap.
        EXPECT_NEAR(x_of(sim[id]), x, specimen.name == "concave" ? 2 : 0.3);
        EXPECT_GT(highest, -8.1);
      }
    }
  }
}

TEST(Tiles, PushABodyOutOfTheNearestSide) {
  Sim sim;
  tile(sim, 16, 12);
  const BodyId id = sim.add({.shape = crate(14, 28), .position = px(280, 100)});
  sim.run(1);
  EXPECT_NEAR(x_of(sim[id]), 319, 0.05);
  EXPECT_NEAR(y_of(sim[id]), 100, 0.05);
}

TEST(ABodyInsideAWall, IsStillStoppedByAThinFloor) {
  Sim sim;
  sim.add_static({.shape = crate(200, 4000)});
  put_level(sim, {{Outline::segment(px(-500, 0), px(500, 0))}});
  const BodyId id = sim.add({.shape = ball(4), .position = px(20, -300), .velocity = px(0, 8000)});
  sim.run(1, [&] { ASSERT_LT(y_of(sim[id]), 0); });
  EXPECT_GT(x_of(sim[id]), 103.9);
}

TEST(AColumn, OfSmallCratesStands) {
  for (const auto& [rate, count, size, gravity] : {std::tuple{60, 11, 16.0, 980},
                                                   {60, 30, 16.0, 980},
                                                   {20, 16, 16.0, 980},
                                                   {240, 16, 16.0, 980},
                                                   {60, 16, 6.0, 980},
                                                   {60, 16, 16.0, 3000},
                                                   {60, 30, 50.0, 500}}) {
    Sim sim(Settings{.tick_rate = rate, .gravity = px(0, gravity)});
    put_floor(sim, 600);
    BodyId top{};
    for (int i = 0; i < count; ++i) {
      top = sim.add({.shape = crate(size, size),
                     .position = px(i == count - 1 ? size / 16 : 0, -size * (i + 0.5)),
                     .friction = 600});
    }
    sim.run(15);
    SCOPED_TRACE(std::to_string(count) + " of " + std::to_string(size) + " at " +
                 std::to_string(rate));
    EXPECT_NEAR(x_of(sim[top]), size / 16, 0.5);
    EXPECT_TRUE(sim[top].asleep);
  }
}

TEST(AColumn, ThatLeansTooFarStillFalls) {
  Sim sim = under_gravity();
  put_floor(sim, 600);
  BodyId top{};
  for (int i = 0; i < 10; ++i) {
    top = sim.add({.shape = crate(16, 16), .position = px(1.9 * i, -8 - 16 * i), .friction = 600});
  }
  sim.run(3);
  EXPECT_GT(y_of(sim[top]), -40);
}

}  // namespace
}  // namespace actionnet::testing
