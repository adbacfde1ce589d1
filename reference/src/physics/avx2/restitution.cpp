// [physics.impact], [physics.bounce]

#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

using stages::bounce_passes;
using stages::bounce_rounds;

// A body's `next` is noted with the round above it, so that nothing has to clear it.
Ints round_stamp(int round) { return (round + 1) << 21; }

// False if the point strikes in no lane.
template <class K>
bool find_impact(int point, const Both& mean, Batch& batch, const Scene& scene) {
  const Settings& settings = scene.plain.settings;
  const Constraints& c = batch.constraints;
  batch.impact_speed[point] = batch.impact_left[point] = 0;
  // Nothing crosses this in a tick, and it cannot overflow at 240 Hz.
  const Ints gap = clamp(batch.gaps[point], 0, 1 << 23);
  const Ints overshoot = max(-opening_speed<K>(c, point, mean), 0) - gap * settings.tick_rate;
  if (!any(overshoot > 0)) return false;
  const Both end = read_both(scene.slots.end, batch);
  const Ints at_end = -opening_speed<K>(c, point, end);
  const Mask follows = follows_a_bounce(batch, point, end);
  const Mask closes = (overshoot > 0) & (at_end > 0) & (follows | (c.restitution > 0));
  if (!any(closes)) return false;

  const Ints gained = -opening_speed<K>(c, point, read_both(scene.slots.gain, batch));
  // The speed of the impact is no more than this, which resting contacts are far below.
  const Ints most_speed = max(at_end, overshoot) + abs(gained);
  if (!any(closes & (follows | (most_speed >= settings.bounce_threshold)))) return false;
  const Ints over = where(closes, overshoot);
  const Ints last = select(closes, at_end, 1);
  Ints speed = last;
  if (any_nonzero(where(closes, gained))) {
    const Reals square = max(Reals(last) * Reals(last) - Reals(gained) * Reals(over) * 2.0, 0.0);
    speed = max(isqrt(square, last * last - (gained * over << 1)), 0);
  }
  const Ints rebound = scale(speed, c.restitution);
  const Mask bounces = closes & (speed >= settings.bounce_threshold) & (rebound > max(gained, 0));
  const Mask strikes = bounces | (closes & follows);
  batch.impact_speed[point] = where(strikes, select(bounces, speed, last));
  batch.impact_change[point] = select(bounces, speed + rebound, last);
  batch.impact_left[point] = where(strikes, ratio(min(over << 1, speed + last), speed + last));
  return any(strikes);
}

template <class K>
[[gnu::flatten]] bool find_impacts(int round, Batch& batch, Scene& scene) {
  Both mean = read_both(scene.slots.mean, batch);
  bool found = false;
  for (int i = 0; i < K::points; ++i) found |= find_impact<K>(i, mean, batch, scene);
  if (!found) return false;
  const Ints next =
      round_stamp(round) + max(batch.impact_left[0], batch.impact_left[K::points - 1]);
  mean.a.note = where(batch.a_is_dynamic, max(mean.a.note, next));
  mean.b.note = max(mean.b.note, next);
  write_both(scene.slots.mean, batch, mean);
  return true;
}

template <class K>
[[gnu::flatten]] void plan_bounce(int round, Batch& batch, const Scene& scene) {
  const Both mean = read_both(scene.slots.mean, batch);
  const Both end = read_both(scene.slots.end, batch);
  // Unused lanes write to slot 0, so its note is not to be trusted.
  const Ints next = max(where(batch.a_is_dynamic, mean.a.note), mean.b.note);
  batch.time_left = max(next - round_stamp(round), 0);
  batch.impacting = all_or_none(false);
  batch.totals = {0, 0};
  for (int i = 0; i < K::points; ++i) {
    const Ints opening = opening_speed<K>(batch.constraints, i, end);
    const Ints behind = scale(batch.impact_speed[i], batch.time_left - batch.impact_left[i]);
    const Mask strikes =
        (batch.impact_speed[i] > 0) & (behind <= stages::together * scene.plain.settings.tick_rate);
    batch.impacting = batch.impacting | strikes;
    batch.goals[i] = select(strikes, clamp_to(opening + batch.impact_change[i], -no_goal),
                            select(batch.impulses[i] > 0, -abs(opening), no_goal));
  }
}

template <class K>
[[gnu::flatten]] bool bounce_once(Batch& batch, Scene& scene) {
  Both end = read_both(scene.slots.end, batch);
  const PerPoints wanted = only_where<K>(
      batch.impacting | batch.loaded,
      normal_impulses<K>(batch.constraints, batch.goals, batch.totals, end), batch.totals);
  const Mask changed = differ<K>(wanted, batch.totals);
  if (!any(changed)) return false;
  settle_normal<K>(batch.constraints, wanted, batch.totals, end);
  const Ints bounce_time_left = max(max(end.a.note, end.b.note) - 1, 0);
  batch.time_left = select(changed & ~batch.impacting, bounce_time_left, batch.time_left);
  const Ints note = where(changed, batch.time_left + 1);
  end.a.note = max(end.a.note, where(batch.a_is_dynamic, note));
  end.b.note = max(end.b.note, note);
  write_both(scene.slots.end, batch, end);
  return true;
}

template <class K>
[[gnu::flatten]] void finish_bounce(Batch& batch, Scene& scene) {
  const Mask bounced = either<K>(batch.totals) > 0;
  if (!any(bounced)) return;
  batch.bounced = batch.bounced | bounced;
  const Constraints& c = batch.constraints;
  const auto part = [&](Ints impulse) { return scale(impulse, batch.time_left); };
  Both mean = read_both(scene.slots.mean, batch);
  apply_normal<K>(c, {part(batch.totals[0]), part(batch.totals[1])}, mean);
  if (any_nonzero(c.friction)) {
    Both end = read_both(scene.slots.end, batch);
    const Ints friction = friction_impulse<K>(c, batch.totals, 0, end);
    apply_tangent<K>(c, friction, end);
    apply_tangent<K>(c, part(friction), mean);
    write_both(scene.slots.end, batch, end);
  }
  write_both(scene.slots.mean, batch, mean);
}

// Leaves in `chosen` the batches that the round can change. False if there is no impact.
bool begin_round(int round, Scene& scene) {
  bool any_impact = false;
  scene.chosen.clear();
  for (uint32_t i = 0; i < scene.batches.size(); ++i) {
    Batch& batch = scene.batches[i];
    const bool found = as_its_narrowest_kind(
        batch, [&]<class K>(K) { return find_impacts<K>(round, batch, scene); });
    if (found || any(batch.loaded)) scene.chosen.push_back(i);
    any_impact |= found;
  }
  return any_impact;
}

}  // namespace

void bounce(Scene& scene) {
  scene.has_bounced = false;
  if (!scene.can_bounce) return;
  for (int round = 0; round < bounce_rounds && begin_round(round, scene); ++round) {
    scene.has_bounced = true;
    for (const uint32_t i : scene.chosen) {
      as_its_kind(scene.batches[i],
                  [&]<class K>(K) { return plan_bounce<K>(round, scene.batches[i], scene); });
    }
    bool changed = true;
    for (int pass = 0; pass < bounce_passes && std::exchange(changed, false); ++pass) {
      for (const uint32_t i : scene.chosen) {
        changed |= as_its_kind(scene.batches[i],
                               [&]<class K>(K) { return bounce_once<K>(scene.batches[i], scene); });
      }
    }
    for (const uint32_t i : scene.chosen) {
      as_its_kind(scene.batches[i],
                  [&]<class K>(K) { return finish_bounce<K>(scene.batches[i], scene); });
    }
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
