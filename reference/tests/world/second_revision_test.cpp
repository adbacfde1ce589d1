// What holds for any world of solver revision 2.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/world_manager.hpp"
#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

kit::Reach any_reach(Rng& rng) { return static_cast<kit::Reach>(rng.between(0, 2)); }

std::string fault_in(const State& state) {
  const Refusal refusal = check_state(state);
  return refusal ? refusal->message : "";
}

// `narrow` asserts in this build, and the sanitizers' build traps any signed overflow.
RC_GTEST_PROP(AnyBusyWorld, StaysLegalAtTheCornersOfTheLimits, (uint64_t seed)) {
  Rng rng(seed);
  const kit::Reach reach = any_reach(rng);
  WorldManager world(State{.world = kit::extreme_busy_world(rng, 6, reach)});
  for (int tick = 0; tick < 4; ++tick) {
    world.step();
    RC_ASSERT(fault_in(world.state()).empty());
    for (const Joint& joint : world.state().world.joints.all()) {
      RC_ASSERT(static_cast<bool>(read_joint(world.state().world, joint.id)));
    }
  }
}

RC_GTEST_PROP(AnyBusyWorld, SurvivesItsEncodingsAndStepsTheSameInAFreshManager, (uint64_t seed)) {
  Rng rng(seed);
  const kit::Reach reach = any_reach(rng);
  WorldManager world(State{.world = kit::busy_world(rng, 7, reach)});
  const Features features = built_in_features();
  SnapshotReader reader(features);
  for (int tick = 0; tick < 12; ++tick) {
    const State before = world.state();
    const Command command = kit::random_command(rng, before.world, reach);
    Bytes bytes;
    write_command(bytes, command);
    RC_ASSERT(*read_command(bytes[0], std::span(bytes).subspan(3), features) == command);
    if (world.apply(command)) RC_ASSERT(world.state() == before);
    RC_ASSERT(fault_in(world.state()) == "");

    WorldManager fresh(*decode_state(encode_state(world.state())));
    RC_ASSERT(hash_events(fresh.step().events) == hash_events(world.step().events));
    RC_ASSERT(fresh.state() == world.state());
    RC_ASSERT(fresh.hash() == world.hash());
    RC_ASSERT(!differences(before, world.state(), 1).empty());
    for (const State* baseline : {&before, static_cast<const State*>(nullptr)}) {
      BitWriter bits;
      write_snapshot(bits, baseline, world.state(), world.hash(), {}, reader.sections());
      RC_ASSERT(!reader.read(bits.bytes(), baseline, world.state().tick));
      RC_ASSERT(reader.state() == world.state());
    }
  }
}

RC_GTEST_PROP(AnyBusyWorld, MovesTheSameAnywhere, (uint64_t seed)) {
  Rng rng(seed);
  const kit::Reach reach = any_reach(rng);
  Sim here(kit::busy_world(rng, 7, reach));
  Sim there(here.world);
  const Vec2 offset = rng.within(limits::position - px(20'000));
  for (Body& body : there.world.awake) body.position = body.position + offset;
  for (Body& body : there.world.statics.edit()) body.position = body.position + offset;
  for (int tick = 0; tick < 9; ++tick) {
    here.step();
    there.step();
  }
  for (Body& body : there.world.awake) body.position = body.position - offset;
  RC_ASSERT(there.world.awake == here.world.awake);
  RC_ASSERT(there.world.characters == here.world.characters);
}

TEST(AStateOfRevision2, IsRefusedByTheFeaturesOfRelease1) {
  Rng rng(1);
  const Bytes bytes = encode_state(State{.world = kit::busy_world(rng, 7, kit::Reach::joints)});
  EXPECT_EQ(error_of(decode_state(bytes, Features{})), ErrorCode::unknown_tag);
}

TEST(ADifference, NamesTheJointTheCharacterOrTheCollider) {
  Sim sim;
  const BodyId a = put(sim.world, {}, {slab(4, 4)});
  const BodyId b = put_character(sim.world, {});
  put(sim.world, Joint{.a = a, .b = b});
  const auto first_after = [&](auto change) {
    State changed{.world = sim.world};
    change(changed.world);
    return location_of(differences(State{.world = sim.world}, changed, 1).at(0));
  };
  EXPECT_EQ(first_after([](World& world) { world.joints.edit()[0].anchor_b.y = 1; }),
            "joints[7].anchor_b.y");
  EXPECT_EQ(first_after([](World& world) { world.characters[0].floor.collider = 1; }),
            "characters[6].floor.collider");
  EXPECT_EQ(first_after([](World& world) {
              world.geometries.edit()[0].compound = *make_compound(std::array{slab(4, 6)});
            }),
            "geometries[1].colliders[0].outline.half.y");
}

class Garage : public Game {
 public:
  explicit Garage(uint8_t revision = default_solver_revision)
      : Game({.name = "garage",
              .max_players = 2,
              .settings = {.solver = revision, .gravity = px(0, 980)}}) {
    for (const double x : {-20.0, 20.0}) {
      const Body axle = add_part(car, wheel, px(x, 8));
      Joint joint = joint_at(JointKind::wheel, Body{}, axle, axle.position, {0, 1});
      joint.motor_torque = px(90'000);
      joint.motor_speed = rad_per_s(10);
      add_joint(car, joint);
    }
    make_character(driver, {.step_height = px(4)});
  }

  const BlueprintId road =
      add_blueprint("road", SpawnWhen::at_start, {.type = BodyType::fixed, .friction = 900},
                    {{Outline::segment(px(-500, 20), px(5000, 20))}});
  const BlueprintId wheel =
      add_blueprint("wheel", SpawnWhen::by_command, {.shape = ball(10), .friction = 900});
  const BlueprintId car = add_blueprint("car", SpawnWhen::per_player, {}, {slab(60, 10)});
  const BlueprintId driver =
      add_blueprint("driver", SpawnWhen::at_start,
                    {.shape = Shape::capsule(px(4), px(9)), .position = px(-300, 0)});
  const BodyVariable wear = add_body_variable("wear", 3);
};

TEST(ABlueprint, SpawnsItsCollidersPartsJointsAndCharacter) {
  const Garage game;
  WorldManager world(game, *start_match(game));
  world.step({.joins = {Seat{1}}});
  for (int tick = 0; tick < 120; ++tick) world.step();
  const GameView view(world.state());
  const BodyId car = view.player(Seat{1})->body;
  EXPECT_NEAR(vx_of(*view.body(car)), 100, 1);
  ASSERT_EQ(view.joints_of(car).size(), 2U);
  EXPECT_EQ(view.get(game.wear, view.joints_of(car)[1].b), 3);
  EXPECT_TRUE(view.character(BodyId{6})->floor);

  world.step({.leaves = {Seat{1}}});
  EXPECT_EQ(count_bodies(world.state().world), 2U);
  EXPECT_EQ(world.state().world.joints.all().size(), 0U);
  EXPECT_EQ(world.state().world.geometries.all().size(), 2U);
}

TEST(ABlueprint, CanBeDespawnedWithThePartsThatAreLeft) {
  struct Scrapyard : Garage {
    void before_physics(Simulation& sim) const override {
      const BodyId whole = sim.spawn(car);
      sim.apply(Despawn{BodyId{raw(whole) + 1}});
      EXPECT_FALSE(sim.despawn_with_parts(whole));
      EXPECT_EQ(sim.despawn_with_parts(whole)->code, ErrorCode::no_such_body);
    }
  } const game;
  WorldManager world(game, *start_match(game));
  world.step();
  EXPECT_EQ(count_bodies(world.state().world), 2U);
}

TEST(ABlueprint, WhosePartIsRefusedChangesNothing) {
  const Garage game;
  WorldManager world(game, *start_match(game));
  const State before = world.state();
  EXPECT_TRUE(world.apply(SpawnBlueprint{game.car, {}, {limits::position, 0}}));
  EXPECT_EQ(world.state(), before);
}

TEST(ASchema, CarriesAllThatItsBlueprintsHave) {
  const Garage game;
  const Bytes bytes = encode_schema(game.schema());
  EXPECT_EQ(*decode_schema(bytes), game.schema());
  EXPECT_FALSE(decode_schema(bytes, Features{}));
  Schema other = game.schema();
  other.blueprints[2].joints[1].motor_speed = 1;
  EXPECT_THAT(check_same_schema(game.schema(), other)->message,
              ::testing::HasSubstr("joints[1].motor_speed"));
  EXPECT_THAT(start_match(Garage(first_solver_revision)).error().message,
              ::testing::HasSubstr("revision 2"));
}

}  // namespace
}  // namespace actionnet::testing
