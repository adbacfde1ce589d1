// [physics.bounce] Restitution, at the moment of impact. An impulse with a part of the tick still
// to run changes a body's end velocity in full and its mean velocity by that part, which puts the
// body where a continuous simulation would and loses no time.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {

// [physics.impact]
Impact impact_at(const Contact& contact, size_t point, Scene& scene) {
  const Actor& a = scene.a(contact);
  const Actor& b = scene.b(contact);
  const Constraint& constraint = contact.constraint;
  bool has_none = constraint.restitution == Q20{} && !follows_a_bounce(contact, point, a, b);
  ACTIONNET_TRACE(has_none = false);
  if (has_none) return {};
  const int64_t gap = std::max(contact.manifold.points[point].gap, 0);
  const int64_t overshoot =
      -opening_speed(constraint, point, a.mean, b.mean) - gap * scene.settings.tick_rate;
  const int64_t at_end = -opening_speed(constraint, point, a.end, b.end);
  ACTIONNET_TRACE(about(contact.pair.ids);
                  note_point("physics.impact", point, "overshoot end_speed", overshoot, at_end));
  if (overshoot <= 0 || at_end <= 0) return {};

  const int64_t gained = -opening_speed(constraint, point, a.gain, b.gain);
  const int64_t speed = isqrt(std::max<int64_t>(at_end * at_end - 2 * gained * overshoot, 0));
  const int64_t rebound = scale(speed, constraint.restitution);
  const Q20 time_left = ratio(std::min(2 * overshoot, speed + at_end), speed + at_end);
  ACTIONNET_TRACE(note_point("physics.impact", point, "gained speed rebound time_left", gained,
                             speed, rebound, time_left));
  // A bounce that gravity would undo within two ticks is no bounce, so bouncing always ends.
  if (speed >= scene.settings.bounce_threshold && rebound > std::max<int64_t>(gained, 0)) {
    return {speed, speed + rebound, time_left};
  }
  return follows_a_bounce(contact, point, a, b) ? Impact{at_end, at_end, time_left} : Impact{};
}

namespace {

// Finds every impact still to come, and for each body the earliest. False if there is none.
bool find_impacts(Scene& scene) {
  ACTIONNET_TRACE(loop("round"));
  for (Actor* actor : scene.involved) actor->next_impact = Q20{};
  bool any = false;
  for (Contact& contact : scene.contacts) {
    for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
      const Impact impact = contact.impacts[i] = impact_at(contact, i, scene);
      any = any || impact.speed > 0;
      for (Actor* actor : {&scene.a(contact), &scene.b(contact)}) {
        if (is_dynamic(*actor->body)) {
          actor->next_impact = std::max(actor->next_impact, impact.time_left);
        }
      }
    }
  }
  return any;
}

// [physics.bounce] Sets the contact's goals for one round.
void plan_bounce(Contact& contact, const Actor& a, const Actor& b, int32_t tick_rate) {
  contact.impacting = false;
  contact.time_left = std::max(a.next_impact, b.next_impact);
  contact.totals = {};
  contact.goals = {no_goal, no_goal};
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const auto [speed, change, time_left] = contact.impacts[i];
    const int64_t opening = opening_speed(contact.constraint, i, a.end, b.end);
    const int64_t behind = scale(speed, Q20{raw(contact.time_left) - raw(time_left)});
    if (speed > 0 && behind <= int64_t{together} * tick_rate) {
      contact.impacting = true;
      contact.goals[i] = clamp_to(opening + change, -no_goal);
    } else if (contact.impulses[i] > 0) {
      contact.goals[i] = narrow(-std::abs(opening));
    }
  }
  contact.active = contact.impacting || contact.loaded;
}

// One pass over the active contacts. False if it changed nothing.
bool bounce_pass(Scene& scene) {
  ACTIONNET_TRACE(loop("pass"));
  bool changed = bounce_joints(scene);  // [joints.bounce]
  scene.each_contact(scene.order, [&](Contact& contact, Actor& a, Actor& b) {
    if (!contact.active) return;
    ACTIONNET_TRACE(note_settling(contact, a.end, b.end));
    const PerPoint wanted =
        normal_impulses(contact.constraint, contact.goals, contact.totals, a.end, b.end);
    if (settle_normal(contact.constraint, wanted, contact.totals, a.end, b.end) == 0) return;
    changed = true;
    // A support takes the blow when the body that it supports does.
    if (!contact.impacting) contact.time_left = std::max(a.bounce_time_left, b.bounce_time_left);
    for (Actor* actor : {&a, &b}) {
      if (!is_dynamic(*actor->body)) continue;
      actor->bounced = true;
      actor->bounce_time_left = std::max(actor->bounce_time_left, contact.time_left);
    }
  });
  return changed;
}

// Friction comes once, after the normal impulses, because solving them together can add energy.
void finish_bounce(Contact& contact, Actor& a, Actor& b) {
  if (contact.totals == PerPoint{}) return;
  ACTIONNET_TRACE(about(contact.pair.ids);
                  note_friction_impulse(contact.constraint, contact.totals, a.end, b.end));
  const Constraint& constraint = contact.constraint;
  const auto part = [&](int32_t impulse) { return narrow(scale(impulse, contact.time_left)); };
  const int32_t friction = friction_impulse(constraint, contact.totals, 0, a.end, b.end);
  apply_tangent(constraint, friction, a.end, b.end);
  apply_normal(constraint, {part(contact.totals[0]), part(contact.totals[1])}, a.mean, b.mean);
  apply_tangent(constraint, part(friction), a.mean, b.mean);
  contact.bounced = true;
  ACTIONNET_TRACE(note("physics.bounce", "totals f time_left a.end b.end a.mean b.mean",
                       contact.totals, friction, contact.time_left, a.end, b.end, a.mean, b.mean));
}

}  // namespace

void bounce(Scene& scene) {
  ACTIONNET_TRACE(stage(4));
  for (int round = 0; round < bounce_rounds && find_impacts(scene); ++round) {
    for (Contact& contact : scene.contacts) {
      plan_bounce(contact, scene.a(contact), scene.b(contact), scene.settings.tick_rate);
    }
    plan_joint_bounces(scene);  // [joints.bounce]
    ACTIONNET_TRACE(note_bounce_goals(scene));
    for (int pass = 0; pass < bounce_passes; ++pass) {
      if (!bounce_pass(scene)) break;
    }
    ACTIONNET_TRACE(leave("pass"));
    scene.each_contact(scene.order, finish_bounce);
    finish_joint_bounces(scene);  // [joints.bounce]
  }
  ACTIONNET_TRACE(note_bounced(scene));
}

}  // namespace actionnet::stages
