// [physics.substeps] Resting and inelastic contact: substeps with soft contacts and impulses
// carried from the last.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// [physics.room] Whether the point is closing fast enough to bounce in the next tick.
bool will_bounce(const Contact& contact, size_t point, Scene& scene) {
  if (contact.loaded) return false;
  const Actor& a = scene.a(contact);
  const Actor& b = scene.b(contact);
  const int64_t closing = -opening_speed(contact.constraint, point, a.start, b.start);
  const int64_t gained = -opening_speed(contact.constraint, point, a.gain, b.gain);
  return closing + gained >= scene.settings.bounce_threshold &&
         scale(closing, contact.constraint.restitution) > std::max<int64_t>(gained, 0);
}

// [physics.room] The spring acts only on as much overlap as its load could have caused. The rest is
// left to parting, since a spring would turn it into speed.
void measure_solver_gaps(Contact& contact, int64_t substep_rate, Scene& scene) {
  const int64_t load = contact.impulses[0] + contact.impulses[1];
  const int64_t spring_depth = contact.loaded ? loaded_slop + div_ceil(4 * load, substep_rate) : 0;
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const int64_t gap = contact.manifold.points[i].gap;
    const int64_t allowance = will_bounce(contact, i, scene) ? contact_margin : 0;
    contact.excess[i] = narrow(std::max<int64_t>(-gap - spring_depth, 0));
    contact.solver_gap[i] =
        clamp_to(std::max(gap + allowance, -spring_depth) * substep_rate, most_solver_gap);
    if (follows_a_bounce(contact, i, scene.a(contact), scene.b(contact))) {
      contact.solver_gap[i] = most_solver_gap;
    }
    ACTIONNET_TRACE(note_room(contact, i, spring_depth, allowance, scene));
  }
}

// [physics.brake] A body pinched between others rocks for ever, because its contacts' geometry is a
// tick old. Resistance to turning, in proportion to the pinch, stops that and leaves rolling alone.
void measure_brakes(Scene& scene) {
  const auto size_of = [](WideVec2 v) { return std::abs(v.x) + std::abs(v.y); };
  const auto press = [&](Actor& actor, const Motion& push) {
    actor.net_push = actor.net_push + widen(push.linear);
    actor.brake += size_of(widen(push.linear));
  };
  for (const Contact& contact : scene.contacts) {
    Motion on_a;
    Motion on_b;
    apply_normal(contact.constraint, contact.impulses, on_a, on_b);
    press(scene.a(contact), on_a);
    press(scene.b(contact), on_b);
  }
  for (Actor* actor : scene.involved) {
    actor->brake = clamp_to(shift_floor(actor->brake - size_of(actor->net_push), 5), limits::speed);
  }
}

// [shapes.rolling]
void settle_rolling(Contact& contact, Actor& a, Actor& b) {
  const int32_t rolling =
      rolling_impulse(contact.constraint, contact.impulses, contact.rolling, a.now, b.now);
  apply_rolling(contact.constraint, rolling - contact.rolling, a.now, b.now);
  contact.rolling = rolling;
}

// [physics.soft-pass]
void settle_friction(Contact& contact, Actor& a, Actor& b) {
  // [shapes.rolling]
  if (contact.constraint.rolling_resistance != Q20{}) settle_rolling(contact, a, b);

  const int32_t friction =
      friction_impulse(contact.constraint, contact.impulses, contact.friction, a.now, b.now);
  apply_tangent(contact.constraint, friction - contact.friction, a.now, b.now);
  contact.friction = friction;
}

// [physics.rigid-pass]
void settle_impulses(Contact& contact, PerPoint wanted, Actor& a, Actor& b) {
  contact.impulse_change =
      settle_normal(contact.constraint, wanted, contact.impulses, a.now, b.now);
  contact.pushed = contact.pushed || wanted != PerPoint{};
}

void carry_impulses(Contact& contact, Actor& a, Actor& b) {
  apply_normal(contact.constraint, contact.impulses, a.now, b.now);
  apply_tangent(contact.constraint, contact.friction, a.now, b.now);
  // [shapes.rolling]
  if (contact.rolling != 0) apply_rolling(contact.constraint, contact.rolling, a.now, b.now);
}

// [physics.soft-pass] Also leaves in `goals` those of the rigid pass that follows.
void solve_softly(Contact& contact, Actor& a, Actor& b) {
  std::optional<int> softness_shift;
  PerPoint goals{};
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const int64_t solver_gap =
        contact.solver_gap[i] + opening_speed(contact.constraint, i, a.travelled, b.travelled);
    contact.goals[i] = narrow(std::clamp<int64_t>(-solver_gap, no_goal, 0));
    goals[i] = solver_gap > 0 ? contact.goals[i] : push_back(-solver_gap);
    if (solver_gap <= 0) {
      softness_shift = is_dynamic(*a.body) ? softness_between_bodies : softness_against_fixed;
    }
  }
  ACTIONNET_TRACE(note_soft_goals(contact, goals, a, b); note_rub(contact, a, b));
  settle_friction(contact, a, b);
  PerPoint wanted = normal_impulses(contact.constraint, goals, contact.impulses, a.now, b.now);
  if (softness_shift) {
    for (int32_t& impulse : wanted) impulse -= narrow(shift_round(impulse, *softness_shift));
  }
  ACTIONNET_TRACE(note_wanted("physics.soft-pass", contact, goals, wanted, a, b));
  settle_impulses(contact, wanted, a, b);
}

// [physics.rigid-pass] Takes back the speed that pushing apart gave.
void solve_rigidly(Contact& contact, Actor& a, Actor& b) {
  ACTIONNET_TRACE(note_rub(contact, a, b));
  settle_friction(contact, a, b);
  const PerPoint wanted =
      normal_impulses(contact.constraint, contact.goals, contact.impulses, a.now, b.now);
  ACTIONNET_TRACE(note_wanted("physics.rigid-pass", contact, contact.goals, wanted, a, b));
  settle_impulses(contact, wanted, a, b);
}

void end_substep(int32_t index, Scene& scene) {
  for (Actor* actor : scene.involved) actor->travelled = actor->travelled + actor->now;
  ACTIONNET_TRACE(note_movers(scene, "physics.substeps", "travelled", &Actor::travelled);
                  loop("pass", "relax"));
  update_joint_rows(scene);    // [joints.substeps]
  solve_joints(scene, false);  // [joints.substeps]
  solve_joints(scene, false);  // [joints.substeps]
  scene.each_contact(starts_backward(index, scene) ? scene.order : scene.reverse_order,
                     solve_rigidly);
  ACTIONNET_TRACE(note_relaxed(scene));
  absorb_shocks(scene);
}

}  // namespace

// [physics.soft-pass] Three times as firm past about half a pixel, which keeps a deep pile
// shallow without making a light stack ring.
int32_t push_back(int64_t depth) {
  const int64_t beyond = std::max<int64_t>(depth - stiffer_beyond, 0);
  return clamp_to(shift_round(depth + 2 * beyond, 3), max_push_back);
}

int32_t substep_count(const Scene& scene) { return substep_count(scene.settings.tick_rate); }

// [physics.substeps] Always going one way would lean every stack to one side, so passes alternate.
bool starts_backward(int32_t substep, const Scene& scene) {
  return (scene.phase * substep_count(scene) + substep) % 2 == 1;
}

// [physics.substeps]
void prepare_substeps(Scene& scene) {
  ACTIONNET_TRACE(stage(5); note("physics.substeps", "n", substep_count(scene)));
  for (Contact& contact : scene.contacts) {
    // [physics.room]
    measure_solver_gaps(contact, int64_t{substep_count(scene)} * scene.settings.tick_rate, scene);
  }
  measure_brakes(scene);  // [physics.brake]
  ACTIONNET_TRACE(note_brakes(scene));
  for (Actor* actor : scene.involved) actor->now = actor->end - actor->gain;
}

void begin_substep(int32_t index, Scene& scene) {
  const int32_t count = substep_count(scene);
  for (Actor* actor : scene.involved) {
    const auto share = [&](int32_t gain) { return portion(gain, index, count); };
    actor->now = clamp_components(actor->now + map_components(actor->gain, share));
    actor->now.rim -= clamp_to(actor->now.rim, narrow(actor->brake));
  }
  ACTIONNET_TRACE(loop("substep", index); note_now(scene));
  warm_start_joints(scene);  // [joints.substeps]
  scene.each_contact(scene.order, carry_impulses);
  ACTIONNET_TRACE(note_warm_start(scene); loop("pass", "soft"));
  solve_joints(scene, true);  // [joints.substeps]
  scene.each_contact(starts_backward(index, scene) ? scene.reverse_order : scene.order,
                     solve_softly);
  solve_joints(scene, true);  // [joints.substeps]
  ACTIONNET_TRACE(note_now(scene));
}

void solve(Scene& scene) {
  const int32_t count = substep_count(scene);
  prepare_substeps(scene);
  for (int32_t index = 0; index < count; ++index) {
    begin_substep(index, scene);
    end_substep(index, scene);
  }
  ACTIONNET_TRACE(leave("substep"));

  // [physics.solved]
  for (const Contact& contact : scene.contacts) {
    if (!contact.pushed) continue;
    if (is_dynamic(*scene.a(contact).body)) scene.a(contact).pushed = true;
    scene.b(contact).pushed = true;
  }
  // [physics.solved] A body that nothing pushed keeps its exact parabola.
  for (Actor* actor : scene.involved) {
    actor->pushed = actor->pushed || actor->jointed;  // [joints.active]
    if (!actor->pushed) continue;
    // The substeps ran as if any bounce had come at the start of the tick.
    const Motion before_bounce = actor->mean - half_of(actor->gain) - (actor->end - actor->gain);
    const Motion mean =
        map_components(actor->travelled, [&](int32_t sum) { return div_trunc(sum, count); });
    actor->mean = clamp_components(mean + before_bounce);
    actor->end = actor->now;
    ACTIONNET_TRACE(note_solved(*actor, before_bounce));
  }
}

}  // namespace actionnet::stages
