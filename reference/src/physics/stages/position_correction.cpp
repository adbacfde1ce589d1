// [physics.parting] Overlaps part by moving the bodies, never by speeding them up.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// [physics.parting] Solves for lengths with the arithmetic that elsewhere solves for speeds.
void shove_apart(Scene& scene) {
  const auto overlaps = [](const Contact& contact) { return contact.excess != PerPoint{}; };
  bool has_none = std::none_of(scene.contacts.begin(), scene.contacts.end(), overlaps);
  ACTIONNET_TRACE(has_none = false);
  if (has_none && scene.joints.empty()) return;
  const int32_t most = parting_speed / scene.settings.tick_rate;
  for (Contact& contact : scene.contacts) {
    contact.totals = {};
    for (size_t i = 0; i < contact.manifold.points.size(); ++i) {
      // The extra 2 are what parts an overlap of a single unit, whatever the normal and the masses.
      contact.goals[i] = contact.excess[i] > 0 ? std::min(contact.excess[i] / 2 + 2, most)
                                               : -std::max(contact.manifold.points[i].gap, 0);
    }
  }
  plan_joint_parting(scene);  // [joints.parting]
  ACTIONNET_TRACE(note_parting_goals(scene));
  for (int pass = 0; pass < parting_passes; ++pass) {
    ACTIONNET_TRACE(loop("pass"));
    part_joints(scene);  // [joints.parting]
    scene.each_contact(scene.order, [](Contact& contact, Actor& a, Actor& b) {
      ACTIONNET_TRACE(note_settling(contact, a.correction, b.correction));
      const PerPoint wanted = normal_impulses(contact.constraint, contact.goals, contact.totals,
                                              a.correction, b.correction);
      settle_normal(contact.constraint, wanted, contact.totals, a.correction, b.correction);
    });
  }
}

}  // namespace

void plan_paths(Scene& scene) {
  ACTIONNET_TRACE(stage(6));
  shove_apart(scene);
  for (Actor* actor : scene.involved) {
    // [physics.rest]
    if (actor->pushed && !actor->driven && is_slower(actor->mean, rest_speed)) {
      actor->mean = {};
      if (is_slower(actor->end, rest_acceleration / scene.settings.tick_rate)) actor->end = {};
    }

    const Path path = path_of(*actor, scene);
    const Motion correction = map_components(
        actor->correction, [](int32_t length) { return clamp_to(length, longest_shove); });
    const int64_t turn = div_nearest(correction.rim * angle_per_radian, actor->moving.radius);
    actor->moving.path = {path.move + correction.linear, path.turn + turn};
  }
  ACTIONNET_TRACE(note_paths(scene));
}

}  // namespace actionnet::stages
