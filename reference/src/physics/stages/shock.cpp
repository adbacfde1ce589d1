// [physics.shock] A heavy body that lands on a light one slows by only their mass ratio in each
// pass, so it would sink in, and the impulses built up meanwhile would throw it back out. Extra
// passes stop it at once. They run only where such a blow is still felt, and what they add is not
// carried to the next substep.

#include <algorithm>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

bool is_lopsided(const Body& a, const Body& b) {
  return is_dynamic(a) && std::max(a.mass, b.mass) >= lopsided_ratio * std::min(a.mass, b.mass);
}

void shake(Actor& a, Actor& b, int until_pass) {
  if (is_dynamic(*a.body)) a.shaken_until = until_pass;
  b.shaken_until = until_pass;
}

}  // namespace

void absorb_shocks(Scene& scene) {
  for (Actor* actor : scene.involved) actor->shaken_until = 0;
  int last_pass = 0;
  for (Contact& contact : scene.contacts) {
    if (contact.impulse_change > shock_speed &&
        is_lopsided(*scene.a(contact).body, *scene.b(contact).body)) {
      shake(scene.a(contact), scene.b(contact), last_pass = 1);
    }
  }
  if (last_pass == 0) return;
  for (Contact& contact : scene.contacts) contact.totals = contact.impulses;
  for (int pass = 1; pass <= std::min(last_pass, shock_passes); ++pass) {
    ACTIONNET_TRACE(loop("pass", pass));
    scene.each_contact(scene.order, [&](Contact& contact, Actor& a, Actor& b) {
      if (a.shaken_until < pass && b.shaken_until < pass) return;
      ACTIONNET_TRACE(note_settling(contact, a.now, b.now));
      const PerPoint wanted =
          normal_impulses(contact.constraint, contact.goals, contact.totals, a.now, b.now);
      if (settle_normal(contact.constraint, wanted, contact.totals, a.now, b.now) > shock_speed) {
        shake(a, b, last_pass = pass + 1);
      }
      contact.pushed = contact.pushed || contact.totals != PerPoint{};
      ACTIONNET_TRACE(note("physics.shock", "totals a.shock_until b.shock_until", contact.totals,
                           a.shaken_until, b.shaken_until));
    });
  }
  for (Contact& contact : scene.contacts) {
    for (size_t i = 0; i < 2; ++i) {
      contact.impulses[i] = std::min(contact.impulses[i], contact.totals[i]);
    }
  }
}

}  // namespace actionnet::stages
