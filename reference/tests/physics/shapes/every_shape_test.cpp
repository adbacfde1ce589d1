// What players notice, for every sort of shape.

#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

TEST(EveryShape, AtTheSpeedLimitStopsAtAThinWallAChainOrAOneWayPlatform) {
  Rng rng(1);
  int shots = 0;
  for (const double size : {4.0, 20.0, 120.0}) {
    for (const Specimen& specimen : specimens(size)) {
      for (int trial = 0; trial < 48; ++trial, ++shots) {
        Sim sim(Settings{.tick_rate = rng.pick({20, 60, 240})});
        Collider barrier = slab(9000, 2);
        if (trial % 4 >= 2) {
          barrier = {Outline::chain(points({{-9000, 0}, {-3, 0}, {0, 0}, {40, 0}, {9000, 0}}))};
        }
        barrier.one_way = trial % 2 == 1;
        put_level(sim, {barrier});
        const BodyId id = specimen.put_in(
            sim, {.position = {rng.between(-px(50), px(50)), -rng.between(px(200), px(600))},
                  .angle = rng.angle(),
                  .velocity = along(rotation(degrees(rng.between(30, 150))), px(7999)),
                  .spin = rng.between(-1, 1) * rad_per_s(6000 / size),
                  .restitution = rng.pick({0, 1000}),
                  .friction = rng.pick({0, 500})});
        sim.run(0.4);
        const Vec2 centre = at_rest(sim[id], mass_data_of(sim.world, sim[id])).start.centre;
        EXPECT_LT(centre.y, 0) << specimen.name << " " << size << " " << trial;
      }
    }
  }
  print_figure("shots at thin barriers", shots);
}

TEST(EveryShape, DroppedFlatReboundsStraightToItsHeight) {
  for (const Specimen& specimen : specimens()) {
    for (const bool is_chain : {false, true}) {
      Sim sim = under_gravity();
      put_level(sim, {is_chain ? Collider{Outline::chain(points({{-90, 0}, {2, 0}, {90, 0}}))}
                               : slab(200, 20, 0, 10)});
      const BodyId id = specimen.put_in(sim, {.position = px(0, -110), .restitution = 1000});
      sim.run(0.5);
      double highest = 0;
      sim.run(0.6, [&] { highest = std::max(highest, -y_of(sim[id])); });
      SCOPED_TRACE(specimen.name + (is_chain ? " on a chain" : ""));
      EXPECT_NEAR(highest, 110, 0.5);
      EXPECT_NEAR(x_of(sim[id]), 0, 0.05);
      EXPECT_NEAR(angle_of(sim[id]), 0, 0.02);
    }
  }
}

TEST(EveryShape, StopsBouncingUnderStrongGravity) {
  for (const Specimen& specimen : specimens()) {
    Sim sim(Settings{.gravity = px(0, 9000)});
    put_floor(sim, 500);
    const BodyId id = specimen.put_in(sim, {.position = px(0, -200),
                                            .angle = degrees(20),
                                            .restitution = 700,
                                            .friction = 500,
                                            .angular_drag = 1000});
    sim.run(20);
    EXPECT_TRUE(sim[id].asleep) << specimen.name;
  }
}

TEST(EveryShape, ThatDoesNotRollIsHeldOnASlopeWithoutCreep) {
  for (const Specimen& specimen : specimens()) {
    if (specimen.rolls) continue;
    Sim sim(Settings{.gravity = px(0, 980), .sleep_speed = 0});
    put(sim.world, {.type = BodyType::fixed, .angle = degrees(15), .friction = 600},
        {{Outline::chain(points({{-200, 0}, {1, 0}, {200, 0}}))}});
    const BodyId id = specimen.put_in(sim, {.position = rotate(px(0, -10), rotation(degrees(15))),
                                            .angle = degrees(15),
                                            .friction = 600});
    sim.run(2);
    const Vec2 settled = sim[id].position;
    sim.run(20);
    EXPECT_LT(length(sim[id].position - settled), 20) << specimen.name;
  }
}

TEST(EveryShape, BearsAHundredTimesItsMassAndSleepsUnderThirty) {
  for (const Specimen& specimen : specimens(30)) {
    for (const int32_t mass : {30'000, 100'000}) {
      Sim sim = under_gravity();
      const BodyId floor = put_level(sim, {{Outline::segment(px(-200, 0), px(200, 0))}}, 500);
      const BodyId light = specimen.put_in(sim, {.position = px(0, -15), .friction = 500});
      const BodyId heavy = sim.add({.shape = crate(80, 20),
                                    .position = px(0, -60),
                                    .mass = mass,
                                    .friction = 500,
                                    .lock_rotation = true});
      sim.run(5);
      EXPECT_LT(overlap_between(sim.world, floor, light), 1) << specimen.name;
      EXPECT_LT(overlap_between(sim.world, light, heavy), 1.5) << specimen.name;
      EXPECT_TRUE(mass > 30'000 || sim[heavy].asleep) << specimen.name;
    }
  }
}

TEST(EveryShape, SpinningFastKnocksABallAwayInsteadOfPassingThroughIt) {
  for (const Collider& blade :
       {Collider{Outline::capsule(px(100), px(2))},
        Collider{Outline::polygon(points({{-100, -2}, {100, 0}, {-100, 2}}))},
        Collider{Outline::segment(px(-100, 0), px(100, 0))}}) {
    Sim sim;
    put(sim.world, {.type = BodyType::kinematic, .spin = rad_per_s(60)}, {blade});
    const BodyId id = sim.add({.shape = ball(3), .position = px(0, 70)});
    sim.run(0.1);
    EXPECT_GT(speed_of(sim[id]), 2000);
  }
}

TEST(APileOfEveryShape, SettlesAndSleeps) {
  Sim sim = under_gravity();
  put_level(sim,
            {{Outline::chain(points({{-150, -600}, {-100, 0}, {0, 10}, {100, 0}, {150, -600}}))}},
            500);
  const std::vector<Specimen> all = specimens();
  for (int i = 0; i < 80; ++i) {
    const int row = i / 4;
    all[static_cast<size_t>(i + row) % all.size()].put_in(
        sim, {.position = px(45 * (i % 4) - 70 + row % 3, -30 - 28 * row), .friction = 500});
  }
  sim.run(15);
  EXPECT_EQ(sim.world.awake.size(), 0U);
  const std::vector<Body> bodies = all_bodies(sim.world);
  for (const Body& a : bodies) {
    for (const Body& b : bodies) {
      if (a.id < b.id) {
        EXPECT_LT(overlap_between(sim.world, a.id, b.id), 0.5);
      }
    }
  }
}

Collider one_way(Collider collider) {
  collider.one_way = true;
  return collider;
}

TEST(AOneWayPlatform, LetsEveryShapeUpAndCatchesItOnTheWayDown) {
  for (const Specimen& specimen : specimens()) {
    for (const Collider& platform :
         {slab(200, 10, 0, 5), Collider{Outline::chain(points({{-90, 0}, {3, 0}, {90, 0}}))}}) {
      for (const double clearance : {-25.0, -12.0, -3.0, 2.0, 40.0}) {
        Sim sim = under_gravity();
        put_level(sim, {one_way(platform)});
        const double rise = 60 + clearance;
        const BodyId id = specimen.put_in(
            sim, {.position = px(0, 50), .velocity = px(0, -std::sqrt(2 * 980 * rise))});
        double highest = 0;
        sim.run(1.5, [&] { highest = std::max(highest, 50 - y_of(sim[id])); });
        SCOPED_TRACE(specimen.name + " " + std::to_string(clearance));
        EXPECT_NEAR(highest, rise, 0.1);
        EXPECT_EQ(std::abs(y_of(sim[id]) + 10) < 0.05, clearance > 0);
      }
    }
  }
}

TEST(AOneWayPlatform, LetsABodyThroughItsSideAndItsInside) {
  Sim sim;
  put_level(
      sim,
      {one_way({Outline::polygon(points({{0, 0}, {100, 0}, {100, 200}, {40, 100}, {0, 200}}))})});
  const BodyId across =
      sim.add({.shape = crate(10, 10), .position = px(-20, 30), .velocity = px(200, 0)});
  const BodyId down = sim.add({
      .shape = ball(3),
      .position = px(70, 10),
      .velocity = px(0, 250),
      .mask = 1,
  });
  sim.run(1);
  EXPECT_EQ(sim[across].velocity, px(200, 0));
  EXPECT_EQ(sim[down].velocity, px(0, 250));
}

TEST(AOneWayPlatform, IsDroppedThroughOnCommandAndTheNextOneHolds) {
  for (const Specimen& specimen : specimens()) {
    Sim sim = under_gravity();
    put_level(sim, {one_way(slab(40, 4, -20, 2)), one_way(slab(40, 4, 20, 2)),
                    one_way(slab(200, 4, 0, 32))});
    const BodyId id = specimen.put_in(sim, {.position = px(0, -10)});
    sim.run(1);
    ASSERT_FALSE(drop_through(sim.world, id));
    sim.run(1);
    EXPECT_NEAR(y_of(sim[id]), 20, 0.05) << specimen.name;
  }
}

TEST(AOneWayChain, LetsEachShapeDropThroughWhole) {
  std::vector<Specimen> all = specimens();
  all.push_back({"stacked", {slab(10, 10, 0, 5), slab(20, 10, 0, -5)}});
  std::vector<Vec2> corners;
  for (int x = -60; x <= 60; x += 6) corners.push_back(px(x, 0));
  for (const Specimen& specimen : all) {
    Sim sim = under_gravity();
    put_level(sim, {one_way({Outline::chain(corners)})});
    const BodyId id = specimen.put_in(sim, {.position = px(1, -10)});
    sim.run(0.3);
    ASSERT_NEAR(y_of(sim[id]), -10, 0.1) << specimen.name;
    ASSERT_FALSE(drop_through(sim.world, id));
    sim.run(0.5);
    EXPECT_NEAR(y_of(sim[id]), 114, 0.5) << specimen.name;
    EXPECT_NEAR(x_of(sim[id]), 1, 0.1) << specimen.name;
  }
}

TEST(AOneWayPeak, HoldsABodyWhoseHeadIsInAnotherPlatform) {
  Sim sim = under_gravity();
  put_level(sim, {one_way({Outline::chain(points({{-50, 30}, {0, 0}, {50, 30}}))}),
                  one_way(slab(100, 4, 0, -30))});
  const BodyId id =
      sim.add({.shape = crate(30, 40), .position = px(0, -20), .lock_rotation = true});
  sim.run(1);
  EXPECT_NEAR(y_of(sim[id]), -20, 0.1);
}

TEST(AOneWayLift, CarriesAHeavyLoadAtAnySpeed) {
  Sim sim = under_gravity();
  const BodyId lift = put(
      sim.world, {.type = BodyType::kinematic, .position = px(0, 300), .velocity = px(0, -3000)},
      {one_way(slab(200, 2, 0, 1))});
  const BodyId light = sim.add({.shape = crate(20, 20), .position = px(0, -10)});
  sim.add({.shape = crate(20, 20), .position = px(0, -30), .mass = 50'000});
  sim.run(1);
  EXPECT_LT(y_of(sim[light]), y_of(sim[lift]) - 8.5);
}

TEST(AConveyor, CarriesWhatIsOnItAtItsSpeed) {
  for (const double speed : {80.0, -3.0}) {
    Sim sim = under_gravity();
    Collider belt = slab(2000, 20, 0, 10);
    belt.surface_speed = px(speed);
    put_level(sim, {belt}, 500);
    const BodyId id = sim.add({.shape = crate(20, 20), .position = px(0, -10), .friction = 500});
    sim.run(3);
    EXPECT_NEAR(vx_of(sim[id]), speed, 0.01);
  }
}

TEST(RollingResistance, SlowsABallAtTwoThirdsOfItsValueTimesGravityAndThenHoldsIt) {
  for (const int rate : {20, 60, 240}) {
    Sim sim = under_gravity(rate);
    Collider grass = slab(4000, 20, 0, 10);
    grass.rolling_resistance = 100;
    put_level(sim, {grass}, 800);
    const BodyId id = sim.add({.shape = ball(10),
                               .position = px(0, -10),
                               .velocity = px(200, 0),
                               .spin = rad_per_s(20),
                               .friction = 800});
    sim.run(2);
    EXPECT_NEAR(vx_of(sim[id]), 200 - 2 * 98 * 2 / 3.0, 1);
    sim.world.settings.gravity.x = px(60);
    sim.run(5);
    EXPECT_TRUE(sim[id].asleep);
  }
}

TEST(ACollider, HasItsOwnMaterialFilterAndSensorFlag) {
  Sim sim = under_gravity();
  std::vector<Collider> strips{slab(40, 10, 0, 5), slab(40, 10, 100, 5), slab(40, 10, 200, 5),
                               slab(40, 10, 300, 5)};
  strips[1].restitution = 1000;
  strips[2].mask = 2;
  strips[3].sensor = true;
  const BodyId level = put_level(sim, strips);
  std::vector<BodyId> balls;
  balls.reserve(4);
  for (int i = 0; i < 4; ++i) {
    balls.push_back(sim.add({.shape = ball(5), .position = px(100 * i, -50)}));
  }
  std::vector<std::tuple<EventKind, uint16_t, BodyId>> seen;
  for (int tick = 0; tick < 30; ++tick) {
    for (const Event& event : sim.step()) {
      EXPECT_EQ(event.pair.a, level);
      seen.emplace_back(event.kind, event.pair.collider_a, event.pair.b);
    }
  }
  using enum EventKind;
  EXPECT_THAT(seen, ::testing::UnorderedElementsAre(std::tuple(contact_begin, 0, balls[0]),
                                                    std::tuple(contact_begin, 1, balls[1]),
                                                    std::tuple(contact_end, 1, balls[1]),
                                                    std::tuple(sensor_begin, 3, balls[3]),
                                                    std::tuple(sensor_end, 3, balls[3])));
  EXPECT_LT(y_of(sim[balls[1]]), -30);
  EXPECT_GT(y_of(sim[balls[2]]), 50);
}

TEST(AChainOrAConcaveSensor, GivesOneEventForAllItsPieces) {
  Sim sim = under_gravity();
  Collider zone{Outline::polygon(
      points({{0, 0}, {200, 0}, {200, -60}, {150, -20}, {100, -60}, {50, -20}, {0, -60}}))};
  zone.sensor = true;
  put_level(sim, {{Outline::chain(points({{-50, 0}, {0, 0}, {60, 0}, {90, 0}, {250, 0}}))}, zone});
  sim.add({.shape = ball(5), .position = px(-30, -5), .velocity = px(200, 0)});
  std::vector<EventKind> kinds;
  for (int tick = 0; tick < 120; ++tick) {
    for (const Event& event : sim.step()) kinds.push_back(event.kind);
  }
  using enum EventKind;
  EXPECT_THAT(kinds, ::testing::ElementsAre(contact_begin, sensor_begin, sensor_end, contact_end));
}

}  // namespace
}  // namespace actionnet::testing
