// [shapes.stiffening] An iterative solver makes each contact a spring whose stiffness against
// turning is proportional to the bodies' rotational inertia. In a column of small crates that is
// too little, and the column buckles. A body that is pressed between flat faces cannot turn by
// itself anyway, so it is given more inertia, in proportion to the load. The column stiffens as
// fast as its load grows, and topples as a whole almost as before.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

// A quarter of this is enough for a column of 30 small crates.
constexpr int64_t stiffening_per_pinch = 128;
constexpr int64_t most_added_inertia = 64;

int64_t size_of(WideVec2 v) { return std::abs(v.x) + std::abs(v.y); }

// The pinch is the part of the pushes on a body that cancels.
void add_contact_loads(Scene& scene) {
  for (const Contact& contact : scene.contacts) {
    if (contact.cached == nullptr || contact.manifold.points.size() < 2) continue;
    int64_t impulse = 0;
    for (const CachedPoint& point : contact.cached->points) impulse += point.impulse;
    Actor& a = scene.a(contact);
    Actor& b = scene.b(contact);
    const auto press = [&](Actor& actor, int64_t share, Direction direction) {
      const WideVec2 push = widen(along(direction, shift_round(impulse * share, 28)));
      actor.net_push = actor.net_push + push;
      actor.stiffening += size_of(push);
    };
    const int64_t share_a = share_of(*a.body, *b.body);
    if (is_dynamic(*a.body)) press(a, share_a, -contact.manifold.normal);
    press(b, q28_one - share_a, contact.manifold.normal);
  }
  for (Actor& actor : scene.movers()) {
    actor.stiffening = stiffening_per_pinch * (actor.stiffening - size_of(actor.net_push));
    actor.net_push = {};
  }
}

}  // namespace

void stiffen(Scene& scene) {
  add_contact_loads(scene);
  add_joint_loads(scene);  // [joints.inertia]
  const int64_t substep_rate = substep_count(scene) * scene.settings.tick_rate;
  for (Actor& actor : scene.movers()) {
    if (actor.stiffening == 0) continue;
    // In units of mass × outer radius².
    const int64_t unit = actor.mass.radius * substep_rate;
    const Q20 added = ratio(std::min(actor.stiffening, most_added_inertia * unit), unit);
    actor.turn_factor =
        ratio(raw(actor.turn_factor), q20_one + scale(raw(added), actor.turn_factor));
  }
}

}  // namespace actionnet::stages
