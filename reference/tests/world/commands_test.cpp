#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/world/world_manager.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

constexpr BodyId mover = BodyId::first;
constexpr BodyId ground{6};

WorldManager ball_over_ground() {
  WorldManager world;
  EXPECT_TRUE(world.spawn({.shape = ball(10)}));
  EXPECT_TRUE(
      world.spawn({.type = BodyType::fixed, .shape = crate(100, 10), .position = px(0, 50)}));
  return world;
}

TEST(Commands, ARefusedOneNamesItsCauseAndChangesNothing) {
  struct Row {
    Command command;
    ErrorCode code;
    const char* cause;
  };
  const std::vector<Row> rows{
      {Spawn{{.shape = ball(501)}}, ErrorCode::out_of_range, "shape is 501000"},
      {Spawn{{.mass = 99}}, ErrorCode::out_of_range, "mass is 99, but must be from 100"},
      {Spawn{{.velocity = px(6000, 6000)}}, ErrorCode::out_of_range, "velocity"},
      {Spawn{{.velocity = {INT32_MIN, INT32_MIN}}}, ErrorCode::out_of_range, "velocity"},
      {Despawn{BodyId::left_wall}, ErrorCode::no_such_body, "id 1"},
      {SetBody{{.id = BodyId{99}}}, ErrorCode::no_such_body, "id 99"},
      {Teleport{mover, {limits::position + 1, 0}}, ErrorCode::out_of_range, "position"},
      {SetVelocity{ground, {1, 0}}, ErrorCode::out_of_range, "static"},
      {SetVelocity{mover, {}, rad_per_s(801)}, ErrorCode::out_of_range, "spin"},
      {Impulse{ground}, ErrorCode::not_dynamic, "not dynamic"},
      {Force{mover, {.angular = INT64_MIN}}, ErrorCode::out_of_range, "angular"},
      {Configure{{.tick_rate = 30}}, ErrorCode::out_of_range, "tick_rate"},
  };
  for (const Row& row : rows) {
    WorldManager world = ball_over_ground();
    const State before = world.state();
    const Error error = world.apply(row.command).value_or(Error{ErrorCode::malformed, "accepted"});
    EXPECT_EQ(error.code, row.code) << row.cause;
    EXPECT_THAT(error.message, ::testing::HasSubstr(row.cause));
    EXPECT_EQ(world.state(), before) << row.cause;
  }
}

TEST(Commands, ComeAfterPhysicsAndGoOnPastARefusal) {
  WorldManager world = ball_over_ground();
  const TickReport report =
      world.step({.commands = {Despawn{BodyId{99}}, SetVelocity{mover, px(60, 0)}}});
  ASSERT_EQ(report.refused.size(), 1);
  EXPECT_EQ(report.refused[0].index, 0);
  EXPECT_EQ(world.find(mover)->position, Vec2{});
  world.step();
  EXPECT_EQ(world.find(mover)->position, px(1, 0));
}

TEST(Commands, AnIdIsNeverGivenTwice) {
  WorldManager world = ball_over_ground();
  ASSERT_FALSE(world.apply(Despawn{ground}));
  EXPECT_EQ(*world.spawn({}), BodyId{7});
}

TEST(Commands, ABodyCanChangeBetweenStaticAndDynamic) {
  WorldManager world = ball_over_ground();
  ASSERT_FALSE(world.apply(SetBody{{.id = mover, .type = BodyType::fixed}}));
  ASSERT_FALSE(world.apply(SetBody{{.id = ground, .position = px(9, 9)}}));
  EXPECT_FALSE(check_state(world.state()));
  EXPECT_EQ(world.state().world.awake.at(0).id, ground);
}

TEST(Commands, AFullWorldRefusesOneMoreBody) {
  WorldManager world;
  for (size_t i = 0; i < limits::bodies; ++i) ASSERT_TRUE(world.spawn({}));
  EXPECT_EQ(world.spawn({}).error().code, ErrorCode::too_many_bodies);
}

TEST(Snapshots, ShareStaticBodiesUntilOneIsEdited) {
  WorldManager world = ball_over_ground();
  const State snapshot = world.state();
  const uint32_t hash = world.hash();
  world.step();
  EXPECT_TRUE(world.state().world.statics.shares_with(snapshot.world.statics));

  ASSERT_FALSE(world.apply(Teleport{ground, px(0, 500)}));
  EXPECT_EQ(*world.bodies_at(px(0, 500)), std::vector{ground});
  EXPECT_EQ(hash_state(snapshot), hash);
  world.restore(snapshot);
  EXPECT_EQ(*world.bodies_at(px(0, 50)), std::vector{ground});
}

Frame random_frame(Rng& rng) {
  const BodyId id{static_cast<uint32_t>(rng.between(5, 20))};
  switch (rng.between(0, 7)) {
    case 0:
      return {.commands = {Spawn{{.type = static_cast<BodyType>(rng.between(0, 2)),
                                  .shape = ball(9),
                                  .position = rng.within(px(80))}}}};
    case 1:
      return {.commands = {Despawn{id}}};
    case 2:
      return {.commands = {Teleport{id, rng.within(px(80)), rng.angle()}}};
    case 3:
      return {.commands = {Impulse{id, {widen(rng.within(px(900))), rng.within(px(9))}}}};
    case 4:
      return {.commands = {Force{id, {widen(rng.within(px(9000)))}}}};
    default:
      return {};
  }
}

RC_GTEST_PROP(Snapshots, RestoringAndRunningOnEqualsRunningStraight, (uint64_t seed)) {
  Rng rng(seed);
  const State start{.world = crowd(seed).world};
  std::vector<Frame> frames(12);
  for (Frame& frame : frames) frame = random_frame(rng);
  WorldManager straight(start);
  WorldManager rewound(start);
  for (const Frame& frame : frames) {
    State snapshot;
    rewound.save(snapshot);
    const Bytes encoded = encode_state(snapshot);
    for (int i = rng.between(0, 3); i > 0; --i) rewound.step(random_frame(rng));
    if (rng.one_in(2)) {
      rewound.restore(snapshot);
    } else {
      RC_ASSERT(!rewound.load(encoded));
    }
    RC_ASSERT(hash_events(rewound.step(frame).events) == hash_events(straight.step(frame).events));
    RC_ASSERT(rewound.state() == straight.state());
    RC_ASSERT(rewound.hash() == straight.hash());
  }
}

TEST(Ticks, NothingNoticesTheCounterWrap) {
  WorldManager early({.world = crowd(1).world});
  WorldManager late({.tick = Tick{UINT32_MAX - 4}, .world = crowd(1).world});
  for (int i = 0; i < 10; ++i) {
    early.step();
    late.step();
  }
  EXPECT_EQ(late.state().tick, Tick{5});
  EXPECT_EQ(late.state().world, early.state().world);
}

}  // namespace
}  // namespace actionnet::testing
