// Worlds for stages 4 to 8: from the bounce to the end of the tick.

#include <algorithm>
#include <stdexcept>

#include "actionnet/internal/physics/stages.hpp"
#include "generator/cases/physics/situations.hpp"

namespace actionnet::kit {
namespace {

World at_the_threshold(Rng& /*dice*/, int index) {
  World world{{.solver = first_solver_revision,
               .gravity = px(0, index < 6 ? 0 : 1500 * (index - 5)),
               .size = px(100, 100),
               .wall_restitution = 500}};
  put(world, {.shape = ball(10),
              .position = {px(50), px(90) - index / 3 % 2 * 500},
              .velocity = {px(5), px(50) + index % 3 - 1}});
  return world;
}

World barely_bouncing(Rng& /*dice*/, int index) {
  World world{{.solver = first_solver_revision,
               .size = px(100, 100),
               .wall_restitution = 500,
               .bounce_threshold = 0}};
  put(world, {.shape = ball(10), .position = px(50, 90), .velocity = {0, index}});
  return world;
}

World dropped(Rng& rng, int index) {
  World world = room(rng);
  if (index % 2 == 1) {
    put(world, {.shape = crate(80, 40), .position = px(500, 580), .friction = 500});
  }
  world = after(world, 10);
  put(world, {.shape = rng.shape(px(5), px(30)),
              .position = px(500, 400) + rng.within(px(20)),
              .angle = turned(Angle{}, rng.pick({0, 0, 300'000, 9'000'000, 400'000'000})),
              .velocity = {rng.between(-px(20), px(20)), px(400)},
              .restitution = rng.between(300, 1000),
              .friction = rng.pick({0, 400})});
  return on_the_brink(world);
}

World barely_loaded(Rng& rng, int /*index*/) {
  World world = dropped(rng, 1);
  for (CachedContact& contact : world.contacts) {
    for (CachedPoint& point : contact.points) point.impulse = 1;
  }
  return world;
}

World cradle(Rng& rng, int index) {
  World world = empty_world(rng);
  const int32_t spacing = px(20) + rng.pick({0, 0, 30, 700});
  for (int i = 0; i < (index == 0 ? 19 : 4); ++i) {
    put(world, {.shape = ball(10),
                .position = {i * spacing, 0},
                .restitution = rng.pick({1000, 1000, 900})});
  }
  put(world, {.shape = ball(10),
              .position = px(-21, 0),
              .velocity = px(900, 0),
              .mass = rng.pick({1000, 1000, 5000}),
              .restitution = 1000});
  return world;
}

World pinched(Rng& rng, int index) {
  World world = room(rng);
  put(world, {.shape = index % 2 == 0 ? ball(10) : crate(20, 20),
              .position = px(500, 590),
              .friction = 500});
  put(world, {.shape = crate(90, 20),
              .position = px(501, 570),
              .velocity = px(30, 0),
              .mass = rng.pick({3000, 150'000, 400'000}),
              .friction = 500,
              .lock_rotation = true});
  return after(world, rng.between(2, 12));
}

World crushed(Rng& rng, int index) {
  World world = room(rng);
  const int lights = 1 + index % 2;
  for (int i = 0; i < lights; ++i) {
    put(world, {.shape = rng.one_in(2) ? ball(10) : crate(20, 20),
                .position = px(500, 590 - 20 * i),
                .friction = 500});
  }
  put(world, {.shape = crate(50, 50),
              .position = px(500, 574.5 - 20 * lights),
              .velocity = px(0, rng.pick({60, 500, 4000})),
              .mass = rng.pick({3999, 4000, 100'000, limits::mass})});
  return world;
}

World overlapping(Rng& rng, int index) {
  World world = empty_world(rng);
  put(world, {.type = index % 3 == 0 ? BodyType::fixed : BodyType::dynamic,
              .shape = index < 4 ? ball(10) : rng.shape(px(5), px(20))});
  if (index < 4) put(world, {.shape = ball(10), .position = {14'142, 14'142 - index}});
  for (int i = 0; index >= 4 && i <= index % 4; ++i) {
    put(world, {.shape = rng.shape(px(5), px(20)),
                .position = rng.within(px(20)),
                .angle = rng.angle(),
                .mass = rng.between(100, 9000)});
  }
  return world;
}

World creeping(Rng& /*dice*/, int index) {
  World world{{.solver = first_solver_revision,
               .gravity = px(0, 500),
               .size = px(100, 100),
               .sleep_speed = 0}};
  put(world, {.shape = ball(10), .position = px(50, 90)});
  world = after(world, 30);
  world.awake[0].velocity.x = std::array{19, -20, 99, -100, 100, 101}[index];
  return world;
}

World knocked_on(Rng& rng, int index) {
  World world = empty_world(rng);
  put(world,
      {.type = static_cast<BodyType>(index % 3), .shape = crate(2, 200), .position = px(30, 0)});
  put(world, {.shape = rng.shape(pixel, px(8)),
              .angle = rng.angle(),
              .mass = 100,
              .restitution = rng.pick({0, 1000})});
  put(world, {.shape = ball(10),
              .position = {px(-20), rng.between(-px(4), px(4))},
              .velocity = px(7900, 0),
              .mass = 50'000});
  return world;
}

// Each ball is just too far from the next to be in contact, and the first is about to be stopped.
World convoy(Rng& rng, int index) {
  World world{baseline_settings};
  const int32_t spacing = rng.between(px(21.1), px(24));
  put_static(world, {.shape = crate(2, 200), .position = px(12, 0)});
  for (int i = 0; i < 9; ++i) {
    put(world,
        {.shape = ball(10), .position = {-i * spacing, 0}, .velocity = px(900 + 300 * index, 0)});
  }
  return world;
}

// Two kinematic bodies each run at a ball that was knocked into their way.
World run_over(Rng& rng, int index) {
  World world{{.solver = first_solver_revision, .tick_rate = 30}};
  for (const int side : {-1, 1}) {
    put(world, {.type = BodyType::kinematic,
                .shape = index % 2 == 0 ? ball(20) : crate(40, 40),
                .position = px(150, 100 * side),
                .velocity = px(0, -side * rng.between(3000, 6000)),
                .spin = rad_per_s(20)});
  }
  put(world, {.shape = ball(6), .mass = 100, .restitution = 1000});
  put(world, {.shape = ball(10),
              .position = px(-17, 0),
              .velocity = px(rng.between(3000, 4000), 0),
              .mass = 50'000});
  return world;
}

// The sensor lies where the ball goes after its bounce, and nowhere near its free path.
World rebounding(Rng& rng, int /*index*/) {
  World world{{.solver = first_solver_revision, .size = px(400, 400), .wall_restitution = 1000}};
  put_static(world, {.shape = ball(2), .position = px(rng.between(365, 385), 250), .sensor = true});
  put(world, {.shape = ball(5), .position = px(375, 210), .velocity = px(4800, 4800)});
  return world;
}

// A long box bounces as it turns, among small sensors that move too.
World rebounding_among_movers(Rng& rng, int /*index*/) {
  World world{{.solver = first_solver_revision, .size = px(400, 400), .wall_restitution = 1000}};
  put(world, {.shape = crate(40, 4),
              .position = px(350, 210),
              .angle = rng.angle(),
              .velocity = px(4800, 2400),
              .spin = rng.between(-rad_per_s(90), rad_per_s(90))});
  for (int i = 0; i < 12; ++i) {
    put(world, {.type = BodyType::kinematic,
                .shape = crate(14, 2),
                .position = px(355, 240) + rng.within(px(45)),
                .angle = rng.angle(),
                .velocity = rng.within(px(2000)),
                .spin = rng.between(-rad_per_s(90), rad_per_s(90)),
                .sensor = true});
  }
  return world;
}

bool is_held_despite_a_deep_late_contact(World world) {
  stages::Scene scene;
  stages::fly(world, scene);
  stages::find_pairs(scene);
  stages::find_contacts(world, scene);
  const auto is_deep = [](const stages::Contact& contact) {
    return contact.time != Q20{} && contact.manifold.separation < -px(1.25);
  };
  if (std::none_of(scene.contacts.begin(), scene.contacts.end(), is_deep)) return false;
  stages::bounce(scene);
  stages::solve(scene);
  stages::plan_paths(scene);
  const Path planned = scene.movers()[0].moving.path;
  stages::guard(scene);
  return scene.movers()[0].moving.path != planned;
}

// Such shots are rare, so this tries until it has one.
World cornered(Rng& rng, int /*index*/) {
  for (int tries = 0; tries < 100'000; ++tries) {
    World world{{.solver = first_solver_revision, .tick_rate = 20}};
    put_static(world, {.shape = crate(2, 402), .position = px(200, 0)});
    put_static(world, {.shape = crate(402, 2), .position = px(0, 200)});
    put(world, {.shape = rng.shape(pixel, px(2)),
                .position = px(150, 150) + rng.within(px(40)),
                .angle = rng.angle(),
                .velocity = px(4000, 4000) + rng.within(px(1500)),
                .spin = rng.between(0, rad_per_s(2000)),
                .restitution = 1000});
    if (is_held_despite_a_deep_late_contact(world)) return world;
  }
  throw std::logic_error("no shot into the corner gives a deep, late contact");
}

World whirling(Rng& rng, int index) {
  World world{{.solver = first_solver_revision, .tick_rate = rng.pick({20, 30})}};
  const Shape shape = index % 4 == 3 ? ball(20) : crate(200, 4);
  put(world, {.type = index % 3 == 0 ? BodyType::dynamic : BodyType::kinematic,
              .shape = shape,
              .velocity = px(0, shape.is_circle() ? 3000 : 0),
              .spin = max_spin(outer_radius(shape)) / rng.between(1, 3),
              .mass = limits::mass});
  put(world, {.shape = rng.shape(px(2), px(6)),
              .position = {rng.between(px(10), px(24)), rng.between(px(30), px(60))}});
  if (index % 2 == 1) put_static(world, {.shape = crate(400, 2), .position = px(0, 105)});
  return world;
}

World sensing(Rng& rng, int index) {
  World world = empty_world(rng, {}, px(400, 400));
  world.settings.wall_restitution = 1000;
  put(world, {.type = static_cast<BodyType>(index % 3),
              .shape = index % 2 == 0 ? crate(4, 100) : ball(8),
              .position = px(index % 4 < 2 ? 390 : 340, 200),
              .sensor = true});
  put(world, {.type = index % 7 == 6 ? BodyType::kinematic : BodyType::dynamic,
              .shape = rng.shape(px(2), px(9)),
              .position = px(300, 200),
              .velocity = px(rng.pick({300, 4000, 7900}), 0)});
  return after(on_the_brink(world), index % 5 / 3);
}

World bereaved(Rng& rng, int /*index*/) {
  World world = after(crowded_world(rng, 9), 2);
  world.awake.erase(world.awake.begin());
  return world;
}

World crowded(Rng& rng, int index) { return after(crowded_world(rng, 7), index % 3); }

World extreme(Rng& rng, int index) { return after(extreme_world(rng, 4), index % 2); }

}  // namespace

std::vector<Situation> solver_situations() {
  return {
      {"threshold",
       "Impacts at the bounce threshold, and bounces that gravity would undo at once.",
       "physics.bounce",
       {"physics.impact"},
       12,
       at_the_threshold},
      {"barely",
       "A rebound of a single unit is a bounce.",
       "physics.bounce",
       {"physics.impact"},
       4,
       barely_bouncing},
      {"barely-loaded",
       "A support that carries a single unit takes a blow.",
       "physics.bounce",
       {"physics.bounce"},
       2,
       barely_loaded},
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
       "How much overlap a load explains, and which bodies are pinched.",
       "physics.room",
       {"physics.room", "physics.brake"},
       24,
       stacked},
      {"colliding",
       "A contact that has bounced, or is about to, is given room.",
       "physics.room",
       {"physics.room"},
       24,
       colliding},
      {"stacked",
       "One soft pass over a stack, in either order.",
       "physics.soft_pass",
       {"physics.soft-pass", "physics.solve-normal", "physics.solve-friction",
        "physics.solve-order"},
       30,
       stacked},
      {"pinched",
       "A deep contact stiffens, and the brake acts before the pass.",
       "physics.soft_pass",
       {"physics.soft-pass", "physics.substeps"},
       10,
       pinched},
      {"stacked",
       "Stacks from their first tick to rest, with the impulses of the last tick.",
       "physics.solve",
       {"physics.substeps", "physics.solve-order", "physics.rigid-pass", "physics.solved"},
       36,
       stacked},
      {"colliding",
       "Impacts that do not bounce, and bounces that the substeps must leave alone.",
       "physics.solve",
       {"physics.solved", "physics.substeps"},
       24,
       colliding},
      {"pinched",
       "A body under a heavy load resists turning, and its contact stiffens.",
       "physics.solve",
       {"physics.substeps", "physics.brake"},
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
       6,
       convoy},
      {"run-over",
       "A body is carried by the first kinematic body that would run through it, and by no other.",
       "physics.guard",
       {"physics.carry"},
       10,
       run_over},
      {"cornered",
       "A deep contact from later in the tick does not excuse a body from the guard.",
       "physics.guard",
       {"physics.guard", "physics.seams"},
       4,
       cornered},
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
      {"rebounding",
       "A sensor sees the leg after a bounce.",
       "physics.tick",
       {"physics.sensors"},
       6,
       rebounding},
      {"rebounding-among-movers",
       "Each leg of a bounce is swept against the same part of the sensor's own path.",
       "physics.tick",
       {"physics.sensors"},
       10,
       rebounding_among_movers},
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
}

}  // namespace actionnet::kit
