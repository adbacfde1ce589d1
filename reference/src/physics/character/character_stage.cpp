// [character.tick] In the solver a character is an ordinary dynamic body, so it has weight, pushes
// and is pushed. Then its path and its velocity are replaced by those of move and slide.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/base/sorted.hpp"
#include "slide.hpp"

namespace actionnet::stages {
namespace {

// [character.recover]
constexpr int recovery_passes = 6;
constexpr int32_t longest_shove_by_mover = pixel;

// [character.record]
bool can_walk(const Body& body) { return is_dynamic(body) && body.lock_rotation && !body.sensor; }

// [character.flight]
bool is_grounded(const Character& character, Vec2 velocity) {
  return character.floor && project(velocity, character.settings.up) <= rest_speed;
}

// [character.push] It leans on a dynamic body with the speed that would bring both to its own, but
// with no more than its strength gives in a tick.
Vec2 limit_push(const World& world, const Body& body, const Character& character, Vec2 velocity) {
  const Body* wall = find_body(world, character.wall.body);
  if (wall == nullptr || !is_dynamic(*wall)) return velocity;
  int64_t closing = project(wall->velocity - velocity, character.wall.normal);
  // Another character's velocity is only its wish. If each gave way to the other's, both would
  // back off, and the one that moves first would win.
  if (find_character(world, wall->id) != nullptr) {
    closing = std::min(closing, project(-velocity, character.wall.normal));
  }
  if (closing <= 0) return velocity;
  const int64_t most = div_trunc(character.settings.push_force * per_mille,
                                 int64_t{body.mass} * world.settings.tick_rate);
  const int64_t needed = div_trunc(closing * (body.mass + wall->mass), body.mass);
  const int64_t lean = std::min({needed, most, int64_t{limits::speed}});
  return velocity + along(character.wall.normal, closing - lean);
}

// [character.snap]
int32_t snap_distance(const Walker& walker) {
  const CharacterSettings& settings = walker.record.settings;
  return std::max(settings.snap_length, settings.step_height);
}

// [character.snap]
bool snap(Walker& walker, int64_t stride, Q20 when) {
  const int32_t distance = narrow(snap_distance(walker) + 2 * (std::abs(stride) + skin));
  const std::optional<Obstacle> floor = cast_down(walker, walker.centre, distance, when);
  if (!floor) return false;
  walker.centre = walker.centre + path_until({along(-walker.up(), distance)}, floor->fraction).move;
  walker.floor = floor;
  return true;
}

// [character.recover] What stands still has the last word, so nothing pushes it through a wall.
void recover(Walker& walker, Q20 when) {
  for (int pass = 0; pass < recovery_passes; ++pass) {
    const std::optional<Obstacle> deepest =
        deepest_obstacle(walker, when, pass >= recovery_passes / 2);
    if (!deepest) return;
    const int32_t depth = skin - deepest->separation;
    const bool is_firm = is_at_rest(*deepest->actor);
    walker.centre =
        walker.centre +
        along(deepest->normal, is_firm ? depth : std::min(depth, longest_shove_by_mover));
    const SurfaceKind kind = kind_of(walker, walker.centre, *deepest);
    if (kind != SurfaceKind::floor) {
      touch(walker, *deepest, kind);
    } else if (!walker.floor && project(walker.velocity, walker.up()) <= rest_speed) {
      land(walker, *deepest);
    }
  }
}

// [character.substep]
void run_substep(Walker& walker, Vec2 gain, const Substep& substep) {
  if (walker.floor && project(walker.velocity + gain, walker.up()) > rest_speed) {
    leave_floor(walker);
  }
  const Vec2 before = walker.velocity;
  walker.velocity = limit_speed(before + gain, limits::speed);
  if (walker.floor) land(walker, *walker.floor);
  const Vec2 sum = before + walker.velocity;
  const Vec2 wish{substep.part_of(div_trunc(sum.x, 2)), substep.part_of(div_trunc(sum.y, 2))};

  const bool was_on_floor = walker.floor.has_value();
  slide(walker, wish, substep);
  const Q20 when = substep.interval.to;
  if (was_on_floor && !snap(walker, project(wish, walker.side()), when)) leave_floor(walker);
  recover(walker, when);
}

// [character.tick]
void walk(Walker& walker) {
  const Scene& scene = walker.scene;
  const int32_t count = substep_count(scene);
  if (walker.record.floor) {
    walker.floor = cast_down(walker, walker.centre, snap_distance(walker) + 5 * skin, Q20{});
  }
  for (int32_t k = 0; k < count; ++k) {
    const Vec2 gain = walker.actor.gain.linear;
    run_substep(walker, {narrow(portion(gain.x, k, count)), narrow(portion(gain.y, k, count))},
                {{ratio(k, count), ratio(k + 1, count)},
                 scene.phase * count + k,
                 count * scene.settings.tick_rate});
  }
}

// [character.solved] The solver has moved it, and it only looks for what it touches.
void follow_solver(Walker& walker) {
  walker.centre = walker.centre + walker.actor.moving.path.move;
  walker.velocity = limit_speed(walker.actor.end.linear, limits::speed);
  walker.record.wall = deepest_surface(walker, SurfaceKind::wall);
  walker.record.ceiling = deepest_surface(walker, SurfaceKind::ceiling);
  if (!walker.has_up()) return;
  const std::optional<Obstacle> floor = cast_down(walker, walker.centre, 5 * skin, end_of_tick);
  if (!floor || project(walker.velocity - surface_velocity(*floor), floor->normal) > pixel) return;
  land(walker, *floor);
}

// [character.tick] The solver would press a character that does not fit into its floor, and shoot
// it out of the end of the gap.
bool is_wedged(const Actor& actor, Scene& scene) {
  if (!actor.exit) return false;
  return std::any_of(scene.contacts.begin(), scene.contacts.end(), [&](const Contact& contact) {
    return &scene.b(contact) == &actor && !is_dynamic(*scene.a(contact).body) &&
           project(raw(contact.manifold.normal), actor.exit->surface.normal) < -q20_one / 2;
  });
}

// [character.tick]
void move_character(Actor& actor, Character& record, Scene& scene) {
  Walker walker{actor, record, scene, actor.moving.start.centre, actor.own_velocity};
  record.wall = record.ceiling = {};
  if (actor.jointed || (actor.buried && !is_wedged(actor, scene))) {
    follow_solver(walker);  // [character.solved]
  } else {
    walk(walker);
  }
  record.floor = {};
  record.floor_velocity = {};
  if (const std::optional<Obstacle>& floor = walker.floor) {
    record.floor = {floor->proxy.body->id, floor->proxy.collider(), floor_normal(walker, *floor)};
    record.floor_velocity = surface_velocity(*floor);
  }
  actor.moving.path = {walker.centre - actor.moving.start.centre};
  actor.mean = actor.end = {walker.velocity + record.floor_velocity};
  actor.own_velocity = walker.velocity;
  actor.bounced = false;
  involve(actor, scene);
}

}  // namespace

// [character.flight]
void launch_character(Actor& actor, const World& world) {
  const Character* character = find_character(world, actor.body->id);
  if (character == nullptr || !can_walk(*actor.body)) return;
  actor.is_character = true;
  Vec2 velocity = actor.own_velocity = actor.start.linear;
  if (is_grounded(*character, velocity)) {
    velocity =
        along(perp(character->floor.normal), project(velocity, perp(character->settings.up)));
  }
  velocity = limit_push(world, *actor.body, *character, velocity + character->floor_velocity);
  actor.start.linear = limit_speed(velocity, limits::speed);
  actor.gain.linear =
      limit_speed(actor.start.linear + actor.gain.linear, limits::speed) - actor.start.linear;
}

// [character.contacts] Without this it would hover on its skin, and put no weight on anything.
void close_skins(Scene& scene) {
  for (Contact& contact : scene.contacts) {
    if (!scene.a(contact).is_character && !scene.b(contact).is_character) continue;
    for (ManifoldPoint& point : contact.manifold.points) {
      if (point.gap > 0) point.gap = std::max(point.gap - 2 * skin, 0);
    }
  }
}

// [character.tick]
void move_characters(World& world, Scene& scene) {
  if (world.characters.empty()) return;
  for (Character& record : world.characters) {
    Actor* actor = find_key(scene.movers(), record.body);
    if (actor != nullptr && actor->is_character) move_character(*actor, record, scene);
  }
  update_pairs(scene);
}

}  // namespace actionnet::stages
