#pragma once

// [physics.tick] One tick of physics, a stage at a time. Games use CollisionManager; this header is
// for the conformance adapter, and for reading beside the specification.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "actionnet/internal/base/index_set.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/constants.hpp"
#include "actionnet/internal/physics/constraint.hpp"
#include "actionnet/internal/physics/joints/joint_solver.hpp"
#include "actionnet/internal/physics/level.hpp"
#include "actionnet/internal/physics/sleep.hpp"
#include "actionnet/internal/physics/strip_index.hpp"
#include "actionnet/internal/physics/sweep.hpp"
#include "actionnet/physics/events.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet::stages {

using actionnet::height_of;

/// [shapes.exit] How a body leaves the solid that it is in.
struct Exit {
  HalfPlane surface;
  const Body* solid = nullptr;  ///< One of the bodies that make it.
};

/// A body during one tick. A static body's actor never changes.
struct Actor : Proxy {
  PieceSet* pieces = nullptr;  ///< Of a compound. They collide in its place.
  MassData mass;
  Path free_path;    ///< Where it would go if it met nothing.
  int32_t spin = 0;  ///< After the first half of the drag.

  Motion start;  ///< After the first half of the drag.
  Motion gain;   ///< From gravity and forces over the whole tick.
  Motion mean;   ///< Over the tick: it decides where the body goes.
  Motion end;    ///< At the end of the tick, before the second half of the drag.

  Q20 first_strike = end_of_tick;
  Q20 bounce_time_left{};  ///< How much of the tick was left at its earliest bounce.
  bool involved = false;   ///< It is in `Scene::involved`.
  bool widened = false;    ///< Its bounds have grown since the pairs were found.
  bool bounced = false;
  bool pushed = false;

  // Working values of single stages.
  uint32_t colours = 0;
  uint32_t anchors = 0;
  Q20 next_impact{};
  WideVec2 net_push;
  int64_t brake = 0;
  int shaken_until = 0;
  Motion now;
  Motion travelled;   ///< The sum of `now` over the substeps so far.
  Motion correction;  ///< Lengths, not speeds.
  Q20 held_at = end_of_tick;
  bool tangled = false;
  bool buried = false;
  bool carried = false;
  bool rerouted = false;

  // Revision 2.
  Q20 turn_factor{};  ///< [shapes.stiffening] For this tick.
  int64_t stiffening = 0;
  std::optional<Exit> exit;
  uint32_t joint_colours = 0;
  bool jointed = false;  ///< It is dynamic, and has a joint.
  bool driven = false;   ///< One of those has a motor that is running.
  Vec2 tow;              ///< [joints.tow] What being carried or towed has added to its move.
  bool is_character = false;
  Vec2 own_velocity;  ///< A character's, without that of its floor.
};

inline BodyId key_of(const Actor& actor) { return actor.body->id; }

/// One of the actor's pieces, or the actor itself, on the actor's present path.
inline Proxy with_path(Proxy proxy, const Actor& actor) {
  proxy.moving.path = actor.moving.path;
  return proxy;
}

/// Calls `visit(proxy)` for the actor, or for each of its pieces. The paths may be out of date.
void each_proxy(const Actor& actor, auto visit) {
  if (actor.pieces == nullptr) return visit(actor);
  for (const Proxy& piece : actor.pieces->all()) visit(piece);
}
/// The same for those whose bounds overlap a region that the actor's bounds overlap.
void each_proxy(const Actor& actor, const Bounds& region, auto visit) {
  if (actor.pieces == nullptr) return visit(actor);
  actor.pieces->each_overlapping(region, visit);
}
/// [shapes.height] How far the pieces that are not sensors reach past `origin` along `direction`,
/// when the actor's centre is at `centre`.
int64_t height_of(const Actor& actor, Vec2 centre, Vec2 origin, Direction direction);

/// [shapes.pairs] Calls `visit(of x, of y)` for each two whose bounds overlap, as the actors' do.
void each_proxy_pair(const Actor& x, const Actor& y, auto visit) {
  each_proxy(x, y.bounds, [&](const Proxy& first) {
    each_proxy(y, first.bounds, [&](const Proxy& second) { visit(first, second); });
  });
}

/// [character.recover]
inline bool is_at_rest(const Actor& actor) {
  return !is_dynamic(*actor.body) && actor.moving.path == Path{};
}

/// [shapes.events]
constexpr Pair colliders_of(const Pair& pair) {
  return {pair.a, pair.b, pair.collider_a, pair.collider_b};
}

/// What the guard needs of a pair's manifold at the start of the tick.
struct StartingGap {
  Direction normal;
  int32_t separation = 0;
};

/// A Pair, and where its bodies are in Scene::actors.
struct ActorPair {
  Pair ids;
  uint32_t a = 0;
  uint32_t b = 0;
  std::optional<StartingGap> gap;  ///< Kept if the narrow phase has worked it out.
  const Proxy* piece_a = nullptr;  ///< Null for a body with a plain shape.
  const Proxy* piece_b = nullptr;
};

/// [physics.impact]
struct Impact {
  int64_t speed = 0;   ///< 0 if the point does not strike.
  int64_t change = 0;  ///< That it makes to the opening speed.
  Q20 time_left{};
};

struct Contact {
  ActorPair pair;
  const CachedContact* cached = nullptr;  ///< Null unless they touched in the last tick.
  Q20 time{};                             ///< When the manifold was taken.
  Manifold manifold;                      ///< Its gaps are those at the start of the tick.
  Constraint constraint;
  uint32_t colour = 0;

  bool loaded = false;  ///< It carried an impulse at the end of the last tick.
  bool bounced = false;
  bool pushed = false;
  PerPoint impulses{};
  int32_t friction = 0;
  int32_t rolling = 0;  ///< [shapes.rolling]

  // Working values of single stages.
  bool active = false;
  bool is_exit = false;
  bool impacting = false;
  std::array<Impact, 2> impacts{};
  Q20 time_left{};
  PerPoint goals{};
  PerPoint totals{};
  int32_t impulse_change = 0;  ///< The largest change of an impulse in the latest pass.
  PerPoint
      solver_gap{};   ///< The gap that the solver sees, as the speed that closes it in a substep.
  PerPoint excess{};  ///< Overlap that no load accounts for.
};

/// [joints.active] A joint during one tick.
struct ActiveJoint {
  uint32_t a = 0;
  uint32_t b = 0;
  JointSolver solver;
  uint32_t colour = 0;
  bool broken = false;

  // [joints.bounce]
  PerRow goals{};
  PerRow totals{};
  Q20 time_left{};

  const Joint& joint() const { return *solver.setup.joint; }
};

inline JointId key_of(const ActiveJoint& active) { return active.joint().id; }

/// The working memory of a tick. Between ticks it keeps only what it derived from static bodies,
/// and it checks that against the world, so it never holds anything that a snapshot would need.
struct Scene {
  const World* world = nullptr;
  Settings settings;
  int32_t phase = 0;
  std::vector<Actor> actors;  ///< Walls, static bodies, the movers that are awake, then `visited`.
  size_t first_mover = 0;
  size_t mover_count = 0;
  IndexSet visited;                     ///< The sleepers that the guard has come near.
  std::vector<ActorPair> pairs;         ///< In pair order.
  std::vector<Contact> contacts;        ///< In pair order.
  std::vector<uint32_t> order;          ///< Indices of contacts, in solving order.
  std::vector<uint32_t> reverse_order;  ///< Likewise, but anchored contacts still come last.
  /// The movers that have a contact or are carried. The later stages would leave any other on its
  /// free path, so they pass them over.
  std::vector<Actor*> involved;
  std::vector<Event> events;

  std::pair<int32_t, Q20> last_drag;  ///< And its rate, since bodies often share one.
  Level level;
  uint64_t level_edition = 0;  ///< Of the static actors.
  IndexSet roused;
  std::vector<BodyId> woken;
  Islands groups;
  StripIndex mover_index;
  StripIndex widened_index;
  std::vector<ActorPair> found_pairs;  ///< In any order.
  std::vector<ActorPair> merged_pairs;
  size_t most_pairs = SIZE_MAX;
  size_t overlaps = 0;           ///< That the present search has found.
  bool is_overcrowded = false;   ///< A search passed a limit and stopped, so the tick cannot go on.
  std::vector<uint32_t> starts;  ///< For counting sorts.
  std::vector<CachedContact> next_contacts;
  std::vector<Pair> next_overlaps;
  std::vector<Pair> entered;  ///< In a sensor at any time in this tick.

  // Revision 2.
  PieceSets piece_sets;                                  ///< Of the actors that are not static.
  std::vector<ActiveJoint> joints;                       ///< In id order.
  std::vector<uint32_t> joint_order;                     ///< Indices of joints, in solving order.
  std::vector<std::pair<int32_t, int32_t>> mass_ranges;  ///< Of each group of jointed bodies.
  int most_joint_effort = 0;
  std::vector<uint32_t> contacts_by_mover;

  bool is_first_revision() const { return settings.solver == first_solver_revision; }
  // What collides in a pair.
  Proxy proxy_a(const ActorPair& pair) const {
    return with_path(pair.piece_a != nullptr ? *pair.piece_a : actors[pair.a], actors[pair.a]);
  }
  Proxy proxy_b(const ActorPair& pair) const {
    return with_path(pair.piece_b != nullptr ? *pair.piece_b : actors[pair.b], actors[pair.b]);
  }

  std::span<Actor> movers() { return std::span(actors).subspan(first_mover, mover_count); }
  Actor& a(const Contact& contact) { return actors[contact.pair.a]; }
  Actor& b(const Contact& contact) { return actors[contact.pair.b]; }
  /// Calls `action(contact, a, b)` for each index.
  void each_contact(const std::vector<uint32_t>& indices, auto action) {
    for (const uint32_t index : indices) {
      action(contacts[index], a(contacts[index]), b(contacts[index]));
    }
  }
};

/// [physics.impact] The substeps know nothing of when in the tick a body bounced, so whatever it
/// meets afterwards is for the bounce stage alone.
inline bool follows_a_bounce(const Contact& contact, size_t point, const Actor& a, const Actor& b) {
  return (a.bounced || b.bounced) && contact.impulses[point] == 0;
}

/// [physics.soft-pass] The speed at which the spring separates bodies that overlap by `depth`.
int32_t push_back(int64_t depth);

Impact impact_at(const Contact& contact, size_t point, Scene& scene);

/// Takes the settings, the phase and the level from `world`.
void begin_tick(const World& world, Scene& scene);

// The stages, in order. Nothing else may change `world` between them.
void fly(World& world, Scene& scene);                  ///< [physics.flight], [physics.wake]
void find_pairs(Scene& scene);                         ///< [physics.pairs]
void find_contacts(const World& world, Scene& scene);  ///< [physics.contacts]
void bounce(Scene& scene);                             ///< [physics.bounce]
void solve(Scene& scene);                              ///< [physics.substeps]
void plan_paths(Scene& scene);                         ///< [physics.parting]
void guard(Scene& scene);                              ///< [physics.guard]
void move_characters(World& world, Scene& scene);      ///< [character.tick]
void finish(World& world, Scene& scene);               ///< [physics.finish]
void doze(World& world, Scene& scene);                 ///< [physics.doze]

/// [physics.flight] For one mover.
void launch(Actor& actor, const Body& body, Scene& scene);

/// [physics.gravity] `g`, for a dynamic body.
Vec2 pull_of(const Body& body, const Scene& scene);

/// [physics.wake] Adds to `Scene::roused` the sleepers that a mover with these bounds wakes.
void rouse_near(const Body& mover, const Bounds& bounds, Scene& scene);
/// [shapes.wake] The same in either revision.
void rouse_for(const Actor& mover, Scene& scene);
/// [physics.wake] Wakes those, and whatever they wake in turn. False if there are none.
bool wake_the_roused(World& world, Scene& scene);

/// [physics.doze] At the end of the tick.
bool is_still(const Actor& actor, const Settings& settings);
/// [physics.doze] Only what is left over from the solver may be ignored; a free body keeps any
/// speed.
inline int32_t still_limit(const Actor& actor, const Settings& settings) {
  return actor.pushed ? settings.sleep_speed : std::min(settings.sleep_speed, 1);
}

/// [physics.filter] At least one of the two is a mover.
bool can_meet(const Body& a, const Body& b);

/// [physics.guard] Adds the pairs that the widened movers now have.
void find_further_pairs(Scene& scene);

/// Lists it in `Scene::involved`, if it is a mover.
inline void involve(Actor& actor, Scene& scene) {
  if (!is_static(*actor.body) && !std::exchange(actor.involved, true)) {
    scene.involved.push_back(&actor);
  }
}

/// [physics.seams] A part of find_contacts.
void smooth_seams(Scene& scene);

/// [physics.carry] A part of guard. False if nothing is carried.
bool carry_along(Scene& scene);

/// [physics.sensors] A part of finish.
void record_overlaps(World& world, Scene& scene);

/// [physics.substeps]
int32_t substep_count(const Scene& scene);
bool starts_backward(int32_t substep, const Scene& scene);

/// [physics.room], [physics.brake] The first part of solve.
void prepare_substeps(Scene& scene);

/// [physics.substeps] A substep, up to the end of its soft pass.
void begin_substep(int32_t index, Scene& scene);

/// [physics.shock] The end of each substep.
void absorb_shocks(Scene& scene);

/// [physics.flight] Where the mean velocity takes a body in this tick.
Path path_of(const Actor& actor, const Scene& scene);

/// [physics.flight] The spin for a rim speed, which is the body's own if nothing changed it.
int64_t spin_of(const Actor& actor, int32_t rim);

/// [physics.drag] One component after the first (`half` 0) or second half of a tick's drag.
int32_t dragged(int32_t value, Q20 rate, int half, const Scene& scene);

/// [physics.drag] The values that do not depend on the speed.
struct DragTerms {
  Q20 x;
  int64_t divisor;
  Q20 rate;  ///< The share of a speed that the drag takes in a second.
};
DragTerms drag_terms(int32_t drag, int32_t tick_rate);

/// [physics.drag] The `rate` of those terms.
Q20 drag_rate(int32_t drag, Scene& scene);

/// [physics.sweep] How deeply a pair may come to overlap.
int32_t depth_limit(const Body& a, const Body& b);

/// [physics.sweep] The sweep that finds when two shapes first touch.
SweepRule touch_rule(const ActorPair& pair, const Scene& scene);

/// [physics.guard] The guard never lets a pair get this deep, so it was placed so.
constexpr bool is_tangled(int32_t depth, int32_t limit) { return depth > limit + limit / 4; }
/// [physics.guard] Widens each mover's bounds to its present path, and adds the pairs that that
/// makes.
void update_pairs(Scene& scene);
/// The pairs that have that body b.
std::span<const ActorPair> pairs_of(BodyId b, const Scene& scene);
/// [physics.guard] The place in `Scene::actors` of the sleeper at that place in its list.
uint32_t visit_sleeper(uint32_t place, Scene& scene);

// The steps that revision 2 adds.

/// [shapes.pieces] Sets the body, the mass data and the moving shape, with no path.
void place_actor(Actor& actor, const Body& body, Scene& scene);
/// [shapes.bounds] For a compound that has its path. Returns its bounds.
Bounds place_pieces(Actor& actor, Scene& scene);
/// [shapes.pieces] Of a sleeper.
Actor resting_actor(const Body& body, Scene& scene);
/// [joints.filter]
bool can_collide(const Proxy& x, const Proxy& y, const Scene& scene);
/// [shapes.depth-limit] In either revision.
int32_t depth_limit(const ActorPair& pair, const Scene& scene);
/// [shapes.passing] Whether the actor is on its way through a surface that has this piece.
bool is_passing(const Proxy& platform, const Actor& actor, const Scene& scene);
void find_exits(Scene& scene);                                ///< [shapes.exit]
bool is_behind_exit(const Proxy& other, const Actor& actor);  ///< [shapes.exit]
void smooth_flush_seams(Scene& scene);                        ///< [shapes.seams]
void stiffen(Scene& scene);                                   ///< [shapes.stiffening]
void merge_piece_events(const World& world, Scene& scene);    ///< [shapes.events]

void find_joints(const World& world, Scene& scene);  ///< [joints.active]
void add_joint_loads(Scene& scene);                  ///< [joints.inertia]
void update_joint_rows(Scene& scene);                ///< [joints.substeps]
void plan_joint_bounces(Scene& scene);               ///< [joints.bounce]
bool bounce_joints(Scene& scene);                    ///< False if nothing changed.
void finish_joint_bounces(Scene& scene);             ///< [joints.bounce]
void warm_start_joints(Scene& scene);                ///< [joints.substeps]
void solve_joints(Scene& scene, bool is_soft);       ///< [joints.substeps]
void plan_joint_parting(Scene& scene);               ///< [joints.parting]
void part_joints(Scene& scene);                      ///< [joints.parting]
void share_safe_times(Scene& scene);                 ///< [joints.guard]
bool tow_joined(Scene& scene);                       ///< [joints.tow] False if it moves none.
void record_joints(World& world, Scene& scene);      ///< [joints.finish]

void launch_character(Actor& actor, const World& world);  ///< [character.flight]
void close_skins(Scene& scene);                           ///< [character.contacts]

/// Calls `visit(actor, proxy)` for all whose bounds overlap the region, in any order. The pairs
/// must have been found.
void each_proxy_near(const Bounds& region, Scene& scene, auto visit) {
  const auto visit_actor = [&](uint32_t index) {
    const Actor& actor = scene.actors[index];
    each_proxy(actor, region, [&](const Proxy& proxy) { visit(actor, with_path(proxy, actor)); });
  };
  scene.level.tree().each_overlapping(region, visit_actor);
  scene.mover_index.each_overlapping(region, [&](uint32_t index) {
    if (!scene.actors[index].widened) visit_actor(index);
  });
  scene.widened_index.each_overlapping(region, visit_actor);
  scene.level.sleepers().each_overlapping(
      region, [&](uint32_t place) { visit_actor(visit_sleeper(place, scene)); });
}

}  // namespace actionnet::stages
