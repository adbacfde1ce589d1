#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "generator/scenes/standard_worlds.hpp"

namespace actionnet::bench {
namespace {

using namespace kit;

constexpr size_t chasers = 8;

// Eight players, and then the ball.
World soccer() {
  World world{{.solver = first_solver_revision,
               .size = px(1280, 720),
               .wall_restitution = 500,
               .wall_friction = 300}};
  const auto add = [&](Body body) {
    body.restitution = 500;
    body.friction = 300;
    put(world, body);
  };
  for (const int x : {320, 960}) {
    for (const int y : {144, 288, 432, 576}) {
      add({.shape = ball(25), .position = px(x, y), .mass = 6250, .drag = 1000});
    }
  }
  add({.shape = ball(15),
       .position = px(640, 360),
       .velocity = px(200, 130),
       .mass = 2250,
       .drag = 1000});
  for (const int x : {160, 640, 1120}) {
    for (const int y : {180, 540}) {
      add({.type = BodyType::fixed, .shape = crate(80, 40), .position = px(x, y)});
    }
  }
  return world;
}

void chase_the_ball(Engine& engine) {
  const Motion ball = engine.motion(chasers);
  for (size_t i = 0; i < chasers; ++i) {
    const Motion player = engine.motion(i);
    engine.accelerate(i, std::copysign(400, ball.x - player.x),
                      std::copysign(400, ball.y - player.y));
  }
}

// 2,000 elastic bodies from 2 to 1,000 px across, the small ones commonest, laid out in rows from
// the largest.
World mixed() {
  constexpr int count = 2000;
  constexpr double width = 4000;
  World world{{.solver = first_solver_revision, .wall_restitution = 1000, .bounce_threshold = 0}};
  SceneRandom random;
  double x = 0;
  double top = 0;
  double row_height = 0;
  for (int i = 0; i < count; ++i) {
    const double across = 2 * std::pow(500, 1 - std::pow(i / (count - 1.0), 0.35));
    const double room = 1.5 * across + 20;
    if (x + room > width) {
      top += std::exchange(row_height, 0);
      x = 0;
    }
    row_height = std::max(row_height, room);
    put(world, {.shape = i % 5 == 4 ? crate(across, across) : ball(across / 2),
                .position = px(x + room / 2, top + room / 2),
                .velocity = {px(random(301) - 150), px(random(301) - 150)},
                .mass = std::clamp(px(across / 20), limits::least_mass, limits::mass),
                .restitution = 1000});
    x += room;
  }
  world.settings.size = px(width, std::ceil(top + row_height));
  return world;
}

// A hundred swarms of 25, each in a pen of its own, from one end of the legal world to the other.
World sparse() {
  const World cluster = swarm_world(25);
  World world{{.solver = first_solver_revision, .bounce_threshold = 0}};
  const std::vector<Body> bodies = bodies_for_a_peer(cluster);
  for (int i = 0; i < 100; ++i) {
    const int row = i / 10;
    for (Body body : bodies) {
      body.position = body.position + px(-990'000 + 220'000 * (i % 10), -990'000 + 220'000 * row);
      put(world, body);
    }
  }
  return world;
}

// A swarm of 1,000 in which every tenth starts at top speed. They soon share it with the rest.
World bullets() {
  World world = swarm_world(1000);
  for (size_t i = 0; i < world.awake.size(); i += 10) {
    world.awake[i].velocity =
        along(rotation(degrees(static_cast<int32_t>(37 * i))), limits::speed - pixel);
  }
  return world;
}

// 100 bouncing movers among 5,000 static boxes.
World level() {
  World world{{.solver = first_solver_revision,
               .gravity = px(0, 500),
               .size = px(10'000, 5000),
               .wall_restitution = 900,
               .wall_friction = 300}};
  for (int i = 0; i < 5000; ++i) {
    const int row = i / 100;
    put_static(world, {.shape = crate(50, 20),
                       .position = px(25 + 100 * (i % 100) + 50 * (row % 2), 90 + 100 * row),
                       .restitution = 900,
                       .friction = 300});
  }
  SceneRandom random;
  for (int i = 0; i < 100; ++i) {
    Body body = swarm_body(i % 5 == 4);
    body.position = px(50 + 100 * i, 30);
    body.velocity.x = px(random(301) - 150);
    body.restitution = 900;
    body.friction = 300;
    put(world, body);
  }
  return world;
}

// 100 balls bounce beside 2,000 stacks of five boxes.
World resting() {
  World world{{.solver = first_solver_revision,
               .gravity = px(0, 500),
               .size = px(84'000, 600),
               .wall_friction = 500}};
  for (int i = 0; i < 100; ++i) {
    put(world, {.shape = ball(10), .position = px(20 + 30 * i, 100 + 3 * i), .restitution = 1000});
  }
  for (int i = 0; i < 10'000; ++i) {
    const int stack = i / 5;
    put(world, {.shape = crate(20, 20),
                .position = px(3100 + 40 * stack, 590 - 20 * (i % 5)),
                .friction = 500});
  }
  return world;
}

constexpr size_t ploughs = 20;

// The worst case for sleep: 20 balls are driven through a field of 10,000, so that in nearly every
// tick some wake and some fall asleep.
World stirred() {
  World world{{.solver = first_solver_revision, .size = px(10'000, 10'000)}};
  for (size_t i = 0; i < ploughs; ++i) {
    const auto lane = static_cast<double>(i);
    put(world, {.shape = ball(20),
                .position = px(100 + 103 * lane, 200 + 485 * lane),
                .mass = 4000,
                .drag = 5000});
  }
  SceneRandom random;
  for (int i = 0; i < 10'000; ++i) {
    const int row = i / 100;
    Body body = swarm_body(i % 5 == 4);
    body.position = {px(20 + 100 * (i % 100) + random(60)), px(20 + 100 * row + random(60))};
    body.drag = body.angular_drag = 5000;
    put(world, body);
  }
  return world;
}

void drive_the_ploughs(Engine& engine) {
  for (size_t i = 0; i < ploughs; ++i) engine.accelerate(i, 1500, 0);
}

}  // namespace

const std::vector<Scene>& all_scenes() {
  static const std::vector<Scene> scenes{
      {"soccer", soccer, 3600, chase_the_ball},
      {.name = "swarm-100", .make = [] { return swarm_world(100); }, .is_elastic = true},
      {.name = "swarm-1000", .make = [] { return swarm_world(1000); }, .is_elastic = true},
      {.name = "swarm-10000",
       .make = [] { return swarm_world(10'000); },
       .steps = 120,
       .is_elastic = true},
      {.name = "swarm-100000",
       .make = [] { return swarm_world(100'000); },
       .steps = 120,
       .has_peers = false,
       .is_elastic = true},
      {.name = "mixed", .make = mixed, .is_elastic = true},
      {.name = "sparse", .make = sparse, .is_elastic = true},
      {.name = "bullets", .make = bullets, .steps = 60, .is_elastic = true},
      {"level", level},
      {"pile", pile_world},
      {.name = "pyramid", .make = [] { return pyramid_world(); }, .stands_still = true},
      {.name = "resting", .make = resting, .sleeps = true},
      {.name = "stirred", .make = stirred, .before_step = drive_the_ploughs, .sleeps = true},
  };
  return scenes;
}

}  // namespace actionnet::bench
