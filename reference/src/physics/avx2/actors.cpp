// Actors, one at a time: those that do not move, and the few that are set aside.

#include <algorithm>

#include "scene.hpp"

namespace actionnet::avx2 {
namespace {

constexpr Body filler{.type = BodyType::fixed};

void resize(Actors& actors, size_t count) {
  const auto all = [count](auto&... tables) { (tables.resize(count), ...); };
  all(actors.poses, actors.forms, actors.courses, actors.turnings, actors.filters, actors.materials,
      actors.bounds, actors.starts, actors.ends, actors.marks);
}

int32_t traits_of(const Body& body) {
  // Revision 1 has two shapes, which the batches tell apart by this one bit.
  const int32_t shape = body.shape.is_circle() ? trait::round : 0;
  return shape | (is_dynamic(body) ? trait::dynamic : 0) | (is_static(body) ? trait::fixed : 0) |
         (body.sensor ? trait::sensor : 0) | (is_wall(body.id) ? trait::wall : 0);
}

void add_still(const Fixture& fixture, Actors& actors) {
  const Body& body = *fixture.body;
  const size_t at = actors.poses.size();
  resize(actors, at + 1);
  actors.poses[at] = {body.position, fixture.still.start.facing};
  actors.forms[at] = {body.shape.half, fixture.still.radius, traits_of(body)};
  actors.courses[at] = {{}, 0, is_dynamic(body) ? inner_radius(body.shape) : INT32_MAX};
  actors.turnings[at] = {0, 0, body.angle, 0};
  actors.filters[at] = {body.id, traits_of(body), body.layer, body.mask};
  actors.materials[at] = {body.mass, body.restitution, body.friction, turn_factor(body)};
  actors.bounds[at] = fixture.bounds;
  actors.starts[at] = actors.ends[at] = {};
  actors.marks[at] = 0;
}

}  // namespace

void index_level(Scene& scene) {
  const World& world = *scene.world;
  stages::begin_tick(world, scene.plain);
  Actors& actors = scene.actors;
  const Level& level = scene.plain.level;
  if (std::exchange(scene.level_edition, level.edition()) != level.edition()) {
    resize(actors, 0);
    add_still(fixture_of(filler), actors);
    for (const Fixture& fixture : level.fixtures()) add_still(fixture, actors);
    actors.first_mover = static_cast<uint32_t>(actors.poses.size());
  }
  actors.end_mover = actors.first_mover + static_cast<uint32_t>(world.awake.size());
  resize(actors, actors.end_mover);
  std::fill(actors.marks.begin() + actors.first_mover, actors.marks.end(), 0);
}

uint32_t visit_sleeper(uint32_t place, Scene& scene) {
  const uint32_t actor = scene.actors.end_mover + scene.plain.visited.add(place);
  if (actor == scene.actors.poses.size()) {
    add_still(fixture_of(scene.plain.level.sleepers().bodies()[place]), scene.actors);
  }
  return actor;
}

const Body& body_of(uint32_t actor, const Scene& scene) {
  if (actor >= scene.actors.end_mover) {
    return scene.plain.level.sleepers()
        .bodies()[scene.plain.visited[actor - scene.actors.end_mover]];
  }
  if (actor < scene.actors.first_mover) return *scene.plain.level.fixtures()[actor - 1].body;
  return scene.world->awake[actor - scene.actors.first_mover];
}

Moving moving_of(uint32_t actor, const Scene& scene) {
  const Actors& actors = scene.actors;
  const Form& form = actors.forms[actor];
  const Turning& turning = actors.turnings[actor];
  const Shape shape{(form.traits & trait::round) != 0 ? ShapeKind::circle : ShapeKind::box, 0,
                    form.half};
  return {{shape, actors.poses[actor].centre, actors.poses[actor].facing},
          turning.from,
          form.radius,
          {actors.courses[actor].move, int64_t{turning.high} * q20_one + turning.low}};
}

void set_path(uint32_t actor, const Path& path, Scene& scene) {
  Turning& turning = scene.actors.turnings[actor];
  turning.high = narrow(path.turn / q20_one);
  turning.low = narrow(path.turn % q20_one);
  scene.actors.courses[actor].move = path.move;
  scene.actors.courses[actor].swing = swing_of(moving_of(actor, scene));
}

}  // namespace actionnet::avx2
