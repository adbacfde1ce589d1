#include "actionnet/world/state.hpp"

#include <algorithm>
#include <string>

namespace actionnet {
namespace {

Error illegal(const std::string& message) { return {ErrorCode::out_of_range, message}; }

Refusal check_bodies(std::span<const Body> bodies, bool are_static, const World& world) {
  BodyId last = BodyId::bottom_wall;
  for (const Body& body : bodies) {
    const auto fault = [&](const std::string& what) {
      return illegal("body " + std::to_string(raw(body.id)) + ": " + what);
    };
    if (body.id <= last) return fault("its id is reserved, repeated or out of order");
    if (body.id >= world.next_id) return fault("its id has not been given out yet");
    if (is_static(body) != are_static) return fault("it is in the wrong list for its type");
    if (find_body(world, body.id) != &body) return fault("a mover has the same id");
    if (const Refusal refusal = check_body(body).refusal()) return fault(refusal->message);
    last = body.id;
  }
  return std::nullopt;
}

// The bodies need not exist: one that was just removed still has its end event to come.
Refusal check_pair(const Pair& pair, Pair& last, const World& world) {
  const bool known =
      std::min(pair.a, pair.b) != BodyId::none && std::max(pair.a, pair.b) < world.next_id;
  if (!known || pair.a == pair.b || !(last < pair)) {
    return illegal("the pair of " + std::to_string(raw(pair.a)) + " and " +
                   std::to_string(raw(pair.b)) +
                   " is repeated, out of order, or does not name two bodies");
  }
  last = pair;
  return std::nullopt;
}

Refusal check_contact(const CachedContact& contact) {
  RangeCheck check;
  check.between("a contact's number of points", static_cast<int64_t>(contact.points.size()), 1, 2);
  for (const CachedPoint& point : contact.points) {
    check.between("a contact's impulse", point.impulse, 0, limits::contact_impulse);
  }
  check.within("a contact's friction", contact.friction, limits::contact_impulse);
  return check.refusal();
}

Refusal check_pairs(const World& world) {
  Pair last;
  for (const CachedContact& contact : world.contacts) {
    if (Refusal refusal = check_pair(contact.pair, last, world)) return refusal;
    if (Refusal refusal = check_contact(contact)) return refusal;
  }
  last = {};
  for (const Pair& pair : world.overlaps) {
    if (Refusal refusal = check_pair(pair, last, world)) return refusal;
  }
  return std::nullopt;
}

}  // namespace

Result<State> make_state(const Settings& settings, uint64_t seed) {
  if (Refusal refusal = check_settings(settings).refusal()) return *refusal;
  return State{Tick{}, seeded_random(seed), World{settings}};
}

Refusal check_state(const State& state) {
  const World& world = state.world;
  RangeCheck check = check_settings(world.settings);
  check.between("phase", world.phase, 0, int64_t{world.settings.tick_rate} - 1);
  check.between("next_id", raw(world.next_id), raw(BodyId::first), UINT32_MAX);
  check.between("the number of bodies",
                static_cast<int64_t>(world.movers.size() + world.statics.all().size()), 0,
                limits::bodies);
  if (Refusal refusal = check.refusal()) return refusal;
  if (state.random == Random{0, 0, 0, 0}) return illegal("the random generator is all zero");
  if (Refusal refusal = check_bodies(world.movers, false, world)) return refusal;
  if (Refusal refusal = check_bodies(world.statics.all(), true, world)) return refusal;
  return check_pairs(world);
}

}  // namespace actionnet
