#pragma once

// The parts of a tick's trace that are read from the working values. They are out of line, so that
// the stages still read like their clauses, and most test the switch once for all the bodies or
// contacts.

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::trace {

using stages::Actor;
using stages::Contact;
using stages::Scene;

/// One line for each mover, with those working values.
template <class... Members>
ACTIONNET_TRACE_COLD void note_movers(Scene& scene, const char* clause, const char* names,
                                      Members... members) {
  for (const Actor& actor : scene.movers()) {
    about(actor.body->id);
    note(clause, names, actor.*members...);
  }
}

/// Turns off the shortcut of `Scene::involved`: the later stages take every mover, in id order.
ACTIONNET_TRACE_COLD void involve_every_mover(Scene& scene);

/// Turns off the shortcut of `Actor::rerouted`: the next round of stage 7 takes every pair.
ACTIONNET_TRACE_COLD void reroute_every_mover(Scene& scene);

// Stages 1 to 3.
ACTIONNET_TRACE_COLD void note_flight(const World& world, Scene& scene);
ACTIONNET_TRACE_COLD void note_pairs(const Scene& scene);
ACTIONNET_TRACE_COLD void note_times(const Scene& scene);
ACTIONNET_TRACE_COLD void note_rows(const Contact& contact, const Actor& a, const Actor& b);
ACTIONNET_TRACE_COLD void note_contacts(Scene& scene);

/// Before `settle(normal_impulses(goals, totals, X), totals, X)`, in stages 4, 5 and 6.
ACTIONNET_TRACE_COLD void note_settling(const Contact& contact, const Motion& a, const Motion& b);

// Stage 4.
ACTIONNET_TRACE_COLD void note_bounce_goals(Scene& scene);
ACTIONNET_TRACE_COLD void note_bounced(Scene& scene);

// Stage 5.
ACTIONNET_TRACE_COLD void note_room(const Contact& contact, size_t point, int64_t spring_depth,
                                    int64_t allowance, Scene& scene);
ACTIONNET_TRACE_COLD void note_brakes(Scene& scene);
ACTIONNET_TRACE_COLD void note_now(Scene& scene);
ACTIONNET_TRACE_COLD void note_warm_start(Scene& scene);
ACTIONNET_TRACE_COLD void note_soft_goals(const Contact& contact, PerPoint goals, const Actor& a,
                                          const Actor& b);
ACTIONNET_TRACE_COLD void note_rub(const Contact& contact, const Actor& a, const Actor& b);
ACTIONNET_TRACE_COLD void note_wanted(const char* clause, const Contact& contact, PerPoint goals,
                                      PerPoint wanted, const Actor& a, const Actor& b);
ACTIONNET_TRACE_COLD void note_relaxed(Scene& scene);
ACTIONNET_TRACE_COLD void note_solved(const Actor& actor, Motion before_bounce);

// Stages 6 to 9.
ACTIONNET_TRACE_COLD void note_parting_goals(const Scene& scene);
ACTIONNET_TRACE_COLD void note_paths(Scene& scene);
ACTIONNET_TRACE_COLD void note_guarded(Scene& scene);
ACTIONNET_TRACE_COLD void note_touching(const Scene& scene);
ACTIONNET_TRACE_COLD void note_finish(Scene& scene);
ACTIONNET_TRACE_COLD void note_stillness(Scene& scene);

}  // namespace actionnet::trace
