// [physics.guard] Continuous collision detection (CCD), which the specification calls the guard. It
// is the last defence against tunnelling. Contacts were found along free paths and solved as
// straight lines, so a body that was knocked off its path, or that turns fast, can still be on its
// way through something. The guard cuts such a path short and leaves the velocity for the next
// tick's contact.

#include <algorithm>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// Parting pushes a tangled body deeper into its other neighbours for a while. Held back, it would
// jam.
void mark_tangled(Scene& scene) {
  scene.each_contact(scene.order, [&](const Contact& contact, Actor& a, Actor& b) {
    if (contact.time != Q20{}) return;  // A manifold from later may be deep in a borrowed face.
    if (!is_tangled(-contact.manifold.separation, depth_limit(contact.pair, scene))) return;
    b.tangled = true;
    (is_dynamic(*a.body) ? a.tangled : b.buried) = true;
  });
}

// Without its points, if the narrow phase has kept the rest.
Manifold manifold_at_start(const ActorPair& pair, const Proxy& a, const Proxy& b) {
  if (pair.gap) return {pair.gap->normal, pair.gap->separation};
  ACTIONNET_TRACE(about(pair.ids));
  return collide(a.moving.start, b.moving.start);
}

// [physics.guard] Whether the pair is let through, or left to position correction.
bool is_unguarded(const ActorPair& pair, const Scene& scene) {
  const Actor& a = scene.actors[pair.a];
  const Actor& b = scene.actors[pair.b];
  // [shapes.passing]
  if (pair.piece_a != nullptr && is_passing(*pair.piece_a, b, scene)) return true;

  // [shapes.exit]
  if (b.exit && !is_dynamic(*a.body)) return is_behind_exit(scene.proxy_a(pair), b);

  return b.buried || (is_dynamic(*a.body) && (a.tangled || b.tangled));
}

// [physics.guard] The last time at which the pair is known to be within its depth limit, if it
// goes past that limit.
std::optional<Q20> last_safe_time(const ActorPair& pair, const Scene& scene) {
  const Proxy a = scene.proxy_a(pair);
  const Proxy b = scene.proxy_b(pair);
  if (a.body->sensor || is_unguarded(pair, scene)) return std::nullopt;
  const int32_t limit = depth_limit(pair, scene);
  const Manifold at_start = manifold_at_start(pair, a, b);
  const int32_t depth = -at_start.separation;
  ACTIONNET_TRACE(about(pair.ids); note("physics.guard", "depth_limit depth", limit, depth));
  if (is_tangled(depth, limit)) return std::nullopt;
  // [joints.guard] A joint can press harder than a contact bears. Held back, a limb would jam.
  const bool is_jointed = scene.actors[pair.a].jointed || scene.actors[pair.b].jointed;
  if (is_jointed && is_dynamic(*a.body) && depth > 0) return std::nullopt;

  const std::optional<SweepHit> hit =
      sweep(a.moving, b.moving,
            {.target_depth = limit / 2, .min_advance = limit / 4, .limit = std::max(limit, depth)},
            at_start);
  // [shapes.one-way]
  if (hit && !is_solid(a, b, at_start.separation, hit->manifold.normal)) return std::nullopt;

  return hit ? std::optional{hit->before} : std::nullopt;
}

// [physics.carry] The path of a body that rides on `carrier` from `time` on.
Path carried_path(const Moving& rider, const Moving& carrier, Q20 time) {
  const Path own = path_until(rider.path, time);
  const Path before = path_until(carrier.path, time);
  const int64_t turn = is_round(carrier.start.shape) ? 0 : carrier.path.turn - before.turn;
  const Vec2 lever = rider.start.centre + own.move - (carrier.start.centre + before.move);
  const Vec2 swung = rotate(lever, rotation(turned(Angle{}, turn))) - lever;
  ACTIONNET_TRACE(note("physics.carry", "t own done turn lever", time, own, before, turn, lever));
  return {own.move + (carrier.path.move - before.move) + swung, own.turn};
}

// [physics.carry] Nothing holds a kinematic body back, so what it would run through goes with it.
bool carry_once(Scene& scene) {
  bool any = false;
  for (const ActorPair& pair : scene.pairs) {
    const Actor& carrier = scene.actors[pair.a];
    Actor& rider = scene.actors[pair.b];
    if (carrier.body->type != BodyType::kinematic || rider.carried) continue;
    if (const std::optional<Q20> time = last_safe_time(pair, scene)) {
      const Vec2 own_move = rider.moving.path.move;  // [joints.tow]
      rider.moving.path = carried_path(rider.moving, carrier.moving, *time);
      rider.tow = rider.moving.path.move - own_move;  // [joints.tow]
      ACTIONNET_TRACE(note("physics.carry", "b.path", rider.moving.path));
      rider.carried = any = true;
      involve(rider, scene);
    }
  }
  return any;
}

// One round. False if it shortened no path.
bool shorten_paths(Scene& scene, bool gently, bool spares_dynamic_pairs) {
  ACTIONNET_TRACE(loop("round"); reroute_every_mover(scene));
  for (const ActorPair& pair : scene.pairs) {
    Actor& a = scene.actors[pair.a];
    Actor& b = scene.actors[pair.b];
    // A pair whose paths are those of the last round has the same outcome, and needs no more.
    if (!a.rerouted && !b.rerouted) continue;
    if (a.body->type == BodyType::kinematic && a.moving.path != Path{}) continue;
    if (spares_dynamic_pairs && is_dynamic(*a.body)) continue;  // [shapes.guard]
    if (const std::optional<Q20> time = last_safe_time(pair, scene)) {
      b.held_at = gently ? std::min(b.held_at, *time) : Q20{};
      if (is_dynamic(*a.body)) a.held_at = gently ? std::min(a.held_at, *time) : Q20{};
    }
  }
  share_safe_times(scene);  // [joints.guard]
  ACTIONNET_TRACE(note_movers(scene, "physics.guard", "safe_time", &Actor::held_at));
  bool any = false;
  for (Actor& actor : scene.movers()) {
    actor.rerouted = actor.held_at != end_of_tick && actor.moving.path != Path{};
    if (actor.rerouted) actor.moving.path = path_until(actor.moving.path, actor.held_at);
    actor.held_at = end_of_tick;
    any = any || actor.rerouted;
  }
  return any;
}

// [shapes.guard] A body that a heavy neighbour held back must not be left behind its lift.
void carry_again(Scene& scene) {
  for (Actor& actor : scene.movers()) actor.carried = false;
  if (!carry_along(scene)) return;
  update_pairs(scene);
  if (scene.is_overcrowded) return;
  for (Actor& actor : scene.movers()) actor.rerouted = true;
  int round = 0;
  while (shorten_paths(scene, round < gentle_rounds, true)) ++round;
}

}  // namespace

void update_pairs(Scene& scene) {
  bool grew = false;
  for (Actor* actor : scene.involved) {
    // [shapes.bounds]
    if (actor->pieces != nullptr) {
      if (!actor->pieces->widen(actor->moving.path)) continue;
      actor->bounds = actor->pieces->bounds();
      actor->widened = grew = true;
      continue;
    }

    const Bounds wider = merge(actor->bounds, swept_bounds(actor->moving));
    if (wider == actor->bounds) continue;
    actor->bounds = wider;
    actor->widened = grew = true;
    ACTIONNET_TRACE(about(actor->body->id); note("physics.guard", "bounds", wider));
  }
  if (grew) find_further_pairs(scene);
}

// [joints.tow]
bool carry_along(Scene& scene) {
  if (scene.joints.empty()) return carry_once(scene);
  for (Actor* actor : scene.involved) actor->tow = {};
  if (!carry_once(scene)) return false;
  if (tow_joined(scene)) {
    update_pairs(scene);
    if (!scene.is_overcrowded) carry_once(scene);
  }
  return true;
}

int32_t depth_limit(const Body& a, const Body& b) {
  const int32_t thinnest =
      std::min(inner_radius(b.shape), inner_radius((is_dynamic(a) ? a : b).shape));
  return std::max(thinnest / 2, pixel);
}

void guard(Scene& scene) {
  ACTIONNET_TRACE(stage(7));
  mark_tangled(scene);
  ACTIONNET_TRACE(
      note_movers(scene, "physics.guard", "deeply embedded", &Actor::tangled, &Actor::buried));
  update_pairs(scene);
  if (scene.is_overcrowded) return;
  if (carry_along(scene)) update_pairs(scene);
  if (scene.is_overcrowded) return;
  for (Actor& actor : scene.movers()) actor.rerouted = true;
  int round = 0;
  while (shorten_paths(scene, round < gentle_rounds, false)) ++round;
  if (round > 0 && !scene.is_first_revision()) carry_again(scene);  // [shapes.guard]
  ACTIONNET_TRACE(note_guarded(scene));
}

}  // namespace actionnet::stages
