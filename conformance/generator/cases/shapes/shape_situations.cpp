#include "generator/cases/shapes/shape_situations.hpp"

#include "adapter/layers/physics/physics_operations.hpp"

namespace actionnet::kit {
namespace {

World busy(Rng& rng, int index) {
  return after(busy_world(rng, 2 + index % 3, Reach::shapes), index % 4 * 3);
}

World at_the_limits(Rng& rng, int index) {
  return after(extreme_busy_world(rng, 3, Reach::shapes), index % 3);
}

// Four flush shapes of one of six sorts, whose tops are at y = 0, from x = -24 to 24.
void put_tiles(Rng& rng, World& world, int sort) {
  const Vec2 velocity = rng.within(px(rng.pick({0, 40})));
  std::vector<Collider> colliders;
  std::vector<Vec2> line{px(-24, 0)};
  for (int i = 0; i < 4; ++i) {
    const int32_t step = rng.pick({0, 0, 0, 0, 90, 110, -300});
    Body tile{.type = BodyType::fixed,
              .shape = crate(12, 12),
              .position = {px(12 * i - 18), px(6) - step}};
    if (sort == 1) std::tie(tile.type, tile.velocity) = std::tuple{BodyType::kinematic, velocity};
    if (sort == 2) tile.type = BodyType::dynamic;
    if (sort <= 2) put(world, tile);
    colliders.push_back({Outline::box(px(6), px(6)), tile.position});
    colliders.back().one_way = sort == 4;
    colliders.back().rounding = rng.pick({0, 0, 0, px(2)});
    line.push_back({px(12 * i - 12), -step});
  }
  if (sort == 2) put_level(world, {slab(90, 8, 0, 16)});
  if (sort == 3 || sort == 4) put_level(world, colliders);
  if (sort == 5) put_level(world, {{Outline::chain(line)}});
}

World sliding_over_seams(Rng& rng, int index) {
  World world = later_world(rng);
  put_tiles(rng, world, index % 6);
  const int32_t speed = rng.pick({px(20), px(150), px(600)});
  const Vec2 position{rng.between(-px(9), -px(3)), rng.between(-20, 60) - px(4)};
  put_upright(rng, world, {.position = position, .velocity = {speed, 0}}, px(8));
  return after(world, rng.between(0, 4));
}

World at_a_ramp(Rng& rng, int index) {
  World world = later_world(rng);
  const Vec2 top{px(40), -rng.between(px(5), px(40))};
  if (index % 2 == 0) {
    put_level(world, {{Outline::chain({px(-40, 0), {}, top})}});
  } else {
    put_level(world, {slab(90, 8, 0, 4)});
    put_level(world, {{Outline::polygon({{0, rng.pick({0, px(1)})}, px(40, 1), top})}});
  }
  const Vec2 position{rng.between(-px(12), -px(5)), rng.between(0, 40) - px(5)};
  put_upright(rng, world, {.position = position, .velocity = px(rng.pick({80, 400}), 0)}, px(10));
  return after(world, rng.between(0, 2));
}

World under_a_raft(Rng& rng, int index) {
  World world = later_world(rng);
  put(world, {.type = index % 2 == 0 ? BodyType::fixed : BodyType::dynamic,
              .shape = crate(10, 10),
              .position = px(0, 5),
              .gravity_scale = 0});
  const Vec2 position{rng.between(-px(8), -px(3)), rng.between(0, 50) - px(2)};
  put(world, {.position = position, .velocity = px(-200, 0)}, {slab(20, 4), slab(20, 4, 20)});
  return after(world, rng.between(0, 3));
}

World buried(Rng& rng, int index) {
  World world = later_world(rng);
  const bool moves = index % 4 == 3;
  for (int i = 0; i < 6; ++i) {
    Body tile{.type = moves ? BodyType::kinematic : BodyType::fixed,
              .shape = crate(16, 16),
              .position = {px(16) * (i % 3 - 1), px(16) * (i / 3)}};
    if (moves) tile.velocity = px(i == 2 ? 9 : 30, 0);
    if (rng.one_in(8)) {
      put(world, tile, {random_collider(rng, px(12), true)});
    } else {
      put(world, tile);
    }
  }
  const Vec2 position = rng.within(px(14)) + px(0, 4);
  const Vec2 velocity = rng.within(px(rng.pick({0, 2000})));
  put_upright(rng, world, {.position = position, .velocity = velocity}, px(rng.pick({6, 12, 20})));
  return after(world, index % 3);
}

World at_a_one_way_platform(Rng& rng, int index) {
  World world = later_world(rng);
  Collider platform = rng.pick<Collider>(
      {slab(40, 4, 0, 2),
       {Outline::segment(px(-20, 0), px(20, 0))},
       {Outline::polygon({px(-20, 0), px(0, 0), px(0, -9), px(20, -9), px(20, 6), px(-20, 6)})}});
  platform.one_way = true;
  Body body{
      .type = rng.pick({BodyType::fixed, BodyType::fixed, BodyType::kinematic, BodyType::dynamic}),
      .angle = degrees(rng.pick({0, 0, 0, 20, 74, 77, 180}))};
  if (is_dynamic(body) && platform.outline.kind == OutlineKind::chain) {
    body.type = BodyType::kinematic;
  }
  if (!is_static(body)) body.velocity = px(0, rng.pick({0, -900}));
  const bool is_platform_first = index % 3 != 0;
  if (is_platform_first) put(world, body, {platform});
  const Vec2 position{rng.pick({-px(8), -px(3), -px(23)}),
                      rng.pick({-px(3), 0, 900, 1250, 1300, px(5)}) - px(4)};
  put_upright(rng, world,
              {.position = position,
               .velocity = {px(rng.pick({0, 90})), px(rng.pick({0, 200, -200, 5000}))}},
              px(8));
  if (!is_platform_first) put(world, body, {platform});
  return after(world, index % 2);
}

World on_a_surface(Rng& rng, int index, bool rolls) {
  World world = later_world(rng);
  Collider ground = slab(200, 8, 0, 4);
  Collider wheel{index % 3 == 0 ? Outline::capsule(px(9), px(6)) : Outline::circle(px(6))};
  for (Collider* collider : {&ground, &wheel}) {
    if (rolls) collider->rolling_resistance = rng.pick({0, 30, 400, 1000});
    if (!rolls) collider->surface_speed = rng.pick({0, px(70), -px(200)});
  }
  put(world,
      {.type = rng.pick({BodyType::fixed, BodyType::kinematic, BodyType::dynamic}),
       .mass = 90'000,
       .friction = 700,
       .gravity_scale = 0},
      {ground});
  const Body body{.shape = ball(6),
                  .position = px(0, -6),
                  .velocity = px(60, rng.pick({0, 0, 300})),
                  .spin = rad_per_s(10),
                  .restitution = rng.pick({0, 500}),
                  .friction = 600};
  if (index % 4 == 1) {
    put(world, body);
  } else {
    put(world, body, {wheel});
  }
  return after(world, rng.between(0, 5));
}

World in_a_column(Rng& rng, int index) {
  World world = later_world(rng);
  put_level(world, {slab(60, 8, 0, 4)}, 600);
  for (int i = 0; i < 3; ++i) {
    const Vec2 position{rng.between(-px(1), px(1)), -px(5 + 10 * i)};
    put_upright(rng, world,
                {.position = position, .mass = rng.pick({1000, 1000, 200'000}), .friction = 600},
                px(10));
  }
  return after(world, 2 + index % 7);
}

World shot_at_a_line(Rng& rng, int index) {
  World world = later_world(rng, {});
  Collider line{Outline::segment(px(-60, 0), px(60, 0))};
  line.one_way = index % 3 == 0;
  put_level(world, {line});
  const Vec2 position{rng.between(-px(9), px(9)), -px(9)};
  const int32_t spin = rad_per_s(rng.pick({0, 200}));
  put_upright(rng, world, {.position = position, .spin = spin}, px(rng.pick({2, 3, 9})));
  put(world, {.shape = ball(4), .position = px(0, -24), .velocity = px(0, 7900), .mass = 50'000});
  return world;
}

World on_a_fast_lift(Rng& rng, int index) {
  World world = later_world(rng);
  Collider deck = slab(60, 2, 0, 1);
  deck.one_way = index % 2 == 0;
  put(world,
      {.type = BodyType::kinematic,
       .position = px(0, 3),
       .velocity = px(0, -rng.between(900, 7000))},
      {deck});
  put_upright(rng, world, {.position = px(0, -5), .mass = 100}, px(10));
  put(world, {.shape = crate(20, 10), .position = px(0, -15), .mass = limits::mass});
  if (index % 3 == 0) put_level(world, {slab(60, 4, 0, -40)});
  return world;
}

World along_a_chain(Rng& rng, int index) {
  World world = later_world(rng);
  Collider chain{Outline::chain({px(-30, 0), px(-3, 0), px(0, 0), px(3, 0), px(30, 0)})};
  chain.sensor = index % 2 == 0;
  put_level(world, {chain, slab(60, 4, 0, 4)});
  Collider feeler{Outline::circle(px(7))};
  feeler.sensor = true;
  const Vec2 position{rng.between(-px(9), 0), -rng.between(px(4), px(8))};
  put(world,
      {.position = position,
       .velocity = px(150, rng.pick({0, 100, 3000})),
       .restitution = rng.pick({0, 900})},
      {slab(4, 8, -3), feeler, {Outline::circle(px(4)), px(3, 0)}});
  return after(world, rng.between(0, 4));
}

World falling_asleep(Rng& rng, int index) {
  World world = later_world(rng);
  world.settings.tick_rate = 20;
  world.phase = 0;
  put_level(world, {slab(120, 8, 0, 4)}, 600);
  put_upright(rng, world, {.position = px(0, -5), .friction = 600}, px(10));
  put(world, {.shape = crate(20, 6),
              .position = px(0, -13),
              .mass = rng.pick({1000, 80'000}),
              .friction = 600});
  world = after(world, 6 + index);
  if (index % 2 == 0) return world;
  world = after(world, 60);
  Collider feeler = slab(4, 4, 30);
  feeler.mask = rng.pick({all_layers, 2U});
  put(world, {.position = px(-60, -8), .velocity = px(rng.pick({100, 500}), 0)},
      {slab(4, 4), feeler});
  return world;
}

}  // namespace

World later_world(Rng& rng, Vec2 gravity) {
  World world = empty_world(rng, gravity);
  world.settings.solver = second_solver_revision;
  return world;
}

Collider slab(double width, double height, double x, double y) {
  return {Outline::box(px(width / 2), px(height / 2)), px(x, y)};
}

BodyId put_level(World& world, const std::vector<Collider>& colliders, int32_t friction) {
  return put(world, {.type = BodyType::fixed, .friction = friction}, colliders);
}

BodyId put_upright(Rng& rng, World& world, Body body, int32_t size) {
  const int32_t half = size / 2;
  switch (rng.between(0, 6)) {
    case 0:
      return put(world, body, {{Outline::polygon({{-half, half}, {half, half}, {0, -half}})}});
    case 1:
      return put(world, body, {{.outline = Outline::box(half, half), .rounding = half / 3}});
    case 2:
      return put(
          world, body,
          {{Outline::polygon({{-half, half}, {half, half}, {half, -half}, {}, {-half, -half}})}});
    default:
      body.shape = rng.pick({Shape::box(half, half), Shape::box(half, half), Shape::circle(half),
                             Shape::capsule(size, half)});
      return put(world, body);
  }
}

std::vector<Situation> shape_situations() {
  const auto on_a_belt = [](Rng& rng, int index) { return on_a_surface(rng, index, false); };
  const auto rolling = [](Rng& rng, int index) { return on_a_surface(rng, index, true); };
  return {
      {"flight",
       "Bodies of every shape move and turn.",
       "shapes.flight",
       {"shapes.bounds", "shapes.capsule"},
       12,
       busy},
      {"pairs",
       "The pieces of several bodies make pairs.",
       "shapes.pairs",
       {"shapes.pairs", "shapes.collider"},
       12,
       busy},
      {"contacts", "Bodies of every shape meet.", "shapes.contacts", {"shapes.tick"}, 12, busy},
      {"rows",
       "Contacts act about each body's centre of mass.",
       "shapes.rows",
       {"shapes.rows"},
       10,
       busy},
      {"finish",
       "A compound turns about its centre of mass.",
       "shapes.tick",
       {"shapes.finish"},
       16,
       busy},
      {"extreme",
       "Nearly every number is at a limit.",
       "shapes.tick",
       {"shapes.tick"},
       24,
       at_the_limits},
      {"seams",
       "A body slides over flush shapes of each sort.",
       "shapes.contacts",
       {"shapes.seams"},
       36,
       sliding_over_seams},
      {"ramp",
       "A body slides into the foot of a ramp.",
       "shapes.contacts",
       {"shapes.seams", "shapes.half-plane"},
       20,
       at_a_ramp},
      {"raft",
       "Two flush colliders slide over a post.",
       "shapes.contacts",
       {"shapes.seams"},
       8,
       under_a_raft},
      {"exit",
       "A body is deep in tiles.",
       "shapes.contacts",
       {"shapes.exit", "shapes.half-plane"},
       24,
       buried},
      {"one-way",
       "A body is above, in or below a one-way collider.",
       "shapes.contacts",
       {"shapes.one-way"},
       36,
       at_a_one_way_platform},
      {"conveyor",
       "Either surface of a contact moves.",
       "shapes.solve",
       {"shapes.conveyor"},
       12,
       on_a_belt},
      {"rolling",
       "A round body rolls against a resistance.",
       "shapes.soft_pass",
       {"shapes.rolling"},
       18,
       rolling},
      {"room",
       "Pieces that overlap or will bounce have solver gaps.",
       "shapes.room",
       {"shapes.tick"},
       6,
       busy},
      {"stiffening",
       "Bodies are pressed in a column.",
       "shapes.rows",
       {"shapes.stiffening"},
       12,
       in_a_column},
      {"cache",
       "A contact moves from one feature to the next.",
       "shapes.cache",
       {"shapes.cache"},
       12,
       along_a_chain},
      {"thin",
       "A small body is knocked at a line.",
       "shapes.guard",
       {"shapes.depth-limit", "shapes.guard"},
       16,
       shot_at_a_line},
      {"lift",
       "A fast lift meets a light body under a heavy one.",
       "shapes.guard",
       {"shapes.guard"},
       12,
       on_a_fast_lift},
      {"events",
       "Several colliders pass over the pieces of a chain.",
       "shapes.tick",
       {"shapes.events"},
       16,
       along_a_chain},
      {"sleep",
       "A loaded body settles, and a far collider wakes it.",
       "shapes.tick",
       {"shapes.still", "shapes.wake"},
       16,
       falling_asleep},
  };
}

void record_situations(Recorder& recorder, const std::vector<Situation>& situations) {
  for (const Situation& situation : situations) {
    Rng rng = recorder.begin_group("tick/" + situation.name, situation.purpose, situation.clauses);
    for (int i = 0; i < situation.count; ++i) {
      const bool is_whole = rng.one_in(3);
      recorder.begin_case(is_whole ? "shapes.tick" : situation.op, plain(situation.make(rng, i)));
    }
  }
}

}  // namespace actionnet::kit
