// The broad phase.

#include <algorithm>
#include <bit>
#include <utility>

#include "actionnet/internal/base/radix_sort.hpp"
#include "rectangles.hpp"
#include "scene.hpp"

// The sorts are not AVX2 code, so they could not inline a key or a comparison that was.
namespace actionnet::avx2 {
namespace {

constexpr size_t few_links = 32;

// Movers' actors are in the order of their ids.
void sort_links(Scene& scene) {
  Table<Link>& links = scene.pairs.links;
  if (links.size() <= few_links) {
    std::sort(links.begin(), links.end(), [](const Link& x, const Link& y) {
      return (uint64_t{x.b} << 32 | raw(x.a_id)) < (uint64_t{y.b} << 32 | raw(y.a_id));
    });
    return;
  }
  const auto sort_by = [&](size_t values, auto key_of) {
    radix_sort(links, scene.spare_links, static_cast<int>(std::bit_width(values)), key_of);
  };
  sort_by(raw(scene.world->next_id), [](const Link& link) { return raw(link.a_id); });
  sort_by(scene.world->awake.size(),
          [first = scene.actors.first_mover](const Link& link) { return link.b - first; });
}

}  // namespace
}  // namespace actionnet::avx2

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

// A level as small as this is tested against eight movers at once, with no tree.
constexpr uint32_t small_level = 32;

// Adds the static bodies that overlap `bounds[first]` to `bounds[end - 1]`, with those places.
void find_statics(const Table<Bounds>& bounds, uint32_t first, uint32_t end, Scene& scene) {
  Overlaps& found = scene.overlaps;
  const uint32_t first_mover = scene.actors.first_mover;
  if (first_mover > small_level) {
    for (uint32_t i = first; i < end && !found.are_too_many(); ++i) {
      scene.plain.level.tree().each_overlapping(bounds[i],
                                                [&](uint32_t fixed) { found.add(fixed + 1, i); });
    }
    return;
  }
  for (uint32_t i = first; i < end; i += lane_count) {
    const Rectangles batch = as_rectangles(read_batch(bounds, i));
    const Mask lanes = filled(i, end);
    for (uint32_t fixed = 1; fixed < first_mover; ++fixed) {
      const Mask meets = lanes & ~apart(batch, spread(scene.actors.bounds[fixed]));
      if (!any(meets)) continue;
      const Chosen chosen(meets);
      chosen.append(found.xs, unsigned_ints(fixed));
      chosen.append(found.ys, numbers_from(i));
    }
  }
}

// [physics.filter], [physics.pair-order] Each y is a mover.
void link_overlaps(Scene& scene) {
  Overlaps& found = scene.overlaps;
  const size_t most_pairs = limits::pairs(scene.world->awake.size());
  const auto has_too_many_pairs = [&] {
    return scene.pairs.links.size() + scene.sensor_links.size() > most_pairs;
  };
  found.xs.pad(0);
  found.ys.pad(0);
  for (size_t i = 0; i < found.xs.size() && !has_too_many_pairs(); i += lane_count) {
    if (is_large(scene.actors) && i + items_ahead < found.xs.size()) {
      for (size_t later = i + items_ahead; later < i + items_ahead + lane_count; ++later) {
        prefetch(found.xs[later], scene.actors.filters);
        prefetch(found.ys[later], scene.actors.filters);
      }
    }
    const Four x = gather(scene.actors.filters, &found.xs[i]);
    const Four y = gather(scene.actors.filters, &found.ys[i]);
    const Ints differ = x.b ^ y.b;
    const Mask one_sensor = has(differ, trait::sensor);
    const Mask solid = ((x.b | y.b) & (trait::sensor | trait::dynamic)) == trait::dynamic;
    const Mask strangers = ((x.c & y.d) == 0) | ((y.c & x.d) == 0);
    const Mask admitted = filled(i, found.xs.size()) & (has(x.b, trait::wall) | ~strangers);

    const Mask y_first = choose(one_sensor, has(y.b, trait::sensor),
                                choose(has(differ, trait::dynamic), has(x.b, trait::dynamic),
                                       (y.a ^ INT32_MIN) < (x.a ^ INT32_MIN)));
    const Ints xs = load(&found.xs[i]);
    const Ints ys = load(&found.ys[i]);
    const Ints b_traits = select(y_first, x.b, y.b);
    const Four links{select(y_first, ys, xs), select(y_first, xs, ys), select(y_first, y.a, x.a),
                     select(y_first, y.b, x.b) | (b_traits & trait::round) << trait::count};
    scene.has_kinematic_pairs |=
        any(admitted & solid & ((links.d & (trait::dynamic | trait::fixed)) == 0));
    Chosen(admitted & solid).append(scene.pairs.links, links);
    if (any(admitted & one_sensor)) Chosen(admitted & one_sensor).append(scene.sensor_links, links);
  }
  scene.plain.is_overcrowded |= found.are_too_many() || has_too_many_pairs();
}

// Both of these return how many of the first overlaps are doubtful; see below.
size_t search_widened_movers(Scene& scene) {
  const Table<uint32_t>& widened = scene.widened;
  Overlaps& found = scene.overlaps;
  scene.mover_strips.find_overlapping(scene.wider, widened.data(), found);
  const size_t doubtful = found.xs.size();
  scene.widened_strips.build(scene.wider, 0, static_cast<uint32_t>(widened.size()));
  scene.widened_strips.find_pairs(found);
  for (size_t i = doubtful; i < found.xs.size(); ++i) {
    found.xs[i] = widened[found.xs[i]];
    found.ys[i] = widened[found.ys[i]];
  }
  return doubtful;
}

size_t search_all_movers(Scene& scene) {
  Actors& actors = scene.actors;
  const auto swap_bounds = [&] {
    for (size_t i = 0; i < scene.widened.size(); ++i) {
      std::swap(actors.bounds[scene.widened[i]], scene.wider[i]);
    }
  };
  swap_bounds();
  scene.widened_strips.build(actors.bounds, actors.first_mover, actors.end_mover);
  swap_bounds();
  scene.widened_strips.find_pairs(scene.overlaps);
  return 0;
}

// Leaves out those that were pairs already, and, of the first `doubtful`, those with two widened
// movers, which have a search of their own.
void keep_new_overlaps(size_t doubtful, Scene& scene) {
  Overlaps& found = scene.overlaps;
  for (size_t i = 0; i < doubtful; ++i) {
    const bool is_widened = (scene.actors.marks[found.xs[i]] & mark::widened) != 0;
    found.xs[i] = is_widened ? found.ys[i] : found.xs[i];  // A body's bounds overlap themselves.
  }
  found.xs.pad(0);
  found.ys.pad(0);
  const size_t count = found.xs.size();
  size_t kept = 0;
  for (size_t i = 0; i < count; i += lane_count) {
    const Chosen chosen(apart(as_rectangles(gather(scene.actors.bounds, &found.xs[i])),
                              as_rectangles(gather(scene.actors.bounds, &found.ys[i]))));
    store(&found.xs[kept], chosen.of(load(&found.xs[i])));
    store(&found.ys[kept], chosen.of(load(&found.ys[i])));
    kept += chosen.count();
  }
  found.xs.resize(kept);
  found.ys.resize(kept);
}

}  // namespace

void find_pairs(Scene& scene) {
  const Actors& actors = scene.actors;
  scene.overlaps.clear();
  scene.pairs.links.clear();
  scene.sensor_links.clear();
  scene.has_kinematic_pairs = false;
  scene.mover_strips.build(actors.bounds, actors.first_mover, actors.end_mover);
  scene.mover_strips.find_pairs(scene.overlaps);
  find_statics(actors.bounds, actors.first_mover, actors.end_mover, scene);
  link_overlaps(scene);
  sort_links(scene);
}

void find_further_pairs(Scene& scene) {
  const Table<uint32_t>& widened = scene.widened;
  const auto count = static_cast<uint32_t>(widened.size());
  if (count == 0) return;
  for (const uint32_t actor : widened) scene.actors.marks[actor] |= mark::widened;

  Overlaps& found = scene.overlaps;
  found.clear();
  const bool are_many = count > scene.world->awake.size() / 4;
  const size_t doubtful = are_many ? search_all_movers(scene) : search_widened_movers(scene);
  const size_t by_movers = found.xs.size();
  find_statics(scene.wider, 0, count, scene);
  for (uint32_t i = 0; i < count && !scene.plain.level.sleepers().bodies().empty(); ++i) {
    if (found.are_too_many()) break;
    scene.plain.level.sleepers().each_overlapping(
        scene.wider[i], [&](uint32_t place) { found.add(visit_sleeper(place, scene), i); });
  }
  scene.plain.is_overcrowded |= found.are_too_many();
  for (size_t i = by_movers; i < found.ys.size(); ++i) found.ys[i] = widened[found.ys[i]];
  keep_new_overlaps(doubtful, scene);
  for (size_t i = 0; i < count; ++i) scene.actors.bounds[widened[i]] = scene.wider[i];

  const auto first_new = static_cast<uint32_t>(scene.pairs.links.size());
  link_overlaps(scene);
  if (!scene.plain.is_overcrowded) measure_pairs(first_new, scene);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
