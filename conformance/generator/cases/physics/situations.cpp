#include "generator/cases/physics/situations.hpp"

#include "actionnet/physics/collision_manager.hpp"

namespace actionnet::kit {

std::vector<Situation> all_situations() {
  std::vector<Situation> all = contact_situations();
  for (const Situation& situation : solver_situations()) all.push_back(situation);
  for (const Situation& situation : sleep_situations()) all.push_back(situation);
  return all;
}

World after(World world, int ticks) {
  CollisionManager collisions;
  for (; ticks > 0; --ticks) collisions.step(world);
  return world;
}

World on_the_brink(World world) {
  CollisionManager collisions;
  for (int ticks = 0; ticks < 600; ++ticks) {
    World next = world;
    if (!collisions.step(next).empty()) break;
    world = next;
  }
  return world;
}

World empty_world(Rng& rng, Vec2 gravity, Vec2 size) {
  World world{{.solver = first_solver_revision,
               .tick_rate = rng.pick({20, 30, 60, 60, 60, 77, 144, 240}),
               .gravity = gravity,
               .size = size}};
  world.phase = rng.between(0, world.settings.tick_rate - 1);
  return world;
}

World room(Rng& rng) {
  World world = empty_world(rng, px(0, 500), px(1000, 600));
  world.settings.wall_friction = 500;
  return world;
}

World colliding(Rng& rng, int index) {
  World world = empty_world(rng, index % 4 == 0 ? px(0, 900) : Vec2{});
  for (const int side : {-1, 1}) {
    put(world, {.type = side < 0 && index % 5 == 4 ? BodyType::kinematic : BodyType::dynamic,
                .shape = rng.shape(px(8), px(30)),
                .position = {px(50 * side), rng.between(-px(8), px(8))},
                .angle = index % 3 == 0 ? Angle{} : rng.angle(),
                .velocity = {-side * rng.between(px(60), px(index % 2 == 0 ? 300 : 7000)), 0},
                .spin = index % 3 == 0 ? 0 : rng.between(-rad_per_s(9), rad_per_s(9)),
                .mass = rng.pick({100, 1000, 1000, 2345, limits::mass}),
                .restitution = rng.pick({0, 0, 333, 1000}),
                .friction = rng.pick({0, 300, 777, limits::friction})});
    if (rng.one_in(6)) world.awake.back().spin = 0;
    world.awake.back().lock_rotation = world.awake.back().spin == 0 && rng.one_in(3);
  }
  return on_the_brink(world);
}

World stacked(Rng& rng, int index) {
  World world = room(rng);
  for (int level = 0; level < 1 + index % 3; ++level) {
    put(world, {.shape = rng.one_in(4) ? ball(20) : crate(40, 40),
                .position = {px(500) + rng.between(-px(9), px(9)), px(580 - 40 * level)},
                .velocity = {rng.pick({0, 0, px(40)}), 0},
                .mass = rng.between(500, 1900),
                .friction = rng.pick({0, 500, 900})});
  }
  return after(world, rng.pick({0, 1, 2, 5, 40}));
}

}  // namespace actionnet::kit
