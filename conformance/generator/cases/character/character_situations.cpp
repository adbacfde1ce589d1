#include "actionnet/physics/collision_manager.hpp"
#include "generator/cases/shapes/shape_situations.hpp"

namespace actionnet::kit {
namespace {

// It is 12 px wide and 20 px tall, and its feet are a skin above `feet`.
BodyId put_walker(Rng& rng, World& world, Vec2 feet, const CharacterSettings& settings = {}) {
  const Body body{.shape = rng.pick({crate(12, 20), Shape::capsule(px(6), px(10))}),
                  .position = feet - px(0, 10.02)};
  const BodyId id =
      rng.one_in(5) ? put(world, body, {slab(10, 12, 1, -4), {Outline::circle(px(6)), px(0, 4)}})
                    : put(world, body);
  if (const Refusal refusal = set_character(world, id, settings)) panic(refusal->message);
  return id;
}

void steer(World& world, BodyId id, int32_t sideways, std::optional<int32_t> down = {}) {
  Body body = *find_body(world, id);
  body.velocity = limit_speed({sideways, down.value_or(body.velocity.y)}, limits::speed);
  static_cast<void>(replace_motion(world, body));
}

// It walks as a game makes it, and stops just before some tick in which what it touches changes.
World walking(Rng& rng, World world, BodyId id, int32_t speed) {
  CollisionManager collisions;
  const auto surfaces = [&](const World& now) {
    const Character& record = *find_character(now, id);
    return std::tuple{record.floor, record.wall, record.ceiling};
  };
  int changes = rng.pick({1, 2, 2, 2, 3});
  for (int ticks = world.settings.tick_rate / 2; ticks > 0; --ticks) {
    steer(world, id, speed);
    World next = world;
    collisions.step(next);
    if (surfaces(next) != surfaces(world) && --changes == 0) break;
    world = next;
  }
  world = after(world, rng.pick({0, 0, 0, 1}));
  steer(world, id, speed);
  return world;
}

int32_t any_speed(Rng& rng) { return px(rng.pick({60, 150, 400, 1500})); }

World on_slopes(Rng& rng, int index) {
  World world = later_world(rng);
  const Vec2 slope =
      along(rotation(degrees(std::array{-20, -45, -46, -70, 20, 45, 60, -90}[index % 8])), px(40));
  put_level(world, {{Outline::chain({px(-40, 0), {}, slope, slope + px(40, 0)})}});
  const BodyId id = put_walker(rng, world, px(-12, 0), {.snap_length = px(rng.pick({0, 2, 9}))});
  return walking(rng, world, id, any_speed(rng));
}

World up_to_a_roof(Rng& rng, int index) {
  World world = later_world(rng);
  const int32_t way = index % 2 == 0 ? 1 : -1;
  const int32_t tilt = std::array{0, -10, 10}[index / 2 % 3];
  put_level(world, {{Outline::chain({px(-40 * way, 0), {}, px(120 * way, -60)})},
                    {Outline::chain({px(-40 * way, -40), px(120 * way, tilt - 40)})}});
  const BodyId id = put_walker(rng, world, px(-12 * way, 0), {});
  CollisionManager collisions;
  for (int ticks = world.settings.tick_rate; ticks > 0; --ticks) {
    steer(world, id, px(150 * way));
    collisions.step(world);
  }
  steer(world, id, px(150 * way));
  return world;
}

World at_a_step(Rng& rng, int index) {
  World world = later_world(rng);
  const int32_t height = rng.pick({px(2), px(5), px(5) + 30, px(8)});
  put_level(world, {slab(120, 8, 0, 4)});
  put_level(world, {{.outline = Outline::box(px(20), px(10)),
                     .offset = {px(20), px(10) - height},
                     .rounding = rng.pick({0, 0, px(1)})}});
  if (index % 4 == 3) put_level(world, {slab(60, 4, 0, -26)});
  const bool descends = index % 3 == 2;
  const BodyId id = put_walker(rng, world, descends ? Vec2{px(4), -height} : px(-12, 0),
                               {.step_height = px(rng.pick({5, 5, 0}))});
  return walking(rng, world, id, descends ? -any_speed(rng) : any_speed(rng));
}

World on_a_mover(Rng& rng, int index) {
  World world = later_world(rng);
  Collider deck = slab(40, 6, 0, 3);
  deck.surface_speed = rng.pick({0, 0, px(80)});
  deck.one_way = rng.one_in(4);
  put(world,
      {.type = BodyType::kinematic,
       .velocity = rng.within(px(rng.pick({0, 90, 600}))),
       .spin = rng.pick({0, 0, rad_per_s(1)})},
      {deck});
  const BodyId id = put_walker(rng, world, {px(rng.pick({0, 17})), px(rng.pick({0, -3}))});
  world = walking(rng, world, id, px(rng.pick({0, 100, -100})));
  if (index % 3 == 0) steer(world, id, px(20), -px(300));
  return world;
}

World jumping(Rng& rng, int index) {
  World world = later_world(rng);
  Collider roof = slab(60, 4, 0, -28);
  roof.angle = degrees(rng.pick({0, 0, 25, 60}));
  roof.one_way = index % 3 == 0;
  put_level(world, {slab(120, 8, 0, 4), roof, slab(8, 60, 14, -30)});
  const BodyId id = put_walker(rng, world, {});
  world = after(world, 1);
  steer(world, id, 0, -px(rng.pick({150, 400, 2000})));
  return walking(rng, world, id, px(rng.pick({0, 100})));
}

World in_a_corner(Rng& rng, int index) {
  World world = later_world(rng);
  const std::array<std::vector<Vec2>, 3> corners{{{px(-30, -60), px(0, 14), px(30, -60)},
                                                  {px(-40, 0), px(50, 0), px(-20, -45)},
                                                  {px(9, 40), px(12, -24), px(-40, -30)}}};
  Body level{.type = BodyType::kinematic, .velocity = rng.within(px(rng.pick({0, 0, 80})))};
  put(world, level, {{Outline::chain(corners[index % 3])}});
  const BodyId id = put_walker(rng, world, px(0, index % 3 == 0 ? -4 : 0));
  steer(world, id, 0, index % 3 == 2 ? -px(400) : 0);
  return walking(rng, world, id, px(rng.pick({0, 200, 200})));
}

World from_above(Rng& rng, int /*index*/) {
  World world = later_world(rng, {});
  put_level(world,
            {{Outline::chain({px(-40, 4), px(14, rng.pick({4, 9})), px(rng.pick({14, 0}), -40)})}});
  const BodyId id = put_walker(rng, world, {}, {.up = {}});
  steer(world, id, 0, any_speed(rng));
  return walking(rng, world, id, any_speed(rng));
}

World at_a_crate(Rng& rng, int index) {
  World world = later_world(rng);
  put_level(world, {slab(200, 8, 0, 4)}, 500);
  const BodyId id = put_walker(rng, world, {}, {.push_force = px(rng.pick({0, 5000, 900'000}))});
  if (index % 4 == 0) {
    put_walker(rng, world, px(14, 0));
  } else {
    put(world, {.shape = crate(16, 16),
                .position = px(16, -8),
                .mass = rng.pick({300, 4000, 90'000}),
                .friction = 500});
  }
  return after(walking(rng, world, id, px(120)), index % 2);
}

World squeezed(Rng& rng, int index) {
  World world = later_world(rng);
  put_level(world, {slab(200, 8, 0, 4), slab(8, 40, 11, -20)});
  const BodyId id = put_walker(rng, world, {0, rng.pick({0, 10, 600})});
  const bool is_above = index % 3 == 0;
  put(world, {.type = rng.pick({BodyType::dynamic, BodyType::kinematic}),
              .shape = crate(12, 12),
              .position = is_above ? px(0, -26) : px(-12, -8),
              .velocity = is_above ? px(0, 30) : Vec2{any_speed(rng), 0},
              .mass = 30'000});
  return after(walking(rng, world, id, 0), index % 3);
}

World moved_by_the_solver(Rng& rng, int index) {
  World world = later_world(rng);
  const BodyId ground = put_level(world, {slab(200, 40, 0, 20)});
  const BodyId id = put_walker(rng, world, px(0, index % 2 == 0 ? 9 : 0));
  if (index % 2 == 1) {
    Joint rope =
        distance_joint(*find_body(world, ground), *find_body(world, id), px(0, -60), px(0, -10));
    std::tie(rope.limited, rope.upper, rope.collide) =
        std::tuple{true, rope.rest + rng.pick({-300, 5000}), true};
    put(world, rope);
  }
  const Vec2 velocity{px(rng.pick({0, 50})), rng.pick({0, -px(40)})};
  steer(world, id, velocity.x, velocity.y);
  return after(world, rng.between(0, 3));
}

World busy_characters(Rng& rng, int index) {
  return after(busy_world(rng, 3, Reach::character), index % 4 * 4);
}

World extreme_characters(Rng& rng, int index) {
  return after(extreme_busy_world(rng, 3, Reach::character), index % 3);
}

}  // namespace

std::vector<Situation> character_situations() {
  return {
      {"slopes",
       "It meets the foot or the brow of a slope.",
       "character.move",
       {"character.slide", "character.cast", "character.surfaces", "character.snap"},
       32,
       on_slopes},
      {"steps",
       "It walks up to a step, or off one.",
       "character.move",
       {"character.step", "character.surfaces"},
       28,
       at_a_step},
      {"carry",
       "It lands on, rides or leaves a floor that moves.",
       "character.move",
       {"character.carry", "character.land"},
       24,
       on_a_mover},
      {"flight",
       "It has the velocity of its floor in the solver.",
       "shapes.flight",
       {"character.flight"},
       8,
       on_a_mover},
      {"jump",
       "It jumps at a wall, a ceiling or a one-way platform.",
       "character.move",
       {"character.touch", "character.substep"},
       24,
       jumping},
      {"corner",
       "It is in a pit, a wedge or the corner of a roof.",
       "character.move",
       {"character.corner", "character.snap"},
       24,
       in_a_corner},
      {"ramp",
       "It walks up a ramp, to the left or the right, until a roof stops it.",
       "character.move",
       {"character.corner"},
       6,
       up_to_a_roof},
      {"above",
       "It has no up, and slides along walls.",
       "character.move",
       {"character.slide", "character.corner"},
       10,
       from_above},
      {"push",
       "It leans on a crate or on another character.",
       "shapes.flight",
       {"character.push"},
       16,
       at_a_crate},
      {"skin",
       "Its contacts close its skin.",
       "shapes.contacts",
       {"character.contacts"},
       6,
       at_a_crate},
      {"recover",
       "Something presses it into a wall or its floor.",
       "character.move",
       {"character.recover"},
       18,
       squeezed},
      {"solved",
       "It is buried, or on a rope.",
       "character.move",
       {"character.solved"},
       10,
       moved_by_the_solver},
      {"busy",
       "Any characters among any bodies.",
       "shapes.tick",
       {"character.tick"},
       16,
       busy_characters},
      {"extreme",
       "Nearly every number is at a limit.",
       "shapes.tick",
       {"character.tick"},
       20,
       extreme_characters},
  };
}

}  // namespace actionnet::kit
