#pragma once

// The tick of physics/stages.hpp, eight bodies or contacts at a time, with the same results. Read
// that first: the stages here have the same names, and their comments say only what differs. What
// is rare (seams, carrying and sensors) is handed to the plain stages; see aside.cpp.
//
// A body has an *actor*, its place in most tables. Actor 0 is a static body that fills unused
// lanes; the level follows, then the movers that are awake, and then any sleepers that the guard
// visits. A mover with a contact also has a *slot* in the solver's tables, where slot 0 stands for
// every static body.

#include <cstdint>

#include "actionnet/physics/stages.hpp"
#include "constraints.hpp"
#include "strips.hpp"

namespace actionnet::avx2 {

namespace trait {
inline constexpr int32_t round = 1;
inline constexpr int32_t dynamic = 2;
inline constexpr int32_t fixed = 4;
inline constexpr int32_t sensor = 8;
inline constexpr int32_t wall = 16;
inline constexpr int count = 5;
}  // namespace trait

namespace mark {
inline constexpr uint8_t tangled = 1;
inline constexpr uint8_t buried = 2;
inline constexpr uint8_t widened = 4;
inline constexpr uint8_t rerouted = 8;
}  // namespace mark

struct Pose {
  Vec2 centre;
  Direction facing;
};

struct Form {
  Vec2 half;
  int32_t radius;
  int32_t traits;
};

struct Course {
  Vec2 move;
  int32_t swing;
  int32_t thickness;  ///< The inner radius of a dynamic body, and of any other the greatest int32.
};

/// A path's turn is high × 2^20 + low.
struct Turning {
  int32_t high;
  int32_t low;
  Angle from;
  int32_t pushed;  ///< 1 if the body is pushed.
};

struct Filter {
  BodyId id;
  int32_t traits;
  uint32_t layer;
  uint32_t mask;
};

struct Material {
  int32_t mass;
  int32_t restitution;
  int32_t friction;
  int32_t turn_factor;
};

/// The bodies, by actor.
struct Actors {
  Table<Pose> poses;
  Table<Form> forms;
  Table<Course> courses;
  Table<Turning> turnings;
  Table<Filter> filters;
  Table<Material> materials;
  Table<Bounds> bounds;
  Table<Motion> starts;  ///< The note is the spin for the rim speed,
  Table<Motion> ends;    ///< and here likewise, within its limit.
  Table<uint8_t> marks;
  uint32_t first_mover = 0;
  uint32_t end_mover = 0;
};

/// A pair of actors.
struct Link {
  uint32_t a;
  uint32_t b;
  BodyId a_id;
  /// a's traits, then a bit if b is round, then 1 more than the pair's place in the cache, or 0.
  uint32_t facts;
};
inline constexpr int cache_shift = trait::count + 1;

/// A manifold without its points.
struct Heading {
  Direction normal;
  int32_t separation;
  uint32_t time_and_count;  ///< The count is 0 if there is no contact.
};
inline constexpr int count_bits = 2;

/// The gap of a point that is missing. It is too wide for anything to close.
inline constexpr int32_t no_point = 1 << 27;

struct Point {
  Vec2 on_a;
  int32_t gap;
  int32_t feature;
};

/// What the solver leaves of a contact.
struct Outcome {
  PerPoint impulses;
  int32_t friction;
  int32_t summary;  ///< The closing speed × 2 + the nearest point; negative if it does not touch.
};

/// The pairs in which neither is a sensor: in pair order, and then those that the guard adds.
struct Pairs {
  Table<Link> links;
  Table<Heading> at_start;
  Table<Heading> headings;  ///< At the time of the contact.
  Table<Point> points[2];
  Table<Outcome> outcomes;
  uint32_t spare = 0;  ///< The place past the last pair. It fills unused lanes.
};

/// A step of a sweep. If the bodies are a box and a circle, the box is first.
struct Step {
  uint32_t first;
  uint32_t second;
  Q20 time;
  uint32_t tag;
};

struct Contact {
  uint32_t a;  ///< Slots.
  uint32_t b;
  uint32_t pair;
  uint32_t rank;  ///< Its form, and once it is coloured, 4 × its colour too.
};

/// Contacts of one form are put side by side, so that more batches are of a cheaper Kind.
namespace form {
inline constexpr int32_t round = 0;
inline constexpr int32_t one_point = 1;
inline constexpr int32_t two_points = 2;
}  // namespace form

/// A contact's points as [physics.first-strike] sees them.
struct Approach {
  PerPoint gaps;
  PerPoint closing;
};

/// What a body's contacts have so far.
struct Colours {
  uint32_t taken;  ///< A bit each.
  uint32_t anchors;
};

/// The solver's bodies, by slot.
struct Slots {
  Table<uint32_t> actors;
  Table<uint32_t> of_mover;  ///< From 1 for the first mover; place 0 is for static bodies.
  Table<Motion> start;
  Table<Motion> gain;
  Table<Motion> mean;  ///< The note is the latest round of bouncing, and `next` in it.
  Table<Motion> end;   ///< The note is 1 more than `bounced_for`, or 0 if it has not bounced.
  Table<Motion> now;   ///< The note is `shaken`.
  Table<Motion> travelled;
  Table<Motion> shove;
  Table<Motion> brakes;
  Table<uint32_t> pushed;

  // Working values of single stages.
  Table<Colours> colours;
  Table<Q20> strikes;
};

/// Up to eight contacts of one colour. What the substeps need comes first.
struct Batch {
  Places a;  ///< Slots.
  Places b;
  bool has_two_points;  ///< See Kind.
  bool is_round;
  bool is_sparse;
  bool is_fixed;
  Mask a_is_dynamic;
  Mask pushed;
  Ints friction;
  PerPoints impulses;
  PerPoints room;
  PerPoints goals;
  Constraints constraints;

  Mask lopsided;
  Ints jolt;
  Places pairs;
  Mask cached;
  Mask loaded;
  Mask bounced;
  PerPoints gaps;  ///< At the start of the tick.
  PerPoints closing;
  PerPoints excess;
  PerPoints totals;

  // Working values of the bounce stage.
  Mask striking;
  Ints time_left;
  PerPoints impact_speed;
  PerPoints impact_change;
  PerPoints impact_left;
};

struct Scene {
  const World* world = nullptr;
  /// It has the settings, the level and the events, and the work that is set aside.
  stages::Scene plain;
  uint64_t level_edition = 0;
  Actors actors;
  Pairs pairs;
  Table<Link> sensor_links;
  Table<Contact> contacts;  ///< In pair order.
  Slots slots;
  Table<Batch> batches;  ///< In solving order.
  size_t first_anchored = 0;
  bool can_bounce = false;
  bool has_bounced = false;
  bool can_shock = false;
  bool has_excess = false;
  bool has_tangles = false;
  bool has_kinematic_pairs = false;
  bool can_doze = false;

  /// Movers whose bounds have grown since the pairs were found, and their new bounds.
  Table<uint32_t> widened;
  Table<Bounds> wider;

  // Working memory of single stages.
  Strips mover_strips;
  Strips widened_strips;
  Overlaps overlaps;
  Table<Link> spare_links;
  Table<uint32_t> by_boxes[3];
  Table<Step> steps[3];
  Table<Step> next_steps;
  Table<Step> hits;
  Table<uint32_t> limits[3];
  Table<uint32_t> next_limits;
  Table<Contact> sorted_contacts;
  Table<Approach> approaches;
  Table<uint32_t> starts;
  Table<uint32_t> chosen;
  Table<uint32_t> swept;
  Table<uint32_t> held;
  Table<uint32_t> held_at;
  Table<uint32_t> aside;  ///< For each actor of `plain`, what it stands for.
  Table<CachedContact> next_contacts;
};

// The stages, in order.
void fly(World& world, Scene& scene);
void find_pairs(Scene& scene);
void find_manifolds(Scene& scene);
void list_contacts(Scene& scene);
void make_batches(Scene& scene);
void bounce(Scene& scene);
void solve(Scene& scene);
void plan_paths(Scene& scene);
void guard(Scene& scene);
void finish(World& world, Scene& scene);
void doze(World& world, Scene& scene);

// Parts of them.
void index_level(Scene& scene);
void drop_late_contacts(Scene& scene);
void absorb_shocks(Scene& scene);
/// Gives the widened movers their new bounds, and adds the pairs that that makes.
void find_further_pairs(Scene& scene);
/// Fills `Pairs::at_start` from the given pair on.
void measure_pairs(uint32_t first, Scene& scene);
/// [physics.guard] Runs `Scene::steps` to their ends, and adds each last one that hits to `hits`.
void sweep_for_guard(Scene& scene);

// Set aside for the plain stages.
void smooth_seams(std::span<const uint32_t> static_pairs, Scene& scene);
bool carry_along(std::span<uint32_t> pairs, Scene& scene);
void record_overlaps(World& world, Scene& scene);

// One actor at a time.
/// The actor for a place in the list of sleepers.
uint32_t visit_sleeper(uint32_t place, Scene& scene);
const Body& body_of(uint32_t actor, const Scene& scene);
Moving moving_of(uint32_t actor, const Scene& scene);
void set_path(uint32_t actor, const Path& path, Scene& scene);

inline uint32_t count_of(const Heading& heading) {
  return heading.time_and_count & ((1 << count_bits) - 1);
}
inline Q20 time_of(const Heading& heading) {
  return Q20{static_cast<int32_t>(heading.time_and_count >> count_bits)};
}
inline Pair ids_of(const Link& link, const Scene& scene) {
  return {link.a_id, scene.actors.filters[link.b].id};
}
/// In a world too large for the cache, a stage asks for the records of a later batch in advance.
inline bool is_large(const Actors& actors) {
  return actors.end_mover - actors.first_mover > 1 << 14;
}
inline constexpr size_t items_ahead = 24;
inline void prefetch(uint32_t place, const auto&... tables) {
  (__builtin_prefetch(&tables[place]), ...);
}

/// Its place in `Slots::of_mover`.
inline uint32_t mover_number(uint32_t actor, uint32_t first_mover) {
  return std::max(actor + 1, first_mover) - first_mover;
}

}  // namespace actionnet::avx2

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// Calls `action(kind)`, for a stage that uses every lane.
inline auto as_its_kind(const Batch& batch, auto action) {
  if (batch.has_two_points) return action(TwoPoints{});
  return batch.is_round ? action(Kind<1, true>{}) : action(OnePoint{});
}

/// Likewise, for a stage that allows for `Kind::sparse`. Small worlds spend their time in those.
inline auto as_its_narrowest_kind(const Batch& batch, auto action) {
  return as_its_kind(batch, [&]<class K>(K kind) {
    if (batch.is_sparse) return action(Kind<K::points, K::round, true>{});
    return batch.is_fixed ? action(Kind<K::points, K::round, false, true>{}) : action(kind);
  });
}

template <class K = OnePoint>
Both read_both(const Table<Motion>& table, const Batch& batch) {
  const auto read = [&](const Places& slots) {
    return as_motions(K::sparse ? gather_even(table, slots) : gather(table, slots));
  };
  return {K::fixed ? Motions{} : read(batch.a), read(batch.b)};
}
template <class K = OnePoint>
void write_both(Table<Motion>& table, const Batch& batch, const Both& motions) {
  const auto write = [&](const Places& slots, const Four& fields) {
    K::sparse ? scatter_even(table, slots, fields) : scatter(table, slots, fields);
  };
  if (!K::fixed) write(batch.a, fields_of(motions.a));
  write(batch.b, fields_of(motions.b));
}

/// [physics.sweep] From the bodies' thicknesses.
inline Ints depth_limit(Ints a, Ints b) { return max(min(a, b) >> 1, pixel); }

/// [physics.sweep] From the bodies' courses.
inline Ints closing_bound(const Four& a, const Four& b, Vecs normal) {
  return project({a.a - b.a, a.b - b.b}, normal) + a.c + b.c;
}

/// [physics.sweep] The time of the next step, where `closing` is positive.
inline Ints advanced(Ints time, Ints distance, Ints closing) {
  const Reals step = ceil(Reals(max(distance, 0)) * q20_one / Reals(max(closing, 1)));
  return time + whole(min(step, Reals(q20_one - time)));
}

/// [physics.guard] Likewise, for the pair's depth limit.
inline Ints guard_step(Ints time, Ints separation, Ints limit, Ints closing) {
  return advanced(time, max(separation + (limit >> 1), limit >> 2), closing);
}

inline Ints boxes_in(const Four& link) {
  return 2 - (link.d & trait::round) - (link.d >> trait::count & 1);
}

/// [physics.impact]
inline Mask follows_a_bounce(const Batch& batch, int point, const Both& end) {
  return ((end.a.note | end.b.note) > 0) & (batch.impulses[point] == 0);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
