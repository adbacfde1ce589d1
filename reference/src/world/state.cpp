#include "actionnet/world/state.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace actionnet {
namespace {

Error illegal(const std::string& message) { return {ErrorCode::out_of_range, message}; }

enum class BodyList { statics, sleepers, awake };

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
    if (list_for(body) != list) return fault("it is in the wrong list for its type or its sleep");
    if ((list > BodyList::statics && find_in(world.statics.all(), body.id) != nullptr) ||
        (list > BodyList::sleepers && find_in(world.sleepers.all(), body.id) != nullptr)) {
      return fault("a body in another list has the same id");
    }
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

Refusal check_contacts(std::span<const CachedContact> contacts, bool sleeping, const World& world) {
  Pair last;
  for (const CachedContact& contact : contacts) {
    if (Refusal refusal = check_pair(contact.pair, last, world)) return refusal;
    if (Refusal refusal = check_contact(contact)) return refusal;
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
  }
  return std::nullopt;
}

// [rollback.state]
Refusal check_players(const State& state) {
  Seat last = Seat::none;
  for (const Player& player : state.players) {
    if (seat_numbered(raw(player.seat)) <= last || player.body >= state.world.next_id) {
      return illegal("player " + std::to_string(raw(player.seat)) +
                     ": its seat is past the limit or out of order, or its body's id has not been "
                     "given out yet");
    }
    last = player.seat;
  }
  return std::nullopt;
}

// [rollback.state]
Refusal check_values(const State& state) {
  const Value* last = nullptr;
  for (const Value& value : state.values) {
    const ValueKey& key = value.key;
    if (value.value == 0 || (last != nullptr && !(last->key < key)) ||
        check_holder(state, key.scope, key.holder)) {
      return illegal("a value of variable " + std::to_string(key.variable) +
                     " is 0, is out of order, or has a holder that does not exist");
    }
    last = &value;
  }
  return std::nullopt;
}

}  // namespace

void copy_state(State& to, const State& from) {
  to.world.awake.reserve(from.world.awake.capacity());
  to.world.contacts.reserve(from.world.contacts.capacity());
  to.world.overlaps.reserve(from.world.overlaps.capacity());
  to.players.reserve(from.players.capacity());
  to.values.reserve(from.values.capacity());
  to = from;
}

const Player* find_player(const State& state, Seat seat) {
  const auto found =
      std::partition_point(state.players.begin(), state.players.end(),
                           [seat](const Player& player) { return player.seat < seat; });
  return found != state.players.end() && found->seat == seat ? &*found : nullptr;
}

Player* find_player(State& state, Seat seat) {
  return const_cast<Player*>(find_player(std::as_const(state), seat));
}

Refusal check_holder(const State& state, Scope scope, uint32_t holder) {
  if (scope == Scope::world && holder != 0) return illegal("the holder of a world's variable is 0");
  if (scope == Scope::player && find_player(state, seat_numbered(holder)) == nullptr) {
    return Error{ErrorCode::no_such_player, "no player has the seat " + std::to_string(holder)};
  }
  if (scope == Scope::body && find_body(state.world, BodyId{holder}) == nullptr) {
    return no_such_body(BodyId{holder});
  }
  return std::nullopt;
}

Result<State> make_state(const Settings& settings, uint64_t seed) {
  if (Refusal refusal = check_settings(settings).refusal()) return *refusal;
  return State{Tick{}, seeded_random(seed), World{settings}};
}

Refusal check_state(const State& state, const State& legal) {
  const World& world = state.world;
  RangeCheck check = check_settings(world.settings);
  check.between("phase", world.phase, 0, int64_t{world.settings.tick_rate} - 1);
  check.between("next_id", raw(world.next_id), raw(BodyId::first), UINT32_MAX);
  check.between("the number of bodies", static_cast<int64_t>(count_bodies(world)), 0,
                limits::bodies);
  if (Refusal refusal = check.refusal()) return refusal;
  if (state.random == Random{0, 0, 0, 0}) return illegal("the random generator is all zero");
  std::span<const Body> statics = world.statics.all();
  // Only the highest id can have become illegal.
  if (!statics.empty() && world.statics.shares_with(legal.world.statics)) statics = statics.last(1);
  if (Refusal refusal = check_bodies(statics, BodyList::statics, world)) return refusal;
  if (Refusal refusal = check_bodies(world.sleepers.all(), BodyList::sleepers, world)) {
    return refusal;
  }
  if (Refusal refusal = check_bodies(world.awake, BodyList::awake, world)) return refusal;
  if (Refusal refusal = check_pairs(world)) return refusal;
  if (Refusal refusal = check_players(state)) return refusal;
  return check_values(state);
}

Refusal check_fit(const Schema& schema, const State& state) {
  const auto misfit = [&](const std::string& why) {
    const std::string game =
        schema.name.empty() ? "a world with no game" : "the game \"" + schema.name + "\"";
    return Error{ErrorCode::other_game, "the state is not one of " + game + ": " + why};
  };
  if (!schema.name.empty() && state.world.settings.tick_rate != schema.settings.tick_rate) {
    return misfit("it has another tick rate");
  }
  for (const Player& player : state.players) {
    if (!has_seat(schema, player.seat) || clean_input(schema, player.input) != player.input ||
        clean_input(schema, {player.before}).buttons != player.before) {
      return misfit("player " + std::to_string(raw(player.seat)) +
                    " has a seat or an input that is not declared");
    }
  }
  for (const auto& [key, value] : state.values) {
    if (key.variable >= schema.variables.size() ||
        schema.variables[key.variable].scope != key.scope) {
      return misfit("variable " + std::to_string(key.variable) +
                    " is not declared with that scope");
    }
  }
  return std::nullopt;
}

}  // namespace actionnet
