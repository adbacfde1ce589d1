// [world.legal]

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "rigid_body_solver.hpp"
#include "world/declarations.hpp"

namespace actionnet {
namespace {

enum class BodyList { statics, sleepers, awake };

// [world.sections]
BodyList list_for(const Body& body) {
  return is_static(body) ? BodyList::statics : body.asleep ? BodyList::sleepers : BodyList::awake;
}

Refusal check_bodies(std::span<const Body> bodies, BodyList list, const World& world) {
  BodyId last = BodyId::bottom_wall;
  for (const Body& body : bodies) {
    const auto fault = [&](const std::string& what) {
      return illegal("body " + std::to_string(raw(body.id)) + ": " + what);
    };
    if (body.id <= last) return fault("its id is reserved, repeated or out of order");
    if (body.id >= world.next_id) return fault("its id has not been given out yet");
    // [world.decoding]
    if (list_for(body) != list) return fault("it is in the wrong list for its type or its sleep");
    // [world.legal]
    if ((list > BodyList::statics && find_in(world.statics.all(), body.id) != nullptr) ||
        (list > BodyList::sleepers && find_in(world.sleepers.all(), body.id) != nullptr)) {
      return fault("a body in another list has the same id");
    }
    if (const Refusal refusal =
            check_body(body, world.settings.solver, find_compound(world, body)).refusal()) {
      return fault(refusal->message);
    }
    last = body.id;
  }
  return std::nullopt;
}

// The bodies need not exist: one that was just removed still has its end event to come.
Refusal check_pair(const Pair& pair, Pair& last, const World& world) {
  const bool known =
      std::min(pair.a, pair.b) != BodyId::none && std::max(pair.a, pair.b) < world.next_id;
  // [shapes.world]
  if (world.settings.solver == first_solver_revision && pair != Pair{pair.a, pair.b}) {
    return illegal("a pair names a collider, and revision 1 has none");
  }

  if (!known || pair.a == pair.b || !(last < pair)) {
    return illegal("the pair of " + std::to_string(raw(pair.a)) + " and " +
                   std::to_string(raw(pair.b)) +
                   " is repeated, out of order, or does not name two bodies");
  }
  last = pair;
  return std::nullopt;
}

Refusal check_contact(const CachedContact& contact, const World& world) {
  RangeCheck check;
  check.between("a contact's number of points", static_cast<int64_t>(contact.points.size()), 1, 2);
  for (const CachedPoint& point : contact.points) {
    check.between("a contact's impulse", point.impulse, 0, limits::contact_impulse);
  }
  check.within("a contact's friction", contact.friction, limits::contact_impulse);
  // [shapes.world]
  check.within("a contact's rolling impulse", contact.rolling,
               world.settings.solver == first_solver_revision ? 0 : limits::contact_impulse);

  return check.refusal();
}

Refusal check_contacts(std::span<const CachedContact> contacts, bool sleeping, const World& world) {
  Pair last;
  for (const CachedContact& contact : contacts) {
    if (Refusal refusal = check_pair(contact.pair, last, world)) return refusal;
    if (Refusal refusal = check_contact(contact, world)) return refusal;
    // [world.decoding]
    if ((find_in(world.sleepers.all(), contact.pair.b) != nullptr) != sleeping) {
      return illegal("a contact of body " + std::to_string(raw(contact.pair.b)) +
                     " is in the wrong list for that body's sleep");
    }
  }
  return std::nullopt;
}

Refusal check_pairs(const World& world) {
  if (Refusal refusal = check_contacts(world.sleeping_contacts.all(), true, world)) return refusal;
  if (Refusal refusal = check_contacts(world.contacts, false, world)) return refusal;
  Pair last;
  for (const Pair& pair : world.overlaps) {
    if (Refusal refusal = check_pair(pair, last, world)) return refusal;
    // [shapes.world]
    if (pair.piece_a != 0 || pair.piece_b != 0) return illegal("an overlap names a piece");
  }
  return std::nullopt;
}

}  // namespace

Refusal RigidBodySolver::check(const State& state, const State& legal) const {
  const World& world = state.world;
  RangeCheck check;
  check.between("the number of bodies", static_cast<int64_t>(count_bodies(world)), 0,
                limits::bodies);
  if (Refusal refusal = check.refusal()) return refusal;

  if (Refusal refusal = check_geometries(world)) return refusal;  // [shapes.world]
  std::span<const Body> statics = world.statics.all();
  // Only the highest id can have become illegal.
  const bool is_same_level = world.statics.shares_with(legal.world.statics) &&
                             world.geometries.shares_with(legal.world.geometries);
  if (!statics.empty() && is_same_level) statics = statics.last(1);
  if (Refusal refusal = check_bodies(statics, BodyList::statics, world)) return refusal;
  if (Refusal refusal = check_bodies(world.sleepers.all(), BodyList::sleepers, world)) {
    return refusal;
  }
  if (Refusal refusal = check_bodies(world.awake, BodyList::awake, world)) return refusal;
  if (Refusal refusal = check_attachments(world)) return refusal;  // [shapes.world]
  return check_pairs(world);
}

}  // namespace actionnet
