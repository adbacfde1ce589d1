// [character.tick]

#include "actionnet/world/world_manager.hpp"
#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

// 16 px wide and 32 px tall. Its feet start at (x, y).
struct Hero : Sim {
  Hero(int tick_rate, bool is_box, const CharacterSettings& settings = {}, double x = 0,
       double y = 0)
      : Sim(under_gravity(tick_rate)),
        id(put_character(world,
                         {.shape = is_box ? crate(16, 32) : Shape::capsule(px(8), px(16)),
                          .position = px(x, y - 16)},
                         settings)) {}

  const Character& record() const { return *find_character(world, id); }
  double x() const { return x_of((*this)[id]); }
  double feet() const { return y_of((*this)[id]) + 16; }

  // As a game does: it sets the sideways velocity before every tick.
  void walk(
      double speed, double seconds, const std::function<void()>& after_tick = [] {}) {
    for (auto ticks = std::llround(seconds * world.settings.tick_rate); ticks > 0; --ticks) {
      set_velocity(*this, id, {px(speed), (*this)[id].velocity.y});
      step();
      after_tick();
    }
  }
  void jump(double speed) { set_velocity(*this, id, {(*this)[id].velocity.x, -px(speed)}); }

  BodyId id;
};

class ACharacter : public ::testing::TestWithParam<std::tuple<int, bool>> {
 protected:
  static Hero make(const CharacterSettings& settings = {}, double x = 0, double y = 0) {
    return {std::get<0>(GetParam()), std::get<1>(GetParam()), settings, x, y};
  }
};
INSTANTIATE_TEST_SUITE_P(AtEachRate, ACharacter,
                         ::testing::Combine(::testing::Values(20, 60, 240), ::testing::Bool()));

Outline crate_outline(double width, double height) { return slab(width, height).outline; }

Collider line(std::initializer_list<Vector<double>> corners) {
  return {Outline::chain(points(corners))};
}

// Tiles, a hill of 30° and 45°, stairs up and down, a one-way bridge, a lift's place at x = 1000 to
// 1100, and above it a landing that ends in a low, narrowing corner.
void build_course(Sim& sim) {
  for (int i = -3; i < 7; ++i) {
    sim.add_static({.shape = crate(16, 16), .position = px(16 * i - 4, 8)});
  }
  put_level(sim, {line({{100, 0}, {200, -57.7}, {260, -57.7}, {317.7, 0}, {400, 0}})});
  for (int i = 0; i < 4; ++i) {
    sim.add_static({.shape = crate(300 - 60 * i, 6), .position = px(550, -3 - 6 * i)});
  }
  put_level(
      sim,
      {{Outline::polygon(points({{700, 0}, {800, 0}, {850, 20}, {900, 0}, {900, 50}, {700, 50}}))},
       {.outline = Outline::box(px(50), px(1)), .offset = px(950, 1), .one_way = true},
       line({{1100, -100}, {1300, -100}, {1200, -160}})});
}

TEST_P(ACharacter, RunsACourseOfSlopesStepsALiftAndACornerWithNoJitter) {
  Hero hero = make({.step_height = px(7)});
  build_course(hero);
  const BodyId lift =
      hero.add({.type = BodyType::kinematic, .shape = crate(100, 10), .position = px(1050, 5)});
  hero.walk(0, 0.1);
  double x = hero.x();
  double slowest = 1e9;
  const auto is_steady = [&] {
    ASSERT_TRUE(hero.record().floor) << hero.x();
    ASSERT_GE(hero.x(), x - 0.001);
    slowest =
        std::min(slowest, (hero.x() - std::exchange(x, hero.x())) * hero.world.settings.tick_rate);
  };
  while (hero.x() < 1040 && slowest > 0 && !HasFailure()) hero.walk(150, 0.05, is_steady);
  EXPECT_GT(slowest, 20);

  // Up, down and up again. It neither leaves the lift nor moves on it.
  for (const double speed : {-100.0, 600.0, -100.0}) {
    set_velocity(hero, lift, px(0, speed));
    hero.walk(0, 60 / std::abs(speed), [&] {
      is_steady();
      ASSERT_NEAR(hero.feet(), y_of(hero[lift]) - 5.02, 0.005);
    });
  }
  hero.walk(0, 0.4, is_steady);
  set_velocity(hero, lift, {});
  hero.walk(150, 2, is_steady);
  const Vec2 in_corner = hero[hero.id].position;
  EXPECT_GT(hero.x(), 1230);
  hero.walk(150, 1, [&] { ASSERT_EQ(hero[hero.id].position, in_corner); });
  EXPECT_TRUE(hero.record().ceiling);
}

TEST_P(ACharacter, StopsWhereARampMeetsARoofWhicheverWayItWalks) {
  for (const double roof_end : {-70.0, -60.0, -50.0}) {
    for (const double way : {1.0, -1.0}) {
      Hero hero = make();
      put_level(hero, {line({{-50 * way, 0}, {20 * way, 0}, {220 * way, -100}}),
                       line({{-50 * way, -60}, {220 * way, roof_end}})});
      hero.walk(150 * way, 2);
      EXPECT_TRUE(hero.record().floor && hero.record().ceiling) << roof_end << ' ' << way;
      EXPECT_EQ(hero[hero.id].velocity, Vec2{}) << roof_end << ' ' << way;
    }
  }
}

// Each tick starts from the same place in both, so that rounding cannot add up.
TEST_P(ACharacter, DoesTheSameInALevelsMirrorImage) {
  Rng rng(1);
  for (int level = 0; level < 40 && !HasFailure(); ++level) {
    Hero hero = make({.step_height = px(rng.pick({0, 5}))});
    Hero image = make(hero.record().settings);
    for (const int32_t height : {0, -60}) {
      std::vector<Vec2> corners{px(-20, height), px(20, height)};
      while (corners.size() < 6) {
        corners.push_back(corners.back() +
                          px(rng.pick({3, 30, 60}), rng.pick({0, 0, 4, 25, -4, -25})));
      }
      put_level(hero, {{Outline::chain(corners)}});
      for (Vec2& corner : corners) corner.x = -corner.x;
      put_level(image, {{Outline::chain(corners)}});
    }
    const auto mirrored = [](Vec2 v) { return Vec2{-v.x, v.y}; };
    for (int tick = 0; tick < hero.world.settings.tick_rate && !HasFailure(); ++tick) {
      const int32_t fall =
          hero.record().floor && rng.one_in(20) ? -px(300) : hero[hero.id].velocity.y;
      Body body = image[image.id];
      body.position = mirrored(hero[hero.id].position);
      ASSERT_FALSE(replace_motion(image.world, body));
      set_velocity(hero, hero.id, {px(200), fall});
      set_velocity(image, image.id, {-px(200), fall});
      hero.step();
      image.step();
      EXPECT_LT(length(mirrored(image[image.id].position) - hero[hero.id].position), 100)
          << level << ' ' << tick;
      EXPECT_LT(length(mirrored(image[image.id].velocity) - hero[hero.id].velocity), 1000)
          << level << ' ' << tick;
    }
  }
}

TEST_P(ACharacter, RollsBackExactly) {
  Hero hero = make({.step_height = px(7)});
  build_course(hero);
  hero.add({.shape = crate(12, 12), .position = px(60, -6), .friction = 300});
  WorldManager world(State{.world = hero.world});
  const auto step = [&](WorldManager& stepped) {
    const int32_t fall = stepped.find(hero.id)->velocity.y;
    const bool jumps = raw(stepped.state().tick) % 97 == 50;
    ASSERT_FALSE(stepped.apply(SetVelocity{hero.id, {px(150), jumps ? -px(200) : fall}}));
    stepped.step();
  };
  for (int round = 0; round < hero.world.settings.tick_rate * 6 / 7; ++round) {
    WorldManager again(*decode_state(encode_state(world.state())));
    for (int tick = 0; tick < 7; ++tick) step(world);
    for (int tick = 0; tick < 7; ++tick) step(again);
    ASSERT_EQ(again.state(), world.state());
  }
  EXPECT_GT(x_of(*world.find(hero.id)), 300);
}

TEST_P(ACharacter, StandsStillOnASlopeAndFallsAsleep) {
  Hero hero = make({}, 0, -12);
  const BodyId slope = put_level(hero, {line({{-100, 100}, {100, -100}})});
  hero.run(0.3);
  const Vec2 landed = hero[hero.id].position;
  hero.run(2);
  EXPECT_EQ(hero[hero.id].position, landed);
  EXPECT_NEAR(hero.x(), 0, 0.02);
  EXPECT_TRUE(hero[hero.id].asleep);
  EXPECT_EQ(hero.record().floor.body, slope);
  EXPECT_NEAR(raw(hero.record().floor.normal.x), -q20_one * std::sqrt(0.5), 10);
}

TEST_P(ACharacter, CannotClimbASteepSlopeOrAHighStep) {
  for (const Collider& barrier : {line({{50, 0}, {150, -120}}), slab(100, 9, 100, -4.5)}) {
    Hero hero = make({.step_height = px(7)});
    put_floor(hero);
    const BodyId wall = put_level(hero, {barrier});
    hero.walk(200, 1);
    const Vec2 stopped = hero[hero.id].position;
    hero.walk(200, 1, [&] {
      ASSERT_EQ(hero[hero.id].position, stopped);
      ASSERT_TRUE(hero.record().floor);
      ASSERT_EQ(hero.record().wall.body, wall);
    });
    EXPECT_NEAR(hero.feet(), -0.02, 0.03);
    EXPECT_EQ(hero[hero.id].velocity, Vec2{});
  }
}

TEST_P(ACharacter, SlidesDownASteepSlopeEvenWhileItPushesIntoIt) {
  Hero hero = make({}, 100, -150);
  put_floor(hero);
  put_level(hero, {line({{0, 0}, {150, -180}})});
  hero.walk(100, 1.5);
  EXPECT_NEAR(hero.feet(), -0.02, 0.03);
}

TEST_P(ACharacter, JumpsToTheSameHeightBesideATiledWallAndHitsACeiling) {
  for (const double ceiling : {500.0, 60.0}) {
    Hero hero = make();
    put_floor(hero);
    for (int i = 0; i < 12; ++i) {
      hero.add_static({.shape = crate(16, 16), .position = px(20, -8 - 16 * i)});
    }
    hero.add_static({.shape = crate(200, 2), .position = px(0, -ceiling - 1)});
    hero.walk(100, 0.2);
    hero.jump(392);
    double highest = 0;
    bool has_hit = false;
    hero.walk(100, 1, [&] {
      highest = std::max(highest, -hero.feet());
      has_hit = has_hit || hero.record().ceiling;
      ASSERT_NEAR(hero.x(), 3.98, 0.01);
    });
    EXPECT_NEAR(highest, ceiling > 100 ? 78.4 : 28, ceiling > 100 ? 0.1 : 1);
    EXPECT_EQ(has_hit, ceiling < 100);
    EXPECT_TRUE(hero.record().floor);
  }
}

TEST_P(ACharacter, RidesAPlatformAConveyorOrATurntableAndKeepsItsSpeedInAJump) {
  for (const bool is_belt : {false, true}) {
    Hero hero = make();
    Collider deck = slab(900, 10, 0, 5);
    deck.surface_speed = is_belt ? px(80) : 0;
    put(hero.world, {.type = BodyType::kinematic, .velocity = px(is_belt ? 0 : 80, 0)}, {deck});
    hero.run(0.2);
    const double x = hero.x();
    hero.run(1);
    EXPECT_NEAR(hero.x() - x, 80, 0.01);
    EXPECT_EQ(hero.record().floor_velocity, px(80, 0));
    hero.jump(200);
    hero.run(1);
    EXPECT_NEAR(hero.x() - x, 160, 0.1);
    EXPECT_EQ(hero[hero.id].velocity, Vec2{});
  }
  Hero hero = make({}, 100, -5);
  const BodyId beam =
      hero.add({.type = BodyType::kinematic, .shape = crate(400, 10), .spin = rad_per_s(0.3)});
  hero.run(0.1);
  hero.run(1.5, [&] { ASSERT_EQ(hero.record().floor.body, beam); });
}

TEST_P(ACharacter, JumpsUpThroughAOneWayPlatformAndDropsBack) {
  Hero hero = make();
  const BodyId floor = put_floor(hero);
  const BodyId platform = put_level(
      hero, {{.outline = Outline::box(px(50), px(2)), .offset = px(0, -48), .one_way = true}});
  hero.run(0.1);
  hero.jump(300);  // 46 px: not quite.
  hero.run(1);
  EXPECT_EQ(hero.record().floor.body, floor);
  hero.jump(330);
  hero.run(1);
  EXPECT_EQ(hero.record().floor.body, platform);
  ASSERT_FALSE(drop_through(hero.world, hero.id));
  hero.run(1);
  EXPECT_EQ(hero.record().floor.body, floor);
}

TEST_P(ACharacter, DropsThroughOneWayTilesAtAnyPlaceAndSpeed) {
  for (int x = 0; x < 32; ++x) {
    Hero hero = make({}, x / 2.0);
    for (int i = -2; i < 14; ++i) {
      put_level(hero,
                {{.outline = crate_outline(16, 4), .offset = px(16 * i, 2), .one_way = true}});
    }
    hero.walk(x % 2 * 150, 0.1);
    ASSERT_FALSE(drop_through(hero.world, hero.id));
    hero.walk(x % 2 * 150, 0.5);
    EXPECT_GT(hero.feet(), 100) << x;
  }
}

TEST_P(ACharacter, DropsThroughALiftThatDescends) {
  Hero hero = make();
  const BodyId lift =
      put(hero.world, {.type = BodyType::kinematic, .velocity = px(50, 100)},
          {{.outline = crate_outline(200, 4), .offset = px(0, 2), .one_way = true}});
  hero.run(0.5);
  ASSERT_EQ(hero.record().floor.body, lift);
  ASSERT_FALSE(drop_through(hero.world, hero.id));
  hero.run(0.5);
  EXPECT_NEAR(hero.feet() - y_of(hero[lift]), 124, 1);
  EXPECT_EQ(hero[hero.id].velocity.x, px(50));
}

TEST_P(ACharacter, StaysOnTheFloorDownAStepOfItsWholeHeight) {
  for (int start = 0; start < 20; ++start) {
    Hero hero = make({.step_height = px(8)}, -10 - start * 0.031, -8);
    put_floor(hero);
    put_level(hero, {slab(100, 8, -50, -4)});
    hero.walk(0, 0.1);
    hero.walk(150, 0.3, [&] { ASSERT_TRUE(hero.record().floor) << start; });
    EXPECT_NEAR(hero.feet(), -0.02, 0.01);
  }
}

TEST_P(ACharacter, ThatStandsUpUnderALowRoofStaysUnderItAndCanWalkOut) {
  Hero hero = make();
  put_floor(hero);
  put_level(hero, {slab(100, 20, 0, -34)});
  hero.run(1);
  EXPECT_NEAR(hero.x(), 0, 1);
  EXPECT_NEAR(hero.feet(), -0.02, 0.01);
  EXPECT_TRUE(hero.record().ceiling);
  hero.walk(100, 1.5);
  EXPECT_GT(hero.x(), 70);
  EXPECT_NEAR(hero.feet(), -0.02, 0.01);
}

TEST_P(ACharacter, ThatALiftCrushesHasBothAFloorAndACeiling) {
  Hero hero = make();
  hero.add({.type = BodyType::kinematic,
            .shape = crate(80, 40),
            .position = px(0, 20),
            .velocity = px(0, -20)});
  put_level(hero, {slab(200, 40, 0, -56)});
  hero.run(0.25);
  hero.run(0.5, [&] { ASSERT_TRUE(hero.record().floor && hero.record().ceiling) << hero.feet(); });
}

TEST_P(ACharacter, AndItsEqualHoldEachOtherHeadOn) {
  Hero hero = make({}, -20);
  put_floor(hero);
  const BodyId other =
      put_character(hero.world, {.shape = hero[hero.id].shape, .position = px(20, -16)});
  const auto oppose = [&] { set_velocity(hero, other, {-px(150), hero[other].velocity.y}); };
  oppose();
  hero.walk(150, 1, oppose);
  const double x = hero.x();
  EXPECT_NEAR(x, -8, 4);
  hero.walk(150, 1, oppose);
  EXPECT_NEAR(hero.x(), x, 1.5);  // A contact is soft, so they creep by 0.006 px in a tick.
}

TEST_P(ACharacter, PushesACrateThatItIsStrongEnoughFor) {
  for (const int32_t mass : {2000, 8000, 13'000}) {
    Hero hero = make();
    put_floor(hero, 500);
    const BodyId box =
        hero.add({.shape = crate(60, 30), .position = px(45, -15), .mass = mass, .friction = 500});
    hero.walk(100, 2, [&] { ASSERT_LT(overlap_between(hero.world, hero.id, box), 0.3); });
    const double x = hero.x();
    hero.walk(100, 1);
    // Friction is 490 for each unit of mass, and it pushes with 5000. The push comes at the start
    // of a tick, so the mean speed differs by what friction takes in half a tick.
    EXPECT_NEAR(hero.x() - x, mass < 10'000 ? 100 : 0, 1 + 245.0 / hero.world.settings.tick_rate)
        << mass;
  }
}

TEST_P(ACharacter, IsPushedByAMovingWallOrABoulderButNeverThroughAWall) {
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    for (const double speed : {60.0, 3000.0}) {
      Hero hero = make();
      put_floor(hero);
      put_level(hero, {line({{100, 0}, {100, -200}})});
      const BodyId ram = hero.add({.type = type,
                                   .shape = crate(60, 60),
                                   .position = px(-60, -30),
                                   .velocity = px(speed, 0),
                                   .mass = 50'000,
                                   .lock_rotation = true});
      hero.run(3, [&] {
        ASSERT_LT(hero.x(), 100);
        if (x_of(hero[ram]) < 50) {
          ASSERT_LT(overlap_between(hero.world, hero.id, ram), 0.5);
        }
      });
      EXPECT_TRUE(type == BodyType::kinematic || hero.x() > 85);
    }
  }
}

TEST_P(ACharacter, HasWeightOnASeesawAndStandsQuietlyOnACrate) {
  Hero hero = make({}, 60, -5);
  const BodyId post = hero.add_static({.mask = 0});
  const BodyId plank = hero.add({.shape = crate(200, 10)});
  Joint hinge = joint_at(JointKind::revolute, hero[post], hero[plank], {});
  hinge.limited = true;
  hinge.lower = joint_degrees(-15);
  hinge.upper = joint_degrees(15);
  put(hero.world, hinge);
  hero.run(3);
  EXPECT_NEAR(angle_of(hero[plank]) * 180 / std::numbers::pi, 15, 0.2);
  EXPECT_EQ(hero.record().floor.body, plank);
  EXPECT_TRUE(hero[hero.id].asleep);

  Hero other = make({}, 0, -40);
  put_floor(other, 500);
  other.add({.shape = crate(30, 30), .position = px(0, -15), .mass = 200, .friction = 500});
  other.add({.shape = crate(12, 12), .position = px(0, -90), .mass = 3000, .lock_rotation = true});
  other.run(6);
  EXPECT_NEAR(other.feet(), -30, 0.5);
  EXPECT_TRUE(other[other.id].asleep);
}

TEST_P(ACharacter, CanJumpOutOfAPitOfTwoSteepSlopes) {
  Hero hero = make({}, 3, -80);
  put_level(hero, {line({{-50, -100}, {0, 0}, {50, -100}})});
  hero.run(1);
  const Vec2 wedged = hero[hero.id].position;
  hero.run(0.4, [&] {
    ASSERT_TRUE(hero.record().floor);
    ASSERT_LE(length(hero[hero.id].position - wedged), 2);
  });
}

TEST_P(ACharacter, PlacedInTilesComesOutOnTop) {
  Hero hero = make({}, 8, 40);
  for (int i = 0; i < 160; ++i) {
    hero.add_static(
        {.shape = crate(16, 16), .position = {px(16) * (i % 20 - 10), px(16) * (i / 20) + px(8)}});
  }
  hero.run(1);
  EXPECT_NEAR(hero.feet(), -0.02, 0.01);
  EXPECT_TRUE(hero.record().floor);
}

TEST_P(ACharacter, SeenFromAboveSlidesAlongWallsIntoACorner) {
  Hero hero = make({.up = {}});
  hero.world.settings.gravity = {};
  put_level(hero, {line({{-100, 20}, {30, 20}, {100, 20}, {100, -100}})});
  for (int tick = 0; tick < 2 * hero.world.settings.tick_rate; ++tick) {
    set_velocity(hero, hero.id, px(100, 100));
    hero.step();
    ASSERT_FALSE(hero.record().floor);
    ASSERT_NEAR(hero.x(), std::min(100.0 * (tick + 1) / hero.world.settings.tick_rate, 91.98),
                0.03);
  }
  EXPECT_NEAR(hero.feet(), 19.98, 0.005);
}

TEST_P(ACharacter, SwingsOnARope) {
  Hero hero = make({}, 100, 16);
  const BodyId post = hero.add_static({.mask = 0});
  put(hero.world, distance_joint(hero[post], hero[hero.id], {}, px(100, 0)));
  double leftmost = 0;
  hero.run(2, [&] {
    ASSERT_NEAR(static_cast<double>(length(hero[hero.id].position)), px(100), 300);
    leftmost = std::min(leftmost, hero.x());
  });
  EXPECT_LT(leftmost, -95);
}

TEST_P(ACharacter, PushesALighterCharacterAndEntersSensors) {
  Hero hero = make();
  put_floor(hero);
  const BodyId other =
      put_character(hero.world, {.shape = crate(16, 32), .position = px(30, -16), .mass = 500});
  const BodyId zone =
      hero.add_static({.shape = crate(10, 100), .position = px(60, 0), .sensor = true});
  bool has_entered = false;
  hero.walk(100, 1.5, [&] {
    ASSERT_LT(overlap_between(hero.world, hero.id, other), 0.5);
    const auto& overlaps = hero.world.overlaps;
    has_entered =
        has_entered || std::count(overlaps.begin(), overlaps.end(), Pair{zone, hero.id}) > 0;
  });
  EXPECT_GT(hero.x(), 120);
  EXPECT_TRUE(has_entered);
}

}  // namespace
}  // namespace actionnet::testing
