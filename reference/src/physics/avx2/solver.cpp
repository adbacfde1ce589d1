// [physics.substeps]

#include "scene.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

using stages::most_solver_gap;

// [physics.brake] Until it is finished, a slot's brake holds the sums of its pushes toward +x, +y,
// -x and -y. They stop growing where the brake would be past its limit anyway.
void press(const Places& places, Vecs push, Table<NotedMotion>& brakes) {
  const Four sums = gather(brakes, places);
  const auto add = [](Ints sum, Ints part) { return min(sum + max(part, 0), 1 << 28); };
  scatter(brakes, places,
          {add(sums.a, push.x), add(sums.b, push.y), add(sums.c, -push.x), add(sums.d, -push.y)});
}

// It becomes a motion with only a rim speed.
void finish_brakes(Table<NotedMotion>& brakes) {
  for (size_t i = 0; i < brakes.size(); i += lane_count) {
    const Four sums = read_batch(brakes, i);
    const Ints pinch = min(sums.a, sums.c) + min(sums.b, sums.d);
    write_batch(brakes, i, {0, 0, min(pinch >> 4, limits::speed), 0});
  }
}

// [physics.room] It also finds the closing speeds, which only a contact with no load needs.
template <class K>
void allow_for_bounces(PerPoints& gaps, Batch& batch, const Scene& scene) {
  const Constraints& c = batch.constraints;
  const Both start = read_both(scene.slots.start, batch);
  for (int i = 0; i < K::points; ++i) {
    const Ints closing = batch.closing[i] = -opening_speed<K>(c, i, start);
    if (!scene.can_bounce) continue;
    const Ints gained = -opening_speed<K>(c, i, read_both(scene.slots.gain, batch));
    const Mask will_bounce = ~batch.loaded &
                             (closing + gained >= scene.plain.settings.bounce_threshold) &
                             (scale(closing, c.restitution) > max(gained, 0));
    gaps[i] = gaps[i] + where(will_bounce, stages::contact_margin);
  }
}

// [physics.room]
template <class K>
[[gnu::flatten]] void measure_solver_gaps(int32_t substep_rate, Batch& batch, Scene& scene) {
  const Constraints& c = batch.constraints;
  Ints spring_depth = 0;
  if (any(batch.loaded)) {
    const Reals burden(sum_of<K>(batch.impulses) << 2);
    spring_depth = where(batch.loaded, stages::loaded_slop + whole(ceil(burden / substep_rate)));
    Both pushes{};
    apply_normal<K>(c, batch.impulses, pushes);
    if (!K::fixed) press(batch.a, pushes.a.linear, scene.slots.brakes);
    press(batch.b, pushes.b.linear, scene.slots.brakes);
  }
  PerPoints gaps = batch.gaps;
  batch.closing = batch.excess = {0, 0};
  if (any(~batch.loaded & (load(batch.b.at) > 0))) allow_for_bounces<K>(gaps, batch, scene);
  for (int i = 0; i < K::points; ++i) {
    batch.excess[i] = max(-batch.gaps[i] - spring_depth, 0);
    if (scene.has_bounced) {
      gaps[i] =
          select(follows_a_bounce(batch, i, read_both(scene.slots.end, batch)), no_point, gaps[i]);
    }
    batch.solver_gap[i] =
        min(clamp(gaps[i], -spring_depth, most_solver_gap / substep_rate + 1) * substep_rate,
            most_solver_gap);
  }
  scene.has_excess |= any_nonzero(either<K>(batch.excess));
}

template <class K>
bool is_idle(const Batch& batch) {
  return !any_nonzero(either<K>(batch.impulses) | batch.friction);
}

template <class K>
[[gnu::flatten]] void carry_impulses(Batch& batch, Slots& slots) {
  if (is_idle<K>(batch)) return;
  Both now = read_both<K>(slots.now, batch);
  apply_normal<K>(batch.constraints, batch.impulses, now);
  apply_tangent<K>(batch.constraints, batch.friction, now);
  write_both<K>(slots.now, batch, now);
}

// What the soft and the rigid pass share. `soften` may lessen the impulses that reach the goals.
template <class K>
Ints solve_for(const PerPoints& goals, Batch& batch, Slots& slots, auto soften) {
  const Constraints& c = batch.constraints;
  Both now = read_both<K>(slots.now, batch);
  const bool was_idle = is_idle<K>(batch);
  if (!was_idle) {
    const Ints friction = friction_impulse<K>(c, batch.impulses, batch.friction, now);
    apply_tangent<K>(c, friction - batch.friction, now);
    batch.friction = K::clean(friction);
  }
  PerPoints wanted = normal_impulses<K>(c, goals, batch.impulses, now);
  if (was_idle && !any_nonzero(K::clean(either<K>(wanted)))) return 0;
  for (int i = 0; i < K::points; ++i) wanted[i] = soften(wanted[i]);
  const Ints impulse_change = settle_normal<K>(c, wanted, batch.impulses, now);
  write_both<K>(slots.now, batch, now);
  batch.pushed = batch.pushed | (either<K>(batch.impulses) > 0);
  return impulse_change;
}

// [physics.soft-pass]
template <class K>
[[gnu::flatten]] void solve_softly(bool is_first, Batch& batch, Slots& slots) {
  PerPoints solver_gap = batch.solver_gap;
  if (!is_first) {
    const Both travelled = read_both<K>(slots.travelled, batch);
    for (int i = 0; i < K::points; ++i) {
      solver_gap[i] = solver_gap[i] + opening_speed<K>(batch.constraints, i, travelled);
    }
  }
  PerPoints goals;
  for (int i = 0; i < K::points; ++i) {
    // Deeper than this it pushes back at its limit, and the sum below might not fit.
    const Ints depth = clamp(-solver_gap[i], 0, 1 << 20);
    const Ints push_back = (depth + (max(depth - stages::stiffer_beyond, 0) << 1) + 4) >> 3;
    batch.goals[i] = clamp(-solver_gap[i], no_goal, 0);
    goals[i] = batch.goals[i] + min(push_back, stages::max_push_back);
  }
  // Where every point has a gap, a shift of 31 gives nothing up.
  const Ints softness_shift = select(
      min(solver_gap[0], solver_gap[K::points - 1]) > 0, 31,
      select(batch.a_is_dynamic, stages::softness_between_bodies, stages::softness_against_fixed));
  solve_for<K>(goals, batch, slots, [&](Ints impulse) {
    return impulse - ((shift_unsigned(impulse, softness_shift - 1) + 1) >> 1);
  });
}

// [physics.rigid-pass]
template <class K>
[[gnu::flatten]] void solve_rigidly(Batch& batch, Slots& slots) {
  batch.impulse_change =
      solve_for<K>(batch.goals, batch, slots, [](Ints impulse) { return impulse; });
}

void each_batch(bool backward, Scene& scene, auto action) {
  const size_t free = backward ? scene.first_anchored : 0;
  for (size_t i = free; i-- > 0;) action(scene.batches[i]);
  for (size_t i = free; i < scene.batches.size(); ++i) action(scene.batches[i]);
}

// The work on slots below treats all components alike, so it has two slots to a register. It
// reads `now` in halves, as it was written, or it would wait for the writes to finish.
void begin_substep(int32_t index, int32_t count, Slots& slots) {
  const SmallPortion portion(index, count);
  const NotedMotion* gain = slots.gain.data();
  const NotedMotion* brakes = slots.brakes.data();
  NotedMotion* now = slots.now.data();
  for (size_t i = 0, end = slots.now.size(); i < end; i += 2) {
    const Ints faster =
        clamp_component(load_two(now + i, now + i + 1) + portion.of(load(gain + i)));
    store(now + i, faster - clamp_to(faster, load(brakes + i)));
  }
}

void add_travel(Slots& slots) {
  const NotedMotion* now = slots.now.data();
  NotedMotion* travelled = slots.travelled.data();
  for (size_t i = 0, end = slots.now.size(); i < end; i += 2) {
    store(travelled + i, load(travelled + i) + load_two(now + i, now + i + 1));
  }
}

void prepare_substeps(int32_t count, Scene& scene) {
  Slots& slots = scene.slots;
  const size_t size = slots.actors.size();
  slots.brakes.assign(size, {});
  slots.travelled.assign(size, {});
  scene.has_excess = false;
  for (Batch& batch : scene.batches) {
    as_its_narrowest_kind(batch, [&]<class K>(K) {
      return measure_solver_gaps<K>(count * scene.plain.settings.tick_rate, batch, scene);
    });
  }
  finish_brakes(slots.brakes);
  slots.now.resize(size);
  for (size_t i = 0; i < size; i += 2) {
    store(&slots.now[i], load(&slots.end[i]) - load(&slots.gain[i]));
  }
}

// [physics.contact-events], and which bodies are pushed.
void report_outcomes(Scene& scene) {
  scene.slots.pushed.assign(scene.slots.actors.size(), 0);
  scene.pairs.outcomes.resize(scene.pairs.spare);
  uint32_t* pushed = scene.slots.pushed.data();
  for (const Batch& batch : scene.batches) {
    const Mask second = batch.gaps[1] < batch.gaps[0];
    const Mask touches =
        batch.bounced | batch.pushed |
        (min(batch.gaps[0], batch.gaps[1]) < where(batch.cached, stages::release_gap + 1));
    const Ints speed = max(select(second, batch.closing[1], batch.closing[0]), 0);
    scatter(scene.pairs.outcomes, batch.pairs,
            {batch.impulses[0], batch.impulses[1], batch.friction,
             select(touches, (speed << 1) + where(second, 1), -1)});
    if (!any(batch.pushed)) continue;
    const Places a(where(batch.pushed & batch.a_is_dynamic, load(batch.a.at)));
    const Places b(where(batch.pushed, load(batch.b.at)));
    for (uint32_t lane = 0; lane < lane_count; ++lane) pushed[a[lane]] = pushed[b[lane]] = 1;
  }
  pushed[0] = 0;
}

}  // namespace

void solve(Scene& scene) {
  Slots& slots = scene.slots;
  const int32_t count = stages::substep_count(scene.plain);
  prepare_substeps(count, scene);
  for (int32_t index = 0; index < count; ++index) {
    const bool backward = stages::starts_backward(index, scene.plain);
    begin_substep(index, count, slots);
    for (Batch& batch : scene.batches) {
      as_its_narrowest_kind(batch, [&]<class K>(K) { return carry_impulses<K>(batch, slots); });
    }
    each_batch(backward, scene, [&](Batch& batch) {
      as_its_narrowest_kind(batch,
                            [&]<class K>(K) { return solve_softly<K>(index == 0, batch, slots); });
    });
    add_travel(slots);
    each_batch(!backward, scene, [&](Batch& batch) {
      as_its_narrowest_kind(batch, [&]<class K>(K) { return solve_rigidly<K>(batch, slots); });
    });
    if (scene.can_shock) absorb_shocks(scene);
  }
  report_outcomes(scene);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
