// Worlds in which a body wakes or falls asleep, or only just does not.

#include <array>

#include "actionnet/internal/physics/sleep.hpp"
#include "generator/cases/physics/situations.hpp"

namespace actionnet::kit {
namespace {

// All but the last, which is the one that moves.
World with_the_rest_asleep(World world) {
  std::vector<BodyId> ids;
  for (const Body& body : world.awake) ids.push_back(body.id);
  ids.pop_back();
  put_to_sleep(world, ids);
  return world;
}

// In one more still tick each would have waited long enough.
World drowsy(World world) {
  for (Body& body : world.awake) {
    body.idle = static_cast<uint8_t>(ticks_to_sleep(world.settings) - 1);
  }
  return world;
}

// A column whose links are a unit either side of their bounds' touching. Under gravity the bounds
// of a body that wakes reach further down.
World approached(Rng& rng, int index) {
  World world{{.solver = first_solver_revision, .gravity = px(0, index % 3 == 2 ? 720 : 0)}};
  const int32_t fall = index % 3 == 2 ? 100 : 0;
  std::array<int32_t, 4> ys{};
  for (size_t i = 1; i < ys.size(); ++i) {
    ys[i] = ys[i - 1] + px(11) + fall + (rng.one_in(4) ? 1 : 0);
  }
  for (const size_t i : {2, 1, 3, 0}) {
    put(world, {.type = i > 0 && rng.one_in(8) ? BodyType::kinematic : BodyType::dynamic,
                .shape = ball(5),
                .position = {0, ys[i]},
                .mask = rng.one_in(12) ? 0 : all_layers,
                .sensor = rng.one_in(6)});
  }
  return with_the_rest_asleep(world);
}

// A frictionless ball slides along the floor at about the limit, or floats at the least speed.
World nearly_still(Rng& /*dice*/, int index) {
  const bool floats = index >= 10;
  World world{{.solver = first_solver_revision,
               .tick_rate = index % 2 == 0 ? 60 : 21,
               .gravity = px(0, floats ? 0 : 500),
               .size = px(100, 100),
               .sleep_speed = 0}};
  put(world, {.shape = ball(10), .position = px(50, floats ? 50 : 90)});
  world = drowsy(after(world, 40));
  world.settings.sleep_speed = index == 15 ? 0 : index == 2 ? 480 : 500;
  Body& body = world.awake[0];
  body.velocity.x = std::array{470, 470, -479, 499, 499, -500, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}[index];
  body.spin = std::array{0, 0, 0, 0, 0, 0, 3270, -3277, 0, 0, 0, 7, 3, 0, 0, 0}[index];
  if (index == 8) body.position.y += px(1);
  if (index == 9 || index == 13) body.idle = static_cast<uint8_t>(body.idle - 1);
  if (index == 14) body.idle = limits::idle;
  return world;
}

// Neighbours of every kind, of which one has not been still for long enough.
World neighbours(Rng& rng, int /*index*/) {
  World world = empty_world(rng);
  for (int i = 0; i < 6; ++i) {
    put(world, {.type = static_cast<BodyType>(rng.pick({0, 0, 0, 1, 2})),
                .shape = crate(10, 10),
                .position = {px(11 * i) + (rng.one_in(8) ? 1 : 0), 0},
                .sensor = rng.one_in(5)});
  }
  put(world, {.shape = crate(10, 10), .position = px(-11, 0)});
  world = drowsy(world);
  world.awake[rng.between(1, static_cast<int32_t>(world.awake.size())) - 1].idle = 0;
  return world;
}

// A stack in a sensor goes to sleep, sleeps, or is woken.
World slumbering(Rng& rng, int index) {
  World world = room(rng);
  put(world, {.type = static_cast<BodyType>(1 + index % 2),
              .shape = ball(30),
              .position = px(480, 560),
              .sensor = true});
  for (int level = 0; level < 3; ++level) {
    put(world, {.shape = crate(40, 40), .position = px(500, 580 - 40 * level), .friction = 500});
  }
  for (World next = after(world, 1); next.sleepers.all().empty(); next = after(next, 1)) {
    world = next;
  }
  if (index < 2) return world;
  world = after(world, 1);
  if (index >= 4) {
    put(world, {.shape = ball(5), .position = px(540, 500), .velocity = px(-5000, 0)});
  }
  return world;
}

// The sensor and its visitor have been parted, and one of them or both are asleep.
World parted(Rng& rng, int index) {
  World world = empty_world(rng);
  const Pair pair{put(world, {.type = BodyType::kinematic, .sensor = true}),
                  put(world, {.position = px(50, 0)})};
  world.overlaps = {pair};
  if (index != 0) put_to_sleep(world, std::array{pair.a});
  if (index != 1) put_to_sleep(world, std::array{pair.b});
  return world;
}

World knocked_at_a_sleeper(Rng& rng, int index) {
  World world = empty_world(rng);
  put(world, {.type = index % 3 == 2 ? BodyType::kinematic : BodyType::dynamic,
              .shape = crate(2, 200),
              .position = px(40, 0),
              .sensor = index % 4 == 3});
  put(world, {.shape = rng.shape(px(3), px(8)), .mass = 100, .restitution = 1000});
  put(world, {.shape = ball(10),
              .position = px(-19, 0),
              .velocity = px(std::min(38 * world.settings.tick_rate, 3900), 0),
              .mass = 50'000});
  return with_the_rest_asleep(world);
}

}  // namespace

std::vector<Situation> sleep_situations() {
  return {{"approached",
           "Waking passes from body to body, as far as their bounds overlap and they can meet.",
           "physics.flight",
           {"physics.wake"},
           30,
           approached},
          {"nearly-still",
           "Speeds, spins, paths and counts on either side of falling asleep.",
           "physics.tick",
           {"physics.doze", "physics.finish"},
           16,
           nearly_still},
          {"neighbours",
           "One restless body keeps its group awake, and no other.",
           "physics.tick",
           {"physics.doze"},
           20,
           neighbours},
          {"slumbering",
           "Sleepers keep their contacts and overlaps, and give no events.",
           "physics.tick",
           {"physics.sleep", "physics.contact-events", "physics.sensors"},
           8,
           slumbering},
          {"parted",
           "An overlap is looked at again if either of its bodies is awake.",
           "physics.tick",
           {"physics.sensors", "physics.sleep"},
           3,
           parted},
          {"knocked-at-a-sleeper",
           "The guard and the sensors know of a sleeper that a free path did not reach.",
           "physics.tick",
           {"physics.sleep", "physics.guard"},
           12,
           knocked_at_a_sleeper}};
}

}  // namespace actionnet::kit
