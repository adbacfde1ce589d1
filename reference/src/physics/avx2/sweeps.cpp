// The narrow phase and the guard's sweeps. Pairs are sorted by how many boxes they have, and each
// kind's sweeps advance together, a step at a time, so that one that has ended frees its lane.

#include <utility>

#include "manifolds.hpp"
#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

// Two actors in each lane; the box is first.
struct Sides {
  Sides(Ints first_actors, Ints second_actors, const Actors& actors)
      : first(first_actors),
        second(second_actors),
        first_course(gather(actors.courses, first)),
        second_course(gather(actors.courses, second)) {}

  Ints closing(Vecs normal) const { return closing_bound(first_course, second_course, normal); }
  Ints limit() const { return depth_limit(first_course.d, second_course.d); }

  Places first;
  Places second;
  Four first_course;
  Four second_course;
};

Shapes shapes_at_start(const Places& places, const Actors& actors) {
  const Four pose = gather(actors.poses, places);
  const Four form = gather(actors.forms, places);
  return {{pose.a, pose.b}, {pose.c, pose.d}, {form.a, form.b}};
}

// [physics.path]
Shapes shapes_at(Ints time, bool are_boxes, const Places& places, const Four& course,
                 const Actors& actors) {
  Shapes shapes = shapes_at_start(places, actors);
  shapes.centre = shapes.centre + Vecs{scale(course.a, time), scale(course.b, time)};
  if (are_boxes && any_nonzero(course.c)) {
    const Four turning = gather(actors.turnings, places);
    shapes.facing = rotation(turning.c + turning.a * time + scale(turning.b, time));
  }
  return shapes;
}

template <class Kind>
Kind collide_at(Ints time, const Sides& sides, const Actors& actors) {
  return {shapes_at(time, Kind::boxes >= 1, sides.first, sides.first_course, actors),
          shapes_at(time, Kind::boxes == 2, sides.second, sides.second_course, actors)};
}

// [physics.sweep] A step of `touch`, for the lanes that have not hit. The tag goes with it.
void continue_touch(Mask lanes, const Sides& sides, Ints time, Ints separation, Ints closing,
                    Ints tag, Table<Step>& steps) {
  const Mask goes_on = lanes & (separation + 4 < scale(closing, q20_one - time));
  if (!any(goes_on)) return;
  const Ints swing = sides.first_course.c + sides.second_course.c;
  const Ints min_advance = clamp(swing >> 6, 4, sides.limit() >> 2);
  const Ints next = advanced(time, max(separation + 8, min_advance), closing);
  Chosen(goes_on).append(steps, {load(sides.first.at), load(sides.second.at), next, tag});
}

// In a touch the tag is the pair × 2, and 1 more if its bodies are the other way round.
template <class Kind>
Mask is_flipped(Ints tag) {
  return Kind::boxes == 1 ? has(tag, 1) : all_or_none(false);
}

// [physics.contacts] Records the manifold of each lane in `lanes`; the other lanes get no contact.
template <class Kind>
void record(const Kind& met, Mask lanes, Ints time, Ints tag, Pairs& pairs) {
  const Places places(tag >> 1);
  const Mask flipped = is_flipped<Kind>(tag);
  Outline outline = met.outline();
  if constexpr (Kind::boxes == 1) outline.first = across(outline.first, met.normal, flipped);
  const Ints nearest =
      Kind::boxes == 2 ? min(outline.first.gap, outline.second.gap) : outline.first.gap;
  const Mask too_far = (time == 0) & (nearest > stages::contact_margin);
  const Vecs normal = negated_where(flipped, met.normal);
  scatter(pairs.headings, places,
          {normal.x, normal.y, met.separation,
           time << count_bits | where(lanes & ~too_far, outline.count)});
  const auto record_point = [&](const Points& point, Table<Point>& table) {
    scatter(table, places, {point.on_a.x, point.on_a.y, point.gap, point.feature});
  };
  record_point(outline.first, pairs.points[0]);
  if constexpr (Kind::boxes == 2) record_point(outline.second, pairs.points[1]);
}

void prefetch_pairs(const Table<uint32_t>& list, size_t first, const Scene& scene) {
  const Actors& actors = scene.actors;
  const Pairs& pairs = scene.pairs;
  for (size_t i = first; i < std::min(first + lane_count, list.size()); ++i) {
    prefetch(list[i], pairs.at_start);
    // Those that the guard adds have no manifolds.
    if (list[i] < pairs.spare) prefetch(list[i], pairs.headings, pairs.points[0]);
    prefetch(pairs.links[list[i]].a, actors.poses, actors.forms, actors.courses);
    prefetch(pairs.links[list[i]].b, actors.poses, actors.forms, actors.courses);
  }
}

void prefetch_steps(const Table<Step>& steps, size_t first, const Actors& actors) {
  for (size_t i = first; i < std::min(first + lane_count, steps.size()); ++i) {
    prefetch(steps[i].first, actors.poses, actors.forms, actors.courses, actors.turnings);
    prefetch(steps[i].second, actors.poses, actors.forms, actors.courses);
  }
}

// Each pair at the start of the tick. If `for_contacts`, it becomes a contact, or a sweep, or
// neither.
template <class Kind>
[[gnu::flatten]] void meet(bool for_contacts, Scene& scene) {
  Table<uint32_t>& list = scene.by_boxes[Kind::boxes];
  Pairs& pairs = scene.pairs;
  scene.steps[Kind::boxes].clear();
  if (list.empty()) return;
  list.pad(list[list.size() - 1]);
  for (size_t i = 0; i < list.size(); i += lane_count) {
    if (is_large(scene.actors)) prefetch_pairs(list, i + items_ahead, scene);
    const Four link = gather(pairs.links, &list[i]);
    const Ints tag = load(&list[i]) << 1 | (link.d & trait::round);
    const Mask flipped = is_flipped<Kind>(tag);
    const Sides sides(select(flipped, link.b, link.a), select(flipped, link.a, link.b),
                      scene.actors);
    const Kind met(shapes_at_start(sides.first, scene.actors),
                   shapes_at_start(sides.second, scene.actors));
    const Vecs normal = negated_where(flipped, met.normal);
    scatter(pairs.at_start, &list[i], {normal.x, normal.y, met.separation, 0});
    if (!for_contacts) continue;

    const Mask cached = has(link.d, is_cached);
    const Mask touching = met.separation < where(cached, stages::release_gap + 1);
    const Ints closing = sides.closing(met.normal);
    const Mask swept = ~touching & (closing > 0) & (closing + 4 > met.separation);
    record(met, ~swept, 0, tag, pairs);
    continue_touch(swept & filled(i, list.size()), sides, 0, met.separation, closing, tag,
                   scene.steps[Kind::boxes]);
  }
}

template <class Kind>
[[gnu::flatten]] void sweep_to_touch(Scene& scene) {
  Table<Step>& steps = scene.steps[Kind::boxes];
  for (; !steps.empty(); std::swap(steps, scene.next_steps)) {
    scene.next_steps.clear();
    steps.pad(steps[steps.size() - 1]);
    for (size_t i = 0; i < steps.size(); i += lane_count) {
      if (is_large(scene.actors)) prefetch_steps(steps, i + items_ahead, scene.actors);
      const Four step = read_batch(steps, i);
      const Sides sides(step.a, step.b, scene.actors);
      const Kind met = collide_at<Kind>(step.c, sides, scene.actors);
      const Mask hit = met.separation < -4;
      if (any(hit)) record(met, hit, step.c, step.d, scene.pairs);
      continue_touch(~hit & filled(i, steps.size()), sides, step.c, met.separation,
                     sides.closing(met.normal), step.d, scene.next_steps);
    }
  }
}

// In the guard the tag is the time of the step before.
template <class Kind>
[[gnu::flatten]] void sweep_to_limit(Scene& scene) {
  Table<Step>& steps = scene.steps[Kind::boxes];
  Table<uint32_t>& limits = scene.limits[Kind::boxes];
  for (; !steps.empty(); std::swap(steps, scene.next_steps), std::swap(limits, scene.next_limits)) {
    scene.next_steps.clear();
    scene.next_limits.clear();
    steps.pad(steps[steps.size() - 1]);
    for (size_t i = 0; i < steps.size(); i += lane_count) {
      const Four step = read_batch(steps, i);
      const Sides sides(step.a, step.b, scene.actors);
      const Kind met = collide_at<Kind>(step.c, sides, scene.actors);
      const Ints limit = load(&limits[i]);
      const Mask lanes = filled(i, steps.size());
      const Mask hit = met.separation < -limit;
      if (any(lanes & hit)) Chosen(lanes & hit).append(scene.hits, step);
      const Ints closing = sides.closing(met.normal);
      const Chosen goes_on(lanes & ~hit &
                           (met.separation + limit < scale(closing, q20_one - step.c)));
      goes_on.append(
          scene.next_steps,
          {step.a, step.b, guard_step(step.c, met.separation, sides.limit(), closing), step.c});
      goes_on.append(scene.next_limits, limit);
    }
  }
}

void meet_from(uint32_t first, bool for_contacts, Scene& scene) {
  const Table<Link>& links = scene.pairs.links;
  for (Table<uint32_t>& list : scene.by_boxes) list.clear();
  for (uint32_t i = first; i < links.size(); i += lane_count) {
    const Ints boxes = boxes_in(read_batch(links, i));
    for (int count = 0; count < 3; ++count) {
      Chosen(filled(i, links.size()) & (boxes == count))
          .append(scene.by_boxes[count], numbers_from(i));
    }
  }
  scene.pairs.at_start.resize(links.size());
  meet<TwoCircles>(for_contacts, scene);
  meet<BoxAndCircle>(for_contacts, scene);
  meet<TwoBoxes>(for_contacts, scene);
}

// Both lists are in pair order.
void find_in_cache(Scene& scene) {
  const auto order_of = [](const Pair& pair) { return uint64_t{raw(pair.b)} << 32 | raw(pair.a); };
  const Filter* filters = scene.actors.filters.data();
  const auto order_of_link = [=](const Link* link) {
    return order_of({link->a_id, filters[link->b].id});
  };
  Link* link = scene.pairs.links.begin();
  const Link* const end = scene.pairs.links.end();
  const std::span<const CachedContact> cache = scene.world->contacts;
  scene.pairs.cache_places.assign(scene.pairs.links.size(), 0);
  for (uint32_t place = 0; place < cache.size(); ++place) {
    const uint64_t wanted = order_of(cache[place].pair);
    while (link != end && order_of_link(link) < wanted) ++link;
    if (link == end || order_of_link(link) != wanted) continue;
    scene.pairs.cache_places[static_cast<size_t>(link - scene.pairs.links.begin())] = place;
    link++->facts |= is_cached;
  }
}

}  // namespace

void find_manifolds(Scene& scene) {
  Pairs& pairs = scene.pairs;
  pairs.spare = static_cast<uint32_t>(pairs.links.size());
  pairs.headings.resize(pairs.spare);
  pairs.points[0].resize(pairs.spare);
  pairs.points[1].resize(pairs.spare);
  find_in_cache(scene);
  meet_from(0, true, scene);
  sweep_to_touch<TwoCircles>(scene);
  sweep_to_touch<BoxAndCircle>(scene);
  sweep_to_touch<TwoBoxes>(scene);
}

void measure_pairs(uint32_t first, Scene& scene) { meet_from(first, false, scene); }

void sweep_for_guard(Scene& scene) {
  sweep_to_limit<TwoCircles>(scene);
  sweep_to_limit<BoxAndCircle>(scene);
  sweep_to_limit<TwoBoxes>(scene);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
