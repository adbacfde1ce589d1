#include "actionnet/world/state.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "declarations.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace actionnet {
namespace {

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

bool is_among(std::span<const Section* const> sections, const Section& section) {
  return std::find(sections.begin(), sections.end(), &section) != sections.end();
}

bool has_section(const Solvers& solvers, const Section& section) {
  return is_among(core_sections(), section) ||
         std::any_of(solvers.begin(), solvers.end(),
                     [&](const Solver* solver) { return is_among(solver->sections(), section); });
}

bool has_records(const State& state, const Solver& solver) {
  const std::span<const Section* const> sections = solver.sections();
  return std::any_of(sections.begin(), sections.end(),
                     [&](const Section* section) { return !section->is_empty(state); });
}

// One that is not empty, though those solvers, or the state's revision, do not have it. Null if
// there is none.
const Section* find_foreign_section(const Solvers& solvers, const State& state) {
  const Section* found = nullptr;
  for_each_section(state, [&](const Section& section) {
    if (!section.is_empty(state) && !(has_section(solvers, section) && section.belongs_in(state))) {
      found = &section;
    }
  });
  return found;
}

}  // namespace

// [world.restore] Flattened, since a rollback makes hundreds of small copies.
[[gnu::flatten]] void copy_state(State& to, const State& from) {
  to.world.awake.reserve(from.world.awake.capacity());
  to.world.contacts.reserve(from.world.contacts.capacity());
  to.world.overlaps.reserve(from.world.overlaps.capacity());
  to.world.joint_cache.reserve(from.world.joint_cache.capacity());
  to.world.characters.reserve(from.world.characters.capacity());
  to.players.reserve(from.players.capacity());
  to.values.reserve(from.values.capacity());
  to = from;
}

// [rollback.state]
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

Result<State> make_state(const Settings& settings, uint64_t seed, const Features& features) {
  if (Refusal refusal = check_settings(settings, features.solver_revision).refusal()) {
    return *refusal;
  }
  return State{Tick{}, seeded_random(seed), World{settings}};
}

Refusal check_state(const State& state, const Features& features, const State& legal) {
  const World& world = state.world;
  RangeCheck check = check_settings(world.settings, features.solver_revision);
  check.between("phase", world.phase, 0, int64_t{world.settings.tick_rate} - 1);
  check.between("next_id", raw(world.next_id), raw(BodyId::first), UINT32_MAX);
  if (Refusal refusal = check.refusal()) return refusal;
  if (state.random == Random{0, 0, 0, 0}) return illegal("the random generator is all zero");
  for (const auto& stored : SolverSections::Impl::all_in(state.sections)) {
    if (Refusal refusal = stored->check()) return refusal;
  }
  if (const Section* foreign = find_foreign_section(features.solvers, state)) {
    return illegal("the section \"" + std::string(foreign->tag) +
                   "\" needs a solver or a revision that it lacks");
  }
  // The features may have solvers that the state's game lacks. `check_fit` asks those that it has.
  for (const Solver* solver : features.solvers) {
    if (!has_records(state, *solver)) continue;
    if (Refusal refusal = solver->check(state, legal)) return refusal;
  }
  // [rollback.state]
  if (Refusal refusal = check_players(state)) return refusal;
  return check_values(state);
}

Refusal check_fit(const Schema& schema, const State& state) {
  const auto misfit = [&](const std::string& why) {
    const std::string game =
        schema.name.empty() ? "a world with no game" : "the game \"" + schema.name + "\"";
    return Error{ErrorCode::other_game, "the state is not one of " + game + ": " + why};
  };
  if (!schema.name.empty() && tick_rate_of(state) != schema.settings.tick_rate) {
    return misfit("it has another tick rate");
  }
  if (state.world.settings.solver > schema.settings.solver) {
    return misfit("it has a newer revision of the solver");
  }
  if (const Section* foreign = find_foreign_section(schema.solvers, state)) {
    return misfit("no solver of the game has its section \"" + std::string(foreign->tag) + "\"");
  }
  for (const Solver* solver : schema.solvers) {
    if (has_records(state, *solver)) continue;
    if (const Refusal refusal = solver->check(state, {})) return misfit(refusal->message);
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
