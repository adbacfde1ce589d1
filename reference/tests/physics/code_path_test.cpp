// The AVX2 code path gives the bits that the plain one does.

#include "actionnet/physics/code_path.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/physics/sleep.hpp"
#include "actionnet/world/difference.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

// Empty if every tick leaves the same world and gives the same events.
std::string first_disagreement(const World& start, int ticks) {
  // Shared, so that whatever an earlier world left in their memory would show.
  static CollisionManager plain(CodePath::plain);
  static CollisionManager tuned(CodePath::avx2);
  State left{.world = start};
  left.world.settings.solver = first_solver_revision;  // The only one that AVX2 has.
  State right = left;
  for (int tick = 1; tick <= ticks; ++tick) {
    const std::span<const Event> wanted = plain.step(left.world);
    const std::span<const Event> given = tuned.step(right.world);
    const std::string when = "tick " + std::to_string(tick) + ": ";
    for (const Difference& found : differences(left, right, 1)) {
      return when + location_of(found) + " is " + found.left + " or " + found.right;
    }
    if (const Refusal refusal = check_state(right)) return when + refusal->message;
    if (!std::equal(wanted.begin(), wanted.end(), given.begin(), given.end())) {
      return when + "the events differ";
    }
  }
  return "";
}

class BothCodePaths : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!is_available(CodePath::avx2)) GTEST_SKIP() << "This build or processor has no AVX2.";
  }
};

RC_GTEST_FIXTURE_PROP(BothCodePaths, AgreeOnCrowds, (uint64_t seed)) {
  Rng rng(seed);
  RC_ASSERT(first_disagreement(kit::crowded_world(rng, rng.pick({2, 5, 12, 30})), 12) == "");
}

RC_GTEST_FIXTURE_PROP(BothCodePaths, AgreeAtTheLimits, (uint64_t seed)) {
  Rng rng(seed);
  RC_ASSERT(first_disagreement(kit::extreme_world(rng, rng.pick({2, 4, 9})), 8) == "");
}

// A tiled floor under strong gravity, and bodies on a coarse grid, so that ties are common.
World tiled_arena(Rng& rng) {
  World world{{.tick_rate = rng.pick({20, 60, 60, 144, 240}),
               .gravity = {0, px(rng.pick({0, 500, 3000}))},
               .size = px(400, 300),
               .wall_restitution = rng.pick({0, 0, 700}),
               .wall_friction = 400}};
  const int tiles = rng.pick({0, 10, 40});
  for (int i = rng.pick({3, 20, 70}) + tiles; i > 0; --i) {
    const bool is_tile = i <= 2 * tiles && i % 2 == 0;
    Body body{.shape = rng.pick({ball(10), crate(20, 20), crate(40, 10)}),
              .position = px(10 * rng.between(2, 38), 10 * rng.between(2, 27)),
              .angle = degrees(rng.pick({0, 0, 0, 45, 90, 180, 7})),
              .velocity = rng.one_in(3) ? rng.within(px(rng.pick({40, 400, 4000}))) : Vec2{},
              .mass = rng.pick({1000, 1000, 200, 60'000}),
              .restitution = rng.pick({0, 0, 0, 1000}),
              .friction = rng.pick({0, 500}),
              .angular_drag = rng.pick({0, 0, 800, 3000}),
              .max_speed = rng.pick({limits::speed, limits::speed, px(300)}),
              .layer = rng.pick({1U, 1U, 2U}),
              .mask = rng.pick({all_layers, all_layers, 1U}),
              .sensor = rng.one_in(25),
              .lock_rotation = rng.one_in(6)};
    body.velocity = limit_speed(body.velocity, body.max_speed);
    if (rng.one_in(20)) body.type = BodyType::kinematic;
    const Body tile{.type = BodyType::fixed,
                    .shape = crate(400.0 / std::max(tiles, 1), 20),
                    .position = px(200.0 * (i - 1) / std::max(tiles, 1), 290),
                    .friction = 500};
    kit::put(world, is_tile ? tile : body);
  }
  return world;
}

RC_GTEST_FIXTURE_PROP(BothCodePaths, AgreeInATiledRoom, (uint64_t seed)) {
  Rng rng(seed);
  RC_ASSERT(first_disagreement(tiled_arena(rng), 25) == "");
}

// Most are asleep or about to be, and a few fly among them.
World sleepy_crowd(Rng& rng) {
  World world = rng.one_in(2) ? tiled_arena(rng) : kit::crowded_world(rng, 16);
  world.settings.sleep_speed = px(rng.pick({1, 20, 300}));
  std::vector<BodyId> sleepers;
  for (Body& body : world.awake) {
    body.idle = static_cast<uint8_t>(rng.between(ticks_to_sleep(world.settings) - 4, limits::idle));
    if (!rng.one_in(5)) sleepers.push_back(body.id);
  }
  put_to_sleep(world, sleepers);
  return world;
}

RC_GTEST_FIXTURE_PROP(BothCodePaths, AgreeAmongSleepers, (uint64_t seed)) {
  Rng rng(seed);
  RC_ASSERT(first_disagreement(sleepy_crowd(rng), 25) == "");
}

TEST_F(BothCodePaths, AgreeOnTheStandardScenes) {
  EXPECT_EQ(first_disagreement(kit::swarm_world(1000), 60), "");
  EXPECT_EQ(first_disagreement(kit::pile_world(), 150), "");
  EXPECT_EQ(first_disagreement(kit::pyramid_world(), 60), "");
}

TEST_F(BothCodePaths, AgreeOnAWorldTooLargeForTheCache) {
  World world = kit::swarm_world(40'000);
  for (Body& body : world.awake) body.velocity = {20 * body.velocity.x, 20 * body.velocity.y};
  EXPECT_EQ(first_disagreement(world, 2), "");
}

// A unit of a large body's spin is several of rim speed, so it can round past its limit early.
TEST_F(BothCodePaths, AgreeOnALargeBodyJustShortOfItsTopSpin) {
  for (int32_t push = 26'400; push < 27'400; push += 60) {
    World world;
    kit::put(world, {.shape = ball(291), .spin = 1'801'576, .rim_acceleration = push});
    EXPECT_EQ(first_disagreement(world, 1), "") << push;
  }
}

TEST_F(BothCodePaths, AgreeWhenABodyHasMoreContactsThanThereAreColours) {
  World world{{.gravity = px(0, 500), .size = px(1000, 200)}};
  kit::put(world, {.shape = crate(990, 20), .position = px(500, 190), .friction = 300});
  for (int i = 0; i < 80; ++i) {
    kit::put(world, {.shape = i % 3 == 0 ? crate(10, 10) : ball(5),
                     .position = px(20 + 12 * i, 174 - i % 4),
                     .restitution = 500,
                     .friction = 300});
  }
  EXPECT_EQ(first_disagreement(world, 90), "");
}

TEST(CodePath, CanBeForcedEitherWay) {
  const CodePath before = default_code_path();
  for (const CodePath path : {CodePath::avx2, CodePath::plain}) {
    EXPECT_EQ(force_code_path(path).has_value(), !is_available(path));
    EXPECT_EQ(default_code_path(), is_available(path) ? path : CodePath::plain);
  }
  EXPECT_FALSE(force_code_path(before));
}

}  // namespace
}  // namespace actionnet::testing
