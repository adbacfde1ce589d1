// Worlds past `limits::pairs`. `ci/limits` also times these, under a memory cap.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

class PastThePairsLimit : public ::testing::TestWithParam<CodePath> {
 protected:
  void SetUp() override {
    if (!is_available(GetParam())) GTEST_SKIP() << "This build or processor has no AVX2.";
  }

  static World on_one_spot(int count, const Body& body = {.velocity = px(60, 0)}) {
    World world;
    for (int i = 0; i < count; ++i) kit::put(world, body);
    return world;
  }

  CollisionManager manager{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, PastThePairsLimit, ::testing::Values(CodePath::plain, CodePath::avx2),
                         [](const auto& path) { return std::string(name_of(path.param)); });

TEST_P(PastThePairsLimit, ATickIsRefusedAndMovesNothing) {
  for (const int count : {351, 4000, 30'000}) {
    const World before = on_one_spot(count);
    World world = before;
    EXPECT_TRUE(manager.step(world).empty());
    EXPECT_THAT(manager.overcrowding().value().message, ::testing::HasSubstr("on one spot"));
    EXPECT_TRUE(world == before) << count;
  }
}

TEST_P(PastThePairsLimit, ByOnePairIsRefused) {
  World world = on_one_spot(499, {.type = BodyType::kinematic, .layer = 1});
  kit::put(world, {.type = BodyType::kinematic, .layer = 3});
  for (int i = 0; i < 132; ++i) kit::put_static(world, {.mask = 1, .sensor = true});
  ASSERT_EQ(limits::pairs(500), 500 * 132);
  manager.step(world);
  EXPECT_FALSE(manager.overcrowding());
  kit::put_static(world, {.mask = 2, .sensor = true});
  manager.step(world);
  EXPECT_TRUE(manager.overcrowding());
}

TEST_P(PastThePairsLimit, TheMessageCountsEachPiece) {
  World world;
  const std::vector<Collider> halves(2, {Outline::circle(pixel)});
  for (int i = 0; i < 200; ++i) ASSERT_TRUE(add_body(world, {}, halves));
  manager.step(world);
  EXPECT_THAT(manager.overcrowding().value().message,
              ::testing::HasSubstr(std::to_string(limits::pairs(400)) + " pairs"));
}

// Only the character stage takes them down to the floor, and into the sensors on it.
TEST_P(PastThePairsLimit, CharactersKeepTheirRecords) {
  World world;
  const BodyId floor =
      kit::put_static(world, {.shape = Shape::box(50 * pixel, pixel), .position = px(0, 2)});
  for (int i = 0; i < 250; ++i) {
    const BodyId id = kit::put(world, {.position = {0, -20}, .layer = 2, .mask = 1});
    ASSERT_FALSE(set_character(world, id, {.snap_length = 50 * pixel}));
    world.awake.back().velocity = px(4000, 0);
    world.characters.back().floor = {floor, 0, -y_axis};
    kit::put_static(world, {.position = px(66, 18), .sensor = true});
  }
  kit::put_static(world, {.shape = Shape::box(200 * pixel, pixel), .position = px(0, 21)});
  const World before = world;
  manager.step(world);
  EXPECT_TRUE(manager.overcrowding());
  EXPECT_TRUE(world == before);
}

TEST_P(PastThePairsLimit, BodiesThatLayersKeepApartAreNot) {
  World world = on_one_spot(1000, {.velocity = px(60, 0), .mask = 0});
  manager.step(world);
  EXPECT_FALSE(manager.overcrowding());
  EXPECT_GT(world.awake[0].position.x, 0);
}

TEST_P(PastThePairsLimit, TheManagerIsAsGoodAsNewAfterwards) {
  World crowded = on_one_spot(1000);
  manager.step(crowded);
  World world = on_one_spot(20);
  World twin = world;
  manager.step(world);
  CollisionManager(CodePath::plain).step(twin);
  EXPECT_FALSE(manager.overcrowding());
  EXPECT_TRUE(world == twin);
}

}  // namespace
}  // namespace actionnet::testing
