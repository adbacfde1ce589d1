#include "generator/situations.hpp"

#include "actionnet/physics/collision_manager.hpp"

namespace actionnet::kit {
namespace {

World after(World world, int ticks) {
  CollisionManager collisions;
  for (; ticks > 0; --ticks) collisions.step(world);
  return world;
}

// The world just before the first tick that has an event.
World on_the_brink(World world) {
  CollisionManager collisions;
  for (int ticks = 0; ticks < 600; ++ticks) {
    World next = world;
    if (!collisions.step(next).empty()) break;
    world = next;
  }
  return world;
}

World empty_world(Dice& dice, Vec2 gravity = {}, Vec2 size = {}) {
  World world{{.tick_rate = dice.pick({20, 30, 60, 60, 60, 77, 144, 240}),
               .gravity = gravity,
               .size = size}};
  world.phase = dice.between(0, world.settings.tick_rate - 1);
  return world;
}

World room(Dice& dice) {
  World world = empty_world(dice, px(0, 500), px(1000, 600));
  world.settings.wall_friction = 500;
  return world;
}

World falling(Dice& dice, int index) {
  World world = empty_world(dice, dice.within(px(1000)));
  put(world, {.type = index % 8 == 7 ? BodyType::kinematic : BodyType::dynamic,
              .shape = dice.shape(pixel, px(50)),
              .angle = dice.angle(),
              .velocity = dice.within(index % 2 == 0 ? 1000 : px(5000)),
              .spin = dice.between(-rad_per_s(50), rad_per_s(50)),
              .gravity_scale = dice.pick({1000, 1000, -333, 0, 2500})});
  return world;
}

World dragging(Dice& dice, int index) {
  World world = falling(dice, index);
  Body& body = world.movers[0];
  body.drag = dice.pick({1, 1000, 2345, limits::drag});
  body.angular_drag = dice.pick({0, 1, 700, limits::drag});
  if (index % 3 == 0) body.velocity = dice.within(2);
  if (index % 4 == 0) body.spin = dice.between(-2, 2);
  return world;
}

World accelerating(Dice& dice, int index) {
  World world = empty_world(dice, dice.within(limits::gravity));
  const int32_t max_speed = dice.pick({0, px(100), limits::speed});
  const Shape shape = dice.shape(pixel, px(500));
  put(world, {.shape = shape,
              .velocity = limit_speed(dice.within(limits::speed), max_speed),
              .spin = index % 2 * max_spin(outer_radius(shape)),
              .max_speed = max_speed,
              .acceleration = dice.within(index % 3 == 0 ? limits::acceleration : px(100)),
              .rim_acceleration = dice.between(-px(900), px(900))});
  return world;
}

World filtered(Dice& dice, int /*index*/) {
  World world = empty_world(dice, {}, px(40, 400));
  for (int i = 0; i < 6; ++i) {
    put(world, {.type = static_cast<BodyType>(dice.between(0, 2)),
                .shape = ball(15),
                .position = px(10, 200) + dice.within(px(9)),
                .layer = dice.pick({1U, 2U, 3U, 0x8000'0000U}),
                .mask = dice.pick({0U, 1U, 2U, all_layers, all_layers}),
                .sensor = dice.one_in(4)});
  }
  return world;
}

World near_the_margin(Dice& /*dice*/, int index) {
  constexpr std::array gaps{-1, 0, 1, 100, 101, 1000, 1001};
  World world;
  const Shape shape = index % 2 == 0 ? ball(10) : crate(20, 20);
  const BodyId a = put(world, {.shape = shape});
  const BodyId b =
      put(world, {.shape = shape, .position = {px(20) + gaps[index / 2 % gaps.size()], 0}});
  if (index >= 14) world.contacts.push_back({{a, b}});
  if (index >= 14) world.contacts[0].points.push_back({});
  return world;
}

World colliding(Dice& dice, int index) {
  World world = empty_world(dice, index % 4 == 0 ? px(0, 900) : Vec2{});
  for (const int side : {-1, 1}) {
    put(world, {.type = side < 0 && index % 5 == 4 ? BodyType::kinematic : BodyType::dynamic,
                .shape = dice.shape(px(8), px(30)),
                .position = {px(50 * side), dice.between(-px(8), px(8))},
                .angle = index % 3 == 0 ? Angle{} : dice.angle(),
                .velocity = {-side * dice.between(px(60), px(index % 2 == 0 ? 300 : 7000)), 0},
                .spin = index % 3 == 0 ? 0 : dice.between(-rad_per_s(9), rad_per_s(9)),
                .mass = dice.pick({100, 1000, 1000, 2345, limits::mass}),
                .restitution = dice.pick({0, 0, 333, 1000}),
                .friction = dice.pick({0, 300, 777, limits::friction})});
    if (dice.one_in(6)) world.movers.back().spin = 0;
    world.movers.back().lock_rotation = world.movers.back().spin == 0 && dice.one_in(3);
  }
  return on_the_brink(world);
}

World passing(Dice& dice, int index) {
  World world;
  put_static(world, {.shape = index % 2 == 0 ? ball(10) : crate(20, 20)});
  put(world,
      {.shape = ball(10),
       .position = {-dice.between(px(1), px(15)), px(20) + dice.pick({-20, -5, -4, 0, 1, 300})},
       .velocity = px(dice.pick({100, 900, 8000}), 0),
       .restitution = 1000});
  return world;
}

World over_tiles(Dice& dice, int index) {
  World world = empty_world(dice, px(0, 980));
  const Angle slope = index % 4 == 3 ? degrees(10) : Angle{};
  const auto sloped = [&](Vec2 v) { return rotate(v, rotation(slope)); };
  for (int i = 0; i < 4; ++i) {
    const int32_t raised = i == 1 ? dice.pick({0, 0, 0, 20, 21}) : 0;
    put_static(world, {.shape = crate(32, 32),
                       .position = sloped({px(32 * i), px(16) - raised}),
                       .angle = slope});
  }
  put(world, {.shape = index % 3 == 0 ? crate(12, 12) : ball(6),
              .position = sloped({dice.between(0, px(16)), -px(6) + dice.between(-30, 10)}),
              .angle = slope,
              .velocity = sloped({px(dice.pick({200, 1500, 6000})), dice.pick({0, 0, px(300)})})});
  return world;
}

// The ball skims the first tile by about the depth at which a sweep counts a hit.
World skimming(Dice& dice, int index) {
  World world{{.tick_rate = 200}};
  for (int i = 0; i < 3; ++i)
    put_static(world, {.shape = crate(32, 32), .position = px(32 * i, 16)});
  put(world, {.shape = ball(8),
              .position = {dice.between(0, px(2)), -px(8)},
              .velocity = {px(7000), 1900 + 100 * index}});
  return world;
}

World lined_up(Dice& dice, int index) {
  World world = empty_world(dice);
  put(world, {.shape = ball(3), .velocity = px(7000, 0), .restitution = index % 2 * 1000});
  const int32_t first = dice.between(px(6), px(20));
  put(world, {.type = index % 3 == 0 ? BodyType::fixed : BodyType::dynamic,
              .shape = ball(3),
              .position = {first, px(-3.1)}});
  put(world, {.shape = ball(3),
              .position = {first + dice.pick({0, 40, 900, 1300, 9000}), px(3.1)},
              .restitution = 500});
  return world;
}

World stacked(Dice& dice, int index) {
  World world = room(dice);
  for (int level = 0; level < 1 + index % 3; ++level) {
    put(world, {.shape = dice.one_in(4) ? ball(20) : crate(40, 40),
                .position = {px(500) + dice.between(-px(9), px(9)), px(580 - 40 * level)},
                .velocity = {dice.pick({0, 0, px(40)}), 0},
                .mass = dice.between(500, 1900),
                .friction = dice.pick({0, 500, 900})});
  }
  return after(world, dice.pick({0, 1, 2, 5, 40}));
}

World surrounded(Dice& /*dice*/, int index) {
  World world;
  put(world, {.shape = ball(100), .mass = 3000});
  for (int i = 0; i < 35; ++i) {
    const Direction outward = rotation(degrees(10 * i));
    put(world, {.shape = ball(5),
                .position = along(outward, px(105) - index),
                .velocity = along(outward, -px(10 + i))});
  }
  return world;
}

World at_the_threshold(Dice& /*dice*/, int index) {
  World world{{.gravity = px(0, index < 6 ? 0 : 1500 * (index - 5)),
               .size = px(100, 100),
               .wall_restitution = 500}};
  put(world, {.shape = ball(10),
              .position = {px(50), px(90) - index / 3 % 2 * 500},
              .velocity = {px(5), px(50) + index % 3 - 1}});
  return world;
}

World dropped(Dice& dice, int index) {
  World world = room(dice);
  if (index % 2 == 1)
    put(world, {.shape = crate(80, 40), .position = px(500, 580), .friction = 500});
  world = after(world, 10);
  put(world, {.shape = dice.shape(px(5), px(30)),
              .position = px(500, 400) + dice.within(px(20)),
              .angle = turned(Angle{}, dice.pick({0, 0, 300'000, 9'000'000, 400'000'000})),
              .velocity = {dice.between(-px(20), px(20)), px(400)},
              .restitution = dice.between(300, 1000),
              .friction = dice.pick({0, 400})});
  return on_the_brink(world);
}

World cradle(Dice& dice, int index) {
  World world = empty_world(dice);
  const int32_t spacing = px(20) + dice.pick({0, 0, 30, 700});
  for (int i = 0; i < (index == 0 ? 19 : 4); ++i)
    put(world, {.shape = ball(10),
                .position = {i * spacing, 0},
                .restitution = dice.pick({1000, 1000, 900})});
  put(world, {.shape = ball(10),
              .position = px(-21, 0),
              .velocity = px(900, 0),
              .mass = dice.pick({1000, 1000, 5000}),
              .restitution = 1000});
  return world;
}

World pinched(Dice& dice, int index) {
  World world = room(dice);
  put(world, {.shape = index % 2 == 0 ? ball(10) : crate(20, 20),
              .position = px(500, 590),
              .friction = 500});
  put(world, {.shape = crate(90, 20),
              .position = px(501, 570),
              .velocity = px(30, 0),
              .mass = dice.pick({3000, 150'000, 400'000}),
              .friction = 500,
              .lock_rotation = true});
  return after(world, dice.between(2, 12));
}

World crushed(Dice& dice, int index) {
  World world = room(dice);
  const int lights = 1 + index % 2;
  for (int i = 0; i < lights; ++i)
    put(world, {.shape = dice.one_in(2) ? ball(10) : crate(20, 20),
                .position = px(500, 590 - 20 * i),
                .friction = 500});
  put(world, {.shape = crate(50, 50),
              .position = px(500, 574.5 - 20 * lights),
              .velocity = px(0, dice.pick({60, 500, 4000})),
              .mass = dice.pick({3999, 4000, 100'000, limits::mass})});
  return world;
}

World overlapping(Dice& dice, int index) {
  World world = empty_world(dice);
  put(world, {.type = index % 3 == 0 ? BodyType::fixed : BodyType::dynamic,
              .shape = index < 4 ? ball(10) : dice.shape(px(5), px(20))});
  if (index < 4) put(world, {.shape = ball(10), .position = {14'142, 14'142 - index}});
  for (int i = 0; index >= 4 && i <= index % 4; ++i)
    put(world, {.shape = dice.shape(px(5), px(20)),
                .position = dice.within(px(20)),
                .angle = dice.angle(),
                .mass = dice.between(100, 9000)});
  return world;
}

World creeping(Dice& /*dice*/, int index) {
  World world{{.gravity = px(0, 500), .size = px(100, 100)}};
  put(world, {.shape = ball(10), .position = px(50, 90)});
  world = after(world, 30);
  world.movers[0].velocity.x = std::array{19, -20, 99, -100, 100, 101}[index];
  return world;
}

World knocked_on(Dice& dice, int index) {
  World world = empty_world(dice);
  put(world,
      {.type = static_cast<BodyType>(index % 3), .shape = crate(2, 200), .position = px(30, 0)});
  put(world, {.shape = dice.shape(pixel, px(8)),
              .angle = dice.angle(),
              .mass = 100,
              .restitution = dice.pick({0, 1000})});
  put(world, {.shape = ball(10),
              .position = {px(-20), dice.between(-px(4), px(4))},
              .velocity = px(7900, 0),
              .mass = 50'000});
  return world;
}

World convoy(Dice& dice, int /*index*/) {
  World world;
  const int32_t spacing = dice.between(px(22), px(30));
  put_static(world, {.shape = crate(2, 200), .position = px(20, 0)});
  for (int i = 0; i < 8; ++i)
    put(world, {.shape = ball(10), .position = {-i * spacing, 0}, .velocity = px(7000, 0)});
  return world;
}

World whirling(Dice& dice, int index) {
  World world{{.tick_rate = dice.pick({20, 30})}};
  const Shape shape = index % 4 == 3 ? ball(20) : crate(200, 4);
  put(world, {.type = index % 3 == 0 ? BodyType::dynamic : BodyType::kinematic,
              .shape = shape,
              .velocity = px(0, shape.is_circle() ? 3000 : 0),
              .spin = max_spin(outer_radius(shape)) / dice.between(1, 3),
              .mass = limits::mass});
  put(world, {.shape = dice.shape(px(2), px(6)),
              .position = {dice.between(px(10), px(24)), dice.between(px(30), px(60))}});
  if (index % 2 == 1) put_static(world, {.shape = crate(400, 2), .position = px(0, 105)});
  return world;
}

World sensing(Dice& dice, int index) {
  World world = empty_world(dice, {}, px(400, 400));
  world.settings.wall_restitution = 1000;
  put(world, {.type = static_cast<BodyType>(index % 3),
              .shape = index % 2 == 0 ? crate(4, 100) : ball(8),
              .position = px(index % 4 < 2 ? 390 : 340, 200),
              .sensor = true});
  put(world, {.type = index % 7 == 6 ? BodyType::kinematic : BodyType::dynamic,
              .shape = dice.shape(px(2), px(9)),
              .position = px(300, 200),
              .velocity = px(dice.pick({300, 4000, 7900}), 0)});
  return after(on_the_brink(world), index % 5 / 3);
}

World bereaved(Dice& dice, int /*index*/) {
  World world = after(crowded_world(dice, 9), 2);
  world.movers.erase(world.movers.begin());
  return world;
}

World crowded(Dice& dice, int index) { return after(crowded_world(dice, 7), index % 3); }
World extreme(Dice& dice, int index) { return after(extreme_world(dice, 4), index % 2); }

}  // namespace

const std::vector<Situation>& situations() {
  static const std::vector<Situation> all{
      {"falling",
       "Gravity and velocity are spread over the second by portion, from either sign.",
       "physics.flight",
       {"physics.flight", "physics.gravity", "physics.path", "physics.bounds", "physics.settings",
        "physics.world"},
       24,
       falling},
      {"dragging",
       "Drag from the weakest to the strongest, down to the last unit of speed.",
       "physics.flight",
       {"physics.drag"},
       24,
       dragging},
      {"accelerating",
       "Forces and gravity that would take a body past its top speed.",
       "physics.flight",
       {"physics.gravity", "physics.speed-limit"},
       16,
       accelerating},
      {"filtered",
       "Types, sensors, layers and walls decide which pairs exist, and which body comes first.",
       "physics.pairs",
       {"physics.filter", "physics.pair-order", "physics.pairs"},
       20,
       filtered},
      {"margin",
       "Gaps at each edge of touching, of staying in touch, and of the margin.",
       "physics.contacts",
       {"physics.contacts", "physics.pairs", "physics.contact-events"},
       28,
       near_the_margin},
      {"colliding",
       "The tick in which two bodies meet, slowly or at thousands of pixels a second.",
       "physics.contacts",
       {"physics.start-gaps", "physics.contacts"},
       30,
       colliding},
      {"passing",
       "A close pass makes no contact, and the slightest graze does.",
       "physics.contacts",
       {"physics.contacts", "physics.sweep"},
       16,
       passing},
      {"tiles",
       "A tile's corner or side is no contact where a flush neighbour covers it.",
       "physics.contacts",
       {"physics.seams"},
       24,
       over_tiles},
      {"skimming",
       "A contact takes the face of a tile that the body only just missed.",
       "physics.contacts",
       {"physics.seams"},
       12,
       skimming},
      {"lined-up",
       "What lies beyond a body's first strike is no contact.",
       "physics.contacts",
       {"physics.first-strike"},
       16,
       lined_up},
      {"colliding",
       "Rows for every mix of shape, mass, material and locked rotation.",
       "physics.rows",
       {"physics.rows", "physics.materials", "physics.inertia"},
       40,
       colliding},
      {"surrounded",
       "A body with more contacts than there are colours.",
       "physics.rows",
       {"physics.solve-order"},
       2,
       surrounded},
      {"threshold",
       "Impacts at the bounce threshold, and bounces that gravity would undo at once.",
       "physics.bounce",
       {"physics.impact"},
       12,
       at_the_threshold},
      {"colliding",
       "One impact, with restitution and friction.",
       "physics.bounce",
       {"physics.bounce", "physics.row-speed", "physics.apply", "physics.solve-normal",
        "physics.solve-friction"},
       40,
       colliding},
      {"dropped",
       "Bounces under gravity: flat, nearly flat, on a corner, and off a body that rests on the "
       "floor.",
       "physics.bounce",
       {"physics.bounce", "physics.impact"},
       24,
       dropped},
      {"cradle",
       "An impact passes down a row, a round at a time, until the rounds run out.",
       "physics.bounce",
       {"physics.bounce"},
       8,
       cradle},
      {"stacked",
       "Stacks from their first tick to rest, with the impulses of the last tick.",
       "physics.solve",
       {"physics.substeps", "physics.cache", "physics.room", "physics.soft-pass",
        "physics.rigid-pass", "physics.solved"},
       36,
       stacked},
      {"colliding",
       "Impacts that do not bounce, and bounces that the substeps must leave alone.",
       "physics.solve",
       {"physics.room", "physics.solved"},
       24,
       colliding},
      {"pinched",
       "A body under a heavy load resists turning, and its contact stiffens.",
       "physics.solve",
       {"physics.brake", "physics.soft-pass"},
       10,
       pinched},
      {"crushed",
       "A heavy body lands on a light one, at and below the ratio that brings extra passes.",
       "physics.solve",
       {"physics.shock"},
       16,
       crushed},
      {"overlapping",
       "Overlaps from one unit to a heap part with no change of velocity.",
       "physics.paths",
       {"physics.parting"},
       20,
       overlapping},
      {"creeping",
       "Speeds at the edge of counting as rest.",
       "physics.paths",
       {"physics.rest"},
       6,
       creeping},
      {"knocked-on",
       "A body that is struck toward a thin wall is held short of passing it.",
       "physics.guard",
       {"physics.guard"},
       18,
       knocked_on},
      {"convoy",
       "Holding one body back holds the next, for more rounds than are gentle.",
       "physics.guard",
       {"physics.guard"},
       3,
       convoy},
      {"whirling",
       "A fast plank takes along what it would sweep through.",
       "physics.guard",
       {"physics.carry", "physics.guard"},
       18,
       whirling},
      {"sensing",
       "Entering, leaving, crossing within a tick, and bouncing in and out.",
       "physics.tick",
       {"physics.sensors", "physics.event-order"},
       30,
       sensing},
      {"bereaved",
       "The contacts and overlaps of a body that has gone end on the next tick.",
       "physics.tick",
       {"physics.contact-events", "physics.event-order"},
       10,
       bereaved},
      {"crowded", "Everything at once.", "", {"physics.tick"}, 12, crowded},
      {"extreme",
       "Nearly every number at a limit, where a narrow intermediate overflows and the clamps act.",
       "",
       {"physics.apply", "physics.limits"},
       20,
       extreme},
  };
  return all;
}

}  // namespace actionnet::kit
