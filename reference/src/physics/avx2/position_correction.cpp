// [physics.solved], [physics.parting], [physics.rest]

#include "flying.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

template <class K>
[[gnu::flatten]] void shove_once(Batch& batch, Slots& slots) {
  Both correction = read_both(slots.correction, batch);
  const PerPoints wanted =
      normal_impulses<K>(batch.constraints, batch.goals, batch.totals, correction);
  if (!any(differ<K>(wanted, batch.totals))) {
    return;
  }
  settle_normal<K>(batch.constraints, wanted, batch.totals, correction);
  write_both(slots.correction, batch, correction);
}

void shove_apart(Scene& scene) {
  scene.slots.correction.assign(scene.slots.actors.size(), {});
  const int32_t most = stages::parting_speed / scene.plain.settings.tick_rate;
  for (Batch& batch : scene.batches) {
    batch.totals = {0, 0};
    for (int i = 0; i < 2; ++i) {
      batch.goals[i] = select(batch.excess[i] > 0, min((batch.excess[i] >> 1) + 2, most),
                              -max(batch.gaps[i], 0));
    }
  }
  for (int pass = 0; pass < stages::parting_passes; ++pass) {
    for (Batch& batch : scene.batches) {
      as_its_kind(batch, [&]<class K>(K) { return shove_once<K>(batch, scene.slots); });
    }
  }
}

Motions select(Mask mask, const Motions& yes, const Motions& no) {
  return {select(mask, yes.linear, no.linear), select(mask, yes.rim, no.rim), no.note};
}

// For the eight slots from `first`.
void take_substeps(size_t first, Motions& mean, Motions& end, const Scene& scene) {
  const Slots& slots = scene.slots;
  const Mask pushed = load(&slots.pushed[first]) > 0;
  if (!any(pushed)) return;
  const auto read = [&](const Table<NotedMotion>& table) {
    return as_motions(read_batch(table, first));
  };
  const Motions gain = read(slots.gain);
  const Reals count = stages::substep_count(scene.plain);
  const Motions travel =
      map_components(read(slots.travelled), [&](Ints sum) { return whole(Reals(sum) / count); });
  mean = select(pushed, clamp_components(travel + mean - half_of(gain) - (end - gain)), mean);
  end = select(pushed, read(slots.now), end);

  const Mask rests = pushed & is_slower(mean, stages::rest_speed);
  const int32_t creep = stages::rest_acceleration / scene.plain.settings.tick_rate;
  mean = select(rests, {}, mean);
  end = select(rests & is_slower(end, creep), {}, end);
}

void add_shove(const Motions& correction, Ints radius, Paths& paths) {
  const Motions limited = map_components(
      correction, [](Ints length) { return clamp_to(length, stages::longest_shove); });
  paths.move = paths.move + limited.linear;
  const Reals turn = Reals(limited.rim) * static_cast<double>(angle_per_radian);
  add_turn(paths, trunc(nearest_quotient(turn, Reals(radius))));
}

// [physics.guard] Notes the movers whose new paths leave their bounds.
void widen(Mask lanes, const uint32_t* places, const Rectangles& swept, Scene& scene) {
  const Rectangles old = as_rectangles(gather(scene.actors.bounds, places));
  const Rectangles wider{min(old.low, swept.low), max(old.high, swept.high)};
  const Mask grew = lanes & ~(is_zero(old.low - wider.low) & is_zero(wider.high - old.high));
  if (!any(grew)) return;
  const Chosen chosen(grew);
  chosen.append(scene.widened, load(places));
  chosen.append(scene.wider, fields_of(wider));
}

[[gnu::flatten]] void plan_batch(size_t first, const PathMaker& maker, Scene& scene) {
  const Slots& slots = scene.slots;
  Actors& actors = scene.actors;
  const uint32_t* places = &slots.actors[first];
  if (is_large(actors) && first + items_ahead < slots.actors.size()) {
    for (const uint32_t later : std::span(places + items_ahead, lane_count)) {
      prefetch(later, actors.starts, actors.ends, actors.forms, actors.courses, actors.turnings,
               actors.poses, actors.bounds);
    }
  }
  Motions mean = as_motions(read_batch(slots.mean, first));
  Motions end = as_motions(read_batch(slots.end, first));
  take_substeps(first, mean, end, scene);

  const Motions start = as_motions(gather(actors.starts, places));
  const Four form = gather(actors.forms, places);
  const Ints radius = form.c;
  end.note = final_spin(end.rim, start, radius);
  scatter(actors.ends, places, fields_of(end));

  Paths paths = maker.of(mean.linear, spin_of(mean.rim, start, radius));
  if (scene.has_excess) add_shove(as_motions(read_batch(slots.correction, first)), radius, paths);
  const Ints swing = swing_of(paths, radius, has(form.d, trait::round));
  scatter(actors.courses, places,
          {paths.move.x, paths.move.y, swing, gather(actors.courses, places).d});
  scatter(actors.turnings, places,
          {paths.high, paths.low, gather(actors.turnings, places).c, load(&slots.pushed[first])});
  const Four pose = gather(actors.poses, places);
  widen(filled(first, slots.actors.size()), places,
        swept_bounds({pose.a, pose.b}, {pose.c, pose.d}, {form.a, form.b}, radius, paths.move,
                     swing, 0),
        scene);
}

}  // namespace

void plan_paths(Scene& scene) {
  if (scene.has_excess) shove_apart(scene);
  scene.widened.clear();
  scene.wider.clear();
  // The lanes past the last slot are the filler's, which must stay still.
  scene.slots.mean.pad({});
  scene.slots.end.pad({});
  const PathMaker maker(scene.plain);
  for (size_t i = 0; i < scene.slots.actors.size(); i += lane_count) plan_batch(i, maker, scene);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
