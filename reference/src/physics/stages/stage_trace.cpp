#include "stage_trace.hpp"

#include <algorithm>
#include <cstdlib>

namespace actionnet::trace {
namespace {

// The items of `values` that the contact has points for.
ShortList<int32_t, 2> used(const Contact& contact, PerPoint values) {
  ShortList<int32_t, 2> list{values[0], values[1]};
  list.truncate(static_cast<uint32_t>(contact.manifold.points.size()));
  return list;
}

// A drag of 0 has no line.
void note_component_drag(int32_t value, int32_t drag, int half, Scene& scene) {
  if (drag == 0) return;
  const stages::DragTerms terms = stages::drag_terms(drag, scene.settings.tick_rate);
  const int32_t loss = std::abs(value - stages::dragged(value, terms.rate, half, scene));
  note("physics.drag", "v drag half x divisor k loss", value, drag, half, terms.x, terms.divisor,
       terms.rate, loss);
}

void note_drag(const Body& body, Vec2 velocity, int32_t spin, int half, Scene& scene) {
  note_component_drag(velocity.x, body.drag, half, scene);
  note_component_drag(velocity.y, body.drag, half, scene);
  note_component_drag(spin, body.angular_drag, half, scene);
}

void note_free_flight(const Actor& actor, Scene& scene) {
  const Body& body = *actor.body;
  if (std::binary_search(scene.woken.begin(), scene.woken.end(), body.id)) {
    note("physics.wake", "woken", true);
  }
  note("physics.shape", "outer_radius inner_radius", actor.moving.radius, inner_radius(body.shape));
  note("physics.inertia", "turn_factor", turn_factor(body));
  if (is_dynamic(body)) note_drag(body, body.velocity, body.spin, 0, scene);
  note("physics.rim", "spin rim_speed", actor.spin, actor.start.rim);
  if (is_dynamic(body)) {
    Actor again;
    stages::launch(again, body, scene);  // For the line of the speed limit, if that applies.
    note("physics.gravity", "g gain", stages::pull_of(body, scene), actor.gain);
  }
  note("physics.flight", "spin0 start end mean free_path", actor.spin, actor.start, actor.end,
       actor.mean, actor.free_path);
}

void note_bounds(const Moving& moving, const Bounds& bounds) {
  note("physics.shape", "centre facing", moving.start.centre, moving.start.facing);
  note("physics.path", "swing", swing_of(moving));
  note("physics.bounds", "extent swept_bounds bounds", upright_extents(moving.start),
       swept_bounds(moving), bounds);
}

void note_row(size_t point, const Row& row) {
  note_point("physics.rows", point, "arm_a arm_b turn_a turn_b response mass", row.arm_a, row.arm_b,
             row.turn_a, row.turn_b, row.response, row.mass);
}

}  // namespace

void note_flight(const World& world, Scene& scene) {
  stage(1);
  for (const Actor& actor : scene.movers()) {
    about(actor.body->id);
    note_free_flight(actor, scene);
    note_bounds(actor.moving, actor.bounds);
  }
  const auto note_still = [](const Fixture& fixture) {
    about(fixture.body->id);
    note_bounds(fixture.still, fixture.bounds);
  };
  for (const Fixture& fixture : scene.level.fixtures()) note_still(fixture);
  for (const Body& sleeper : world.sleepers.all()) note_still(fixture_of(sleeper));
}

void note_pairs(const Scene& scene) {
  stage(2);
  for (const stages::ActorPair& pair : scene.pairs) {
    about(pair.ids);
    note("physics.pairs", "overlap",
         intersect(scene.actors[pair.a].bounds, scene.actors[pair.b].bounds));
  }
}

void note_times(const Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.contacts", "time", contact.time);
  }
}

void note_rows(const Contact& contact, const Actor& a, const Actor& b) {
  const Constraint& constraint = contact.constraint;
  about(contact.pair.ids);
  note_shares(*a.body, *b.body);
  note("physics.rows", "push_a push_b", constraint.push_a, constraint.push_b);
  for (size_t i = 0; i < constraint.points.size(); ++i) note_row(i, constraint.points[i]);
  const Row& row = constraint.tangent;
  note("physics.rows",
       "tangent.arm_a tangent.arm_b tangent.turn_a tangent.turn_b tangent.response tangent.mass",
       row.arm_a, row.arm_b, row.turn_a, row.turn_b, row.response, row.mass);
  note("physics.rows", "coupling carry pair_mass", constraint.coupling, constraint.carry,
       constraint.pair_mass);
  note("physics.materials", "friction restitution", constraint.friction, constraint.restitution);
}

void note_contacts(Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.cache", "impulses friction", contact.impulses, contact.friction);
    note("physics.solve-order", "colour", contact.colour);
    for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
      const auto opening = [&](Motion Actor::*motion) {
        return opening_speed(contact.constraint, i, scene.a(contact).*motion,
                             scene.b(contact).*motion);
      };
      note_point("physics.row-speed", i, "opening.start opening.gain opening.mean opening.end",
                 opening(&Actor::start), opening(&Actor::gain), opening(&Actor::mean),
                 opening(&Actor::end));
    }
  }
}

void involve_every_mover(Scene& scene) {
  scene.involved.clear();
  for (Actor& actor : scene.movers()) {
    actor.involved = true;
    scene.involved.push_back(&actor);
  }
}

void reroute_every_mover(Scene& scene) {
  for (Actor& actor : scene.movers()) actor.rerouted = true;
}

void note_settling(const Contact& contact, const Motion& a, const Motion& b) {
  about(contact.pair.ids);
  note_normal_impulses(contact.constraint, contact.goals, contact.totals, a, b);
}

void note_bounce_goals(Scene& scene) {
  note_movers(scene, "physics.bounce", "next_impact", &Actor::next_impact);
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.bounce", "time_left impacting goals", contact.time_left, contact.impacting,
         used(contact, contact.goals));
  }
}

void note_bounced(Scene& scene) {
  leave("round");
  note_movers(scene, "physics.bounce", "bounced bounce_time_left mean end", &Actor::bounced,
              &Actor::bounce_time_left, &Actor::mean, &Actor::end);
}

void note_room(const Contact& contact, size_t point, int64_t spring_depth, int64_t allowance,
               Scene& scene) {
  const Actor& a = scene.a(contact);
  const Actor& b = scene.b(contact);
  about(contact.pair.ids);
  note_point("physics.room", point, "spring_depth closing gained allowance room excess",
             spring_depth, -opening_speed(contact.constraint, point, a.start, b.start),
             -opening_speed(contact.constraint, point, a.gain, b.gain), allowance,
             contact.solver_gap[point], contact.excess[point]);
}

void note_brakes(Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    Motion on_a;
    Motion on_b;
    apply_normal(contact.constraint, contact.impulses, on_a, on_b);
    about(contact.pair.ids);
    note("physics.brake", "a.v b.v", on_a.linear, on_b.linear);
  }
  note_movers(scene, "physics.brake", "brake", &Actor::brake);
}

void note_now(Scene& scene) { note_movers(scene, "physics.substeps", "now", &Actor::now); }

void note_warm_start(Scene& scene) {
  loop("pass", "warm");
  scene.each_contact(scene.order, [](const Contact& contact, Actor& /*a*/, Actor& /*b*/) {
    about(contact.pair.ids);
    note("physics.apply", "p0 p1 p", contact.impulses[0], contact.impulses[1], contact.friction);
  });
  note_now(scene);
}

void note_soft_goals(const Contact& contact, PerPoint goals, const Actor& a, const Actor& b) {
  about(contact.pair.ids);
  for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
    const int64_t opening = opening_speed(contact.constraint, i, a.travelled, b.travelled);
    note_point("physics.soft-pass", i, "r relax_goals goals", contact.solver_gap[i] + opening,
               contact.goals[i], goals[i]);
  }
}

void note_rub(const Contact& contact, const Actor& a, const Actor& b) {
  about(contact.pair.ids);
  note_friction_impulse(contact.constraint, contact.impulses, a.now, b.now);
}

void note_wanted(const char* clause, const Contact& contact, PerPoint goals, PerPoint wanted,
                 const Actor& a, const Actor& b) {
  note(clause, "friction", contact.friction);
  note_normal_impulses(contact.constraint, goals, contact.impulses, a.now, b.now);
  note(clause, "wanted", wanted);
}

void note_relaxed(Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.rigid-pass", "impulse_change", contact.impulse_change);
  }
  note_now(scene);
}

void note_solved(const Actor& actor, Motion before_bounce) {
  about(actor.body->id);
  note("physics.solved", "before_bounce mean end", before_bounce, actor.mean, actor.end);
}

void note_parting_goals(const Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.parting", "goals", used(contact, contact.goals));
  }
}

void note_paths(Scene& scene) {
  leave("pass");
  for (const Actor& actor : scene.movers()) {
    about(actor.body->id);
    note("physics.rest", "pushed mean end", actor.pushed, actor.mean, actor.end);
    note("physics.parting", "correction path_of path", actor.correction,
         stages::path_of(actor, scene), actor.moving.path);
  }
}

void note_guarded(Scene& scene) {
  leave("round");
  for (const Actor& actor : scene.movers()) {
    about(actor.body->id);
    note("physics.guard", "path", actor.moving.path);
  }
}

void note_touching(const Scene& scene) {
  stage(8);
  for (const Contact& contact : scene.contacts) {
    about(contact.pair.ids);
    note("physics.contact-events", "q.gap bounced pushed", nearest_point(contact.manifold).gap,
         contact.bounced, contact.pushed);
  }
}

void note_finish(Scene& scene) {
  stage(8);
  for (const Actor& actor : scene.movers()) {
    const Body& body = *actor.body;
    about(body.id);
    note("physics.finish", "position angle idle", body.position, body.angle, body.idle);
    if (!is_dynamic(body)) continue;
    const int32_t spin =
        clamp_to(stages::spin_of(actor, actor.end.rim), max_spin(actor.moving.radius));
    note_drag(body, limit_speed(actor.end.linear, body.max_speed), spin, 1, scene);
    note("physics.finish", "velocity spin", body.velocity, body.spin);
  }
}

void note_stillness(Scene& scene) {
  stage(9);
  for (const Actor& actor : scene.movers()) {
    about(actor.body->id);
    note("physics.doze", "limit still", stages::still_limit(actor, scene.settings),
         stages::is_still(actor, scene.settings));
  }
}

}  // namespace actionnet::trace
